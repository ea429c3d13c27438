//! What a search is asked for: the number of tilts alone, or the moves too. Finding the moves costs
//! time, so each engine is generic over [`Answer`], and is compiled with and without that work.

use crate::board::Moves;

/// The result of a search that has won: the number of tilts alone (`u32`), the [`Moves`], or
/// something that is made from them, such as a hint.
pub(crate) trait Answer: Sized {
    const WANTS_MOVES: bool;

    /// `moves` may be called only if `WANTS_MOVES` is true.
    fn new(tilts: u32, moves: impl FnOnce() -> Moves) -> Self;

    /// The answer for a win of so many `tilts`, or `None` for 0 tilts, which stands for no win.
    ///
    /// The `path` has a bit for each tilt: 1 for forward (R or D), with the last tilt lowest. The
    /// bit above those is 1 if the first tilt is vertical. The axes alternate, so three tilts with
    /// the binary path `1 011` are U, R, D. Of two paths of one length, the smaller comes first in
    /// the order L, R, U, D.
    #[inline(always)]
    fn from_path(tilts: u32, path: u64) -> Option<Self> {
        (tilts > 0).then(|| Self::new(tilts, || Moves::from_path(tilts, path >> tilts == 1, path)))
    }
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
