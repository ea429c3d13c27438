//! Collects the wins of one level, which lie in any lanes, by their boards.

use fearless_simd::prelude::*;

use super::tilt::{States, Wins};
use super::vector::Vector;
use crate::board::mask::Mask;

/// Each lane gathers a bit for every board that won in it: boards 0 to 7 of its block in the first
/// vector, 8 to 15 in the second, and so on.
pub(crate) struct Winners<V>([V; 8]);

impl<V: Vector> Winners<V> {
    #[inline(always)]
    pub fn none(simd: V::Simd) -> Self {
        Self([V::splat(simd, 0); 8])
    }

    #[inline(always)]
    pub fn add(&mut self, board: V, wins: V::Mask) {
        let lanes = V::lane_indices(board.token());
        for group in 0..V::BLOCK / 8 {
            let bits = (lanes & 7).bit() & (lanes & !7).simd_eq(8 * group as i8).to_vector();
            self.0[group] |= wins.to_vector() & bits.shuffle(board);
        }
    }

    /// With a lane for each board. ORing each lane with the one 1, 2, 4, … lanes away gives it the
    /// bits of the whole block.
    #[inline(always)]
    pub fn by_board(&self) -> V::Mask {
        let (mut groups, lanes) = (self.0, V::lane_indices(self.0[0].token()));
        for round in (0..(V::BLOCK / 8).ilog2()).rev() {
            let half = 1 << round;
            let is_low = (lanes & (8 * half) as i8).simd_eq(0);
            for low in 0..half {
                let (low_group, high_group) = (groups[low], groups[low + half]);
                let others = is_low.select(high_group, low_group).shuffle(lanes ^ (8 * half) as i8);
                groups[low] = is_low.select(low_group, high_group) | others;
            }
        }
        let mut boards = groups[0];
        boards |= boards.shuffle(lanes ^ 4);
        boards |= boards.shuffle(lanes ^ 2);
        boards |= boards.shuffle(lanes ^ 1);
        boards.has_bit(lanes & 7)
    }
}

/// Keeps the least path of each board, which is its first solution in the order L, R, U, D.
/// `start` is the bit of the first axis, in its place above the tilts.
#[inline(always)]
pub(crate) fn record_paths<V: Vector>(
    parents: &States<V>,
    wins: &Wins<V>,
    start: u16,
    paths: &mut [u16],
) {
    let ending = wins.last_two_tilts();
    for lane in wins.any_way().to_bitmask().set_bits() {
        let lane = usize::from(lane) % V::LEN;
        let path = start | u16::from(parents.path[lane] as u8) << 2 | ending[lane] as u16;
        let best = &mut paths[lane / V::BLOCK * V::BLOCK + parents.board[lane] as usize];
        *best = path.min(*best);
    }
}
