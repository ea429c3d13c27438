//! The rules of one tilt, for a vector of states at once.
//!
//! Whatever comes as `[_; 2]` of one level is for going back (L or U) and forward (R or D).

use fearless_simd::i8x32;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, Vector, fill_halves};
use super::stops::{lane, stops};
use crate::board::Board;
use crate::board::mask::transpose;

/// A state in each lane.
#[derive(Clone, Copy)]
pub(crate) struct States<L: Lanes> {
    pub red: Vector<L>,
    pub blue: Vector<L>,
    /// All ones, or 0 where the state is not worth searching. Dead lanes go on tilting unheeded.
    pub alive: Vector<L>,
}

impl<L: Lanes> States<L> {
    /// The board's own state in every lane: the first half about to tilt sideways, the second
    /// up and down.
    #[inline(always)]
    pub fn start(lanes: L, board: &Board) -> Self {
        let (red, blue) = board.marbles();
        Self {
            red: fill_halves(lanes, on_row_and_column(red)),
            blue: fill_halves(lanes, on_row_and_column(blue)),
            alive: i8x32::splat(lanes.simd(), -1),
        }
    }

    /// Puts each state's two children side by side, which keeps a half in the order of its moves.
    #[inline(always)]
    pub fn zip(lanes: L, [back, forward]: [Self; 2]) -> [Self; 2] {
        let red = lanes.zip(back.red, forward.red);
        let blue = lanes.zip(back.blue, forward.blue);
        let alive = lanes.zip(back.alive, forward.alive);
        [
            Self { red: red[0], blue: blue[0], alive: alive[0] },
            Self { red: red[1], blue: blue[1], alive: alive[1] },
        ]
    }

    /// Kills the lanes in which the tilt from `parents` moved nothing: where each marble's new
    /// line is its old position.
    #[inline(always)]
    pub fn without_idle(self, parents: Self) -> Self {
        let changed =
            (position::<L>(parents.red) ^ self.red) | (position::<L>(parents.blue) ^ self.blue);
        Self { alive: self.alive & !(changed & 7).simd_eq(0).to_vector(), ..self }
    }
}

/// What the states of one level need in order to tilt: each half has its own axis.
pub(crate) struct Axes<L: Lanes> {
    pub lanes: L,
    stops: [L::Table; 2],
    hole: Vector<L>,
    /// A stop going back names a *run*: the cells of a line between two walls.
    run_of_hole: Vector<L>,
}

impl<L: Lanes> Axes<L> {
    /// The axes of the even levels and of the odd ones, for a compact board with one hole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(lanes: L, board: &Board) -> [Self; 2] {
        let walls = board.layout().walls() as u64;
        let (rows, columns) = (stops(lanes.simd(), walls), stops(lanes.simd(), transpose(walls)));
        let hole = (board.layout().holes() as u64).trailing_zeros() as u8;
        let [on_row, on_column] = on_row_and_column(hole);
        [
            Self::new(lanes, rows, columns, [on_row, on_column]),
            Self::new(lanes, columns, rows, [on_column, on_row]),
        ]
    }

    #[inline(always)]
    fn new(
        lanes: L,
        first: [i8x32<L::Simd>; 2],
        second: [i8x32<L::Simd>; 2],
        hole: [i8; 2],
    ) -> Self {
        let stops = [lanes.table([first[0], second[0]]), lanes.table([first[1], second[1]])];
        let hole = fill_halves(lanes, hole);
        Self { lanes, stops, hole, run_of_hole: lanes.look_up(&stops[0], hole) }
    }

    /// The marbles that share the hole's run, and so fall one way or the other.
    #[inline(always)]
    pub fn near_hole(&self, marbles: Vector<L>) -> Vector<L> {
        self.lanes.look_up(&self.stops[0], marbles).simd_eq(self.run_of_hole).to_vector()
    }

    /// The marbles that fall.
    ///
    /// ```text
    ///   line       . # . . O . # .
    ///   back                 1
    ///   forward        1 1
    /// ```
    #[inline(always)]
    fn falls(&self, marbles: Vector<L>) -> [Vector<L>; 2] {
        let near = self.near_hole(marbles);
        let back = near & marbles.simd_gt(self.hole).to_vector();
        [back, near ^ back]
    }

    /// The live states in which a tilt drops red and not blue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wins(&self, states: States<L>) -> [Vector<L>; 2] {
        let (red, blue) = (self.falls(states.red), self.falls(states.blue));
        [states.alive & !blue[0] & red[0], states.alive & !blue[1] & red[1]]
    }

    /// The children of states of which none wins. A child is dead if blue fell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn children(&self, parents: States<L>) -> [States<L>; 2] {
        let blue_falls = self.falls(parents.blue);
        let mut back = self.slide(parents, &self.stops[0], blue_falls[0]);
        let mut forward = self.slide(parents, &self.stops[1], blue_falls[1]);

        // Marbles of one run end on one cell, and the one that was behind must step back. A
        // comparison gives -1 where it holds, so it is that step.
        let same_run = back.red.simd_eq(back.blue).to_vector();
        let red_higher = same_run & parents.red.simd_gt(parents.blue).to_vector();
        let blue_higher = same_run ^ red_higher;
        back.red -= red_higher;
        back.blue -= blue_higher;
        forward.red += blue_higher;
        forward.blue += red_higher;
        [back, forward]
    }

    #[inline(always)]
    fn slide(&self, states: States<L>, stops: &L::Table, blue_falls: Vector<L>) -> States<L> {
        States {
            red: self.lanes.look_up(stops, states.red),
            blue: self.lanes.look_up(stops, states.blue),
            alive: states.alive & !blue_falls,
        }
    }
}

#[inline(always)]
fn position<L: Lanes>(marbles: Vector<L>) -> Vector<L> {
    (marbles.cast_unsigned() >> 4).cast_signed()
}

/// A cell's lane for a sideways tilt, and for a tilt up or down.
#[inline(always)]
fn on_row_and_column(cell: u8) -> [i8; 2] {
    static LANES: [[i8; 2]; 64] = {
        let (mut lanes, mut cell) = ([[0; 2]; 64], 0);
        while cell < 64 {
            lanes[cell as usize] = [lane(cell / 8, cell % 8) as i8, lane(cell % 8, cell / 8) as i8];
            cell += 1;
        }
        lanes
    };
    LANES[usize::from(cell % 64)]
}
