//! A queue entry, and how two table look-ups become the entries of its children.

use std::hint::select_unpredictable;

use super::visited::State;
use crate::board::Direction;
use crate::engine::observer::TracedState;

/// A state, the axis of its next tilt and, only if the moves are wanted, where it came from.
///
/// ```text
///   31            17     16       13   12  11   6 5    0
///   [ parent's place | forward | axis | 0 | red  | blue ]      for 64 cells
///                                └── entry ─────┘
/// ```
///
/// The axis lies where it makes red's cell an *entry* of the four slide tables, taken as one.
#[derive(Clone, Copy)]
pub(super) struct Node<const CELLS: usize>(u32);

impl<const CELLS: usize> Node<CELLS> {
    const VERTICAL: u32 = (2 * CELLS * CELLS) as u32;

    /// The board's own state, about to tilt along either axis.
    #[inline(always)]
    pub fn starts(marbles: (u8, u8)) -> [Self; 2] {
        [Self::of(marbles, 0), Self::of(marbles, Self::VERTICAL)]
    }

    #[inline(always)]
    fn of((red, blue): (u8, u8), adjustment: u32) -> Self {
        Self((u32::from(red) * CELLS as u32 + u32::from(blue)).wrapping_add(adjustment))
    }

    #[inline(always)]
    pub fn with_history(self, parent: usize, way: usize) -> Self {
        Self(self.0 | ((2 * parent + way) as u32) << 16)
    }

    #[inline(always)]
    pub fn state(self) -> State {
        (self.0 as usize % (CELLS * CELLS)) as State
    }

    /// Where red and blue would each stop if they were alone, going back and going forward. `slides`
    /// is the four slide tables, one after the other.
    #[inline(always)]
    pub fn slide_targets(self, slides: &[u8]) -> [(u8, u8); 2] {
        let (red, blue) = self.entries();
        [(slides[red], slides[blue]), (slides[CELLS + red], slides[CELLS + blue])]
    }

    /// Red's and blue's entries for going back. Those for going forward are `CELLS` further on.
    #[inline(always)]
    fn entries(self) -> (usize, usize) {
        let (node, table, cell) = (self.0 as usize, 2 * CELLS, CELLS - 1);
        ((node / CELLS) & (table | cell), (node / CELLS) & table | node & cell)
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

    /// The tilt that led here.
    #[inline(always)]
    pub fn arrival(self) -> Direction {
        Direction::along(!self.is_vertical(), self.0 >> 16 & 1 == 1)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 >> 17) as usize
    }
}

/// What is added to two lone marbles' stops to make a [`Node`], by the parent's axis.
pub(super) struct Adjustments<const CELLS: usize>([Along; 2]);

/// Each word has the number for going back in its low half, and for going forward in its high half.
struct Along {
    /// Only the next axis.
    apart: u64,
    /// If the marbles end on one cell, the one that was behind also steps back. By whether red was
    /// on the higher cell.
    meeting: [u64; 2],
}

impl<const CELLS: usize> Adjustments<CELLS> {
    #[inline(always)]
    pub fn new(stride: u32) -> Self {
        let along = |step: u32, axis: u32| {
            let both = |back, forward| {
                u64::from(axis + back) | u64::from(axis.wrapping_sub(forward)) << 32
            };
            let (red, blue) = (step * CELLS as u32, step);
            Along { apart: both(0, 0), meeting: [both(blue, red), both(red, blue)] }
        };
        Self([along(1, Node::<CELLS>::VERTICAL), along(stride, 0)])
    }

    /// Marbles that meet going one way meet going the other too, so one comparison serves both.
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
