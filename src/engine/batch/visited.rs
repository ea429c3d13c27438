//! The graph search's visited set: one flat bitset for all the boards of a vector. It has only the
//! states whose next tilt is horizontal. Tilts alternate axes, so any other duplicate is caught one
//! tilt later.
//!
//! # The key
//!
//! A *run* is the cells of a row between two walls. A horizontal tilt ends in the same way wherever
//! in its run a marble starts. So all states with red in one run and blue in another have the same
//! two children, and one bit can stand for all of them. The *key* of that bit is the state after a
//! tilt to the left, which the search has computed anyway:
//!
//! ```text
//!   █ . R . █ . B █      █ . . R █ B . █      both have the key      █ R . . █ B . █
//! ```
//!
//! There is one exception. The kernel's slide targets let a marble roll over a hole. A blue to the
//! right of a hole would thus get the key of a blue to its left, although their children differ. So
//! if blue falls going left, the key is the state after a tilt to the right. Red needs no such
//! exception: of two states that differ only in red's side of a hole, one wins at once, unless blue
//! falls both ways.
//!
//! # The key's bit
//!
//! A key has four numbers: each marble's row, and its *end*, the column where it stops. On a board
//! of 8×8 inner cells that is 12 bits. But only 11 fit: each board has 256 *entries* of one byte,
//! so that an entry's index fits into a lane, and 3 more bits choose a bit of the entry. Blue's end
//! can do without its lowest bit, because a wall lies between two runs, so their ends are at least
//! two columns apart. Red's end keeps its lowest bit, which tells who is in front when both marbles
//! share a run. In binary:
//!
//! ```text
//!   red:  row 010, end 101        entry   1 010 0 100     red's end bit 2, red's row,
//!   blue: row 100, end 011                                red's end bit 1, blue's row
//!                                 bit     01 1            blue's end bits 2 and 1, red's end bit 0
//! ```
//!
//! So that key is bit 3 of entry 164 of its board.
//!
//! On larger boards the two rows fill the entry's index, and an entry has eight bytes. Red's end
//! chooses the byte and blue's end chooses the bit, both without their lowest bit. If red ends
//! right after blue in the same run, blue's row is replaced by 15, which no board has. That tells
//! the two orders apart.

use std::marker::PhantomData;

use fearless_simd::prelude::*;

use super::tilt::{States, Tilted, unpair};
use super::vector::{Vector, table};
use crate::board::class::Class;

/// How many lanes are looked up without a branch. Their 16-bit indices fill the narrowest vector.
const AT_ONCE: usize = 8;

/// Each board has 256 entries. An entry is one byte, or eight bytes in the classes of large boards.
pub(crate) struct Visited<C>(Vec<i8>, PhantomData<C>);

const fn entry_bytes<C: Class>() -> usize {
    if C::LINE_BYTES == 1 { 1 } else { 8 }
}

/// The keys of one vector of states, each as the address of its bit.
pub(crate) struct Keys<V> {
    /// Each lane's index into all boards' entries, as two bytes side by side: the entry within its
    /// board, and the board. That takes two vectors.
    indices: [V; 2],
    /// The byte within the entry, for large boards.
    byte: V,
    /// A byte in which only the key's bit is set.
    bit: V,
    /// The set's byte before [`Visited::mark`] set the key's bit in it. Until then it is a
    /// placeholder.
    old: V,
}

impl<V: Vector> Keys<V> {
    /// The keys of `parents`, which have just been `tilted` horizontally. `unpair` splits a byte
    /// into red's four bits and blue's, and `n.bit()` is `1 << n`.
    #[inline(always)]
    pub fn of<C: Class>(parents: &States<V>, tilted: &Tilted<V>) -> Self {
        // The children will tilt vertically, so their lines are the columns where the marbles
        // ended.
        let [ends_going_left, ends_going_right] = tilted.children.lines;
        let [falls_going_left, falls_going_right] = tilted.blue_falls;
        let (red_end, blue_end) =
            unpair(falls_going_left.select(ends_going_right, ends_going_left));
        let (entry, bit) = if const { C::LINE_BYTES == 1 } {
            // The board has at most 8×8 inner cells. `parents.lines` has the two rows, which are
            // below 8, so its bits 3 and 7 are free for red's end.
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
            _ => (parents.alive & !(falls_going_left & falls_going_right)).to_vector(),
        };
        // `parents.board` counts within a block, but the set counts the boards of the whole vector.
        // A lane without a key gets no bit, and an index in the first board's entries, which always
        // exist.
        let board = parents.board + V::by_block(parents.board.token(), [0, V::BLOCK]);
        let (indices, bit) = (entry.interleave(board & has_key).into(), bit & has_key);
        Self { indices, byte: red_end.shift_right_logical(1), bit, old: bit }
    }

    /// After [`Visited::mark`], the lanes whose key had not been in the set. A lane without a key
    /// counts as new too, which is harmless, because its children are dead.
    #[inline(always)]
    pub fn is_new(&self) -> V::Mask {
        (self.old & self.bit).simd_eq(0)
    }

    /// Sets the bits of [`AT_ONCE`] lanes from lane `first` on, and keeps each byte's old value.
    #[inline(always)]
    fn mark_from<C: Class>(&mut self, first: usize, bytes: &mut [i8]) {
        // Each lane has two bytes of `indices`.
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
    /// An empty set for the boards that have a bit in `lanes`.
    #[inline(always)]
    pub fn new(lanes: u64) -> Self {
        // A board's lane is its index in the set, so the set must reach the highest lane in use.
        let boards = (u64::BITS - lanes.leading_zeros()) as usize;
        Self(vec![0; boards * 256 * entry_bytes::<C>()], PhantomData)
    }

    /// Adds the keys of the frontier. Each block has its own list of states there, whose length is
    /// in `lens`, and which runs through that block of each of the `keys`. Vectors cannot scatter
    /// single bytes, so this goes lane by lane. That also settles duplicates: of two lanes with the
    /// same key, only the first is new.
    #[inline(always)]
    pub fn mark<V: Vector>(&mut self, keys: &mut [Keys<V>], lens: [usize; 2]) {
        let bytes = &mut self.0[..];
        for (block, &len) in lens[..V::BLOCKS].iter().enumerate() {
            for (states_before, keys) in (0..len).step_by(V::BLOCK).zip(&mut *keys) {
                for first in (0..V::BLOCK).step_by(AT_ONCE) {
                    // The last call may run past the list's end. Those lanes are dead, so they set
                    // no bit.
                    if states_before + first < len {
                        keys.mark_from::<C>(V::BLOCK * block + first, bytes);
                    }
                }
            }
        }
    }
}
