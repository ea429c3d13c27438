//! The retrograde search by cells: a breadth-first search backwards from the wins, on bitboards. It
//! needs no SIMD and has no limit on runs, so it takes whatever the search by runs cannot.
//!
//! Level 1 is the placements that win in one tilt. Level `n + 1` is the placements, not in an
//! earlier level, that one tilt takes into level `n`. A set of states is an array with one mask for
//! each red cell, and that mask holds the blue cells.
//!
//! To find the next level, the search *undoes* a tilt for a whole mask at a time. After a tilt in
//! which the marbles did not meet, each rests against a wall, and may have come from any cell of
//! its run. So the search keeps the blue cells that rest against a wall, and *fills* backwards from
//! them. For one red cell and a tilt to the right:
//!
//! ```text
//!   a row of the board                       # . . . # . . #
//!   blue cells in the frontier                     1   1
//!   those that rest against a wall                 1
//!   filled: where blue was before the tilt     1 1 1
//! ```
//!
//! The filled mask holds for every red cell that has the same slide target. It is therefore stored
//! once, under that target, and each red cell looks it up through the slide tables.
//!
//! A tilt in which one marble stops against the other is a *collision*. Collisions are undone
//! separately, one state at a time.

use super::Answers;
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Direction, Layout};
use crate::engine::bitboard::slides::{self, Slides};

/// Finds the placements that need 1 tilt, then 2, and so on, and enters them in `answers` if it is
/// given. Returns the most tilts that any placement needs.
pub(super) fn search(cpu: Cpu, layout: &Layout, answers: Option<&mut Answers>) -> u32 {
    cpu.enter(
        #[inline(always)]
        |cpu| match cpu {
            Cpu::Portable => search_at_its_size(layout, answers),
            // On a SIMD back end, the search by runs takes nearly all boards of up to 10×10, so a
            // copy of this search for 64-bit masks is not worth its size.
            _ => search_any_size(layout, answers),
        },
    )
}

/// Searches with 64-bit masks if the layout fits into them, and otherwise with 128-bit masks.
#[inline(always)]
pub(crate) fn search_at_its_size(layout: &Layout, answers: Option<&mut Answers>) -> u32 {
    match layout.size().fits_8x8() {
        true => search_with::<u64, 64, 3>(layout, &slides::of_8x8(layout), answers),
        false => search_any_size(layout, answers),
    }
}

#[inline(always)]
fn search_any_size(layout: &Layout, answers: Option<&mut Answers>) -> u32 {
    search_with::<u128, 128, 7>(layout, &slides::of_any_shape(layout), answers)
}

/// Repeats `$body` for each direction. Unlike a loop, this makes the direction a constant, so that
/// the shifts on boards of up to 10×10 have constant distances.
macro_rules! for_each_direction {
    (|$direction:ident| $body:block) => {
        for_each_direction!($direction, $body, Left Right Up Down)
    };
    ($direction:ident, $body:block, $($name:ident)*) => {
        $({ let $direction = Direction::$name; $body })*
    };
}

/// The search with masks `M` of `CELLS` bits. A fill takes `ROUNDS` rounds, and reaches
/// `2^ROUNDS - 1` cells, which must cover the longest slide. A debug build does not inline this
/// function, to keep its caller's stack frame small.
#[cfg_attr(not(debug_assertions), inline(always))]
fn search_with<M: Mask, const CELLS: usize, const ROUNDS: usize>(
    layout: &Layout,
    slides: &Slides<CELLS>,
    mut answers: Option<&mut Answers>,
) -> u32 {
    // `Left` only gives the array a first value. All four elements are then overwritten.
    let mut directions = [DirectionMasks::<M, ROUNDS>::new(layout, Direction::Left); 4];
    for_each_direction!(|direction| {
        directions[direction as usize] = DirectionMasks::new(layout, direction)
    });
    let mut search = BackwardSearch::new(&directions, slides);
    let mut touched = search.mark_falls(layout);
    let mut tilts = 0;
    loop {
        let active = search.advance_frontier(touched);
        if active == M::EMPTY {
            return tilts;
        }
        tilts += 1;
        let mut side_by_side = M::EMPTY;
        for red in active.set_bits() {
            if let Some(answers) = &mut answers {
                let blues = search.frontier[usize::from(red) % CELLS];
                let entries = answers.record_wins(red, blues.into().count_ones(), tilts);
                blues.set_bits().for_each(|blue| entries[usize::from(blue)] = tilts as u16);
            }
            side_by_side |= M::only_if(search.may_have_collided(red), red);
        }
        touched = search.undo_rolls(active) | search.undo_collisions(side_by_side);
    }
}

