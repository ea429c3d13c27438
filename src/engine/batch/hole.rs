//! Which marbles fall into a hole, in this tilt and in the next one.
//!
//! The slide targets treat a hole as floor, so falls are tested separately. The next tilt runs
//! *across* this tilt's lines. A marble falls in that tilt if it stands at the hole's position, on
//! a line with no wall between it and the hole's line. That takes only comparisons, so the kernel
//! learns that a child can win without tilting the child.
//!
//! One marble never keeps the other from a hole: a marble in front is either past the hole, or
//! falls in first. So each marble is tested as if it rolled alone. Red's fall in *this* tilt needs
//! no test, because the search found it one tilt earlier, as a fall in the next tilt.
//!
//! The directions that drop a marble are a byte of *ways*, in which way `w` is the bit `1 << w`. It
//! has the bit [`BACK_BIT`] if a tilt back drops the marble, and the bit [`FORWARD_BIT`] if a tilt forward
//! does. With several holes, the ways into each are ORed together.

use fearless_simd::prelude::*;

use super::vector::{BoardLookup, Vector};

pub(crate) const BACK_BIT: i8 = 1;
pub(crate) const FORWARD_BIT: i8 = 2;

/// One hole of each lane's board, in the lines and positions of one axis.
#[derive(Clone, Copy)]
pub(crate) struct Hole<V> {
    pub line: V,
    pub position: V,
    /// The first and the last line from which a tilt across the lines can reach the hole.
    pub reach: [V; 2],
}

/// A marble in each lane, before and after a tilt along its line.
#[derive(Clone, Copy)]
pub(crate) struct Roll<V> {
    pub line: V,
    pub from: V,
    /// The position where the marble would stop if it were alone, going back and going forward.
    pub alone: [V; 2],
    /// The position where it really stops, with the other marble on the board.
    pub to: [V; 2],
}

/// Which marbles fall, in this tilt and in the next. Each array has a value for this tilt going
/// back, and one for this tilt going forward.
#[derive(Clone, Copy)]
pub(crate) struct Falls<V> {
    /// -1 in the lanes where blue falls in this tilt, and 0 in the others.
    pub blue_now: [V; 2],
    /// The ways of the next tilt that drop each marble.
    pub red_next: [V; 2],
    pub blue_next: [V; 2],
}

impl<V: Vector> Falls<V> {
    /// Combines the falls into two different holes.
    #[inline(always)]
    pub fn or(mut self, other: Self) -> Self {
        for way in 0..2 {
            self.blue_now[way] |= other.blue_now[way];
            self.red_next[way] |= other.red_next[way];
            self.blue_next[way] |= other.blue_next[way];
        }
        self
    }
}

impl<V: Vector> Hole<V> {
    /// Gives each lane the hole of the board that `lookup` finds for it.
    #[inline(always)]
    pub fn of(&self, lookup: impl BoardLookup<V>) -> Self {
        Self {
            line: lookup.get(self.line),
            position: lookup.get(self.position),
            reach: [lookup.get(self.reach[0]), lookup.get(self.reach[1])],
        }
    }

    /// The falls into this hole. Blue falls in this tilt if the hole is past its start, and not
    /// past its slide target.
    #[inline(always)]
    pub fn falls(&self, red: &Roll<V>, blue: &Roll<V>) -> Falls<V> {
        // In the lanes where blue is not on the hole's line, the inverted comparison is -1, and
        // ORing it gives the hole the position -1. Lanes are signed, so no marble passes that
        // position.
        let hole = self.position | (!blue.line.simd_eq(self.line)).to_vector();
        let passes_going_back = blue.from.simd_gt(hole) & !blue.alone[0].simd_gt(hole);
        let passes_going_forward = hole.simd_gt(blue.from) & !hole.simd_gt(blue.alone[1]);
        Falls {
            blue_now: [passes_going_back.to_vector(), passes_going_forward.to_vector()],
            red_next: [self.way_across(red.line, red.to[0]), self.way_across(red.line, red.to[1])],
            blue_next: [
                self.way_across(blue.line, blue.to[0]),
                self.way_across(blue.line, blue.to[1]),
            ],
        }
    }

    /// The bit of the way in which a tilt across the lines drops a marble into this hole, or no bit
    /// if neither way does. Most of the work depends only on the line, which a state's two children
    /// share, so the compiler does it once for both. Here the lines are rows, and each cell around
    /// the hole `O` shows the result for a marble on that cell:
    ///
    /// ```text
    ///   # # # # # #
    ///   # . . . . #
    ///   # . # . . #
    ///   # . f . . #  ┐                      f: FORWARD_BIT
    ///   # . O . . #  │ the hole's reach     b: BACK_BIT
    ///   # . b . . #  ┘                      .: 0
    ///   # # # # # #
    /// ```
    #[inline(always)]
    pub fn way_across(&self, line: V, position: V) -> V {
        // A true comparison is -1, so subtracting it turns BACK_BIT into FORWARD_BIT.
        const { assert!(BACK_BIT + 1 == FORWARD_BIT) };
        let way = V::splat(line.token(), BACK_BIT) - line.simd_lt(self.line).to_vector();
        way & line.is_within(self.reach).to_vector() & position.simd_eq(self.position).to_vector()
    }
}
