//! What a search is asked for. Each engine is written once and compiled for both.

use crate::board::Moves;

/// The number of tilts alone (`u32`), or the [`Moves`].
pub(crate) trait Answer {
    const WANTS_MOVES: bool;

    fn new(tilts: u32, moves: impl FnOnce() -> Moves) -> Self;
}

impl Answer for u32 {
    const WANTS_MOVES: bool = false;

    #[inline(always)]
    fn new(tilts: u32, _: impl FnOnce() -> Moves) -> Self {
        tilts
    }
}

impl Answer for Moves {
    const WANTS_MOVES: bool = true;

    #[inline(always)]
    fn new(_: u32, moves: impl FnOnce() -> Moves) -> Self {
        moves()
    }
}