/// The sets of states that the search keeps. Each array is indexed by a red cell, and holds masks
/// of blue cells.
///
/// Each method that marks wins returns the red cells that it *touched*. Only those red cells can
/// have new wins, so [`Self::advance_frontier`] visits no others.
struct BackwardSearch<'a, M, const CELLS: usize, const ROUNDS: usize> {
    slides: &'a Slides<CELLS>,
    directions: &'a [DirectionMasks<M, ROUNDS>; 4],
    /// `blues_by_target[direction][target]` holds the blue cells from which a tilt in that
    /// direction leads to a known win, if red's slide target is `target`. Entries from earlier
    /// levels need no clearing, because their states are already in `won`.
    blues_by_target: [[M; CELLS]; 4],
    /// The states from which a collision leads to a known win.
    by_collision: [M; CELLS],
    /// The states of all levels so far. This is the search's visited set.
    won: [M; CELLS],
    /// The states of the current level. Only the entries of the red cells that
    /// [`Self::advance_frontier`] last returned are meaningful.
    frontier: [M; CELLS],
}

impl<'a, M: Mask, const CELLS: usize, const ROUNDS: usize> BackwardSearch<'a, M, CELLS, ROUNDS> {
    #[inline(always)]
    fn new(directions: &'a [DirectionMasks<M, ROUNDS>; 4], slides: &'a Slides<CELLS>) -> Self {
        Self {
            slides,
            directions,
            blues_by_target: [[M::EMPTY; CELLS]; 4],
            by_collision: [M::EMPTY; CELLS],
            won: [M::EMPTY; CELLS],
            frontier: [M::EMPTY; CELLS],
        }
    }

    /// Marks the states that win in one tilt: red rolls into a hole, and blue does not. The slide
    /// target of a marble that falls is its hole.
    #[inline(always)]
    fn mark_falls(&mut self, layout: &Layout) -> M {
        let (floor, holes) = (M::truncate(layout.floor()), M::truncate(layout.holes()));
        let mut touched = M::EMPTY;
        for_each_direction!(|direction| {
            // The floor cells from which a marble rolls into a hole. Blue may be on any other floor
            // cell.
            let falling = self.directions[direction as usize].fill(holes) & floor;
            for hole in holes.set_bits() {
                self.blues_by_target[direction as usize][usize::from(hole) % CELLS] =
                    floor & !falling;
            }
            touched |= falling;
        });
        touched
    }

    /// Makes the next level from the states that have been marked and are not yet in `won`. Returns
    /// the red cells that have states in that level.
    #[inline(always)]
    fn advance_frontier(&mut self, touched: M) -> M {
        let mut active = M::EMPTY;
        for red in touched.set_bits() {
            let cell = usize::from(red) % CELLS;
            let mut blues = self.by_collision[cell];
            for (blues_by_target, slides) in self.blues_by_target.iter().zip(self.slides) {
                blues |= blues_by_target[usize::from(slides[cell]) % CELLS];
            }
            self.frontier[cell] = blues & !self.won[cell];
            self.won[cell] |= blues;
            active |= M::only_if(self.frontier[cell] != M::EMPTY, red);
        }
        active
    }

    /// Whether any frontier state with this red cell could be the result of a collision.
    #[inline(always)]
    fn may_have_collided(&self, red: u8) -> bool {
        let mut blues = M::EMPTY;
        for masks in self.directions {
            blues |= masks.collision_partners(M::only(red));
        }
        blues & self.frontier[usize::from(red) % CELLS] != M::EMPTY
    }

    /// Marks the states that reach the frontier by a tilt in which each marble rolls to a wall.
    /// `active` is the red cells that have states in the frontier.
    #[inline(always)]
    fn undo_rolls(&mut self, active: M) -> M {
        let mut touched = M::EMPTY;
        for_each_direction!(|direction| {
            let masks = &self.directions[direction as usize];
            let mut targets = M::EMPTY;
            for red in (active & masks.resting).set_bits() {
                let blues = self.frontier[usize::from(red) % CELLS] & masks.resting;
                self.blues_by_target[direction as usize][usize::from(red) % CELLS] =
                    masks.fill(blues);
                targets |= M::only_if(blues != M::EMPTY, red);
            }
            // The red cells whose slide target is one of `targets`.
            touched |= masks.fill(targets);
        });
        touched
    }

