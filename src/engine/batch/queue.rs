//! The states of 16 boards in the order that a search met them, and the way back from each.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, u16x8, u64x2};

use crate::board::mask::SET_BITS;
use crate::board::{Direction, Moves};

pub(crate) const BOARDS: usize = 16;
/// 512 states for each board. One that ten tilts leave unsolved has about 70.
const CAPACITY: usize = 8192;

/// Two bytes for each state. The end has room for a load or store that hangs over.
type Stream = [[i8; 2]; CAPACITY + BOARDS];

pub(crate) struct Queue {
    len: usize,
    states: Box<Stream>,
    /// For each state, twice its parent's position, plus 1 if it went forward from there.
    origins: Box<Stream>,
}

impl Queue {
    pub fn new() -> Self {
        Self { len: 0, states: zeros(), origins: zeros() }
    }

    /// Holds each board's start for a first tilt sideways, and then for one up or down.
    #[inline(always)]
    pub fn start(&mut self, state: impl Fn(usize, usize) -> [i8; 2]) {
        self.len = 2 * BOARDS;
        for (position, slot) in self.states[..2 * BOARDS].iter_mut().enumerate() {
            *slot = state(position / BOARDS, position % BOARDS);
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn has_room_for(&self, states: usize) -> bool {
        self.len + states < CAPACITY
    }

    /// The 16 states from `position` on. Those past the end are stale.
    #[inline(always)]
    pub fn states(&self, position: usize) -> &[i8] {
        self.states[position % CAPACITY..][..BOARDS].as_flattened()
    }

    /// Adds those that are `alive` among the 32 children of the states from `parents` on. It always
    /// stores eight, and the next store overwrites those that were not kept.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, children: &[i8; 64], alive: u32, parents: usize) {
        let mut origins = u16x8::from_fn(simd, |child| child as u16) + 2 * parents as u16;
        let (mut len, streams) = (self.len, &mut [&mut *self.states, &mut *self.origins]);
        for (states, keep) in children.as_chunks().0.iter().zip(alive.to_le_bytes()) {
            let kept = u64x2::load_array(simd, [2 * SET_BITS[usize::from(keep)], 0]).to_bytes();
            let places = kept.zip_low(kept + 1);
            let fields = [i8x16::load_array(simd, *states), origins.bitcast()];
            for (stream, field) in streams.iter_mut().zip(fields) {
                let target = stream[len % CAPACITY..][..8].as_flattened_mut();
                field.swizzle_dyn_within_blocks(places).store_slice(target);
            }
            len += keep.count_ones() as usize;
            origins += 8;
        }
        self.len = len;
    }

    /// How many tilts lead to the state at `position`.
    #[inline(always)]
    pub fn depth(&self, position: usize) -> u32 {
        self.way_back(position).count() as u32
    }

    /// Whether each of those tilts went forward, the last first.
    #[inline(always)]
    fn way_back(&self, position: usize) -> impl Iterator<Item = bool> {
        let origin = |at: usize| {
            (at >= 2 * BOARDS)
                .then(|| usize::from(u16::from_ne_bytes(self.origins[at].map(i8::cast_unsigned))))
        };
        std::iter::successors(origin(position), move |from| origin(from / 2))
            .map(|from| from % 2 == 1)
    }

    /// The way to the state at `position`, and two more tilts, of which the first is along `axis`.
    /// Each is forward or not.
    #[inline(never)]
    pub fn moves(&self, position: usize, axis: usize, ending: [bool; 2]) -> Moves {
        let tilts = self.depth(position) + 2;
        let forwards = ending.into_iter().rev().chain(self.way_back(position));
        let is_vertical = [axis == 0, axis == 1].into_iter().cycle();
        let backwards =
            is_vertical.zip(forwards).map(|(is, forward)| Direction::along(is, forward));
        Moves::collect(tilts, (0..tilts).rev().zip(backwards))
    }
}

/// Made on the heap, for a thread's stack may be small.
fn zeros() -> Box<Stream> {
    let states = vec![[0; 2]; CAPACITY + BOARDS];
    states.try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}
