//! One attempt at a board: a new layout, and a placement on it that meets the wish.

use super::wish::{Answer, Wish};
use crate::analyze::PreparedLayout;
use crate::analyze::anneal::Walk;
use crate::board::{Board, Layout};
use crate::random::Random;
use crate::solve::{Limit, Solver};

/// What looking at any board costs. A unit of work is one level of a backward search over one mask
/// word. Work is counted and not timed, so that every machine gives up at the same point.
const LOOK: u64 = 8;
/// An annealing walk is given up after this many steps.
const WALK_STEPS: u64 = 200_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    /// Its position in the seed's sequence, and that of the attempt after it.
    pub start: u64,
    pub next: u64,
    pub work: u64,
    pub board: Option<Board>,
}

impl Attempt {
    /// `None` as soon as `may_cost` refuses the work so far.
    pub fn make(
        (wish, seed): (&Wish, u64),
        start: u64,
        is_new: impl Fn(&Board) -> bool,
        may_cost: impl Fn(u64) -> bool,
    ) -> Option<Self> {
        let is_chained = wish.is_one_chain();
        let random = if is_chained { Random::at(seed, start) } else { Random::fork(seed, start) };
        let mut search = Search { wish, random, work: 0, may_cost };
        let board = search.board(is_new)?;
        let next = if is_chained { search.random.position(seed) } else { start + 1 };
        Some(Self { start, next, work: search.work, board })
    }
}

/// Its methods return `None` when the work is refused.
struct Search<'a, F> {
    wish: &'a Wish,
    random: Random,
    work: u64,
    may_cost: F,
}

impl<F: Fn(u64) -> bool> Search<'_, F> {
    fn board(&mut self, is_new: impl Fn(&Board) -> bool) -> Option<Option<Board>> {
        let Wish { size, holes, .. } = *self.wish;
        let drawn = match self.wish.walls() {
            Some(walls) => self.random.board_with_walls(size, holes, walls)?,
            None => self.random.board(size, holes)?,
        };
        let Answer::Between(fewest, most) = self.wish.answer else {
            self.spend(0)?;
            return self.pick(drawn.layout(), &mut [drawn.marbles()], None, is_new);
        };
        let mut walk = Walk::from_layout(drawn.layout(), WALK_STEPS, self.wish.walls().is_some());
        self.spend(walk.tilts)?;
        let fewest = fewest.max(1);
        while walk.tilts < fewest
            && let Some(tried) = walk.step(&mut self.random)
        {
            self.spend(tried)?;
        }
        // A layout whose hardest placement needs more tilts has placements of every smaller number.
        let tilts = match most.min(walk.tilts).saturating_sub(fewest) {
            0 => fewest,
            spread => fewest + self.random.below(spread as usize + 1) as u32,
        };
        let prepared = PreparedLayout::new(&walk.layout);
        self.pick(&walk.layout, &mut prepared.placements_of(tilts), Some(prepared), is_new)
    }

    /// Tries placements on one layout in random order.
    fn pick(
        &mut self,
        layout: &Layout,
        placements: &mut [(u8, u8)],
        mut prepared: Option<PreparedLayout>,
        is_new: impl Fn(&Board) -> bool,
    ) -> Option<Option<Board>> {
        for last in (0..placements.len()).rev() {
            placements.swap(self.random.below(last + 1), last);
            self.spend(0)?;
            let board = Board::new(*layout, placements[last].0, placements[last].1);
            if is_new(&board) && self.meets_the_rest(board, &mut prepared)? {
                return Some(Some(board));
            }
        }
        Some(None)
    }

    fn meets_the_rest(
        &mut self,
        board: Board,
        prepared: &mut Option<PreparedLayout>,
    ) -> Option<bool> {
        let wants_no_win = self.wish.answer == Answer::Unsolvable;
        if !wants_no_win && !self.wish.one_solution {
            return Some(true);
        }
        let tilts = match prepared {
            Some(prepared) => prepared.look_up(&board),
            None => Solver::new().min_tilts(&board, Limit::NONE),
        };
        self.spend(2 * tilts.unwrap_or(0))?;
        if wants_no_win || tilts.is_none() {
            return Some(wants_no_win && tilts.is_none());
        }
        let prepared = prepared.get_or_insert_with(|| PreparedLayout::new(board.layout()));
        Some(prepared.count_solutions(board) == 1)
    }

    /// Adds the work for a board or layout of so many tilts.
    fn spend(&mut self, tilts: u32) -> Option<()> {
        let words = if self.wish.size.is_compact() { 1 } else { 6 };
        self.work += (LOOK + u64::from(tilts)) * words;
        (self.may_cost)(self.work).then_some(())
    }
}
