//! Simulated annealing over layouts, towards those whose hardest placement is hard.

use super::retrograde::most_tilts;
use crate::board::mask::Mask;
use crate::board::{Layout, Size};
use crate::random::Random;

/// A change that loses `n` tilts is kept with probability `(temperature / 1000)^n`. On 10×10, a walk
/// that is warmer than this range keeps nothing that it finds, and a colder one is stuck.
const START_TEMPERATURE: u64 = 710;
const END_TEMPERATURE: u64 = 570;

/// A layout that changes a little at each step, and ever less often for the worse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub layout: Layout,
    pub tilts: u32,
    steps: u64,
    steps_left: u64,
    /// Whether walls only move, so that their number stays.
    keeps_wall_count: bool,
}

impl Walk {
    /// A walk of `steps` steps with one hole. `None` if the size has no room for it and the marbles.
    pub fn start(size: Size, steps: u64, random: &mut Random) -> Option<Self> {
        let board = random.board(size, 1)?;
        Some(Self::from_layout((board.layout(), most_tilts(board.layout())), steps, false))
    }

    /// Starts from a layout and its most tilts.
    pub fn from_layout(
        (&layout, tilts): (&Layout, u32),
        steps: u64,
        keeps_wall_count: bool,
    ) -> Self {
        Self { layout, tilts, steps, steps_left: steps, keeps_wall_count }
    }

    /// Tries a change, and returns the tilts of the layout that it tried. `None` at the walk's end.
    pub fn step(&mut self, random: &mut Random) -> Option<u32> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        // Several changes at once cross valleys that single ones cannot.
        let mut layout = mutate(&self.layout, self.keeps_wall_count, random);
        while random.below(100) < 40 {
            layout = mutate(&layout, self.keeps_wall_count, random);
        }
        let tilts = if layout == self.layout { self.tilts } else { most_tilts(&layout) };
        if (tilts..self.tilts).all(|_| random.below(1000) < self.temperature()) {
            (self.layout, self.tilts) = (layout, tilts);
        }
        Some(tilts)
    }

    /// Small boards have fewer tilts to lose, so their odds shrink with the area. Boards above
    /// 10×10 do worse with higher odds.
    fn temperature(&self) -> usize {
        let on_10x10 =
            END_TEMPERATURE + (START_TEMPERATURE - END_TEMPERATURE) * self.steps_left / self.steps;
        let (keep, drop) =
            (on_10x10 * self.layout.size().inner_cells().min(64) as u64, (1000 - on_10x10) * 64);
        (1000 * keep / (keep + drop)) as usize
    }
}

/// Moves a hole, adds or removes a wall, or moves a wall to a free cell around it.
fn mutate(layout: &Layout, keeps_wall_count: bool, random: &mut Random) -> Layout {
    let (size, inside, floor) = (layout.size(), layout.size().inside(), layout.floor());
    let (mut walls, mut holes) = (layout.walls() & inside, layout.holes());
    let kind = random.below(100);
    let mut one_of = |cells| random.choose_cell(cells).map_or(0, u128::only);
    if kind < 4 {
        holes ^= if holes.is_power_of_two() { holes } else { one_of(holes) };
        holes |= one_of(inside & !holes);
    } else if kind < 42 {
        walls ^= if keeps_wall_count { one_of(walls) | one_of(floor) } else { one_of(inside) };
    } else {
        let wall = one_of(walls);
        let row = wall | wall << 1 | wall >> 1;
        let stride = size.stride() as u32;
        let around = row | row.shift(true, stride) | row.shift(false, stride);
        walls ^= wall | one_of(around & floor);
    }
    let mutated = Layout::new(size, walls & !holes, holes);
    if keeps_wall_count && mutated.floor().count_ones() != floor.count_ones() {
        *layout
    } else {
        mutated
    }
}
