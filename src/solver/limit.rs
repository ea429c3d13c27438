//! The limit on the number of tilts, and the verdict on whether a board can be won within it.

use crate::board::Moves;

/// The most tilts that a solution may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Limit(pub(crate) u32);

impl Limit {
    /// Ten tilts, as in Baekjoon 13460.
    pub const JUDGE: Self = Self(10);

    /// Any number of tilts.
    pub const NONE: Self = Self(u32::MAX);

    /// At most `tilts` tilts. No board is solved within 0.
    pub const fn at_most(tilts: u32) -> Self {
        Self(tilts)
    }

    /// Whether a solution of this length is within the limit.
    pub const fn allows(self, tilts: u32) -> bool {
        tilts <= self.0
    }
}

/// Tells apart the two cases that a judge's `-1` hides. See
/// [`Solver::verdict`](crate::Solver::verdict).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The first shortest solution is within the limit.
    Solved(Moves),
    /// The board can be won, but the first shortest solution is longer than the limit.
    OverLimit(Moves),
    /// No sequence of tilts wins.
    Unsolvable,
}
