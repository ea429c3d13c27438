//! Lists the one-hole layouts of a size for the exhaustive search. To save time, it skips the
//! layouts that cannot be harder than one that is listed.
//!
//! A *pattern* is the set of *open* cells, which are the inner cells that are not walls. It has one
//! bit for each cell, row by row and without gaps. So counting from 0 to `2^cells - 1` visits every
//! pattern. An open cell with no open neighbour is *isolated*, and the other open cells are the
//! pattern's *region*. A pattern gives one layout for each cell of its region that the hole can be
//! on.
//!
//! Three kinds of pattern are skipped:
//!
//! - A pattern that has a mirror image or a rotation with a smaller number, because that image
//!   needs the same tilts.
//! - A pattern whose region is not connected, or that has more than one isolated cell. Red must
//!   start in the area that has the hole. Floor outside that area can only hold a blue marble that
//!   never falls and never blocks red, and one isolated cell does that just as well.
//! - A pattern with an isolated cell, once some board is known to need as many tilts as this
//!   pattern's region has cells. The isolated cell matters only if blue is on it. Red then moves
//!   alone, so a shortest solution never takes red to the same cell twice, and has fewer tilts than
//!   the region has cells.

use std::array::from_fn;

use crate::board::mask::{Mask, first_column, low_bits};
use crate::board::{Layout, Size};

/// Whether the exhaustive search of a size ends within about an hour. Each further inner cell
/// doubles the time, and the limit is 34 of them. Sizes of up to 10×10 may have 36, because their
/// layouts are solved faster, and because 8×8 has eight symmetries instead of four.
pub(super) fn is_within_reach(size: Size) -> bool {
    size.inner_cells() <= if size.fits_8x8() { 36 } else { 34 }
}

/// The patterns of one size.
pub(super) struct Patterns {
    size: Size,
    /// A lookup table for each symmetry of the rectangle, other than the identity.
    /// `symmetries[s][i][byte]` is the image of the cells in byte `i` of a pattern. A pattern has
    /// at most 36 bits, so its image is the sum of five entries.
    symmetries: Vec<[[u64; 256]; 5]>,
}

impl Patterns {
    pub fn of(size: Size) -> Self {
        let (height, width) = (size.inner_rows(), size.inner_columns());
        // Bit 0 of `symmetry` flips the rows, and bit 1 flips the columns. Bit 2 transposes, which
        // only a square allows.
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

    /// The number of patterns, including those that are skipped.
    pub fn count(&self) -> u64 {
        1 << self.size.inner_cells()
    }

    /// The layouts of a pattern, one for each cell that the hole can be on. A skipped pattern has
    /// no layouts. `best_tilts` is the most tilts of any board found so far.
    #[inline]
    pub fn layouts(&self, pattern: u64, best_tilts: u32) -> impl Iterator<Item = Layout> {
        let region = pattern & self.neighbours(pattern);
        let isolated = pattern & !region;
        let is_wanted = (isolated == 0
            || isolated.is_power_of_two() && region.count_ones() > best_tilts)
            && self.is_canonical(pattern)
            && self.is_connected(region);
        // `spread_rows` converts to a layout's numbering, which has eight bits for each row up to
        // 10×10. A skipped pattern gets an empty region, and so no layouts.
        let spread = |cells: u64| if is_wanted { self.size.spread_rows(cells.into()) } else { 0 };
        let (size, walls) = (self.size, !spread(pattern));
        spread(region).set_bits().map(move |hole| Layout::new(size, walls, u128::only(hole)))
    }

    /// The cells that are next to any of `cells`. The result may have bits beyond the last row.
    #[inline]
    fn neighbours(&self, cells: u64) -> u64 {
        let width = self.size.inner_columns();
        // Without this mask, a shift by 1 would join the end of a row to the start of the next.
        let not_first = !first_column(width) as u64;
        cells << 1 & not_first | (cells & not_first) >> 1 | cells << width | cells >> width
    }

    /// Whether a flood fill from the region's lowest cell reaches the whole region.
    fn is_connected(&self, region: u64) -> bool {
        let (mut reached, mut last) = (region & region.wrapping_neg(), 0);
        while reached != last {
            (last, reached) = (reached, reached | self.neighbours(reached) & region);
        }
        reached == region
    }

    /// Whether no mirror image or rotation of the pattern has a smaller number.
    #[inline]
    fn is_canonical(&self, pattern: u64) -> bool {
        self.symmetries.iter().all(|by_byte| {
            let bytes = by_byte.iter().zip(pattern.to_le_bytes());
            pattern <= bytes.map(|(images, bits)| images[usize::from(bits)]).sum()
        })
    }
}
