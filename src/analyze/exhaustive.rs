//! Lists every one-hole layout of a size that can hold its hardest board.
//!
//! A pattern is the set of cells that are no wall. Three kinds are left out:
//!
//! - Mirror images and rotations of a pattern with a smaller number.
//! - Patterns that are not one connected area plus at most one lone cell. Red must start in the
//!   hole's area. Floor outside it can only hold a blue that never falls and never blocks, and one
//!   lone cell does the same.
//! - Patterns with a lone cell, once a board is known with as many tilts as their area has cells.
//!   With blue out of the way, a shortest solution never takes red to the same cell twice.

use std::array::from_fn;

use crate::board::mask::{Mask, first_column, low_bits};
use crate::board::{Layout, Size};

/// Each further cell doubles the time. Compact boards are quicker, and 8×8 has eight symmetries.
pub(super) fn is_within_reach(size: Size) -> bool {
    size.inner_cells() <= if size.fits_8x8() { 36 } else { 34 }
}

pub(super) struct Patterns {
    size: Size,
    /// For each symmetry of the rectangle and each byte of a pattern, the image of its cells.
    symmetries: Vec<[[u64; 256]; 5]>,
}

impl Patterns {
    pub fn of(size: Size) -> Self {
        let (height, width) = (size.inner_rows(), size.inner_columns());
        let image = |symmetry: usize, cell: usize| {
            let row = if symmetry & 1 == 0 { cell / width } else { height - 1 - cell / width };
            let column = if symmetry & 2 == 0 { cell % width } else { width - 1 - cell % width };
            if symmetry & 4 == 0 { row * width + column } else { column * width + row }
        };
        let of_byte = |symmetry, byte: usize, bits: usize| {
            let cells = (bits as u64) << (8 * byte) & low_bits(size.inner_cells()) as u64;
            cells.set_bits().map(|cell| 1 << image(symmetry, cell.into())).sum()
        };
        let symmetries = (1..if height == width { 8 } else { 4 })
            .map(|symmetry| from_fn(|byte| from_fn(|bits| of_byte(symmetry, byte, bits))))
            .collect();
        Self { size, symmetries }
    }

    pub fn count(&self) -> u64 {
        1 << self.size.inner_cells()
    }

    /// The layouts of a pattern, one for each place of the hole; none if it is left out. `best_tilts` is
    /// the most tilts so far.
    #[inline]
    pub fn layouts(&self, pattern: u64, best_tilts: u32) -> impl Iterator<Item = Layout> {
        let region = pattern & self.neighbours(pattern);
        let isolated = pattern & !region;
        let is_wanted = (isolated == 0
            || isolated.is_power_of_two() && region.count_ones() > best_tilts)
            && self.is_canonical(pattern)
            && self.is_connected(region);
        let spread = |cells: u64| if is_wanted { self.size.spread_rows(cells.into()) } else { 0 };
        let (size, walls) = (self.size, !spread(pattern));
        spread(region).set_bits().map(move |hole| Layout::new(size, walls, u128::only(hole)))
    }

    #[inline]
    fn neighbours(&self, cells: u64) -> u64 {
        let width = self.size.inner_columns();
        let not_first = !first_column(width) as u64;
        cells << 1 & not_first | (cells & not_first) >> 1 | cells << width | cells >> width
    }

    fn is_connected(&self, region: u64) -> bool {
        let (mut reached, mut last) = (region & region.wrapping_neg(), 0);
        while reached != last {
            (last, reached) = (reached, reached | self.neighbours(reached) & region);
        }
        reached == region
    }

    #[inline]
    fn is_canonical(&self, pattern: u64) -> bool {
        self.symmetries.iter().all(|by_byte| {
            let bytes = by_byte.iter().zip(pattern.to_le_bytes());
            pattern <= bytes.map(|(images, bits)| images[usize::from(bits)]).sum()
        })
    }
}