    /// Marks the states that reach the frontier by a collision. `side_by_side` is the red cells for
    /// which [`Self::may_have_collided`] holds.
    #[inline(always)]
    fn undo_collisions(&mut self, side_by_side: M) -> M {
        let mut touched = M::EMPTY;
        for red in side_by_side.set_bits() {
            let blues = self.frontier[usize::from(red) % CELLS];
            for_each_direction!(|direction| {
                let masks = &self.directions[direction as usize];
                touched |= masks.undo_collision(red, blues, &mut self.by_collision);
            });
        }
        touched
    }
}

/// The masks that undo a tilt in one direction.
#[derive(Clone, Copy)]
struct DirectionMasks<M, const ROUNDS: usize> {
    /// Whether the direction leads to higher cell numbers.
    forward: bool,
    /// The difference between the numbers of neighbouring cells in this direction.
    step: u32,
    /// `rolling[i]` holds the cells from which a lone marble rolls at least `2^i` cells.
    rolling: [M; ROUNDS],
    /// The floor cells from which a marble cannot roll, because the next cell is a wall.
    resting: M,
}

impl<M: Mask, const ROUNDS: usize> DirectionMasks<M, ROUNDS> {
    #[inline(always)]
    fn new(layout: &Layout, direction: Direction) -> Self {
        let rolling = M::truncate(layout.can_roll(direction));
        let mut masks = Self {
            forward: direction.is_forward(),
            step: layout.size().step(direction) as u32,
            rolling: [rolling; ROUNDS],
            resting: M::truncate(layout.floor()) & !rolling,
        };
        for round in 1..ROUNDS {
            let half_as_far = masks.rolling[round - 1];
            masks.rolling[round] = half_as_far & masks.behind(half_as_far, 1 << (round - 1));
        }
        masks
    }

    /// Moves every cell of a mask by `distance` cells, against the direction of the tilt.
    #[inline(always)]
    fn behind(&self, cells: M, distance: u32) -> M {
        cells.shift(!self.forward, self.step * distance)
    }

    /// Returns `cells`, and every cell from which a marble rolls into one of them.
    ///
    /// This is a Kogge-Stone fill, as in chess programs. Each round doubles the distance, so three
    /// rounds cover a run of eight cells. For a tilt to the right:
    ///
    /// ```text
    ///   a row of the board       # . . # . . . . . . #
    ///   cells                                      1
    ///   after distance 1                         1 1
    ///   after distance 2                     1 1 1 1
    ///   after distance 4                 1 1 1 1 1 1      `rolling` keeps the fill behind the wall
    /// ```
    #[inline(always)]
    fn fill(&self, mut cells: M) -> M {
        for (round, &rolling) in self.rolling.iter().enumerate() {
            cells |= self.behind(cells, 1 << round) & rolling;
        }
        cells
    }

    /// The cell where the other marble must be, if a collision in this direction left one marble on
    /// the cell `marble`. The mask is empty if no collision ends there. For a tilt to the right,
    /// with `m` for the marble and `x` for the result:
    ///
    /// ```text
    ///   . x m #      the marble rests against the wall, and the other is just behind it
    ///   . m x #      the other rests against the wall, and the marble is just behind it
    /// ```
    #[inline(always)]
    fn collision_partners(&self, marble: M) -> M {
        let behind = self.behind(marble & self.resting, 1) & self.rolling[0];
        behind | (marble & self.rolling[0]).shift(self.forward, self.step) & self.resting
    }

    /// Undoes a collision in this direction, if `red` and one of `blues` are the result of one. The
    /// marbles may have started anywhere in their run, in the same order. Marks all those states in
    /// `wins`, and returns the run's cells. For a tilt to the right:
    ///
    /// ```text
    ///   after      # . R B #
    ///   before     # R B . #      # R . B #      # . R B #
    /// ```
    #[inline(always)]
    fn undo_collision<const CELLS: usize>(&self, red: u8, blues: M, wins: &mut [M; CELLS]) -> M {
        let blue = blues & self.collision_partners(M::only(red));
        if blue == M::EMPTY {
            return M::EMPTY;
        }
        let run = self.fill(blue | M::only(red));
        // Both masks have a single bit, so this compares the marbles' cell numbers.
        let blue_is_lower = blue < M::only(red);
        let mut lower = M::EMPTY;
        // Red may have started on any `cell` of the run. `lower` and `higher` are the run's cells
        // on either side of that cell.
        for cell in run.set_bits() {
            let higher = run & !lower & !M::only(cell);
            wins[usize::from(cell) % CELLS] |= if blue_is_lower { lower } else { higher };
            lower |= M::only(cell);
        }
        run
    }
}
