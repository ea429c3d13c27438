//! Finds out which boards have won in a level of the pruned search.
//!
//! A win shows in the lane of its state, which can be any lane of any vector. The search needs the
//! result in the lane of the state's *board*. That is a *scatter*, in which each lane chooses where
//! to write. No byte instruction does that, so the wins are collected as sets of boards, which are
//! ORed together.
//!
//! Take a block of 16 lanes, in which lane 5 has a win for board 1, and lane 3 has a win for board
//! 10. A byte is a set of eight boards, so two vectors are needed. Each winning lane sets its
//! board's bit, number `board % 8`, in its own lane. The bytes are shown in decimal:
//!
//! ```text
//!   lane              0 1 2 3 4 5 6 7   8 9 10 11 12 13 14 15
//!   boards 0 to 7     . . . . . 2 . .   . .  .  .  .  .  .  .      add, for each vector of states
//!   boards 8 to 15    . . . 4 . . . .   . .  .  .  .  .  .  .
//!
//!   merged            . . . . . 2 . .   . .  .  4  .  .  .  .      by_board, once for the level
//!   spread            2 2 2 2 2 2 2 2   4 4  4  4  4  4  4  4
//!   own bit is set?   . y . . . . . .   . .  y  .  .  .  .  .
//! ```
//!
//! *Merging* ORs the two halves of the first vector into lanes 0 to 7, and those of the second into
//! lanes 8 to 15. *Spreading* ORs each lane with the lane 4, 2 and 1 away, so that all eight lanes
//! have their whole set. Each lane then tests the bit of its own board.

use fearless_simd::prelude::*;

use super::tilt::{States, Wins};
use super::vector::Vector;
use crate::board::mask::Mask;

/// The boards that have won so far. Boards 0 to 7 of a block are in the first vector, 8 to 15 in
/// the second, and so on. Only a block of 64 lanes uses all eight vectors.
pub(crate) struct Winners<V>([V; 8]);

impl<V: Vector> Winners<V> {
    #[inline(always)]
    pub fn none(simd: V::Simd) -> Self {
        Self([V::splat(simd, 0); 8])
    }

    /// Adds the wins of one vector of states. `board` has each state's board.
    #[inline(always)]
    pub fn add(&mut self, board: V, wins: V::Mask) {
        // The table has an entry for each board of a block. `lane_indices` restarts in each block.
        let entry = V::lane_indices(board.token());
        for set in 0..V::BLOCK / 8 {
            // A constant table from a board to its bit, or to 0 if the board is in another set of
            // eight. `n.bit()` is `1 << n`, and the shuffle looks up each state's board in this
            // table.
            let bits = (entry & 7).bit() & (entry & !7).simd_eq(8 * set as i8).to_vector();
            self.0[set] |= wins.to_vector() & bits.shuffle(board);
        }
    }

    /// The boards that have won, each in its own lane.
    #[inline(always)]
    pub fn by_board(&self) -> V::Mask {
        let (mut sets, lane) = (self.0, V::lane_indices(self.0[0].token()));
        // Each round of merging halves the number of vectors. Of two vectors, the first is folded
        // into the `is_low` lanes, and the second into the other lanes. A shuffle by `lane ^ n`
        // swaps each lane with its partner `n` lanes away. A block of 16 lanes needs only one
        // round.
        for round in (0..(V::BLOCK / 8).ilog2()).rev() {
            let half = 1 << round;
            let is_low = (lane & (8 * half) as i8).simd_eq(0);
            for low in 0..half {
                let (low_set, high_set) = (sets[low], sets[low + half]);
                let others = is_low.select(high_set, low_set).shuffle(lane ^ (8 * half) as i8);
                sets[low] = is_low.select(low_set, high_set) | others;
            }
        }
        // Spreading gives each of a set's eight lanes the whole set.
        let mut boards = sets[0];
        boards |= boards.shuffle(lane ^ 4);
        boards |= boards.shuffle(lane ^ 2);
        boards |= boards.shuffle(lane ^ 1);
        boards.has_bit(lane & 7)
    }
}

/// Keeps the smallest winning path of each board in `paths`, which is its first solution in the
/// order L, R, U, D. `paths` must start at `u16::MAX`. A board wins in only one level, so the paths
/// that are compared have one length. `axis_bit` is the path's bit for the first axis, already
/// shifted above the tilts' bits.
#[inline(always)]
pub(crate) fn record_paths<V: Vector>(
    parents: &States<V>,
    wins: &Wins<V>,
    axis_bit: u16,
    paths: &mut [u16],
) {
    let ending = wins.last_two_tilts();
    for lane in wins.any_way().to_bitmask().set_bits() {
        let lane = usize::from(lane) % V::LEN;
        let path = axis_bit | u16::from(parents.path[lane] as u8) << 2 | ending[lane] as u16;
        // A state's board number counts from the start of its block.
        let best = &mut paths[lane / V::BLOCK * V::BLOCK + parents.board[lane] as usize];
        *best = path.min(*best);
    }
}
