//! An entry of the search's queue, and how it gets its two children without a branch.
//!
//! A child is built from where red and blue would each stop alone. If they have the same target,
//! the rear marble must stop one cell earlier. A state is the number `CELLS` × red + blue, so that
//! correction is one addition: moving blue by a column adds ±1, and moving red adds ±`CELLS`.
//!
//! This file knows nothing of holes. The search tests for a win on the slide targets, before they
//! are corrected. If both targets are one hole, the child still has one marble in that hole. The
//! search never expands such a state, because its visited set starts with all of them.

use std::hint::select_unpredictable;

use super::visited::State;
use crate::board::Direction;
use crate::engine::observer::TracedState;

/// A state and the axis of its next tilt. If the moves are wanted, it also has its parent's index
/// in the queue, and whether the tilt from that parent went forward. With 64 cells the bits are as
/// follows, and bits 14 and 15 are unused:
///
/// ```text
///   31            17     16       13   12  11   6 5    0
///   [ parent's index | forward | axis | 0 | red  | blue ]
///                                └─ red's entry ─┘
/// ```
///
/// The four slide tables lie one after the other, in the order L, R, U, D. The axis bit is placed
/// so that bits 6 to 13 are red's *entry*: its index in the table for going back along that axis.
#[derive(Clone, Copy)]
pub(super) struct Node<const CELLS: usize>(u32);

impl<const CELLS: usize> Node<CELLS> {
    /// The axis bit.
    const VERTICAL: u32 = (2 * CELLS * CELLS) as u32;

    /// The board's starting state, once with each axis for its first tilt.
    #[inline(always)]
    pub fn starts(marbles: (u8, u8)) -> [Self; 2] {
        [Self::of(marbles, 0), Self::of(marbles, Self::VERTICAL)]
    }

    /// The node with these cells, plus an `adjustment` that sets its axis and may move one marble.
    /// A negative adjustment has wrapped around.
    #[inline(always)]
    fn of((red, blue): (u8, u8), adjustment: u32) -> Self {
        Self((u32::from(red) * CELLS as u32 + u32::from(blue)).wrapping_add(adjustment))
    }

    /// Adds the parent's index in the queue, and the way of the tilt from it: 0 for back, 1 for
    /// forward.
    #[inline(always)]
    pub fn with_history(self, parent: usize, way: usize) -> Self {
        Self(self.0 | ((2 * parent + way) as u32) << 16)
    }

    #[inline(always)]
    pub fn state(self) -> State {
        (self.0 as usize % (CELLS * CELLS)) as State
    }

    /// Where red and blue would each stop if they were alone, going back and going forward.
    /// `slides` is the four slide tables, one after the other.
    #[inline(always)]
    pub fn slide_targets(self, slides: &[u8]) -> [(u8, u8); 2] {
        let (red, blue) = self.entries();
        [(slides[red], slides[blue]), (slides[CELLS + red], slides[CELLS + blue])]
    }

    /// Red's and blue's indices in the slide tables, for going back. The indices for going forward
    /// are `CELLS` higher. Dividing by `CELLS` shifts blue out, and leaves the axis bit at
    /// `2 * CELLS`, where the table for going up starts.
    #[inline(always)]
    fn entries(self) -> (usize, usize) {
        let (node, axis_mask, cell_mask) = (self.0 as usize, 2 * CELLS, CELLS - 1);
        let axis_and_red = node / CELLS;
        (axis_and_red & (axis_mask | cell_mask), (axis_and_red & axis_mask) | (node & cell_mask))
    }

    #[inline(always)]
    fn is_vertical(self) -> bool {
        self.0 & Self::VERTICAL != 0
    }

    pub fn traced(self, depth: u32) -> TracedState {
        let state = usize::from(self.state());
        TracedState::new(
            depth,
            self.is_vertical().into(),
            [(state / CELLS) as u8, (state % CELLS) as u8],
        )
    }

    /// The tilt that led from the parent to this node. The node's own axis is that of its next
    /// tilt, so this tilt was along the other axis.
    #[inline(always)]
    pub fn arrival(self) -> Direction {
        Direction::along(!self.is_vertical(), self.0 >> 16 & 1 == 1)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 >> 17) as usize
    }
}

/// The numbers that turn a pair of slide targets into a child [`Node`] when they are added to it.
/// There is one set for each axis of the parent.
pub(super) struct Adjustments<const CELLS: usize>([Along; 2]);

/// Each `u64` has the adjustment for going back in its low half, and the adjustment for going
/// forward in its high half. So one conditional move chooses both.
struct Along {
    /// For marbles with different targets. It only sets the child's axis.
    apart: u64,
    /// For marbles with the same target. It also moves the rear marble one cell away from the
    /// target. The index is 1 if red started on the higher cell.
    meeting: [u64; 2],
}

impl<const CELLS: usize> Adjustments<CELLS> {
    /// `stride` is the difference between the numbers of a cell and of the cell below it.
    #[inline(always)]
    pub fn new(stride: u32) -> Self {
        // `one_cell` is a step along the parent's axis. The child's axis is the other one.
        let along = |one_cell: u32, childs_axis_bit: u32| {
            // After going back, the rear marble's cell is higher. After going forward, it is lower.
            let pack = |back, forward| {
                let forward = childs_axis_bit.wrapping_sub(forward);
                u64::from(childs_axis_bit + back) | u64::from(forward) << 32
            };
            let (red_step, blue_step) = (one_cell * CELLS as u32, one_cell);
            // If red started lower, blue is the rear marble going back, and red going forward.
            let meeting = [pack(blue_step, red_step), pack(red_step, blue_step)];
            Along { apart: pack(0, 0), meeting }
        };
        Self([along(1, Node::<CELLS>::VERTICAL), along(stride, 0)])
    }

    /// The children for going back and for going forward, from the slide targets of red and blue.
    /// Marbles that share a target going back have no wall or hole between them, and so share a
    /// target going forward too. One comparison therefore serves both children.
    #[inline(always)]
    pub fn children(
        &self,
        parent: Node<CELLS>,
        [back, forward]: [(u8, u8); 2],
    ) -> [Node<CELLS>; 2] {
        let (along, (red, blue)) = (&self.0[usize::from(parent.is_vertical())], parent.entries());
        let meeting = along.meeting[usize::from(red > blue)];
        let both = select_unpredictable(back.0 == back.1, meeting, along.apart);
        [Node::of(back, both as u32), Node::of(forward, (both >> 32) as u32)]
    }
}
