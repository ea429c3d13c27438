//! Packs the live lanes of a level together, keeping their order.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, u64x2};

use super::axes::States;
use super::marbles::Marbles;
use super::shuffles::{HALF, Shuffles, Vector, movemask};
use crate::board::mask::{Mask, SET_BITS};

/// The lanes in one half of the level that is packed: 2 to the power of the trunk's depth.
const LANES: usize = 64;

/// The marbles of a level's live states, by half.
// The alignment carries over to the whole stack frame, and so to the vectors spilled there.
#[repr(align(64))]
pub(super) struct Survivors([Half; 2]);

#[derive(Clone, Copy)]
struct Half {
    /// With room for a store that hangs over the end.
    red: [i8; LANES + 8],
    blue: [i8; LANES + 8],
}

/// Which lanes of the packed level were alive, by half.
#[derive(Clone, Copy)]
pub(super) struct Live([u64; 2]);

impl Survivors {
    #[inline(always)]
    pub fn new() -> Self {
        Self([Half { red: [0; LANES + 8], blue: [0; LANES + 8] }; 2])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn compress<L: Shuffles>(&mut self, level: &[States<L>]) -> Live {
        let mut live = [0u64; 2];
        for (index, states) in level.iter().enumerate() {
            let (red, blue) =
                (<[_; 2]>::from(states.red.0.split()), <[_; 2]>::from(states.blue.0.split()));
            for half in 0..2 {
                let alive = (movemask(states.alive) >> (HALF * half)) as u16;
                self.0[half].append(live[half].count_ones() as usize, red[half], blue[half], alive);
                live[half] |= u64::from(alive) << (HALF * index);
            }
        }
        Live(live)
    }

    /// One vector of survivors, from position `first` of each half on.
    #[inline(always)]
    pub fn vector<L: Shuffles>(&self, shuffles: L, live: Live, first: usize) -> States<L> {
        let [a, b] = &self.0;
        let simd = shuffles.simd();
        let positions = i8x32::from_fn(simd, |lane| (lane % HALF) as i8) + first as i8;
        let counts = [live.count(0) as i8, live.count(1) as i8];
        let counts = i8x16::splat(simd, counts[0]).combine(i8x16::splat(simd, counts[1]));
        States {
            red: Marbles(join(shuffles, &a.red[first..], &b.red[first..])),
            blue: Marbles(join(shuffles, &a.blue[first..], &b.blue[first..])),
            alive: positions.simd_lt(counts).to_vector(),
        }
    }
}

impl Live {
    #[inline(always)]
    pub fn count(self, half: usize) -> usize {
        self.0[half].count_ones() as usize
    }

    /// The lane that the survivor at `position` of a half came from.
    #[inline(always)]
    pub fn source_lane(self, half: usize, position: usize) -> u32 {
        self.0[half].set_bits().nth(position).map_or(0, u32::from)
    }
}

impl Half {
    /// Takes eight lanes at a time: their live bits pick the shuffle that packs them, and the
    /// next store overwrites what was left over.
    ///
    /// ```text
    ///   lanes    a - - d - f - -
    ///   shuffle  0 3 5 …
    ///   stored   a d f …             the next eight go after f
    /// ```
    #[inline(always)]
    fn append<S: Simd>(&mut self, mut end: usize, red: i8x16<S>, blue: i8x16<S>, alive: u16) {
        for (first_lane, alive) in [(0, alive as u8), (8, (alive >> 8) as u8)] {
            let shuffle = u64x2::load_array(red.simd, [SET_BITS[usize::from(alive)], 0]).to_bytes()
                + first_lane;
            self.red[end % LANES..][..8].copy_from_slice(&red.swizzle_dyn(shuffle).as_slice()[..8]);
            self.blue[end % LANES..][..8]
                .copy_from_slice(&blue.swizzle_dyn(shuffle).as_slice()[..8]);
            end += alive.count_ones() as usize;
        }
    }
}

#[inline(always)]
fn join<L: Shuffles>(shuffles: L, first: &[i8], second: &[i8]) -> Vector<L> {
    let simd = shuffles.simd();
    i8x16::from_slice(simd, &first[..HALF]).combine(i8x16::from_slice(simd, &second[..HALF]))
}
