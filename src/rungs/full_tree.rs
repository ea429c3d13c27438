//! The rung `full-tree`: the tree kernel of `engine/tree` without its pruning. It tilts every state
//! of a board's two trees of moves, down to depth 10. A tilt that moves nothing stays alive, and
//! the live lanes are never compressed.
//!
//! It adds three things to the rung `small-table`. A marble's byte is encoded so that its low four
//! bits are already its index in a slide table, which saves the arithmetic before each shuffle (see
//! `engine/tree/marbles.rs`). Both trees share each vector, one in each half. And the levels are
//! unrolled, so no loop is left to mispredict.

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
    let (depth, wants_path) = (0, false);
    let mut levels = Levels::new(axes, depth, limit, wants_path, observer);
    match grow(&mut levels, States::start(shuffles, board)) {
        Break(Some(win)) => Some(win.tilts),
        _ => None,
    }
}

/// Each step first tests whether a state of its level wins with one more tilt, so ten steps cover
/// ten tilts. `?` leaves with `Break(Some(win))`, or with `Break(None)` at the limit.
#[inline(always)]
fn grow<L: Shuffles>(levels: &mut Levels<L, impl Observer>, start: States<L>) -> LevelResult<()> {
    // The first five levels fit into one vector, where siblings go side by side. From there on,
    // each child stays in its parent's lane, and each level takes twice as many vectors.
    let states = levels.expand_keeping_no_ops(start)?;
    let states = levels.expand_keeping_no_ops(states)?;
    let states = levels.expand_keeping_no_ops(states)?;
    let states = levels.expand_keeping_no_ops(states)?;
    let level = levels.expand_in_place::<1, 2>([states])?;
    let level = levels.expand_in_place::<2, 4>(level)?;
    let level = levels.expand_in_place::<4, 8>(level)?;
    let level = levels.expand_in_place::<8, 16>(level)?;
    let level = levels.expand_in_place::<16, 32>(level)?;
    levels.find_win_in_place(&level)
}
