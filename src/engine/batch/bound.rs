//! A lower bound on the tilts that a state still needs, from red's cell alone.
//!
//! Whatever blue does, a tilt leaves red against a wall, or one cell short of it if blue is in the
//! way. Pretend that red may choose between the two. Every real solution is then still a solution,
//! so red cannot win in `k` tilts from a cell from which it could not even pretend to. The cells
//! from which it could are found by flooding backwards from the holes, a tilt at a time:
//!
//! ```text
//!   █ █ █ █ █ █ █
//!   █ 2 2 1 █ . █        1: one tilt drops red
//!   █ 1 1 O 1 1 █        2: one tilt can stop it on a 1
//!   █ . . 1 . . █           (not in this row, where the 1 is too far from both walls)
//!   █ █ █ █ █ █ █
//! ```

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::cells::Cells;
use super::tilt::Axis;
use super::vector::Vector;
use crate::board::class::Class;

/// The viable cells of a vector's boards, for each axis and up to seven tilts left.
pub(crate) struct Bound<V: Vector, C: Class>(ArrayVec<[Cells<V, C>; 2], 7>);

impl<V: Vector, C: Class> Bound<V, C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Works them out for up to so many tilts. It is apart from `new`, because returning them would
    /// copy them.
    #[inline(always)]
    pub fn fill(&mut self, flood: &Flood<V, C>, tilts_left: u32) {
        self.0.push(flood.first());
        for step in 1..tilts_left as usize {
            self.0.push(flood.next(&self.0[step - 1]));
        }
    }

    /// The cells on which a tilt along `axis` may leave red, if it is to fall within `tilts_left`
    /// more, of which the first goes across.
    #[inline(always)]
    pub fn viable(&self, axis: usize, tilts_left: u32) -> &Cells<V, C> {
        &self.0[tilts_left as usize - 1][axis]
    }
}

/// Each of its steps gives a set of cells for each axis.
pub(crate) struct Flood<'a, V: Vector, C: Class>([AxisFlood<'a, V, C>; 2]);

impl<'a, V: Vector, C: Class> Flood<'a, V, C> {
    #[inline(always)]
    pub fn new(axes: &'a [Axis<V, C>; 2]) -> Self {
        Self([AxisFlood::new(&axes[0]), AxisFlood::new(&axes[1])])
    }

    /// The cells that are viable with one tilt left.
    #[inline(always)]
    pub fn first(&self) -> [Cells<V, C>; 2] {
        [self.0[0].first(), self.0[1].first()]
    }

    /// Those with one tilt more than `before`.
    #[inline(always)]
    pub fn next(&self, before: &[Cells<V, C>; 2]) -> [Cells<V, C>; 2] {
        [self.0[0].next(&before[1]), self.0[1].next(&before[0])]
    }

    /// Those of the `wanted` boards whose cell is viable with any number of tilts left. It floods on
    /// from any step's cells of the second axis.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ever_reaches(
        &self,
        from: &Cells<V, C>,
        [row, column]: [V; 2],
        wanted: V::Mask,
    ) -> V::Mask {
        let mut before = *from;
        loop {
            let by_rows = self.0[0].next(&before);
            let by_columns = self.0[1].next(&by_rows);
            let reached =
                by_rows.line(row).has::<C>(column) | by_columns.line(column).has::<C>(row);
            if (reached | by_columns.equals(&before) | !wanted).all_true() {
                return reached & wanted;
            }
            before = by_columns;
        }
    }
}

/// What one axis of the flood needs again at each step.
struct AxisFlood<'a, V: Vector, C: Class> {
    walls: &'a Cells<V, C>,
    holes: Cells<V, C>,
    /// The cells on which a tilt across can leave red: at most two lines from a wall.
    resting: Cells<V, C>,
}

impl<'a, V: Vector, C: Class> AxisFlood<'a, V, C> {
    /// The distance between the vectors of neighbouring lines.
    const LINE: usize = C::LINE_BYTES;
    const LEN: usize = Cells::<V, C>::LEN;

    #[inline(always)]
    fn new(axis: &'a Axis<V, C>) -> Self {
        let (walls, line) = (axis.walls.bytes(), Self::LINE);
        let simd = walls[0].token();
        let (mut resting, mut holes) = (Cells::none(simd), Cells::none(simd));
        for at in 0..Self::LEN {
            resting.bytes_mut()[at] = match Self::is_near_the_border(at) {
                true => V::splat(simd, -1),
                false => {
                    walls[at - 2 * line]
                        | walls[at - line]
                        | walls[at + line]
                        | walls[at + 2 * line]
                }
            };
        }
        for hole in axis.holes() {
            holes.add(hole.line, hole.position);
        }
        Self { walls: &axis.walls, holes, resting }
    }

    /// Whether the vector with this index belongs to one of the two outermost lines on either side.
    #[inline(always)]
    fn is_near_the_border(at: usize) -> bool {
        at < 2 * Self::LINE || at >= Self::LEN - 2 * Self::LINE
    }

    /// The cells that are viable with one tilt left.
    #[inline(always)]
    fn first(&self) -> Cells<V, C> {
        self.spread(self.holes)
    }

    /// The cells that are viable with one tilt more than those of the `other` axis have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, other: &Cells<V, C>) -> Cells<V, C> {
        let mut goals = other.transposed::<0>();
        for (at, goals) in goals.bytes_mut().iter_mut().enumerate() {
            *goals = *goals & self.resting.bytes()[at] | self.holes.bytes()[at];
        }
        self.spread(goals)
    }

    /// Adds every cell that has a free way across the lines to one of the `goals`. Lines are
    /// vectors, so that takes no shift.
    #[inline(always)]
    fn spread(&self, mut goals: Cells<V, C>) -> Cells<V, C> {
        let (reached, walls) = (goals.bytes_mut(), self.walls.bytes());
        for at in Self::LINE..Self::LEN {
            reached[at] |= reached[at - Self::LINE] & !walls[at];
        }
        for at in (0..Self::LEN - Self::LINE).rev() {
            reached[at] |= reached[at + Self::LINE] & !walls[at];
        }
        goals
    }
}
