//! Lets both of a board's search trees share one frontier in the graph search.
//!
//! Shortest solutions alternate axes, so a board has two trees of states: one starts with a
//! horizontal tilt, and the other with a vertical tilt. All lanes of a vector must tilt along the
//! same axis, but at equal depths the two trees do not. Late levels have few states, so a frontier
//! for each tree would leave most lanes empty.
//!
//! A *round* of the search takes the whole frontier one tilt further. The tree that starts
//! vertically is *delayed* by one round. From then on, both trees tilt along the same axis in every
//! round:
//!
//! ```text
//!   round                         0    1    2    3
//!   axis of the tilt              ↔    ↕    ↔    ↕
//!   depth in the delayed tree          0    1    2
//!   depth in the other tree       0    1    2    3
//! ```
//!
//! The delayed tree's states are one tilt nearer to the start. They come first in the frontier,
//! because a round keeps only the first win of a board, and the first copy of a state. A spare bit
//! in each state's board number, its *tag*, says which tree the state is in.

use super::tilt::States;
use super::vector::Vector;

/// A board's number is its index within its block. A block has at most 64 boards, so the number
/// never has this bit.
const TAG: i8 = 64;

/// Marks states as belonging to the delayed tree.
#[inline(always)]
pub(super) fn tagged<V: Vector>(states: States<V>) -> States<V> {
    States { board: states.board | TAG, ..states }
}

/// The board numbers without their tags.
#[inline(always)]
pub(super) fn untagged<V: Vector>(boards: V) -> V {
    boards & !TAG
}

/// One lane's board number, and whether the lane's state is in the delayed tree.
#[inline(always)]
pub(super) fn split_tag(board: i8) -> (usize, bool) {
    ((board & !TAG) as usize, board & TAG != 0)
}
