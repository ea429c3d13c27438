//! A hole as a tilt along one axis sees it, and the marbles that would fall into it.

use fearless_simd::prelude::*;

use super::vector::{Lookup, Vector};

/// The bits of [`Hole::ways_to_fall_across`].
pub(crate) const BACK: i8 = 1;
pub(crate) const FORWARD: i8 = 2;

/// One hole of each lane's board.
#[derive(Clone, Copy)]
pub(crate) struct Hole<V> {
    pub line: V,
    pub position: V,
    /// The first and last line from which a tilt *across* the lines can reach the hole.
    pub reach: [V; 2],
}

impl<V: Vector> Hole<V> {
    /// Gives each lane the hole of the board that `lookup` finds for it.
    #[inline(always)]
    pub fn of(&self, lookup: impl Lookup<V>) -> Self {
        Self {
            line: lookup.get(self.line),
            position: lookup.get(self.position),
            reach: [lookup.get(self.reach[0]), lookup.get(self.reach[1])],
        }
    }

    /// Whether a marble passes over the hole on the way to its `stops`, going back and going forward.
    #[inline(always)]
    pub fn lies_in_the_way(&self, line: V, position: V, stops: [V; 2]) -> [V::Mask; 2] {
        // On any other line, the hole is at position -1, which no marble passes.
        let hole = self.position | (!line.simd_eq(self.line)).to_vector();
        [
            position.simd_gt(hole) & !stops[0].simd_gt(hole),
            hole.simd_gt(position) & !hole.simd_gt(stops[1]),
        ]
    }

    /// The way of a tilt across the lines that drops a marble from `line`, if the marble is at the
    /// hole's position: [`BACK`], [`FORWARD`], or 0 if a wall is between them.
    ///
    /// ```text
    ///   # # # # # #
    ///   # . . . . #    0
    ///   # . # . . #    0
    ///   # . . . . #    FORWARD  ┐
    ///   # . O . . #             │ the hole's reach
    ///   # . . . . #    BACK     ┘
    ///   # # # # # #
    /// ```
    #[inline(always)]
    pub fn ways_to_fall_across(&self, line: V) -> V {
        // A comparison gives -1 where it holds, so subtracting it turns BACK into FORWARD.
        const { assert!(BACK + 1 == FORWARD) };
        let way = V::splat(line.token(), BACK) - line.simd_lt(self.line).to_vector();
        way & line.is_within(self.reach).to_vector()
    }
}
