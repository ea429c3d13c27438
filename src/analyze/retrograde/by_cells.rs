//! The search over masks of cells, level by level: for any CPU and any layout.
//!
//! A set of states is a mask of blue cells for each red cell. One tilt is undone for a whole mask
//! at a time: the blues that rest against a wall are smeared back over the cells that roll there.
//!
//! ```text
//!   row                    # . . . # . . #
//!   won, after going right       1   1          only the first rests against a wall
//!   won, before              1 1 1
//! ```

use super::Answers;
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Direction, Layout};
use crate::engine::bitboard::slides::{self, Slides};

/// Finds the placements that take 1 tilt, then 2, and so on, and returns the last such number.
pub(super) fn search(cpu: Cpu, layout: &Layout, answers: Option<&mut Answers>) -> u32 {
    cpu.enter(
        #[inline(always)]
        |cpu| match cpu {
            Cpu::Portable => search_at_its_size(layout, answers),
            // With vectors, small boards hardly ever come here, and need no code of their own.
            _ => search_any_size(layout, answers),
        },
    )
}

/// Uses masks of 64 bits if the layout fits into them.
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

/// Runs `$body` for each direction, as a constant, so that compact boards get constant shifts.
macro_rules! for_each_direction {
    (|$direction:ident| $body:block) => {
        for_each_direction!($direction, $body, Left Right Up Down)
    };
    ($direction:ident, $body:block, $($name:ident)*) => {
        $({ let $direction = Direction::$name; $body })*
    };
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn search_with<M: Mask, const CELLS: usize, const ROUNDS: usize>(
    layout: &Layout,
    slides: &Slides<CELLS>,
    mut answers: Option<&mut Answers>,
) -> u32 {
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

/// Its arrays are by red's cell. A phase that marks wins returns the red cells that it *touched*:
/// only those can have new wins in the next level.
struct BackwardSearch<'a, M, const CELLS: usize, const ROUNDS: usize> {
    slides: &'a Slides<CELLS>,
    directions: &'a [DirectionMasks<M, ROUNDS>; 4],
    /// `blues_by_target[direction][stop]`: the blues that win when red rolls that way to that stop. Old
    /// entries can stay, because what they give is won already.
    blues_by_target: [[M; CELLS]; 4],
    /// The wins that come from the marbles running into each other.
    by_collision: [M; CELLS],
    won: [M; CELLS],
    /// The wins of the current level.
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

    /// The wins of one tilt: red rolls into a hole, and blue does not.
    #[inline(always)]
    fn mark_falls(&mut self, layout: &Layout) -> M {
        let (floor, holes) = (M::truncate(layout.floor()), M::truncate(layout.holes()));
        let mut touched = M::EMPTY;
        for_each_direction!(|direction| {
            let falling = self.directions[direction as usize].fill(holes) & floor;
            for hole in holes.set_bits() {
                self.blues_by_target[direction as usize][usize::from(hole) % CELLS] =
                    floor & !falling;
            }
            touched |= falling;
        });
        touched
    }

    /// Gathers what the other phases marked, and returns the red cells that have new wins.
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

    #[inline(always)]
    fn may_have_collided(&self, red: u8) -> bool {
        let mut blues = M::EMPTY;
        for masks in self.directions {
            blues |= masks.collision_partners(M::only(red));
        }
        blues & self.frontier[usize::from(red) % CELLS] != M::EMPTY
    }

    /// Undoes the tilts after which each marble rests against a wall of its own.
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
            touched |= masks.fill(targets);
        });
        touched
    }

    /// Undoes the tilts after which one marble rests against the other.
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

/// The masks of one direction.
#[derive(Clone, Copy)]
struct DirectionMasks<M, const ROUNDS: usize> {
    forward: bool,
    step: u32,
    /// Entry `i`: the cells from which a marble rolls on for at least `2^i` cells.
    rolling: [M; ROUNDS],
    /// The floor cells in front of a wall.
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

    #[inline(always)]
    fn behind(&self, cells: M, distance: u32) -> M {
        cells.shift(!self.forward, self.step * distance)
    }

    /// The cells, and all that roll into them: those 1 cell away, then 2 more, then 4 more.
    #[inline(always)]
    fn fill(&self, mut cells: M) -> M {
        for (round, &rolling) in self.rolling.iter().enumerate() {
            cells |= self.behind(cells, 1 << round) & rolling;
        }
        cells
    }

    /// Where the other marble is if this tilt ran them together: right behind one that rests
    /// against a wall, or against the wall right ahead.
    #[inline(always)]
    fn collision_partners(&self, marble: M) -> M {
        let behind = self.behind(marble & self.resting, 1) & self.rolling[0];
        behind | (marble & self.rolling[0]).shift(self.forward, self.step) & self.resting
    }

    /// Marbles that end side by side came from anywhere on that run, in the same order. Marks
    /// those placements, and returns the run.
    #[inline(always)]
    fn undo_collision<const CELLS: usize>(&self, red: u8, blues: M, wins: &mut [M; CELLS]) -> M {
        let blue = blues & self.collision_partners(M::only(red));
        if blue == M::EMPTY {
            return M::EMPTY;
        }
        let run = self.fill(blue | M::only(red));
        let blue_is_lower = blue < M::only(red);
        let mut lower = M::EMPTY;
        for cell in run.set_bits() {
            let higher = run & !lower & !M::only(cell);
            wins[usize::from(cell) % CELLS] |= if blue_is_lower { lower } else { higher };
            lower |= M::only(cell);
        }
        run
    }
}
