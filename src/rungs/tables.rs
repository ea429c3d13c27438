//! The rung `tables`. Before the search, a table is filled with where a lone marble stops from each
//! cell, in each direction. A slide is then one load.
//!
//! ```text
//!   cell     0 1 2 3 4 5 6 7
//!   row      . . . # . O . .
//!   left     0 0 0   4 5 5 5
//!   right    2 2 2   5 5 7 7
//! ```

use std::hint::select_unpredictable;

use super::{bitset, masks};
use crate::board::{Direction, Layout};
use crate::engine::bitboard::slides::Slides;
use crate::engine::observer::Observer;

#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let board = masks::parse(text)?;
    let slides = cell_by_cell(board.layout());
    let slide = |cell, direction| slides[direction as usize][usize::from(cell)];
    Some(bitset::search(&board, limit, observer, slide, |_| Direction::ALL, bitset::keep_all))
}

/// A marble that can roll one cell ends where a marble on that next cell would end. So each table
/// is filled starting from the side that its marbles roll towards.
pub(crate) fn cell_by_cell(layout: &Layout) -> Slides<128> {
    let (stride, cells) =
        (layout.size().stride(), layout.size().inner_rows() * layout.size().stride());
    let [left, right, up, down] = Direction::ALL.map(|it| layout.can_roll(it).to_le_bytes());
    let mut slides = [[0; 128]; 4];
    for cell in 0..cells {
        let opposite = cells - 1 - cell;
        fill_entry(&mut slides[0], &left, cell, cell.wrapping_sub(1));
        fill_entry(&mut slides[1], &right, opposite, opposite + 1);
        fill_entry(&mut slides[2], &up, cell, cell.wrapping_sub(stride));
        fill_entry(&mut slides[3], &down, opposite, opposite + stride);
    }
    slides
}

/// `can_roll` has a bit for each cell from which a marble rolls on to its `next` cell, whose
/// entry is filled already. Each `% 128` only spares a bounds check.
#[inline(always)]
fn fill_entry(table: &mut [u8; 128], can_roll: &[u8; 16], cell: usize, next: usize) {
    let rolls = can_roll[cell % 128 / 8] >> (cell % 8) & 1 == 1;
    table[cell % 128] = select_unpredictable(rolls, table[next % 128], cell as u8);
}
