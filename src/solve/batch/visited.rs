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

pub(super) struct Visited(Box<[[[i8; BYTES]; 2]]>);

/// A bit to look up in each lane.
#[derive(Clone, Copy)]
pub(super) struct Visit<V> {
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
    pub fn new(blocks: usize) -> Self {
        Self(vec![[[0; BYTES]; 2]; blocks].into())
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().fill(0);
    }

    /// The one step that goes lane by lane. Of two lanes with one state, only the first is new.
    #[inline(always)]
    pub fn mark<V: Vector>(&mut self, axis: usize, visit: &mut Visit<V>) {
        for lane in (0..V::LEN).step_by(4) {
            let bytes = &mut self.0[..V::LEN / BLOCK][lane / BLOCK][axis % 2];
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
