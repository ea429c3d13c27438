//! The batch kernel's input: boards in groups of 64, in a form that the parser can write one board
//! at a time.

use super::boards::Boards;
use super::vector::Vector;
use crate::board::Padded;
use crate::board::class::{Array, Class};
use crate::board::mask::Mask;

/// The number of boards in a group, which is the number of lanes in the widest vector.
pub(crate) const GROUP_LEN: usize = 64;

/// Up to 64 boards that follow each other in a batch. A board's *lane* is its index in its group,
/// and its *batch index* is 64 × its group's index + its lane.
#[derive(Clone)]
pub(crate) struct Group<C: Class> {
    /// A bit for each lane that has a board. The other lanes are gaps, for boards that are invalid
    /// or of another class.
    pub lanes: u64,
    /// For each 64-bit word of a board's walls, that word of every board. A [`Padded`] board is
    /// filled up with walls to its class's square, so each row takes whole bytes.
    walls: C::Words<[[i8; 8]; GROUP_LEN]>,
    /// For each hole, its cell on every board.
    holes: C::Holes<[i8; GROUP_LEN]>,
    /// Red's cell on every board, and blue's.
    marbles: [[i8; GROUP_LEN]; 2],
}

impl<C: Class> Group<C> {
    #[inline(always)]
    pub fn empty() -> Self {
        let (walls, holes) = (Array::repeat([[0; _]; _]), Array::repeat([0; _]));
        Self { lanes: 0, walls, holes, marbles: [[0; _]; _] }
    }

    /// Stores a board, but does not set its bit in `lanes`. The caller can set all those bits at
    /// once.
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

    /// The batch indices that have a board.
    #[inline(always)]
    pub fn indices(groups: &[Self]) -> impl Iterator<Item = usize> {
        let firsts = (0..).step_by(GROUP_LEN);
        firsts.zip(groups).flat_map(|(first, group)| group.filled().map(move |lane| first + lane))
    }

    /// The number of boards in the groups.
    pub fn count(groups: &[Self]) -> usize {
        groups.iter().map(|group| group.lanes.count_ones() as usize).sum()
    }

    /// Loads one vector of this group's boards, from `batch_index` on, which must be a multiple of
    /// `V::LEN`. The walls' bytes are regrouped on the way, so that each vector has the same byte
    /// of all those boards.
    #[inline(always)]
    pub fn boards<V: Vector>(&self, simd: V::Simd, batch_index: usize) -> Boards<V, C> {
        // The rounding changes nothing, but shows the compiler that the slices below are in range.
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
        // The kernel takes at most 2¹⁶ boards in a call. `V::LEN` divides both `batch_index` and
        // 256, so adding a lane's index never carries into the high byte.
        let [low, high] = (batch_index as u16).to_le_bytes().map(u8::cast_signed);
        boards.batch_index = [V::from_fn(simd, |lane| lane as i8) + low, V::splat(simd, high)];
        boards
    }
}
