//! Lists every one-hole layout of a size that can hold its hardest board.
//!
//! A pattern is the set of cells that are no wall. Two kinds are left out:
//!
//! - Mirror images and rotations of a pattern with a smaller number.
//! - Patterns that are not one connected area plus at most one lone cell. Red must start in the
//!   hole's area. Floor outside it can only hold a blue that never falls and never blocks, and one
//!   lone cell does the same.

use crate::board::mask::{Mask, first_column, low_bits};
use crate::board::{Layout, Size};

/// Each further cell doubles the time. Going by 7×7, the 35 cells of 7×9 would take hours.
pub(super) const MAX_CELLS: usize = 34;

pub(super) struct Patterns {
    size: Size,
    /// For each symmetry of the rectangle, the cell that each cell goes to.
    symmetries: Vec<Vec<u8>>,
}

impl Patterns {
    pub fn of(size: Size) -> Self {
        let (height, width) = (size.inner_rows(), size.inner_columns());
        let image = |symmetry: usize, cell: usize| {
            let row = if symmetry & 1 == 0 { cell / width } else { height - 1 - cell / width };
            let column = if symmetry & 2 == 0 { cell % width } else { width - 1 - cell % width };
            (if symmetry & 4 == 0 { row * width + column } else { column * width + row }) as u8
        };
        let symmetries = (1..if height == width { 8 } else { 4 })
            .map(|symmetry| (0..size.inner_cells()).map(|cell| image(symmetry, cell)).collect())
            .collect();
        Self { size, symmetries }
    }

    pub fn count(&self) -> u64 {
        1 << self.size.inner_cells()
    }

    /// The layouts of a pattern, one for each place of the hole; none if it is left out.
    pub fn layouts(&self, pattern: u64) -> impl Iterator<Item = Layout> {
        let area = self.connected_area(pattern).filter(|_| self.is_least_image(pattern));
        let walls = low_bits(self.size.inner_cells()) & !u128::from(pattern);
        area.unwrap_or(0)
            .cells()
            .filter_map(move |hole| Layout::from_masks(self.size, walls, u128::only(hole)).ok())
    }

    fn connected_area(&self, pattern: u64) -> Option<u64> {
        let width = self.size.inner_columns();
        let not_first = !first_column(width) as u64;
        let beside = |cells: u64| {
            cells << 1 & not_first | (cells & not_first) >> 1 | cells << width | cells >> width
        };
        let area = pattern & beside(pattern);
        if (pattern & !area).count_ones() > 1 {
            return None;
        }
        let (mut reached, mut last) = (area & area.wrapping_neg(), 0);
        while reached != last {
            (last, reached) = (reached, reached | beside(reached) & area);
        }
        (reached == area).then_some(area)
    }

    fn is_least_image(&self, pattern: u64) -> bool {
        let image = |to: &[u8]| {
            pattern.cells().fold(0, |image, cell| image | u64::only(to[usize::from(cell)]))
        };
        self.symmetries.iter().all(|symmetry| pattern <= image(symmetry))
    }
}
