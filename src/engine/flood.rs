//! A flood fill that finds the cells from which red can fall at all. If red starts elsewhere, the
//! board is unsolvable, and needs no search.
//!
//! The flood solves a *relaxed* puzzle. There is no blue, and red may choose to stop against a wall
//! or one cell short of it, as it would if blue were in the way. Every real solution also solves
//! the relaxed puzzle, so a cell that the flood misses has no real solution. The flood goes
//! backwards from the holes, one tilt at a time, and alternates between the axes. These are the
//! first two steps of a flood that starts vertically ([`red_may_fall`] starts horizontally):
//!
//! ```text
//!   █ █ █ █ █ █ █
//!   █ 2 2 1 █ . █        1: a vertical tilt drops red
//!   █ 2 2 O 2 2 █        2: a horizontal tilt drops red, or can leave it on a 1
//!   █ . . 1 . . █           (not in this row, where the 1 is too far from both walls)
//!   █ █ █ █ █ █ █
//! ```

use crate::board::mask::Mask;
use crate::board::{Board, Direction, Layout};

/// Returns false only if the board has no solution. `M` must have a bit for each of the board's
/// cells.
#[inline(always)]
pub(crate) fn red_may_fall<M: Mask>(board: &Board) -> bool {
    let (horizontal, vertical) = (0, 1);
    let (flood, red) = (Flood::<M>::new(board.layout()), board.marbles().0);
    // `by_row` and `by_column` are the cells from which red can fall if the first tilt is
    // horizontal, and if it is vertical. They only grow, so the flood ends when a round adds none.
    let mut previous = M::EMPTY;
    loop {
        let by_row = flood.next(horizontal, previous);
        let by_column = flood.next(vertical, by_row);
        if (by_row | by_column).has(red) || by_column == previous {
            return (by_row | by_column).has(red);
        }
        previous = by_column;
    }
}

/// What each step of the flood needs to know about a layout.
pub(crate) struct Flood<M> {
    holes: M,
    /// For each axis: the cells from which a marble can roll one cell back, and those from which it
    /// can roll one cell forward.
    rolling: [[M; 2]; 2],
    /// For each axis: the difference between the numbers of two neighbouring cells, and between the
    /// numbers of a line's first and last cell.
    distances: [(u32, u32); 2],
}

impl<M: Mask> Flood<M> {
    #[inline(always)]
    pub fn new(layout: &Layout) -> Self {
        let [left, right, up, down] =
            Direction::ALL.map(|direction| M::truncate(layout.can_roll(direction)));
        let (stride, rows) = (layout.size().stride() as u32, layout.size().inner_rows() as u32);
        let distances = [(1, stride - 1), (stride, stride * (rows - 1))];
        Self { holes: M::truncate(layout.holes()), rolling: [[left, right], [up, down]], distances }
    }

    /// The cells from which a tilt along `axis` can drop red, or stop it on one of the `goals`.
    /// This is a Kogge-Stone fill: each round doubles how far the cells have spread. Here it
    /// spreads to the cells from which red rolls forward to the goal:
    ///
    /// ```text
    ///   goal       █ . . . . . . . G █
    ///   1 cell     █ . . . . . . x x █
    ///   2 more     █ . . . . x x x x █
    ///   4 more     █ x x x x x x x x █
    /// ```
    #[inline(always)]
    pub fn next(&self, axis: usize, goals: M) -> M {
        let ([mut back, mut forward], (mut step, length)) =
            (self.rolling[axis], self.distances[axis]);
        // `shift(true, …)` moves a mask to higher cells, and `shift(false, …)` to lower cells. Red
        // cannot stop on a cell from which it could roll two more cells in both directions.
        let passed = back & back.shift_higher(step) & forward & forward.shift_lower(step);
        // `higher` gathers the cells from which red rolls back to a hole or a goal, and `lower`
        // those from which it rolls forward to one. In each round, `back` and `forward` are the
        // cells from which a marble can roll as far as `step`.
        let [mut higher, mut lower] = [self.holes | goals & !passed; 2];
        while step <= length {
            higher |= back & higher.shift_higher(step);
            lower |= forward & lower.shift_lower(step);
            back &= back.shift_higher(step);
            forward &= forward.shift_lower(step);
            step *= 2;
        }
        higher | lower
    }
}
