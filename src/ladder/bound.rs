//! The idea: drop a state if red could not fall in time even with all the help that blue can give.
//!
//! Pretend that there is no blue, and that red may choose to stop against a wall or one cell short
//! of it. A cell is *hopeful* if red can win that game from there with the tilts that are left.
//! Everything else is the rung `words`.

use super::{axes, bitset};
use crate::backend::Cpu;
use crate::board::mask::{FIRST_COLUMN, Mask};
use crate::board::{Direction, Layout};
use crate::solve::general::slides;
use crate::solve::tally::Tally;
use crate::solve::tree;
use crate::text;

/// For a limit of up to 10.
#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, tally: &mut impl Tally) -> Option<Option<u32>> {
    let board = text::clean::alone(Cpu::Portable, text.as_bytes()).filter(tree::accepts)?;
    let (slides, hopeful) = (slides::of_compact(board.layout()), flood(board.layout()));
    let slide = |cell, direction| slides[direction as usize][usize::from(cell)];
    let is_hopeful = |red, arrival: Direction, tilts_left: u32| {
        hopeful[tilts_left as usize][usize::from(!arrival.is_vertical())].has(red)
    };
    Some(bitset::search(&board, limit, tally, slide, axes::across, is_hopeful))
}

/// The hopeful cells, by the tilts that are left and by the axis of the first: 0 for sideways.
pub(super) fn flood(layout: &Layout) -> [[u64; 2]; 10] {
    let (free, hole) = (!layout.walls() as u64, layout.holes() as u64);
    let resting = [0, 1].map(|axis| !inner(axis, inner(axis, free)));
    let mut hopeful = [[0; 2]; 10];
    for left in 1..10 {
        for axis in 0..2 {
            let goals = hole | hopeful[left - 1][1 - axis] & resting[axis];
            hopeful[left][axis] = spread(axis, goals, free);
        }
    }
    hopeful
}

/// The cells moved one step back, and one step forward. Those that leave the board are lost.
fn moved(axis: usize, cells: u64) -> [u64; 2] {
    match axis {
        0 => [(cells & !FIRST_COLUMN) >> 1, cells << 1 & !FIRST_COLUMN],
        _ => [cells >> 8, cells << 8],
    }
}

/// Each run without its two ends.
fn inner(axis: usize, cells: u64) -> u64 {
    let [back, forward] = moved(axis, cells);
    cells & back & forward
}

/// Each run of `free` cells that has a goal in it.
fn spread(axis: usize, mut goals: u64, free: u64) -> u64 {
    for _ in 0..7 {
        let [back, forward] = moved(axis, goals);
        goals |= (back | forward) & free;
    }
    goals
}
