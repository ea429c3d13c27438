//! The rules of one tilt, for a vector of states at once.
//!
//! Whatever comes as `[_; 2]` of one level is for going back (L or U) and forward (R or D).

use fearless_simd::i8x32;
use fearless_simd::prelude::*;

use super::lanes::{HALF, Lanes};
use super::marbles::{Flags, Marbles};
use super::stops::stops;
use crate::board::Board;
use crate::board::mask::transpose;
use crate::engine::tally::TracedState;

/// A state in each lane.
#[derive(Clone, Copy)]
pub(crate) struct States<L: Lanes> {
    pub red: Marbles<L::Simd>,
    pub blue: Marbles<L::Simd>,
    /// Whether the state is worth searching. Dead lanes go on tilting unheeded.
    pub alive: Flags<L::Simd>,
}

impl<L: Lanes> States<L> {
    /// The board's own state in every lane: the first half about to tilt sideways, the second
    /// up and down.
    #[inline(always)]
    pub fn start(lanes: L, board: &Board) -> Self {
        let ((red, blue), simd) = (board.marbles(), lanes.simd());
        let (red, blue) = (Marbles::on_cell(simd, red, 0), Marbles::on_cell(simd, blue, 0));
        Self { red, blue, alive: i8x32::splat(simd, -1) }
    }

    /// Puts each state's two children side by side, which keeps a half in the order of its moves.
    #[inline(always)]
    pub fn zip(lanes: L, [back, forward]: [Self; 2]) -> [Self; 2] {
        let red = lanes.zip(back.red.0, forward.red.0);
        let blue = lanes.zip(back.blue.0, forward.blue.0);
        let alive = lanes.zip(back.alive, forward.alive);
        [
            Self { red: Marbles(red[0]), blue: Marbles(blue[0]), alive: alive[0] },
            Self { red: Marbles(red[1]), blue: Marbles(blue[1]), alive: alive[1] },
        ]
    }

    /// Kills the lanes in which the tilt from `parents` moved nothing.
    #[inline(always)]
    pub fn without_idle(self, parents: Self) -> Self {
        let is_idle = Marbles::both_stayed([self.red, self.blue], [parents.red, parents.blue]);
        Self { alive: self.alive & !is_idle, ..self }
    }

    pub fn seen(self, depth: u32) -> impl Iterator<Item = TracedState> {
        (0..2 * HALF).map(move |lane| {
            let marbles = [self.red, self.blue].map(|marbles| marbles.line_and_position(lane));
            let axis = (lane / HALF + depth as usize) % 2;
            TracedState::on_lines(depth, axis, marbles, self.alive[lane] != 0)
        })
    }
}

/// What the states of one level need in order to tilt: each half has its own axis.
pub(crate) struct Axes<L: Lanes> {
    pub lanes: L,
    stops: [L::Table; 2],
    hole: Marbles<L::Simd>,
    /// A stop going back names a *run*: the cells of a line between two walls.
    run_of_hole: Marbles<L::Simd>,
}

impl<L: Lanes> Axes<L> {
    /// The axes of the even levels and of the odd ones, for a compact board with one hole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(lanes: L, board: &Board) -> [Self; 2] {
        let (simd, walls) = (lanes.simd(), board.layout().walls() as u64);
        let (rows, columns) = (stops(simd, walls), stops(simd, transpose(walls)));
        let hole = (board.layout().holes() as u64).trailing_zeros() as u8;
        [
            Self::new(lanes, rows, columns, Marbles::on_cell(simd, hole, 0)),
            Self::new(lanes, columns, rows, Marbles::on_cell(simd, hole, 1)),
        ]
    }

    #[inline(always)]
    fn new(
        lanes: L,
        first: [i8x32<L::Simd>; 2],
        second: [i8x32<L::Simd>; 2],
        hole: Marbles<L::Simd>,
    ) -> Self {
        let stops = [lanes.table([first[0], second[0]]), lanes.table([first[1], second[1]])];
        Self { lanes, stops, hole, run_of_hole: lanes.look_up(&stops[0], hole) }
    }

    /// The marbles that share the hole's run, and so fall one way or the other.
    #[inline(always)]
    pub fn near_hole(&self, marbles: Marbles<L::Simd>) -> Flags<L::Simd> {
        self.lanes.look_up(&self.stops[0], marbles).is_on(self.run_of_hole)
    }

    /// The marbles that fall.
    ///
    /// ```text
    ///   line       . # . . O . # .
    ///   back                 1
    ///   forward        1 1
    /// ```
    #[inline(always)]
    fn falls(&self, marbles: Marbles<L::Simd>) -> [Flags<L::Simd>; 2] {
        let near = self.near_hole(marbles);
        let back = near & marbles.is_past(self.hole);
        [back, near ^ back]
    }

    /// The live states in which a tilt drops red and not blue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wins(&self, states: States<L>) -> [Flags<L::Simd>; 2] {
        let (red, blue) = (self.falls(states.red), self.falls(states.blue));
        [states.alive & !blue[0] & red[0], states.alive & !blue[1] & red[1]]
    }

    /// The children of states of which none wins. A child is dead if blue fell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn children(&self, parents: States<L>) -> [States<L>; 2] {
        let blue_falls = self.falls(parents.blue);
        let mut back = self.slide(parents, &self.stops[0], blue_falls[0]);
        let mut forward = self.slide(parents, &self.stops[1], blue_falls[1]);

        // Marbles of one run end on one cell, and the one that was behind must give way.
        let same_run = back.red.is_on(back.blue);
        let red_higher = same_run & parents.red.is_past(parents.blue);
        let blue_higher = same_run ^ red_higher;
        back.red = back.red.step_forward_if(red_higher);
        back.blue = back.blue.step_forward_if(blue_higher);
        forward.red = forward.red.step_back_if(blue_higher);
        forward.blue = forward.blue.step_back_if(red_higher);
        [back, forward]
    }

    #[inline(always)]
    fn slide(&self, states: States<L>, stops: &L::Table, blue_falls: Flags<L::Simd>) -> States<L> {
        States {
            red: self.lanes.look_up(stops, states.red),
            blue: self.lanes.look_up(stops, states.blue),
            alive: states.alive & !blue_falls,
        }
    }
}
