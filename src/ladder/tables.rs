//! The idea: work out where a marble stops once for each cell and direction, before the search.
//! A slide is then one load.
//!
//! ```text
//!   cell     0 1 2 3 4 5 6 7
//!   row      . . . # . O . .
//!   left     0 0 0   4 5 5 5
//!   right    2 2 2   5 5 7 7
//! ```

use super::{bitset, masks};
use crate::board::Direction;
use crate::solve::general::slides;
use crate::solve::tally::Tally;

pub(super) fn solve(text: &str, limit: u32, tally: &mut impl Tally) -> Option<Option<u32>> {
    let board = masks::parse(text)?;
    let slides = slides::cell_by_cell(board.layout());
    let slide = |cell, direction| slides[direction as usize][usize::from(cell)];
    Some(bitset::search(&board, limit, tally, slide, |_| Direction::ALL))
}
