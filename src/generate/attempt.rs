//! One attempt at a board. It depends only on the options and its random numbers, so any thread can
//! make any attempt.
//!
//! An attempt at an answer draws its walls' number and its tilts first, and keeps both through every
//! layout that it tries. Were the walls free, they would give the answer away: long solutions favour many.

use super::GeneratorOptions;
use crate::analyze::PreparedLayout;
use crate::analyze::anneal::Walk;
use crate::board::mask::Mask;
use crate::board::{Board, Direction};
use crate::random::Random;
use crate::solver::{Limit, Solver};

/// What looking at any board costs. A unit of work is one level of a retrograde search over one mask
/// word. Work is counted and not timed, so that every machine gives up at the same point.
const BASE_WORK: u64 = 8;
/// The work that may pass without a new board.
pub(super) const WORK_BUDGET: u64 = 80_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub work: u64,
    pub board: Option<Board>,
}

/// How many layouts an attempt may try. A small size has few, and should not dwell on walls that
/// cannot give the answer.
pub(super) fn most_layouts(options: &GeneratorOptions) -> u64 {
    (options.size.inner_cells() as u64).pow(3).min(200_000)
}

/// With `has_free_walls`, their number may change on the way. `None` if `keep_going` stops it.
pub(super) fn attempt(
    options: &GeneratorOptions,
    has_free_walls: bool,
    mut random: Random,
    keep_going: impl Fn() -> bool,
) -> Option<Attempt> {
    let wants_answer = options.tilts.is_some() || options.one_solution || options.unsolvable;
    let draw_percent = || (wants_answer && !has_free_walls).then(|| 20 + random.below(21) as u32);
    let room = options.size.inner_cells() - options.holes - 2;
    let walls =
        options.wall_percent.or_else(draw_percent).map(|it| options.wall_count(it).min(room));
    let tilts = options.tilt_bounds().map(|(fewest, most)| {
        // Each tilt more is a fifth rarer, as long solutions take longer to find.
        let more = (0..).take_while(|_| random.below(5) > 0).count() as u32;
        (fewest, fewest + more % (most - fewest + 1))
    });
    let mut running = RunningAttempt {
        options,
        walls,
        tilts,
        random,
        layouts: 0,
        work: 0,
        keep_going,
        is_stopped: false,
    };
    let mut board = None;
    while board.is_none() && running.layouts < most_layouts(options) && running.may_go_on() {
        board = running.try_layout();
    }
    (!running.is_stopped).then_some(Attempt { work: running.work, board })
}

struct RunningAttempt<'a, F> {
    options: &'a GeneratorOptions,
    walls: Option<usize>,
    /// The fewest that will do, and those that it aims at.
    tilts: Option<(u32, u32)>,
    random: Random,
    /// What it has tried and spent so far.
    layouts: u64,
    work: u64,
    keep_going: F,
    is_stopped: bool,
}

impl<F: Fn() -> bool> RunningAttempt<'_, F> {
    fn try_layout(&mut self) -> Option<Board> {
        let &GeneratorOptions { size, holes, one_solution, unsolvable, .. } = self.options;
        self.count_layout(0);
        let board = match self.walls {
            Some(walls) => self.random.board_with_walls(size, holes, walls),
            None => self.random.board_bit_sliced(size, holes),
        }?;
        if let Some(tilts) = self.tilts {
            return self.anneal(board, tilts);
        } else if !one_solution && !unsolvable {
            return Some(board);
        }
        let tilts = Solver::new().min_tilts(&board, Limit::NONE);
        self.spend(2 * tilts.unwrap_or(0));
        let is_wanted = match tilts {
            None => unsolvable && floor_leads_to_a_hole(&board),
            Some(_) => one_solution && Solver::new().shortest_solutions(&board) == 1,
        };
        is_wanted.then_some(board)
    }

    /// Changes the layout until some placement needs the tilts, and then picks one.
    fn anneal(&mut self, start: Board, (fewest, goal): (u32, u32)) -> Option<Board> {
        let mut prepared = PreparedLayout::new(start.layout());
        let mut most = prepared.hardest().map_or(0, |(_, tilts)| tilts);
        self.spend(most);
        if most < goal {
            let steps = most_layouts(self.options) - self.layouts;
            let mut walk = Walk::from_layout((start.layout(), most), steps, self.walls.is_some());
            while walk.tilts < goal
                && self.may_go_on()
                && let Some(tried) = walk.step(&mut self.random)
            {
                self.count_layout(tried);
            }
            (prepared, most) = (PreparedLayout::new(&walk.layout), walk.tilts);
        }
        // A layout whose hardest placement needs more tilts has placements of every smaller number.
        let tilts = Some(goal.min(most)).filter(|&tilts| tilts >= fewest)?;
        let mut placements = prepared.placements_of(tilts);
        while !placements.is_empty() {
            let (red, blue) = placements.swap_remove(self.random.below(placements.len()));
            let board = Board::new(*prepared.layout(), red, blue);
            self.spend(2 * tilts);
            if !self.options.one_solution || Solver::new().shortest_solutions(&board) == 1 {
                return Some(board);
            }
        }
        None
    }

    fn may_go_on(&mut self) -> bool {
        self.is_stopped |= !(self.keep_going)();
        !self.is_stopped && self.work < WORK_BUDGET / 2
    }

    fn count_layout(&mut self, tilts: u32) {
        self.layouts += 1;
        self.spend(tilts);
    }

    /// Adds the work for a board or layout of so many tilts.
    fn spend(&mut self, tilts: u32) {
        let words = if self.options.size.fits_8x8() { 1 } else { 6 };
        self.work += (BASE_WORK + u64::from(tilts)) * words;
    }
}

/// A flood fill from red. Where it reaches no hole, anyone can see that the board is unsolvable.
fn floor_leads_to_a_hole(board: &Board) -> bool {
    let (layout, mut reached, mut before) = (board.layout(), u128::only(board.marbles().0), 0);
    let rolling = Direction::ALL.map(|direction| (direction, layout.can_roll(direction)));
    while reached != before && reached & layout.holes() == 0 {
        before = reached;
        for (direction, cells) in rolling {
            let step = layout.size().step(direction) as u32;
            reached |= (reached & cells).shift(direction.is_forward(), step);
        }
    }
    reached & layout.holes() != 0
}
