//! The frontier: the live states of one level, compressed so that the next tilts waste few lanes.
//!
//! A *block* is the part of a vector that a shuffle can reach, and a state can fetch its board's
//! walls only from within its block. So each block has its own list of states. A vector has one
//! block or two, and with one block the second list stays empty. Here two vectors of children are
//! pushed, and a dash is a dead lane:
//!
//! ```text
//!              block 0             block 1
//!   children   a - - b c - … -     - x - - y - … z
//!              - d - - - e … -     - - - - - - … w
//!   lists      a b c d e           x y z w
//! ```

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::prelude::*;

use super::tilt::States;
use super::vector::Vector;

/// The length of a *stream*, which is the array for one field of the states, if the frontier is to
/// hold so many vectors of up to 64 lanes. Each block's list has an equal part of the stream. Each
/// part has one spare block at its end, because a store always writes a whole block.
pub(crate) const fn stream_len(vectors: usize) -> usize {
    64 * (vectors + 1)
}

/// One stream for each field of [`States`]. The paths are stored only if `WITH_PATHS` is true.
pub(crate) struct Frontier<V, const STREAM_LEN: usize, const WITH_PATHS: bool> {
    /// The number of states in each block's list.
    lens: [usize; 2],
    boards: [i8; STREAM_LEN],
    lines: [i8; STREAM_LEN],
    positions: [i8; STREAM_LEN],
    paths: Option<[i8; STREAM_LEN]>,
    width: PhantomData<V>,
}

/// Which lanes of a vector [`Frontier::push`] has kept.
pub(crate) struct Compressed<V> {
    /// The indices of the kept lanes, at the front of each block.
    pub indices: V,
    /// How many lanes each block has kept.
    pub counts: [usize; 2],
}

impl<V: Vector, const STREAM_LEN: usize, const WITH_PATHS: bool>
    Frontier<V, STREAM_LEN, WITH_PATHS>
{
    /// The length of the part of a stream that belongs to one block's list.
    const BLOCK_LEN: usize = STREAM_LEN / 64 * V::BLOCK;
    /// A list must stay shorter than this. At this length, even a push that keeps no lane would
    /// wrap around and overwrite the list's start.
    const CAPACITY: usize = Self::BLOCK_LEN - V::BLOCK;

    #[inline(always)]
    pub fn new() -> Self {
        Self {
            lens: [0; 2],
            boards: [0; _],
            lines: [0; _],
            positions: [0; _],
            paths: if WITH_PATHS { Some([0; _]) } else { None },
            width: PhantomData,
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.lens = [0; 2];
    }

    /// Appends the live states, in their order. One shuffle for each field moves them to the front
    /// of their block. The whole block is stored, and the next push overwrites the lanes that were
    /// not kept, so nothing branches on how many there are.
    #[inline(always)]
    pub fn push(&mut self, states: States<V>) -> Compressed<V> {
        let keep = states.alive.to_bitmask();
        let indices = V::compress_indices(states.board.token(), keep);
        let ends = Self::in_streams(self.lens);
        states.board.shuffle(indices).store_blocks(&mut self.boards, ends);
        states.lines.shuffle(indices).store_blocks(&mut self.lines, ends);
        states.positions.shuffle(indices).store_blocks(&mut self.positions, ends);
        // Testing the constant as well lets the compiler drop this code.
        if WITH_PATHS && let Some(paths) = &mut self.paths {
            states.path.shuffle(indices).store_blocks(paths, ends);
        }
        let counts = V::count_by_block(keep);
        self.lens = [self.lens[0] + counts[0], self.lens[1] + counts[1]];
        Compressed { indices, counts }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lens == [0; 2]
    }

    #[inline(always)]
    pub fn lens(&self) -> [usize; 2] {
        self.lens
    }

    /// The states as vectors, each with one block from each list. `None` if the lists have
    /// overflowed.
    #[inline(always)]
    pub fn vectors(&self, simd: V::Simd) -> Option<Vectors<'_, V, STREAM_LEN, WITH_PATHS>> {
        let [first, second] = self.lens;
        let whole = V::by_block(simd, [first / V::BLOCK, second / V::BLOCK]);
        let rest = V::by_block(simd, [first % V::BLOCK, second % V::BLOCK]);
        // Each lane is filled in `whole` vectors, and the first `rest` lanes of a block in one
        // more. A true comparison is -1, so subtracting it adds that one.
        let heights = whole - V::lane_indices(simd).simd_lt(rest).to_vector();
        let indices = 0..first.max(second).div_ceil(V::BLOCK);
        (first.max(second) < Self::CAPACITY).then_some(Vectors { frontier: self, heights, indices })
    }

    /// Turns an index into each block's list into indices into a stream. A list that grows too long
    /// wraps around and overwrites its start, which needs no branch. [`Self::vectors`] notices that
    /// later.
    #[inline(always)]
    fn in_streams([first, second]: [usize; 2]) -> [usize; 2] {
        [first % Self::CAPACITY, Self::BLOCK_LEN + second % Self::CAPACITY]
    }
}

/// The iterator of [`Frontier::vectors`].
pub(crate) struct Vectors<'a, V, const STREAM_LEN: usize, const WITH_PATHS: bool> {
    frontier: &'a Frontier<V, STREAM_LEN, WITH_PATHS>,
    /// For each lane, how many of the vectors have a state in that lane. A list of 18 states in
    /// blocks of 16 has the heights `2 2 1 1 …`.
    heights: V,
    indices: Range<usize>,
}

impl<V: Vector, const STREAM_LEN: usize, const WITH_PATHS: bool> Iterator
    for Vectors<'_, V, STREAM_LEN, WITH_PATHS>
{
    type Item = States<V>;

    #[inline(always)]
    fn next(&mut self) -> Option<States<V>> {
        let (index, simd) = (self.indices.next()?, self.heights.token());
        let Frontier { boards, lines, positions, paths, .. } = self.frontier;
        let starts = Frontier::<V, STREAM_LEN, WITH_PATHS>::in_streams([index * V::BLOCK; 2]);
        Some(States {
            board: V::load_blocks(simd, boards, starts),
            lines: V::load_blocks(simd, lines, starts),
            positions: V::load_blocks(simd, positions, starts),
            path: match paths {
                Some(paths) if WITH_PATHS => V::load_blocks(simd, paths, starts),
                _ => V::splat(simd, 0),
            },
            alive: self.heights.simd_gt(index as i8),
        })
    }
}
