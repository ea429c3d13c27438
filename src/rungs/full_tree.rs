//! The rung `full-tree`. It searches the same tree of moves as the rung `small-table`, but a lane holds
//! its marble in a form that is already a shuffle's index. Both trees share each vector, one in each
//! half, and the levels are unrolled, so that the states stay in registers.
//!
//! This is the tree kernel of `engine/tree` without its pruning. A tilt that moves nothing stays alive,
//! and the live lanes are never compressed.

use std::ops::ControlFlow::Break;

use crate::board::Board;
use crate::engine::observer::Observer;
use crate::engine::tree::axes::{Axes, States};
use crate::engine::tree::levels::{LevelResult, Levels};
use crate::engine::tree::shuffles::Shuffles;

/// For a common board, and a limit of at most 10.
#[inline(always)]
pub(super) fn solve(
    shuffles: impl Shuffles,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<u32> {
    let axes = &Axes::of(shuffles, board);
    let mut levels = Levels::new(axes, 0, limit, false, observer);
    match grow(&mut levels, States::start(shuffles, board)) {
        Break(Some(win)) => Some(win.tilts),
        _ => None,
    }
}

#[inline(always)]
fn grow<L: Shuffles>(levels: &mut Levels<L, impl Observer>, start: States<L>) -> LevelResult<()> {
    // The first five levels fit into one vector. From there on, each level takes twice as many
    // vectors.
    let states = levels.expand_keeping_no_ops(start)?;
    let states = levels.expand_keeping_no_ops(states)?;
    let states = levels.expand_keeping_no_ops(states)?;
    let states = levels.expand_keeping_no_ops(states)?;
    let level = levels.expand_in_place::<1, 2>([states])?;
    let level = levels.expand_in_place::<2, 4>(level)?;
    let level = levels.expand_in_place::<4, 8>(level)?;
    let level = levels.expand_in_place::<8, 16>(level)?;
    let level = levels.expand_in_place::<16, 32>(level)?;
    levels.check_wins(&level)
}
