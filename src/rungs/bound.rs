//! The rung `bound`. It drops a state if red could not fall in time, even with all the help that
//! blue can give.
//!
//! Consider a relaxed puzzle in which there is no blue, and red may choose to stop against a wall
//! or one cell short of it. A cell is *viable* if red can win that puzzle from there with the tilts
//! that are left. Everything else is as in the rung `words`.

use super::{axes, bitset, is_common};
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Direction, Layout};
use crate::engine::bitboard::slides;
use crate::engine::flood::Flood;
use crate::engine::observer::Observer;
use crate::text;

/// The limit must be at most 10.
#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let board = text::clean::whole_text(Cpu::Portable, text.as_bytes()).filter(is_common)?;
    let (slides, viable) = (slides::of_8x8(board.layout()), flood(board.layout()));
    let slide = |cell, direction| slides[direction as usize][usize::from(cell)];
    let is_hopeful = |red, arrival: Direction, tilts_left: u32| {
        viable[tilts_left as usize][usize::from(!arrival.is_vertical())].has(red)
    };
    Some(bitset::search(&board, limit, observer, slide, axes::across, is_hopeful))
}

/// The viable cells, by the number of tilts that are left and by the next tilt's axis, where 0 is
/// horizontal.
pub(super) fn flood(layout: &Layout) -> [[u64; 2]; 10] {
    let (flood, mut viable) = (Flood::new(layout), [[0; 2]; 10]);
    for left in 1..10 {
        viable[left] = [0, 1].map(|axis| flood.next(axis, viable[left - 1][1 - axis]));
    }
    viable
}
