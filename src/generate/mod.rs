//! Seeded puzzles to order: a [`wish`], one [`attempt`] after the other, and threads [`ahead`].

mod ahead;
mod attempt;
pub(crate) mod order;
mod wish;

use std::collections::{HashSet, TryReserveError};
use std::fmt;
use std::ops::RangeInclusive;

use self::ahead::Ahead;
use self::attempt::Attempt;
use self::wish::{Answer, Wish};
use crate::board::{Board, Size};
use crate::random::Random;

/// The work that may pass without a new board.
const PATIENCE: u64 = 80_000_000;
/// More threads than this would cost memory and gain nothing.
pub const MOST_THREADS: usize = 256;

/// An iterator over distinct boards, whose layouts may repeat. The same settings give the same boards
/// on every machine, and on any number of threads.
///
/// It ends when a fixed amount of work, some seconds' worth, brings no new board. To keep the
/// boards distinct it remembers them, in up to 60 bytes each. It prints as what it looks for, such
/// as `8x8 board of exactly 11 tilts`.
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
    wish: Wish,
    seed: u64,
    threads: usize,
    /// Where in the seed's sequence the next attempt starts.
    position: u64,
    ahead: Ahead,
    /// The fingerprints of the boards so far, and the work since the last.
    given: HashSet<u128>,
    work: u64,
}

impl Generator {
    /// Random boards with one hole, solvable or not, each with its own wall density between 5% and
    /// 40%.
    pub fn new(size: Size, seed: u64) -> Self {
        Self {
            wish: Wish {
                size,
                answer: Answer::Any,
                one_solution: false,
                holes: 1,
                wall_percent: None,
            },
            seed,
            threads: 1,
            position: 0,
            ahead: Ahead::default(),
            given: HashSet::new(),
            work: 0,
        }
    }

    /// Only boards whose answer is exactly `tilts`.
    #[must_use]
    pub fn tilts(self, tilts: u32) -> Self {
        self.tilts_in(tilts..=tilts)
    }

    /// Only boards whose answer is in this range. A board gets any number in it that its layout
    /// offers, with equal odds, so long solutions are rarer than short ones.
    #[must_use]
    pub fn tilts_in(self, tilts: RangeInclusive<u32>) -> Self {
        self.wishing(|wish| wish.answer = Answer::Between(*tilts.start(), *tilts.end()))
    }

    /// Only boards that no sequence of tilts wins. This and a wish for tilts replace each other.
    #[must_use]
    pub fn unsolvable(self) -> Self {
        self.wishing(|wish| wish.answer = Answer::Unsolvable)
    }

    /// Only boards that have exactly one shortest solution.
    #[must_use]
    pub fn one_solution(self) -> Self {
        self.wishing(|wish| wish.one_solution = true)
    }

    /// Boards with exactly this many holes.
    #[must_use]
    pub fn holes(self, holes: usize) -> Self {
        self.wishing(|wish| wish.holes = holes)
    }

    /// Boards on which this share of the cells inside the border is wall, to the nearest cell.
    #[must_use]
    pub fn wall_percent(self, percent: u32) -> Self {
        self.wishing(|wish| wish.wall_percent = Some(percent))
    }

    /// Works on up to this many threads, the caller's included. The default is 1. The others run
    /// only during a call, and only once there is work enough.
    ///
    /// For an exact number of [tilts](Self::tilts), with one hole and no fixed share of walls, each
    /// board depends on the one before it. There, threads help only with short solutions.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MOST_THREADS), ..self }
    }

    /// Writes the next boards into `cells` as [grids](Board::from_grid), as many as fit whole, and
    /// returns how many. They are fewer if the generator ends, or if `keep_going` says to stop. All
    /// threads call that very often, so it should be as quick as reading a flag.
    ///
    /// ```
    /// use marble_escape::{Board, Generator, Size};
    ///
    /// let (size, mut cells) = (Size::new(10, 10)?, vec![0; 500 * 100]);
    /// let mut boards = Generator::new(size, 1).tilts_in(5..=9).holes(2).wall_percent(25);
    /// assert_eq!(boards.clone().threads(4).fill_grids(&mut cells, || true), 500);
    /// assert_eq!(Board::from_grid(size, &cells[499 * 100..]).ok(), boards.nth(499));
    /// # Ok::<(), marble_escape::BoardError>(())
    /// ```
    pub fn fill_grids(&mut self, cells: &mut [u8], keep_going: impl Fn() -> bool + Sync) -> usize {
        let size = self.wish.size;
        let boards = std::iter::from_fn(|| self.next_while(&keep_going));
        let grids = cells.chunks_exact_mut(size.cells()).zip(boards);
        grids.map(|(grid, board)| board.write_rows(grid, size.columns())).count()
    }

    /// Makes room to remember `boards` more boards. Without this, running out of memory for them
    /// aborts the process, as it does for any collection.
    pub fn try_reserve(&mut self, boards: usize) -> Result<(), TryReserveError> {
        self.given.try_reserve(boards)
    }

    fn wishing(mut self, change: impl FnOnce(&mut Wish)) -> Self {
        change(&mut self.wish);
        Self { ahead: Ahead::default(), ..self }
    }

    fn next_while(&mut self, keep_going: &(impl Fn() -> bool + Sync)) -> Option<Board> {
        if self.wish.is_hopeless() {
            return None;
        }
        loop {
            let attempt = self.next_attempt(keep_going)?;
            self.ahead.learn_from(&attempt);
            self.position = attempt.next;
            self.work += attempt.work;
            if let Some(board) = attempt.board {
                self.given.insert(fingerprint(&board));
                self.work = 0;
                return Some(board);
            }
        }
    }

    fn next_attempt(&mut self, keep_going: &(impl Fn() -> bool + Sync)) -> Option<Attempt> {
        let order = (&self.wish, self.seed);
        let is_new = |board: &Board| !self.given.contains(&fingerprint(board));
        let may_cost = |work| self.work + work < PATIENCE && keep_going();
        if self.threads > 1 && self.ahead.is_used_up() {
            let attempt = |start| Attempt::make(order, start, is_new, may_cost);
            let is_uneven = self.wish.has_uneven_attempts();
            self.ahead.refill(self.position, self.threads as u64, is_uneven, attempt);
        }
        // An attempt that was made ahead knew neither the boards since then, nor their work.
        let holds = |made: &Attempt| may_cost(made.work) && made.board.iter().all(is_new);
        let made = self.ahead.take(self.position).filter(holds);
        made.or_else(|| Attempt::make(order, self.position, is_new, may_cost))
    }
}

impl Iterator for Generator {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.next_while(&|| true)
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wish.fmt(f)
    }
}

/// A quarter of a board's bytes. Two boards share it with odds of 1 in 2⁶⁴ at worst, and then the
/// second is only passed over.
fn fingerprint(board: &Board) -> u128 {
    let (holes, (red, blue)) = (board.layout().holes(), board.marbles());
    let holes = Random::fork(holes as u64, (holes >> 64) as u64).bits();
    let mut pieces = Random::fork(holes, u16::from_le_bytes([red, blue]).into());
    board.layout().walls() ^ (u128::from(pieces.bits()) << 64 | u128::from(pieces.bits()))
}
