//! A hole as a tilt along one axis sees it, and the marbles that would fall into it.
//!
//! Where a marble falls is a byte of *ways*: the bit [`BACK`] if a tilt back drops the marble, and the
//! bit [`FORWARD`] if a tilt forward does. With several holes, the ways into each are ORed together.

use fearless_simd::prelude::*;

use super::vector::{BoardLookup, Vector};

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

/// A marble in each lane, before and after a tilt along its line.
#[derive(Clone, Copy)]
pub(crate) struct Roll<V> {
    pub line: V,
    pub from: V,
    /// Where it would stop alone, going back and going forward.
    pub alone: [V; 2],
    /// Where it stops with the other marble on the board.
    pub to: [V; 2],
}

/// What the holes mean for a tilt and for the tilt after it. Each pair is for the first tilt going
/// back, and going forward.
#[derive(Clone, Copy)]
pub(crate) struct Falls<V> {
    /// -1 where blue falls in this tilt.
    pub blue_now: [V; 2],
    /// The ways of the next tilt that drop each marble.
    pub red_next: [V; 2],
    pub blue_next: [V; 2],
}

impl<V: Vector> Falls<V> {
    /// The falls into either hole.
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

    #[inline(always)]
    pub fn falls(&self, red: &Roll<V>, blue: &Roll<V>) -> Falls<V> {
        // On any other line than its own, the hole is at position -1, which no marble passes.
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

    /// The way of a tilt across the lines that drops a marble into this hole, or 0 if none does.
    /// Most of it depends only on the line, so a state's two children share that work.
    ///
    /// ```text
    ///   # # # # # #
    ///   # 0 0 0 0 #
    ///   # 0 # 0 0 #
    ///   # 0 F 0 0 #  ┐                      F: forward
    ///   # 0 O 0 0 #  │ the hole's reach
    ///   # 0 B 0 0 #  ┘                      B: back
    ///   # # # # # #
    /// ```
    #[inline(always)]
    pub fn way_across(&self, line: V, position: V) -> V {
        // A comparison gives -1 where it holds, so subtracting it turns BACK into FORWARD.
        const { assert!(BACK + 1 == FORWARD) };
        let way = V::splat(line.token(), BACK) - line.simd_lt(self.line).to_vector();
        way & line.is_within(self.reach).to_vector() & position.simd_eq(self.position).to_vector()
    }
}
