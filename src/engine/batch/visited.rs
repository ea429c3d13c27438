//! Which states have been tilted sideways, as one flat bitset for all boards of a vector.
//!
//! Marbles that stand anywhere in the same two runs have the same children, so one bit stands for all
//! those states. The key of that bit is the state after a tilt back, where all of them end:
//!
//! ```text
//!   █ . R . █ . B █      █ . . R █ B . █      both have the key      █ R . . █ B . █
//! ```
//!
//! A tilt rolls a marble over a hole, so a blue that would fall going back would share its key with a
//! blue on the hole's other side, whose children differ. Its key is the state after a tilt forward.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::tilt::{States, Tilted, unpair};
use super::vector::{Vector, table};
use crate::board::class::Class;

/// The lanes that are looked up between two branches. Their indices fill the narrowest vector.
const AT_ONCE: usize = 8;

/// Each board has 256 *entries*. An entry is one byte, or eight in a class with two bytes for a line.
pub(crate) struct Visited<C>(Vec<i8>, PhantomData<C>);

const fn entry_bytes<C: Class>() -> usize {
    if C::LINE_BYTES == 1 { 1 } else { 8 }
}

/// A bit to look up in each lane.
pub(crate) struct Keys<V> {
    /// The index of the bit's entry, as two bytes side by side: the entry on its board, and the board.
    indices: [V; 2],
    /// The byte within the entry.
    byte: V,
    bit: V,
    /// That byte, as [`Visited::mark`] found it.
    old: V,
}

impl<V: Vector> Keys<V> {
    /// A key is each marble's line and its *end*, the position where it stops. The ends of different
    /// runs are at least two apart, because a wall lies between them. So an end needs no lowest bit, as
    /// long as the key tells which marble is in front when the two end side by side.
    ///
    /// ```text
    ///               entry              byte     bit
    ///   8 lines     e r r r e b b b    none     f f e       r, b: the lines of red and blue
    ///   more        r r r r b b b b    e e e    f f f       e, f: the ends of red and blue
    /// ```
    ///
    /// With eight lines, red's end has room for its lowest bit, and that tells. With more, blue's line is
    /// replaced by 15, which no board has, if red ends right after blue.
    #[inline(always)]
    pub fn of<C: Class>(parents: &States<V>, tilted: &Tilted<V>) -> Self {
        let (ends, [falls_back, falls_forward]) = (tilted.children.lines, tilted.blue_falls);
        let (red_end, blue_end) = unpair(falls_back.select(ends[1], ends[0]));
        let (entry, bit) = if const { C::LINE_BYTES == 1 } {
            let high_bits = red_end.table_lookup(table!(|end| (end & 2) << 2 | (end & 4) << 5));
            (parents.lines | high_bits, (blue_end & 6 | red_end & 1).bit())
        } else {
            let (red_line, blue_line) = unpair(parents.lines);
            let is_right_after = red_line.simd_eq(blue_line) & red_end.simd_eq(blue_end + 1);
            (parents.lines | is_right_after.to_vector() & 15, blue_end.shift_right_logical(1).bit())
        };
        // Between two holes, blue falls both ways. Such a state has no children, and so no key.
        let has_key = match C::MOST_HOLES {
            1 => parents.alive.to_vector(),
            _ => (parents.alive & !(falls_back & falls_forward)).to_vector(),
        };
        // A lane without a key marks no bit, in the first board's entries.
        let board = parents.board + V::by_block(parents.board.token(), [0, V::BLOCK]);
        let (indices, bit) = (entry.interleave(board & has_key).into(), bit & has_key);
        Self { indices, byte: red_end.shift_right_logical(1), bit, old: bit }
    }

    #[inline(always)]
    pub fn is_new(&self) -> V::Mask {
        (self.old & self.bit).simd_eq(0)
    }

    #[inline(always)]
    fn mark_from<C: Class>(&mut self, first: usize, bytes: &mut [i8]) {
        let indices = &self.indices[2 * first / V::LEN].as_slice()[2 * first % V::LEN..];
        for (lane, &[low, high]) in (first..).zip(&indices.as_chunks().0[..AT_ONCE]) {
            let entry = usize::from(u16::from_le_bytes([low as u8, high as u8]));
            let within_entry = if entry_bytes::<C>() == 1 { 0 } else { self.byte[lane] as u8 };
            let byte = &mut bytes[entry * entry_bytes::<C>() + usize::from(within_entry)];
            let old = *byte;
            *byte = old | self.bit[lane];
            self.old[lane] = old;
        }
    }
}

impl<C: Class> Visited<C> {
    /// For the boards that have a bit in `lanes`.
    #[inline(always)]
    pub fn new(lanes: u64) -> Self {
        let boards = (u64::BITS - lanes.leading_zeros()) as usize;
        Self(vec![0; boards * 256 * entry_bytes::<C>()], PhantomData)
    }

    /// The one step that goes lane by lane, for the first `lens` states of each block. Of two lanes
    /// with one state, only the first is new.
    #[inline(always)]
    pub fn mark<V: Vector>(&mut self, keys: &mut [Keys<V>], lens: [usize; 2]) {
        let bytes = &mut self.0[..];
        for (block, &len) in lens[..V::BLOCKS].iter().enumerate() {
            for (before, visit) in (0..len).step_by(V::BLOCK).zip(&mut *keys) {
                for first in (0..V::BLOCK).step_by(AT_ONCE) {
                    if before + first < len {
                        visit.mark_from::<C>(V::BLOCK * block + first, bytes);
                    }
                }
            }
        }
    }
}
