//! Keeps track of which boards the graph search has solved, and writes their answers.
//!
//! A *round* of that search takes the whole frontier one tilt further. The tree that starts
//! vertically is [*delayed*](super::delayed) by one round, and its states have a *tag* in their
//! board numbers.

use fearless_simd::prelude::*;

use super::answers::Answers;
use super::boards::Boards;
use super::delayed::split_tag;
use super::parents::ParentPointers;
use super::tilt::Wins;
use super::vector::Vector;
use crate::board::class::Class;
use crate::board::mask::Mask;

pub(super) struct Progress<'a, V: Vector, C: Class> {
    boards: &'a Boards<V, C>,
    most_tilts: u32,
    /// A bit for each lane of `boards` whose board has no win yet.
    unsolved: u64,
    answers: &'a mut Answers,
}

impl<'a, V: Vector, C: Class> Progress<'a, V, C> {
    #[inline(always)]
    pub fn new(boards: &'a Boards<V, C>, most_tilts: u32, answers: &'a mut Answers) -> Self {
        Self { boards, most_tilts, unsolved: boards.lanes, answers }
    }

    #[inline(always)]
    pub fn unsolved(&self) -> u64 {
        self.unsolved
    }

    /// Writes the answer of each board whose first win is among `wins`. The wins belong to the
    /// frontier's vector number `vector` in this `round`, and `tagged_boards` has each lane's
    /// board. Few vectors have any win, so this can go lane by lane. The moves are written only
    /// with `parent_pointers`.
    #[inline(always)]
    pub fn record_wins(
        &mut self,
        wins: &Wins<V>,
        (round, vector): (u32, usize),
        tagged_boards: V,
        parent_pointers: Option<&ParentPointers>,
    ) {
        for lane in wins.any_way().to_bitmask().set_bits() {
            let lane = usize::from(lane) % V::LEN;
            let block = lane / V::BLOCK;
            let (board_in_block, is_delayed) = split_tag(tagged_boards[lane]);
            let board = V::BLOCK * block + board_in_block;
            // A win is the state's own tilts, the tilt to its child, and the child's winning tilt.
            let depth = round - u32::from(is_delayed);
            let tilts = depth + 2;
            // The search meets a board's first shortest solution first, so later wins are ignored.
            if !self.unsolved.has(board as u8) || tilts > self.most_tilts {
                continue;
            }
            self.unsolved ^= 1 << board;
            let batch_index = self.boards.batch_index(board);
            self.answers.set_tilts(batch_index, tilts as i8);
            if let Some(parent_pointers) = parent_pointers {
                // The frontier has a list of states for each block. This is the state's index in
                // its list.
                let state = V::BLOCK * vector + lane % V::BLOCK;
                // From its highest bit down, a path has the first axis, the ways to the state, and
                // the ways of the last two tilts.
                let first_axis = u64::from(is_delayed) << tilts;
                let to_state = parent_pointers.path_to(block, state, depth) << 2;
                let ending = wins.last_two_tilts()[lane] as u64;
                self.answers.set_path(batch_index, first_axis | to_state | ending);
            }
        }
    }
}
