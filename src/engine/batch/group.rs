//! The kernel's input: boards as the parser leaves them, 64 at a time.

use super::boards::Boards;
use super::vector::Vector;
use crate::board::Padded;
use crate::board::class::{Array, Class};
use crate::board::mask::Mask;

/// The boards of a group: as many as the widest vector has lanes.
pub(crate) const GROUP_LEN: usize = 64;

/// Boards that follow each other in a batch. A board's *place* is 64 × its group's index + its lane.
#[derive(Clone)]
pub(crate) struct Group<C: Class> {
    /// A bit for each lane that has a board.
    pub lanes: u64,
    walls: C::Words<[[i8; 8]; GROUP_LEN]>,
    holes: C::Holes<[i8; GROUP_LEN]>,
    marbles: [[i8; GROUP_LEN]; 2],
}

impl<C: Class> Group<C> {
    #[inline(always)]
    pub fn empty() -> Self {
        let (walls, holes) = (Array::repeat([[0; _]; _]), Array::repeat([0; _]));
        Self { lanes: 0, walls, holes, marbles: [[0; _]; _] }
    }

    /// Leaves `lanes` to the caller, who can set all its bits at once.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, board: Padded<C>) {
        let lane = lane % GROUP_LEN;
        for (words, word) in self.walls.items_mut().iter_mut().zip(board.walls.items()) {
            words[lane] = word.to_le_bytes().map(u8::cast_signed);
        }
        for (holes, &hole) in self.holes.items_mut().iter_mut().zip(board.holes.items()) {
            holes[lane] = hole as i8;
        }
        self.marbles[0][lane] = board.red as i8;
        self.marbles[1][lane] = board.blue as i8;
    }

    #[inline(always)]
    pub fn board_at(groups: &[Self], batch_index: usize) -> Padded<C> {
        let (group, lane) = (&groups[batch_index / GROUP_LEN], batch_index % GROUP_LEN);
        let (red, blue) = (group.marbles[0][lane] as u8, group.marbles[1][lane] as u8);
        let mut board = Padded::<C> { walls: Array::repeat(0), holes: Array::repeat(0), red, blue };
        for (word, words) in board.walls.items_mut().iter_mut().zip(group.walls.items()) {
            *word = u64::from_le_bytes(words[lane].map(i8::cast_unsigned));
        }
        for (hole, holes) in board.holes.items_mut().iter_mut().zip(group.holes.items()) {
            *hole = holes[lane] as u8;
        }
        board
    }

    /// The lanes that have a board.
    #[inline(always)]
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        self.lanes.set_bits().map(usize::from)
    }

    /// The places that have a board.
    #[inline(always)]
    pub fn indices(groups: &[Self]) -> impl Iterator<Item = usize> {
        let firsts = (0..).step_by(GROUP_LEN);
        firsts.zip(groups).flat_map(|(first, group)| group.filled().map(move |lane| first + lane))
    }

    /// How many those are.
    pub fn count(groups: &[Self]) -> usize {
        groups.iter().map(|group| group.lanes.count_ones() as usize).sum()
    }

    /// A vector's worth of this group's boards, from `batch_index` on.
    #[inline(always)]
    pub fn boards<V: Vector>(&self, simd: V::Simd, batch_index: usize) -> Boards<V, C> {
        let first = batch_index % GROUP_LEN / V::LEN * V::LEN;
        let mut boards = Boards::<V, C>::none(simd);
        boards.lanes = self.lanes >> first & V::ALL_LANES;
        for (word, words) in self.walls.items().iter().enumerate() {
            boards.rows.set_word(simd, word, words[first..][..V::LEN].as_flattened());
        }
        for (vector, holes) in boards.holes.items_mut().iter_mut().zip(self.holes.items()) {
            *vector = V::from_slice(simd, &holes[first..][..V::LEN]);
        }
        for (vector, marbles) in boards.marbles.iter_mut().zip(&self.marbles) {
            *vector = V::from_slice(simd, &marbles[first..][..V::LEN]);
        }
        let [low, high] = (batch_index as u16).to_le_bytes().map(u8::cast_signed);
        boards.batch_index = [V::from_fn(simd, |lane| lane as i8) + low, V::splat(simd, high)];
        boards
    }
}
