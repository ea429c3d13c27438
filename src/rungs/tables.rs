//! The rung `tables`. Before the search, a table is filled with where a lone marble stops from each
//! cell, in each direction. A slide is then one load.
//!
//! ```text
//!   cell     0 1 2 3 4 5 6 7
//!   row      . . . # . O . .
//!   left     0 0 0   4 5 5 5
//!   right    2 2 2   5 5 7 7
//! ```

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
    let rolling = Direction::ALL.map(|direction| layout.can_roll(direction).to_le_bytes());
    let mut slides = [[0; 128]; 4];
    for cell in 0..cells {
        let mut fill = |direction: Direction, cell: usize, next: usize| {
            let rolls = rolling[direction as usize][cell % 128 / 8] >> (cell % 8) & 1 == 1;
            let table = &mut slides[direction as usize];
            table[cell % 128] =
                std::hint::select_unpredictable(rolls, table[next % 128], cell as u8);
        };
        let opposite = cells - 1 - cell;
        fill(Direction::Left, cell, cell.wrapping_sub(1));
        fill(Direction::Right, opposite, opposite + 1);
        fill(Direction::Up, cell, cell.wrapping_sub(stride));
        fill(Direction::Down, opposite, opposite + stride);
    }
    slides
}
