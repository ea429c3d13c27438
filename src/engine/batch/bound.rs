//! A lower bound on the tilts that a state still needs, from red's cell alone.
//!
//! Whatever blue does, a tilt leaves red against a wall, or one cell short of it if blue is in the
//! way. Pretend that red may choose between the two. Every real solution is then still a solution,
//! so red cannot win in `k` tilts from a cell from which it could not even pretend to. The cells
//! from which it could are found by flooding backwards from the hole, a tilt at a time:
//!
//! ```text
//!   █ █ █ █ █ █ █
//!   █ 2 2 1 █ . █        1: one tilt drops red
//!   █ 1 1 O 1 1 █        2: one tilt can stop it on a 1
//!   █ . . 1 . . █           (not in this row, where the 1 is too far from both walls)
//!   █ █ █ █ █ █ █
//! ```

use fearless_simd::prelude::*;

use super::cells::{Cells, has};
use super::tilt::Axis;
use super::vector::Vector;

/// Room for the flood's steps, each with a set of cells for each axis. See [`Bound::viable`].
pub(crate) struct Steps<V>(Vec<[Cells<V>; 2]>);

impl<V> Steps<V> {
    pub fn new() -> Self {
        Self(Vec::with_capacity(8))
    }
}

pub(crate) struct Bound<'a, V> {
    floods: [Flood<V>; 2],
    /// By the tilts that are left, less one.
    steps: &'a [[Cells<V>; 2]],
}

impl<'a, V: Vector> Bound<'a, V> {
    /// Works out the viable cells of these boards, for up to so many tilts.
    #[inline(always)]
    pub fn new(axes: &[Axis<V>; 2], tilts_left: u32, Steps(steps): &'a mut Steps<V>) -> Self {
        let floods = [Flood::new(&axes[0]), Flood::new(&axes[1])];
        steps.clear();
        steps.push([floods[0].first(), floods[1].first()]);
        for step in 1..tilts_left as usize {
            let before = &steps[step - 1];
            let next = [floods[0].next(&before[1]), floods[1].next(&before[0])];
            steps.push(next);
        }
        Self { floods, steps }
    }

    /// The cells on which a tilt along `axis` may leave red, if it is to fall within `tilts_left`
    /// more, of which the first goes across.
    #[inline(always)]
    pub fn viable(&self, axis: usize, tilts_left: u32) -> &Cells<V> {
        &self.steps[tilts_left as usize - 1][axis]
    }

    /// Floods on to the cells of each axis that are viable with any number of tilts left. It may
    /// stop sooner for the boards for which the cells so far are `enough`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unlimited(&self, enough: impl Fn(&[Cells<V>; 2]) -> V::Mask) -> [Cells<V>; 2] {
        let mut down = self.steps[self.steps.len() - 1][1];
        loop {
            let across = self.floods[0].next(&down);
            let cells = [across, self.floods[1].next(&across)];
            if (cells[1].equals(&down) | enough(&cells)).all_true() {
                return cells;
            }
            down = cells[1];
        }
    }
}

/// The boards whose red is on one of the cells of either axis.
#[inline(always)]
pub(crate) fn reaches<V: Vector>(cells: &[Cells<V>; 2], [row, column]: [V; 2]) -> V::Mask {
    has(cells[0].line(row), column) | has(cells[1].line(column), row)
}

/// What one axis of the flood needs again at each step.
struct Flood<V> {
    /// The cells that are no wall.
    free: Cells<V>,
    hole: Cells<V>,
    /// The cells on which a tilt across can leave red: at most two lines from a wall.
    resting: Cells<V>,
}

impl<V: Vector> Flood<V> {
    #[inline(always)]
    fn new(axis: &Axis<V>) -> Self {
        let walls = &axis.walls.0;
        let (mut free, mut resting) = (*walls, *walls);
        for line in 0..8 {
            free[line] = !walls[line];
            resting[line] = match line {
                2..6 => walls[line - 2] | walls[line - 1] | walls[line + 1] | walls[line + 2],
                _ => V::splat(walls[0].token(), -1),
            };
        }
        let hole = Cells::only(axis.hole_line, axis.hole_position);
        Self { free: Cells(free), hole, resting: Cells(resting) }
    }

    /// The cells that are viable with one tilt left.
    #[inline(always)]
    fn first(&self) -> Cells<V> {
        self.spread(self.hole)
    }

    /// The cells that are viable with one tilt more than those of the `other` axis have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, other: &Cells<V>) -> Cells<V> {
        let mut goals = other.transposed();
        for line in 0..8 {
            goals.0[line] = goals.0[line] & self.resting.0[line] | self.hole.0[line];
        }
        self.spread(goals)
    }

    /// Adds every cell that has a free way across the lines to one of the `goals`. Lines are
    /// vectors, so that takes no shift.
    #[inline(always)]
    fn spread(&self, Cells(mut goals): Cells<V>) -> Cells<V> {
        for line in 1..8 {
            goals[line] |= goals[line - 1] & self.free.0[line];
        }
        for line in (0..7).rev() {
            goals[line] |= goals[line + 1] & self.free.0[line];
        }
        Cells(goals)
    }
}
