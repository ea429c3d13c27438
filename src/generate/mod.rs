//! Seeded puzzles: numbered [`mod@attempt`]s, on any number of [`threads`], less the boards whose
//! [`fingerprints`] it has seen.

mod attempt;
mod error;
mod fingerprints;
mod options;
mod threads;

use std::collections::{TryReserveError, VecDeque};
use std::fmt;
use std::ops::{Bound, RangeBounds};

pub use error::GenerateError;
pub use options::{GeneratorOptions, OptionsError};

use self::attempt::{Attempt, WORK_BUDGET, attempt, most_layouts};
use self::fingerprints::Fingerprints;
use crate::board::{Board, Size};
use crate::random::Random;

/// More threads than this would cost memory and gain nothing.
pub const MOST_THREADS: usize = 256;
/// The work that repays the start of a thread.
const WORK_PER_THREAD: u64 = 10_000;
/// Memory is reserved for this many boards at a time, as there may be far fewer than were asked for.
const BOARDS_PER_RESERVATION: u64 = 4096;
/// The most attempts that are made ahead of the caller.
const MOST_ATTEMPTS_AHEAD: u64 = 4096;

/// An iterator over distinct boards, whose layouts may repeat. The same settings give the same boards
/// on every machine, and on any number of threads. Other settings give unrelated boards.
///
/// Where an answer is asked for, each board first draws its share of walls, from 20% to 40%, so that
/// the walls do not give the answer away. If those shares stop giving boards, as they do near a
/// size's record, any share will do from then on.
///
/// It ends when a fixed amount of work, some seconds' worth, brings no new board. To keep the
/// boards distinct it remembers them, in up to 32 bytes each. It prints as what it looks for, such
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
    options: GeneratorOptions,
    /// Attempt `n` has branch `n` of this seed. `None` if no board can exist.
    stream: Option<u64>,
    has_free_walls: bool,
    /// The attempts so far, and the next ones if threads have made them.
    attempts: u64,
    ahead: VecDeque<Attempt>,
    seen: Fingerprints,
    /// The boards that the caller has announced and not taken yet.
    expected: u64,
    /// All the work so far, and that since the last new board.
    work: u64,
    fruitless_work: u64,
}

impl Generator {
    /// Random boards with one hole, solvable or not, each with its own wall density between 5% and
    /// 40%. Settings that no board can meet give no boards. To have them refused instead, start
    /// from [`GeneratorOptions`].
    pub fn new(size: Size, seed: u64) -> Self {
        let options = GeneratorOptions::new(size);
        let (stream, has_free_walls, attempts, ahead, seen, expected, work, fruitless_work) =
            Default::default();
        let blank = Self {
            options,
            stream,
            has_free_walls,
            attempts,
            ahead,
            seen,
            expected,
            work,
            fruitless_work,
        };
        blank.with_options(|options| options.seed = seed)
    }

    /// Only boards whose answer is exactly `tilts`.
    #[must_use]
    pub fn tilts(self, tilts: u32) -> Self {
        self.tilts_in(tilts..=tilts)
    }

    /// Only boards whose answer is in this range. Each tilt more is about a fifth rarer.
    #[must_use]
    pub fn tilts_in(self, tilts: impl RangeBounds<u32>) -> Self {
        let fewest = match tilts.start_bound() {
            Bound::Included(&tilts) => tilts,
            Bound::Excluded(tilts) => tilts.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let most = match tilts.end_bound() {
            Bound::Included(&tilts) => tilts,
            Bound::Excluded(tilts) => tilts.saturating_sub(1),
            Bound::Unbounded => u32::MAX,
        };
        self.with_options(|options| {
            (options.tilts, options.unsolvable) = (Some(fewest..=most), false)
        })
    }

    /// Only boards that no sequence of tilts wins, although floor leads from red to a hole. This and
    /// a number of tilts replace each other.
    #[must_use]
    pub fn unsolvable(self) -> Self {
        self.with_options(|options| (options.tilts, options.unsolvable) = (None, true))
    }

    /// Only boards that have exactly one shortest solution.
    #[must_use]
    pub fn one_solution(self) -> Self {
        self.with_options(|options| options.one_solution = true)
    }

    /// Boards with exactly this many holes.
    #[must_use]
    pub fn holes(self, holes: usize) -> Self {
        self.with_options(|options| options.holes = holes)
    }

    /// Boards on which this share of the cells inside the border is wall, to the nearest cell.
    #[must_use]
    pub fn wall_percent(self, percent: u32) -> Self {
        self.with_options(|options| options.wall_percent = Some(percent))
    }

    /// Works on up to this many threads, the caller's included. The default is 1. The others run
    /// only during a call, and only once there is work enough.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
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
        let size = self.options.size;
        self.expected = self.expected.max((cells.len() / size.cells()) as u64);
        let boards = std::iter::from_fn(|| self.next_while(&keep_going));
        let grids = cells.chunks_exact_mut(size.cells()).zip(boards);
        grids.map(|(grid, board)| board.write_rows(grid, size.columns())).count()
    }

