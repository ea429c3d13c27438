//! Which states have been tilted, as one flat bitset for each block and axis.
//!
//! Marbles that stand anywhere in the same two runs have the same children. So one bit stands for all
//! of these:
//!
//! ```text
//!   █ . R . █ . B █      █ . . R █ B . █      █ R . . █ B . █
//! ```

use fearless_simd::prelude::*;

use super::queue::BOARDS as BLOCK;
use super::vector::Vector;

/// A bit for each state of 16 boards.
const BYTES: usize = (1 << 16) / 8;

#[derive(Default)]
pub(crate) struct Visited(Vec<i8>);

/// A bit to look up in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Visit<V> {
    /// The 13 bits that name a byte of the bitset, as two bytes side by side.
    places: [V; 2],
    bit: V,
    /// That byte, as [`Visited::mark`] found it.
    old: V,
}

impl<V: Vector> Visit<V> {
    /// The two bytes are a 16-bit index. Dead lanes mark nothing.
    #[inline(always)]
    pub fn of([low, high]: [V; 2], alive: V::Mask) -> Self {
        let bit = (high & 7).bit() & alive.to_vector();
        Self { places: low.interleave(high.shifted_down(3)).into(), bit, old: bit }
    }

    #[inline(always)]
    pub fn is_new(&self) -> V::Mask {
        (self.old & self.bit).simd_eq(0)
    }
}

impl Visited {
    #[inline(always)]
    pub fn clear(&mut self, blocks: usize) {
        self.0.clear();
        self.0.resize(blocks * 2 * BYTES, 0);
    }

    /// The one step that goes lane by lane. Of two lanes with one state, only the first is new.
    /// A block is idle if it has no live lane, as when its boards are done before the other's.
    #[inline(always)]
    pub fn mark<V: Vector>(&mut self, axis: usize, visit: &mut Visit<V>, is_idle: [bool; 2]) {
        let sets = &mut self.0.as_chunks_mut::<BYTES>().0[..V::LEN / BLOCK * 2];
        for lane in (0..V::LEN).step_by(4) {
            if is_idle[lane / BLOCK] {
                continue;
            }
            let bytes = &mut sets[lane / BLOCK * 2 + axis % 2];
            // One load for four places, for a load may have to wait for the store before it.
            let four = visit.places[2 * lane / V::LEN].as_slice()[2 * lane % V::LEN..]
                .as_chunks::<8>()
                .0[0];
            let places = u64::from_le_bytes(four.map(i8::cast_unsigned));
            for (lane, shift) in (lane..).zip([0, 16, 32, 48]) {
                let byte = &mut bytes[(places >> shift) as usize % BYTES];
                visit.old[lane] = *byte;
                *byte |= visit.bit[lane];
            }
        }
    }
}
