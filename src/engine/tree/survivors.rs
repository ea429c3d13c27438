//! Compresses the tree kernel's level at depth 6: it moves the live lanes together, and keeps their
//! order.
//!
//! Each half of a vector belongs to one of the board's two trees, so the halves are compressed
//! separately. The level has four vectors, but most of its lanes are dead, so the *survivors*
//! usually fit into one. The four levels below it then take a quarter of the work. AVX2 has no
//! instruction like `vpcompressb`, so this uses shuffles whose indices come from a table.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, u64x2};

use super::axes::States;
use super::marbles::Marbles;
use super::shuffles::{HALF, Shuffles, Vector, movemask};
use crate::board::mask::{Mask, SET_BITS};

/// The number of states in one half of that level: 2⁶.
const LANES: usize = 64;

/// The marbles of the live states, with a list for each half of the vectors.
// This alignment also aligns the whole stack frame, so that no vector which is spilled there
// straddles two cache lines.
#[repr(align(64))]
pub(super) struct Survivors([Half; 2]);

#[derive(Clone, Copy)]
struct Half {
    /// The eight extra bytes are never used. They let the compiler see that a store of eight bytes
    /// at `end % LANES` is in bounds.
    red: [i8; LANES + 8],
    blue: [i8; LANES + 8],
}

/// For each half, a bit for each of its 64 states that was alive.
#[derive(Clone, Copy)]
pub(super) struct Live([u64; 2]);

impl Survivors {
    #[inline(always)]
    pub fn new() -> Self {
        Self([Half { red: [0; LANES + 8], blue: [0; LANES + 8] }; 2])
    }

    /// Stores the marbles of the level's live states, and returns which states those were.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn compress<L: Shuffles>(&mut self, level: &[States<L>]) -> Live {
        let mut live = [0u64; 2];
        for (index, states) in level.iter().enumerate() {
            let (red, blue) =
                (<[_; 2]>::from(states.red.0.split()), <[_; 2]>::from(states.blue.0.split()));
            for half in 0..2 {
                // A bit for each of this half's 16 lanes.
                let alive = (movemask(states.alive) >> (HALF * half)) as u16;
                self.0[half].append(live[half].count_ones() as usize, red[half], blue[half], alive);
                live[half] |= u64::from(alive) << (HALF * index);
            }
        }
        Live(live)
    }

    /// Loads one vector of survivors, from the index `first` of each half's list on. The lanes past
    /// the end of a list are dead.
    #[inline(always)]
    pub fn vector<L: Shuffles>(&self, shuffles: L, live: Live, first: usize) -> States<L> {
        let [a, b] = &self.0;
        let simd = shuffles.simd();
        let indices = i8x32::from_fn(simd, |lane| (lane % HALF) as i8) + first as i8;
        let counts = [live.count(0) as i8, live.count(1) as i8];
        let counts = i8x16::splat(simd, counts[0]).combine(i8x16::splat(simd, counts[1]));
        States {
            red: Marbles(join(shuffles, &a.red[first..], &b.red[first..])),
            blue: Marbles(join(shuffles, &a.blue[first..], &b.blue[first..])),
            alive: indices.simd_lt(counts).to_vector(),
        }
    }
}

impl Live {
    #[inline(always)]
    pub fn count(self, half: usize) -> usize {
        self.0[half].count_ones() as usize
    }

    /// The *rank* of a half's state, which is the index that it had before compressing. `survivor`
    /// is its index among the survivors, and is always below their count.
    #[inline(always)]
    pub fn rank_before_compressing(self, half: usize, survivor: usize) -> u32 {
        self.0[half].set_bits().nth(survivor).map_or(0, u32::from)
    }
}

impl Half {
    /// Stores the `alive` lanes from the index `end` on. It takes eight lanes at a time. Their
    /// eight bits index [`SET_BITS`], whose entry lists the live lanes and so is the shuffle's
    /// indices. Only the first eight of the shuffle's 16 lanes matter. All eight are stored, and
    /// the next store overwrites those past the last survivor.
    ///
    /// ```text
    ///   lanes    a - - d - f - -
    ///   shuffle  0 3 5 …
    ///   stored   a d f …             the next eight go after f
    /// ```
    #[inline(always)]
    fn append<S: Simd>(&mut self, mut end: usize, red: i8x16<S>, blue: i8x16<S>, alive: u16) {
        for (first_lane, alive) in [(0, alive as u8), (8, (alive >> 8) as u8)] {
            // An entry is eight indices in a `u64`. `first_lane` is added to each of them.
            let shuffle = u64x2::load_array(red.simd, [SET_BITS[usize::from(alive)], 0]).to_bytes()
                + first_lane;
            self.red[end % LANES..][..8].copy_from_slice(&red.swizzle_dyn(shuffle).as_slice()[..8]);
            self.blue[end % LANES..][..8]
                .copy_from_slice(&blue.swizzle_dyn(shuffle).as_slice()[..8]);
            end += alive.count_ones() as usize;
        }
    }
}

/// A vector whose halves are the first 16 bytes of two slices.
#[inline(always)]
fn join<L: Shuffles>(shuffles: L, first: &[i8], second: &[i8]) -> Vector<L> {
    let simd = shuffles.simd();
    i8x16::from_slice(simd, &first[..HALF]).combine(i8x16::from_slice(simd, &second[..HALF]))
}
