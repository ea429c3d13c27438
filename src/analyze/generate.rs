//! Seeded puzzles of a chosen difficulty.

use std::collections::HashSet;

use super::anneal::Walk;
use super::prepared::PreparedLayout;
use super::random::Random;
use crate::board::{Board, Size};
use crate::solve::{Limit, Solver};

/// The work that may pass without a new board. A unit is one level of a backward search over one
/// mask word. Work is counted and not timed, so that every machine gives up at the same point.
const PATIENCE: u64 = 80_000_000;
/// What any attempt costs, in the same unit.
const ATTEMPT: u64 = 8;
/// An annealing walk starts anew after this many steps.
const WALK_STEPS: u64 = 200_000;

/// An iterator over distinct one-hole boards, each on a fresh layout. The same settings give the
/// same boards on every machine.
///
/// It ends when a fixed amount of work, some seconds' worth, brings no new board. To keep the
/// boards distinct it remembers them, at about 100 bytes each.
///
/// ```
/// use marble_escape::{Generator, Limit, Size, Solver};
///
/// for board in Generator::new(Size::new(8, 8)?, 1).tilts(11).take(3) {
///     assert_eq!(Solver::new().min_tilts(&board, Limit::NONE), Some(11));
/// }
/// # Ok::<(), marble_escape::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    size: Size,
    tilts: Option<u32>,
    one_solution: bool,
    random: Random,
    given: HashSet<Board>,
    work: u64,
}

impl Generator {
    /// Random boards, solvable or not, each with its own wall density between 5% and 40%.
    pub fn new(size: Size, seed: u64) -> Self {
        Self {
            size,
            tilts: None,
            one_solution: false,
            random: Random::new(seed),
            given: HashSet::new(),
            work: 0,
        }
    }

    /// Only boards whose answer is exactly `tilts`.
    #[must_use]
    pub fn tilts(self, tilts: u32) -> Self {
        Self { tilts: Some(tilts), ..self }
    }

    /// Only boards that have exactly one shortest solution.
    #[must_use]
    pub fn one_solution(self) -> Self {
        Self { one_solution: true, ..self }
    }

    /// Adds a board's worth of work, or returns `None` when patience has run out.
    fn spend(&mut self, tilts: u32) -> Option<()> {
        let words = if self.size.is_compact() { 1 } else { 6 };
        self.work += (ATTEMPT + u64::from(tilts)) * words;
        (self.work < PATIENCE).then_some(())
    }

    /// Boards that might do: they have the wanted tilts, and all lie on one new layout.
    fn candidates(&mut self) -> Option<(Vec<Board>, Option<PreparedLayout>)> {
        let Some(tilts) = self.tilts else {
            self.spend(0)?;
            return Some((vec![self.random.board(self.size, 1)?], None));
        };
        let mut walk = Walk::start(self.size, WALK_STEPS, &mut self.random)?;
        self.spend(walk.tilts)?;
        while walk.tilts < tilts
            && let Some(tried) = walk.step(&mut self.random)
        {
            self.spend(tried)?;
        }
        // A layout whose hardest placement needs more tilts has placements of every smaller number.
        let prepared = PreparedLayout::new(&walk.layout);
        Some((prepared.boards_of(tilts).collect(), Some(prepared)))
    }

    fn has_one_solution(
        &mut self,
        board: Board,
        prepared: &mut Option<PreparedLayout>,
    ) -> Option<bool> {
        self.spend(2 * Solver::new().min_tilts(&board, Limit::NONE).unwrap_or(0))?;
        Some(
            prepared
                .get_or_insert_with(|| PreparedLayout::new(board.layout()))
                .count_solutions(board)
                == 1,
        )
    }
}

impl Iterator for Generator {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        // A shortest solution never meets a placement twice.
        let placements = self.size.inner_cells().pow(2) as u32;
        if self.tilts.is_some_and(|tilts| tilts == 0 || tilts > placements) {
            return None;
        }
        loop {
            let (mut boards, mut prepared) = self.candidates()?;
            while !boards.is_empty() {
                let board = boards.swap_remove(self.random.below(boards.len()));
                self.spend(0)?;
                if !self.given.contains(&board)
                    && (!self.one_solution || self.has_one_solution(board, &mut prepared)?)
                {
                    self.given.insert(board);
                    self.work = 0;
                    return Some(board);
                }
            }
        }
    }
}
