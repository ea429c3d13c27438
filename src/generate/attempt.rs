//! One attempt to find a board that meets a generator's options. The result depends only on the
//! arguments of [`attempt()`], so any thread can make any attempt.
//!
//! An attempt draws random boards until one meets the options. If the options ask for a number of
//! tilts, it also *anneals* each layout: a [`Walk`] changes the layout in small random steps, until
//! some placement needs that many tilts.
//!
//! When the options say anything about the answer, an attempt first draws its number of walls and
//! its goal for the tilts, and keeps both for every layout that it tries. If the number of walls
//! could drift, it would give the answer away, because long solutions favour many walls. The
//! generator lets it drift only when fixed numbers have stopped giving boards.
//!
//! # Work
//!
//! An attempt counts its *work* instead of timing it, so that every machine gives up at the same
//! point. The unit is roughly one level of a retrograde search on 64-bit masks:
//!
//! | Action | Units, on a board of up to 10×10 |
//! | --- | --- |
//! | Drawing a random board | 8 |
//! | Solving every placement of a layout | 8, plus the most tilts of any placement |
//! | Solving or checking one board | 8, plus twice its tilts |
//!
//! Each action counts six times as much on a larger board. For example, an annealing step that tries
//! a layout of 20 tilts costs 28 units on 10×10, and 168 units on 13×13.

use super::GeneratorOptions;
use crate::analyze::PreparedLayout;
use crate::analyze::anneal::Walk;
use crate::board::mask::Mask;
use crate::board::{Board, Direction};
use crate::random::Random;
use crate::solver::{Limit, Solver};

/// The work that every board or layout costs, whatever its number of tilts.
const BASE_WORK: u64 = 8;
/// The work that a generator may spend without finding a new board before it gives up. A single
/// attempt stops at half of this budget.
pub(super) const WORK_BUDGET: u64 = 80_000_000;

/// The result of an attempt: the work that it cost, and the board if it found one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    pub work: u64,
    pub board: Option<Board>,
}

/// The most layouts that one attempt may try. The limit is lower for small sizes, which have few
/// layouts, so that an attempt does not dwell on a number of walls that cannot give the answer.
pub(super) fn most_layouts(options: &GeneratorOptions) -> u64 {
    (options.size.inner_cells() as u64).pow(3).min(200_000)
}

/// Makes one attempt, or returns `None` if `keep_going` stops it. With `has_free_walls`, the number
/// of walls may change during the attempt, unless the options set it.
pub(super) fn attempt(
    options: &GeneratorOptions,
    has_free_walls: bool,
    mut random: Random,
    keep_going: impl Fn() -> bool,
) -> Option<Attempt> {
    let wants_answer = options.tilts.is_some() || options.one_solution || options.unsolvable;
    // 20% to 40% walls.
    let draw_percent = || (wants_answer && !has_free_walls).then(|| 20 + random.below(21) as u32);
    // The cells that the holes and the two marbles leave for walls.
    let room = options.size.inner_cells() - options.holes - 2;
    let walls =
        options.wall_percent.or_else(draw_percent).map(|it| options.wall_count(it).min(room));
    let tilts = options.tilt_bounds().map(|(fewest, most)| {
        // `more` has a geometric distribution, and wraps round to stay in the range. Each further
        // tilt is a fifth rarer, because long solutions take longer to find.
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

/// An attempt that is in progress.
struct RunningAttempt<'a, F> {
    options: &'a GeneratorOptions,
    /// The number of inner walls that every layout must have, or `None` if it is free.
    walls: Option<usize>,
    /// The fewest tilts that the options accept, and the number of tilts that this attempt has as
    /// its goal. It is `None` if the options ask for no number of tilts.
    tilts: Option<(u32, u32)>,
    random: Random,
    /// The number of layouts tried so far.
    layouts: u64,
    work: u64,
    keep_going: F,
    /// Whether `keep_going` has returned `false`.
    is_stopped: bool,
}

impl<F: Fn() -> bool> RunningAttempt<'_, F> {
    /// Draws a random board, and returns that board, or one annealed from it, if it meets the
    /// options.
    fn try_layout(&mut self) -> Option<Board> {
        let &GeneratorOptions { size, holes, one_solution, unsolvable, .. } = self.options;
        // Drawing a board needs no search, so it costs only the base work.
        self.count_layout(0);
        let board = match self.walls {
            Some(walls) => self.random.board_with_walls(size, holes, walls),
            // The faster way to draw a board with 5% to 40% walls.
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

    /// Anneals the layout of `start` until some placement needs `goal` tilts, and picks one such
    /// placement at random. If the walk ends short of the goal, the hardest placements of its last
    /// layout are used instead, provided that they need at least `fewest` tilts.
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
        // The walk may overshoot the goal. That does no harm, because a shortest solution passes
        // through a placement of every smaller number of tilts.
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

    /// Whether the attempt has work left to spend, and has not been told to stop.
    fn may_go_on(&mut self) -> bool {
        self.is_stopped |= !(self.keep_going)();
        !self.is_stopped && self.work < WORK_BUDGET / 2
    }

    fn count_layout(&mut self, tilts: u32) {
        self.layouts += 1;
        self.spend(tilts);
    }

    /// Adds the work of one action from the table at the top of this file. `tilts` is the part
    /// beyond [`BASE_WORK`].
    fn spend(&mut self, tilts: u32) {
        let size_factor = if self.options.size.fits_8x8() { 1 } else { 6 };
        self.work += (BASE_WORK + u64::from(tilts)) * size_factor;
    }
}

/// Whether a flood fill from red reaches a hole. If it does not, anyone can see that the board is
/// unsolvable, so the generator rejects the board.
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
