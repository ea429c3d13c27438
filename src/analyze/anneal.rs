//! Simulated annealing over layouts, to find layouts that need many tilts. Both the search for the
//! hardest board and the generator use it, because such layouts are rare among random ones.
//!
//! A layout's score is the most tilts that any of its placements needs. A [`Walk`] changes its
//! layout a little at each step, and scores the result with the retrograde search. It always keeps
//! a change that does not lower the score. It sometimes keeps a worse layout too, so that it can
//! leave a local maximum, and does so less often as the *temperature* falls.
//!
//! For example, a change takes a 10×10 layout from 30 tilts to 27. At the start of a walk, the
//! change is kept with probability 0.71³, or 36%. At the end, the probability is 0.57³, or 19%.

use super::retrograde::most_tilts;
use crate::board::mask::Mask;
use crate::board::{Layout, Size};
use crate::random::Random;

/// The temperature is the probability, in thousandths, of keeping a change that loses one tilt. A
/// change that loses `n` tilts is kept with probability `(temperature / 1000)^n`.
///
/// The temperature falls linearly from the start of a walk to its end. On 10×10, a walk that is
/// hotter than this range loses every good layout that it finds, and a colder walk gets stuck.
const START_TEMPERATURE: u64 = 710;
const END_TEMPERATURE: u64 = 570;

/// One pass of annealing: a random walk through layouts, with a fixed number of steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    /// The current layout, which need not be the best that the walk has seen.
    pub layout: Layout,
    /// The most tilts that any placement of the current layout needs.
    pub tilts: u32,
    steps: u64,
    steps_left: u64,
    /// Whether walls may only move, so that their number stays the same.
    keeps_wall_count: bool,
}

impl Walk {
    /// Starts a walk of `steps` steps from a random layout with one hole. Returns `None` if the
    /// size has no room for the hole and both marbles.
    pub fn start(size: Size, steps: u64, random: &mut Random) -> Option<Self> {
        let board = random.board(size, 1)?;
        let (layout, keeps_wall_count) = (board.layout(), false);
        Some(Self::from_layout((layout, most_tilts(layout)), steps, keeps_wall_count))
    }

    /// Starts a walk of `steps` steps from a layout whose most tilts are already known.
    pub fn from_layout(
        (&layout, tilts): (&Layout, u32),
        steps: u64,
        keeps_wall_count: bool,
    ) -> Self {
        Self { layout, tilts, steps, steps_left: steps, keeps_wall_count }
    }

    /// Tries a random change, and keeps or rejects it. Returns the most tilts of the layout that
    /// was tried, even if it was rejected, or `None` if the walk has no steps left.
    pub fn step(&mut self, random: &mut Random) -> Option<u32> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        // A step sometimes combines several mutations. It can then reach a good layout even if each
        // mutation alone would be rejected.
        let mut layout = mutate(&self.layout, self.keeps_wall_count, random);
        while random.below(100) < 40 {
            layout = mutate(&layout, self.keeps_wall_count, random);
        }
        let tilts = if layout == self.layout { self.tilts } else { most_tilts(&layout) };
        // Draw once for each tilt that the change loses. If it loses none, the range is empty.
        if (tilts..self.tilts).all(|_| random.below(1000) < self.temperature()) {
            (self.layout, self.tilts) = (layout, tilts);
        }
        Some(tilts)
    }

    /// The temperature for this step, in thousandths.
    ///
    /// Small boards have fewer tilts to lose, so the odds of keeping a loss shrink in proportion to
    /// the number of inner cells. For example, odds of 710 : 290 on 10×10 become 277 : 290 on 7×7,
    /// which has 25 inner cells instead of 64. The odds do not grow above 64 inner cells, because
    /// larger boards do worse with higher odds.
    fn temperature(&self) -> usize {
        let on_10x10 =
            END_TEMPERATURE + (START_TEMPERATURE - END_TEMPERATURE) * self.steps_left / self.steps;
        let (keep, drop) =
            (on_10x10 * self.layout.size().inner_cells().min(64) as u64, (1000 - on_10x10) * 64);
        (1000 * keep / (keep + drop)) as usize
    }
}

/// Returns `layout` with one random mutation:
///
/// | Probability | Mutation |
/// | --- | --- |
/// | 4% | Move a hole to any inner cell. |
/// | 38% | Add or remove a wall. With `keeps_wall_count`, move a wall to any floor cell. |
/// | 58% | Move a wall to a floor cell around it, or remove the wall if there is no such cell. |
///
/// With `keeps_wall_count`, a mutation that would change the number of walls is dropped.
fn mutate(layout: &Layout, keeps_wall_count: bool, random: &mut Random) -> Layout {
    let (size, inside, floor) = (layout.size(), layout.size().inside(), layout.floor());
    let (mut walls, mut holes) = (layout.walls() & inside, layout.holes());
    let kind = random.below(100);
    // A mask of one random cell of `cells`. It is empty if `cells` is.
    let mut one_of = |cells| random.choose_cell(cells).map_or(0, u128::only);
    if kind < 4 {
        // Remove a hole, and add one. A single hole is removed without drawing a random number.
        holes ^= if holes.is_power_of_two() { holes } else { one_of(holes) };
        holes |= one_of(inside & !holes);
    } else if kind < 42 {
        walls ^= if keeps_wall_count { one_of(walls) | one_of(floor) } else { one_of(inside) };
    } else {
        let wall = one_of(walls);
        // `around` is the 3×3 square about the wall. At the left or right edge, a shift by 1 may
        // wrap into the next row, and the wall may then move to the far side of the board.
        let row = wall | wall << 1 | wall >> 1;
        let stride = size.stride() as u32;
        let around = row | row.shift_higher(stride) | row.shift_lower(stride);
        walls ^= wall | one_of(around & floor);
    }
    // A hole that has moved onto a wall replaces that wall.
    let mutated = Layout::new(size, walls & !holes, holes);
    if keeps_wall_count && mutated.floor().count_ones() != floor.count_ones() {
        *layout
    } else {
        mutated
    }
}
