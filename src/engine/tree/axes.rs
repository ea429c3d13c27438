//! The rules of one tilt in the tree kernel, for a vector of 32 states at once.
//!
//! One call tilts each state both ways along its axis. In the arrays that the methods of [`Axes`]
//! return, index 0 is for going back (L or U), and index 1 is for going forward (R or D).
//!
//! The slide tables treat the hole as floor, so a fall is tested separately. [`super::marbles`]
//! says how a marble is encoded, and why a lookup also prepares it for the other axis.

use fearless_simd::i8x32;
use fearless_simd::prelude::*;

use super::marbles::{LaneMask, Marbles};
use super::shuffles::{HALF, Shuffles};
use super::slide_tables::slide_tables;
use crate::board::Board;
use crate::board::mask::transpose;
use crate::engine::observer::TracedState;

const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;

/// A state in each lane.
#[derive(Clone, Copy)]
pub(crate) struct States<L: Shuffles> {
    pub red: Marbles<L::Simd>,
    pub blue: Marbles<L::Simd>,
    /// The lanes whose states are worth searching. Dead lanes are tilted too, and their results are
    /// ignored.
    pub alive: LaneMask<L::Simd>,
}

impl<L: Shuffles> States<L> {
    /// The board's starting state in every lane. The first half of the vector is about to tilt
    /// horizontally, and the second half vertically.
    #[inline(always)]
    pub fn start(shuffles: L, board: &Board) -> Self {
        let ((red, blue), simd) = (board.marbles(), shuffles.simd());
        // The argument is the first half's axis. The second half gets the other axis.
        let red = Marbles::on_cell(simd, red, HORIZONTAL);
        let blue = Marbles::on_cell(simd, blue, HORIZONTAL);
        Self { red, blue, alive: i8x32::splat(simd, -1) }
    }

    /// Puts each state's two children side by side, in two vectors. No lane leaves its half. Each
    /// tree thus stays sorted by its states' moves, and a state's index among its tree's states, in
    /// binary, has the way of each tilt.
    #[inline(always)]
    pub fn interleave(shuffles: L, [back, forward]: [Self; 2]) -> [Self; 2] {
        let red = shuffles.interleave(back.red.0, forward.red.0);
        let blue = shuffles.interleave(back.blue.0, forward.blue.0);
        let alive = shuffles.interleave(back.alive, forward.alive);
        [
            Self { red: Marbles(red[0]), blue: Marbles(blue[0]), alive: alive[0] },
            Self { red: Marbles(red[1]), blue: Marbles(blue[1]), alive: alive[1] },
        ]
    }

    /// Kills the lanes in which the tilt from `parents` moved nothing.
    #[inline(always)]
    pub fn without_no_ops(self, parents: Self) -> Self {
        let is_no_op = Marbles::both_stayed([self.red, self.blue], [parents.red, parents.blue]);
        Self { alive: self.alive & !is_no_op, ..self }
    }

    /// Every lane's state, for the observer. The halves swap their axes at each level.
    pub fn traced(self, depth: u32) -> impl Iterator<Item = TracedState> {
        (0..2 * HALF).map(move |lane| {
            let marbles = [self.red, self.blue].map(|marbles| marbles.line_and_position(lane));
            let axis = (lane / HALF + depth as usize) % 2;
            TracedState::on_lines(depth, axis, marbles, self.alive[lane] != 0)
        })
    }
}

/// The tables and the hole for one level of the tree. The two halves of a vector tilt along
/// different axes, so each half has its own.
pub(crate) struct Axes<L: Shuffles> {
    pub shuffles: L,
    /// The slide tables for going back and for going forward.
    tables: [L::Table; 2],
    hole: Marbles<L::Simd>,
    /// Where a marble on the hole would stop going back. All cells of a *run*, which lie between
    /// the same two walls, have the same target. So a marble is in the hole's run if it has this
    /// target too.
    run_of_hole: Marbles<L::Simd>,
}

impl<L: Shuffles> Axes<L> {
    /// The tables for the even levels and for the odd levels, in which the halves have swapped
    /// their axes. The board has at most 10×10 cells and one hole.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(shuffles: L, board: &Board) -> [Self; 2] {
        let (simd, walls) = (shuffles.simd(), board.layout().walls() as u64);
        let (rows, columns) = (slide_tables(simd, walls), slide_tables(simd, transpose(walls)));
        let hole = (board.layout().holes() as u64).trailing_zeros() as u8;
        [
            Self::new(shuffles, rows, columns, Marbles::on_cell(simd, hole, HORIZONTAL)),
            Self::new(shuffles, columns, rows, Marbles::on_cell(simd, hole, VERTICAL)),
        ]
    }

    /// `first` and `second` are the slide tables, back and forward, for the two halves of a vector.
    #[inline(always)]
    fn new(
        shuffles: L,
        first: [i8x32<L::Simd>; 2],
        second: [i8x32<L::Simd>; 2],
        hole: Marbles<L::Simd>,
    ) -> Self {
        let tables = [shuffles.table([first[0], second[0]]), shuffles.table([first[1], second[1]])];
        Self { shuffles, tables, hole, run_of_hole: shuffles.look_up(&tables[0], hole) }
    }

    /// The marbles that are in the hole's run. One of the two tilts drops each of them.
    #[inline(always)]
    pub fn in_run_of_hole(&self, marbles: Marbles<L::Simd>) -> LaneMask<L::Simd> {
        self.shuffles.look_up(&self.tables[0], marbles).is_on(self.run_of_hole)
    }

    /// The marbles that fall going back, and those that fall going forward. A marble in the hole's
    /// run falls going back if it is past the hole, and otherwise going forward.
    ///
    /// ```text
    ///   line       . # . . O . # .
    ///   back                 1
    ///   forward        1 1
    /// ```
    #[inline(always)]
    fn falls(&self, marbles: Marbles<L::Simd>) -> [LaneMask<L::Simd>; 2] {
        let in_run = self.in_run_of_hole(marbles);
        let back = in_run & marbles.is_past(self.hole);
        [back, in_run ^ back]
    }

    /// The live states in which a tilt drops red and not blue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wins(&self, states: States<L>) -> [LaneMask<L::Simd>; 2] {
        let (red, blue) = (self.falls(states.red), self.falls(states.blue));
        [states.alive & !blue[0] & red[0], states.alive & !blue[1] & red[1]]
    }

    /// The children for going back and for going forward. A child is dead if blue fell. Red's fall
    /// is not tested, because the caller has found no win among the live parents: wherever red
    /// falls, blue falls too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn children(&self, parents: States<L>) -> [States<L>; 2] {
        let blue_falls = self.falls(parents.blue);
        let mut back = self.slide(parents, &self.tables[0], blue_falls[0]);
        let mut forward = self.slide(parents, &self.tables[1], blue_falls[1]);

        // Two marbles in the same run have the same target, and the rear marble must stop one cell
        // earlier.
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
    fn slide(
        &self,
        states: States<L>,
        tables: &L::Table,
        blue_falls: LaneMask<L::Simd>,
    ) -> States<L> {
        States {
            red: self.shuffles.look_up(tables, states.red),
            blue: self.shuffles.look_up(tables, states.blue),
            alive: states.alive & !blue_falls,
        }
    }
}
