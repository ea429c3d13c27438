//! A lower bound on the tilts that a state still needs, from red's cell alone. The search drops a
//! state whose bound is above the tilts that are left, as A* and IDA* do with an admissible
//! heuristic.
//!
//! Whatever blue does, a tilt leaves red against a wall, or one cell short of it if blue is in the
//! way. Consider a relaxed puzzle with no blue, in which red may choose between those two cells.
//! Every real solution also solves the relaxed puzzle. A cell is *viable* with `k` tilts left if
//! red can fall from it within `k` tilts of the relaxed puzzle. From any other cell, there is no
//! real win in `k` tilts.
//!
//! Tilts alternate axes, so each axis has its own viable cells. They are found by a flood fill that
//! goes backwards from the holes, one tilt at a time. It works on all boards of a vector at once: a
//! set of [`Cells`] has one vector for each byte of each line, and one lane for each board. These
//! are two of its steps:
//!
//! ```text
//!   █ █ █ █ █ █ █
//!   █ 2 2 1 █ . █        1: a vertical tilt drops red
//!   █ 2 2 O 2 2 █        2: a horizontal tilt drops red, or can leave it on a 1
//!   █ . . 1 . . █
//!   █ █ █ █ █ █ █
//! ```
//!
//! A cell shows only the first step that reaches it. The bottom row has no 2, because its 1 is too
//! far from both walls for red to stop there. A second flood, which is not shown, starts with the
//! horizontal tilts that drop red.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::cells::{ALL_CELLS, Cells, NO_CELLS};
use super::tilt::Axis;
use super::vector::Vector;
use crate::board::class::Class;

/// The viable cells of a vector's boards, for each axis and for one to seven tilts left. The pruned
/// search goes up to ten tilts, and first uses the bound after the third.
pub(crate) struct Bound<V: Vector, C: Class>(ArrayVec<[Cells<V, C>; 2], 7>);

impl<V: Vector, C: Class> Bound<V, C> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Computes the viable cells for up to so many tilts left. This is not part of `new`, because
    /// returning the sets would copy them.
    #[inline(always)]
    pub fn fill(&mut self, flood: &BatchFlood<V, C>, tilts_left: u32) {
        self.0.push(flood.first());
        for step in 1..tilts_left as usize {
            self.0.push(flood.next(&self.0[step - 1]));
        }
    }

    /// The cells on which a tilt along `axis` may leave red, if red is to fall within `tilts_left`
    /// more tilts. The first of those tilts runs along the other axis.
    #[inline(always)]
    pub fn viable(&self, axis: usize, tilts_left: u32) -> &Cells<V, C> {
        &self.0[tilts_left as usize - 1][axis]
    }
}

/// The flood fill. Each step allows one more tilt, and gives two sets of cells, which are indexed
/// by the axis of the tilt *just made*:
///
/// - Set 0 is for red after a horizontal tilt. It is stored by rows, and the next tilt is vertical.
/// - Set 1 is for red after a vertical tilt. It is stored by columns, and the next tilt is
///   horizontal.
pub(crate) struct BatchFlood<'a, V: Vector, C: Class>([AxisFlood<'a, V, C>; 2]);

impl<'a, V: Vector, C: Class> BatchFlood<'a, V, C> {
    #[inline(always)]
    pub fn new(axes: &'a [Axis<V, C>; 2]) -> Self {
        Self([AxisFlood::new(&axes[0]), AxisFlood::new(&axes[1])])
    }

    /// The cells that are viable with one tilt left.
    #[inline(always)]
    pub fn first(&self) -> [Cells<V, C>; 2] {
        [self.0[0].first(), self.0[1].first()]
    }

    /// The cells that are viable with one tilt more than the cells of `before` have.
    #[inline(always)]
    pub fn next(&self, before: &[Cells<V, C>; 2]) -> [Cells<V, C>; 2] {
        [self.0[0].next(&before[1]), self.0[1].next(&before[0])]
    }

    /// Which of the `wanted` boards have red's cell `[row, column]` viable with any number of tilts
    /// left. The other boards are unsolvable. The flood goes on from `from`, which is set 1 of any
    /// earlier step, until each wanted board has reached its cell or has stopped growing.
    // A debug build does not inline the larger functions, to keep its stack frames small.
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
            // The first tilt may run along either axis, so either set will do.
            let reached =
                by_rows.line(row).has::<C>(column) | by_columns.line(column).has::<C>(row);
            if (reached | by_columns.equals(&before) | !wanted).all_true() {
                return reached & wanted;
            }
            before = by_columns;
        }
    }
}

/// The flood's constants for one axis. Its sets are stored by that axis's lines, and its tilts run
/// *across* those lines. So the horizontal axis makes set 0 of [`BatchFlood`], from vertical tilts.
struct AxisFlood<'a, V: Vector, C: Class> {
    walls: &'a Cells<V, C>,
    holes: Cells<V, C>,
    /// The cells on which a tilt across the lines can leave red: those within two lines of a wall.
    resting: Cells<V, C>,
}

impl<'a, V: Vector, C: Class> AxisFlood<'a, V, C> {
    /// How many vectors apart two neighbouring lines are.
    const LINE: usize = C::LINE_BYTES;
    const LEN: usize = Cells::<V, C>::LEN;

    #[inline(always)]
    fn new(axis: &'a Axis<V, C>) -> Self {
        let (walls, line) = (axis.walls.bytes(), Self::LINE);
        let simd = walls[0].token();
        let (mut resting, mut holes) = (Cells::none(simd), Cells::none(simd));
        for at in 0..Self::LEN {
            resting.bytes_mut()[at] = match Self::is_near_the_border(at) {
                true => V::splat(simd, ALL_CELLS),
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
    /// All their cells are within two lines of the border, which is a wall but is not stored.
    #[inline(always)]
    fn is_near_the_border(at: usize) -> bool {
        at < 2 * Self::LINE || at >= Self::LEN - 2 * Self::LINE
    }

    /// The cells that are viable with one tilt left.
    #[inline(always)]
    fn first(&self) -> Cells<V, C> {
        self.spread(self.holes)
    }

    /// The cells from which a tilt across the lines can drop red, or can leave it on a viable cell
    /// of the `other` axis.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, other: &Cells<V, C>) -> Cells<V, C> {
        // The other axis stores its cells by its own lines, so they are transposed to this axis's.
        // `NO_CELLS` fills the lines that pad the square to whole bytes.
        let mut goals = other.transposed::<NO_CELLS>();
        for (at, goals) in goals.bytes_mut().iter_mut().enumerate() {
            *goals = *goals & self.resting.bytes()[at] | self.holes.bytes()[at];
        }
        self.spread(goals)
    }

    /// Adds every cell from which a marble can roll across the lines to one of the `goals`.
    /// Neighbouring lines are in different vectors, so this needs no bit shifts: one sweep goes
    /// down the lines, and one goes up.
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