    /// Like [`Self::fill_grids`], for a caller who needs every grid filled. It
    /// [reserves](Self::try_reserve) its memory as it goes, so running out is an error too.
    ///
    /// ```
    /// use marble_escape::{Generator, Size};
    ///
    /// // There are only six boards of 3×5.
    /// let mut cells = [0; 7 * 15];
    /// let error = Generator::new(Size::new(3, 5)?, 1).try_fill_grids(&mut cells, || true).unwrap_err();
    /// assert_eq!((error.found(), error.is_out_of_memory()), (6, false));
    /// assert_eq!(error.to_string(), "found no new 3x5 board; there may be none");
    /// # Ok::<(), marble_escape::BoardError>(())
    /// ```
    pub fn try_fill_grids(
        &mut self,
        cells: &mut [u8],
        keep_going: impl Fn() -> bool + Sync,
    ) -> Result<(), GenerateError> {
        let size = self.options.size;
        let grids = cells.chunks_exact_mut(size.cells());
        let boards = try_take(self, grids.len() as u64, &keep_going);
        for (grid, board) in grids.zip(boards) {
            board?.write_rows(grid, size.columns());
        }
        Ok(())
    }

    /// Makes room to remember `boards` more boards. Without this, running out of memory for them
    /// aborts the process, as it does for any collection. It also tells the threads how far ahead to
    /// work.
    pub fn try_reserve(&mut self, boards: usize) -> Result<(), TryReserveError> {
        self.seen.try_reserve(boards).inspect(|()| self.expected = boards as u64)
    }

    fn with_options(mut self, change: impl FnOnce(&mut GeneratorOptions)) -> Self {
        change(&mut self.options);
        let stream = self.options.is_feasible().then(|| self.options.stream());
        Self { stream, has_free_walls: false, ahead: VecDeque::new(), fruitless_work: 0, ..self }
    }

    fn next_while(&mut self, keep_going: &(impl Fn() -> bool + Sync)) -> Option<Board> {
        while self.fruitless_work < WORK_BUDGET {
            let Attempt { work, board } = self.next_attempt(keep_going)?;
            (self.attempts, self.work) = (self.attempts + 1, self.work + work);
            if board.is_some_and(|board| self.seen.insert(&board)) {
                (self.fruitless_work, self.expected) = (0, self.expected.saturating_sub(1));
                return board;
            }
            self.fruitless_work += work;
            let fixed_walls_budget = (1000 * most_layouts(&self.options)).min(WORK_BUDGET / 2);
            if !self.has_free_walls && self.fruitless_work >= fixed_walls_budget {
                (self.has_free_walls, self.fruitless_work) = (true, 0);
                self.ahead.clear();
            }
        }
        None
    }

    fn next_attempt(&mut self, keep_going: &(impl Fn() -> bool + Sync)) -> Option<Attempt> {
        let (stream, options, has_free_walls) = (self.stream?, &self.options, self.has_free_walls);
        let make =
            |number| attempt(options, has_free_walls, Random::fork(stream, number), keep_going);
        if options.threads > 1 && self.ahead.is_empty() && self.attempts > 0 {
            let (threads, done) = (options.threads.min(MOST_THREADS) as u64, self.attempts);
            // A caller who takes few boards pays for few, and sees the first ones soon.
            let needed = self.expected.saturating_mul(done) / self.seen.len().max(1);
            let count =
                needed.clamp(done / 8, done + 16 * threads).clamp(threads, MOST_ATTEMPTS_AHEAD);
            let work_per_attempt = self.work / done;
            let threads = threads.min(count * work_per_attempt / WORK_PER_THREAD) as usize;
            let chunk_len = (WORK_PER_THREAD / 10).div_ceil(work_per_attempt) as usize;
            if threads > 1 {
                self.ahead = threads::attempts(done..done + count, (threads, chunk_len), make);
            }
        }
        self.ahead.pop_front().or_else(|| make(self.attempts))
    }
}

/// The generator's next `count` boards, with their memory reserved on the way. The caller should stop at
/// the first error. Every front end gets its boards from this loop.
pub fn try_take(
    generator: &mut Generator,
    count: u64,
    keep_going: &(impl Fn() -> bool + Sync),
) -> impl Iterator<Item = Result<Board, GenerateError>> {
    (0..count).map(move |taken| {
        let found = generator.seen.len() as usize;
        if taken % BOARDS_PER_RESERVATION == 0 {
            let boards = BOARDS_PER_RESERVATION.min(count - taken) as usize;
            generator.try_reserve(boards).map_err(|_| GenerateError::out_of_memory(found))?;
        }
        let board = generator.next_while(keep_going);
        board.ok_or_else(|| GenerateError::gave_up(found, &generator.options))
    })
}

impl TryFrom<GeneratorOptions> for Generator {
    type Error = OptionsError;

    fn try_from(options: GeneratorOptions) -> Result<Self, OptionsError> {
        options.check()?;
        Ok(Self::new(options.size, 0).with_options(|defaults| *defaults = options))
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
        self.options.fmt(f)
    }
}
