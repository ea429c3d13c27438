//! One vector of boards, which is the input of each of the batch kernel's stages. Every field has a
//! lane for each board.

use fearless_simd::prelude::*;

use super::cells::Cells;
use super::inlining::inline_if_common;
use super::tilt::{Axis, States, pair};
use super::vector::Vector;
use crate::board::class::{Array, Class};

/// A cell's number is [`Class::STRIDE`] × row + column, counted inside the border.
#[derive(Clone, Copy)]
pub(crate) struct Boards<V: Vector, C: Class> {
    /// A bit for each lane that has a board. The other lanes may hold any bytes.
    pub lanes: u64,
    /// The walls, row by row. A board that is smaller than its class's square is padded with walls.
    pub rows: Cells<V, C>,
    /// The numbers of the holes' cells. A board with fewer holes repeats its last.
    pub holes: C::Holes<V>,
    /// The numbers of red's cell and blue's.
    pub marbles: [V; 2],
    /// The board's index in its batch, where its answer belongs: the low byte, and the high byte.
    pub batch_index: [V; 2],
}

impl<V: Vector, C: Class> Boards<V, C> {
    /// No board in any lane.
    #[inline(always)]
    pub fn none(simd: V::Simd) -> Self {
        let (rows, zero) = (Cells::none(simd), V::splat(simd, 0));
        Self {
            lanes: 0,
            rows,
            holes: Array::repeat(zero),
            marbles: [zero; 2],
            batch_index: [zero; 2],
        }
    }

    #[inline(always)]
    pub fn simd(&self) -> V::Simd {
        self.marbles[0].token()
    }

    #[inline(always)]
    pub fn batch_index(&self, lane: usize) -> usize {
        let lane = lane % V::LEN;
        usize::from(u16::from_le_bytes([
            self.batch_index[0][lane] as u8,
            self.batch_index[1][lane] as u8,
        ]))
    }

    /// The row and the column of red's cell.
    #[inline(always)]
    pub fn red(&self) -> [V; 2] {
        Self::row_and_column(self.marbles[0])
    }

    /// The walls and holes as a horizontal tilt needs them, and as a vertical tilt does.
    #[inline(always)]
    pub fn axes(&self) -> [Axis<V, C>; 2] {
        inline_if_common::<C, _>(
            self.simd(),
            #[inline(always)]
            || self.axes_with_distinct_holes(),
        )
    }

    /// If every board has fewer holes than the class allows, the repeated holes are left out,
    /// because each hole costs time in each tilt.
    #[inline(always)]
    fn axes_with_distinct_holes(&self) -> [Axis<V, C>; 2] {
        let holes = self.holes.items();
        let mut rows_and_columns = C::Holes::repeat(Self::row_and_column(holes[0]));
        let mut count = 1;
        for index in 1..C::MOST_HOLES {
            rows_and_columns.items_mut()[index] = Self::row_and_column(holes[index]);
            // The boards that have a hole with this index, and not a repeat. Repeats come last, so
            // `count` ends as the most holes that any board has.
            let is_another = !holes[index].simd_eq(holes[index - 1]).to_bitmask();
            count += usize::from(is_another & self.lanes != 0);
        }
        Axis::both(self.rows, &rows_and_columns.items()[..count], self.lanes)
    }

    /// Each board's starting state, in the board's own lane, ready for a first tilt along `axis`.
    #[inline(always)]
    pub fn start(&self, axis: usize) -> States<V> {
        let (red, blue) = (self.red(), Self::row_and_column(self.marbles[1]));
        States {
            board: V::lane_indices(self.simd()),
            // A horizontal tilt's line is the row and its position is the column, and a vertical
            // tilt has them the other way round. `pair` packs red's value and blue's into four bits
            // each. The path starts empty, because the caller knows the first axis.
            lines: pair(red[axis], blue[axis]),
            positions: pair(red[1 - axis], blue[1 - axis]),
            path: V::splat(self.simd(), 0),
            alive: V::Mask::from_bitmask(self.simd(), self.lanes),
        }
    }

    #[inline(always)]
    fn row_and_column(cells: V) -> [V; 2] {
        [cells.shift_right_logical(C::STRIDE.ilog2()), cells & (C::STRIDE - 1) as i8]
    }
}
