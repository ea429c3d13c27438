//! The list in which boards wait between two stages of the kernel. A stage leaves only some of a
//! vector's boards unsolved, so they are collected here until they fill a vector for the next
//! stage.

use super::boards::Boards;
use super::vector::Vector;
use crate::board::class::{Array, Class};

/// One byte of every waiting board. Less than a vector of boards is waiting when up to a vector
/// more arrives, so two of the widest vectors are enough room.
type Field = [i8; 2 * 64];

/// The fields of [`Boards`] as a structure of arrays, so that a field of many boards is one load or
/// store. Each board also brings `EXTRA` bytes from the stage before.
pub(crate) struct PendingBoards<C: Class, const EXTRA: usize> {
    len: usize,
    /// One field for each byte of a board's mask of walls.
    rows: C::Words<[Field; 8]>,
    holes: C::Holes<Field>,
    marbles: [Field; 2],
    /// The low byte and the high byte.
    batch_index: [Field; 2],
    extra: [Field; EXTRA],
}

impl<C: Class, const EXTRA: usize> PendingBoards<C, EXTRA> {
    #[inline(always)]
    pub fn new() -> Self {
        let (rows, holes) = (Array::repeat([[0; _]; _]), Array::repeat([0; _]));
        Self {
            len: 0,
            rows,
            holes,
            marbles: [[0; _]; _],
            batch_index: [[0; _]; _],
            extra: [[0; _]; _],
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds the boards that have a bit in `keep`, by compressing each field's vector. A shuffle
    /// compresses each block by itself, so the second block is stored where the first block's kept
    /// boards end.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, boards: &Boards<V, C>, extra: &[V; EXTRA], keep: u64) {
        debug_assert!(self.len < V::LEN);
        let indices = V::compress_indices(boards.simd(), keep);
        let [in_first, in_second] = V::count_by_block(keep);
        let starts = [self.len % V::LEN, self.len % V::LEN + in_first];
        store(self.rows.items_mut().as_flattened_mut(), boards.rows.bytes(), indices, starts);
        store(self.holes.items_mut(), boards.holes.items(), indices, starts);
        store(&mut self.marbles, &boards.marbles, indices, starts);
        store(&mut self.batch_index, &boards.batch_index, indices, starts);
        store(&mut self.extra, extra, indices, starts);
        self.len += in_first + in_second;
    }

    /// Removes the last vector of boards, or all boards if there are fewer. If the vector has two
    /// blocks, each gets half of the boards. That is because a search keeps a list of states for
    /// each block, and a level takes as many vectors as the longer list needs, so equal lists are
    /// the fastest.
    #[inline(always)]
    pub fn pop<V: Vector>(&mut self, simd: V::Simd) -> (Boards<V, C>, [V; EXTRA]) {
        let count = self.len.min(V::LEN);
        self.len -= count;
        let in_first = count.div_ceil(V::BLOCKS);
        let starts = [self.len % V::LEN, self.len % V::LEN + in_first];
        let (mut boards, mut extra) = (Boards::<V, C>::none(simd), [V::splat(simd, 0); EXTRA]);
        // Whole blocks are loaded, so the lanes after each block's share hold stray bytes.
        boards.lanes = V::first_lanes([in_first, count - in_first]);
        load(simd, boards.rows.bytes_mut(), self.rows.items().as_flattened(), starts);
        load(simd, boards.holes.items_mut(), self.holes.items(), starts);
        load(simd, &mut boards.marbles, &self.marbles, starts);
        load(simd, &mut boards.batch_index, &self.batch_index, starts);
        load(simd, &mut extra, &self.extra, starts);
        (boards, extra)
    }
}

/// Shuffles each vector by `indices`, and stores it into its field, with a start for each block.
#[inline(always)]
fn store<V: Vector>(fields: &mut [Field], vectors: &[V], indices: V, starts: [usize; 2]) {
    for (field, vector) in fields.iter_mut().zip(vectors) {
        vector.shuffle(indices).store_blocks(field, starts);
    }
}

#[inline(always)]
fn load<V: Vector>(simd: V::Simd, vectors: &mut [V], fields: &[Field], starts: [usize; 2]) {
    for (vector, field) in vectors.iter_mut().zip(fields) {
        *vector = V::load_blocks(simd, field, starts);
    }
}
