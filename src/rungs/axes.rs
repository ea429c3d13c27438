//! The rung `axes`. A shortest solution never tilts twice in a row along one axis, because the
//! second tilt alone would have the same result. So a state has two children, not four.
//!
//! ```text
//!   # . R . B . #   left    # R B . . . #   right   # . . . R B #
//!   # . R . B . #                           right   # . . . R B #
//! ```

use super::{bitset, masks, tables};
use crate::board::{Board, Direction};
use crate::engine::bitboard::slides::Slides;
use crate::engine::observer::Observer;

#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let board = masks::parse(text)?;
    Some(search(&board, &tables::cell_by_cell(board.layout()), limit, observer))
}

pub(super) fn search<const CELLS: usize>(
    board: &Board,
    slides: &Slides<CELLS>,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<u32> {
    let slide = |cell, direction| slides[direction as usize][usize::from(cell)];
    bitset::search(board, limit, observer, slide, across, bitset::keep_all)
}

/// The tilts that are worth trying after the `last` one.
pub(super) fn across(last: Direction) -> [Direction; 2] {
    use Direction::{Down, Left, Right, Up};
    [[Up, Down], [Left, Right]][usize::from(last.is_vertical())]
}
