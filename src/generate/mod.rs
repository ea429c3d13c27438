//! [`Generator`], which makes seeded boards of a chosen difficulty. A seed gives the same boards on
//! every machine and on any number of threads.
//!
//! # Attempts
//!
//! The generator makes [`mod@attempt`]s, numbered from 0, and each attempt finds one board or none.
//! An attempt has its own random numbers, which come from the seed, the options and the attempt's
//! number. The generator goes through the results in order, and skips any board whose
//! [fingerprint](fingerprints) it has seen.
//!
//! # Giving up
//!
//! The options may ask for boards that do not exist, so the generator must give up at some point. A
//! timeout would give different boards on different machines. Instead, each attempt counts its
//! *work*, in units that [`mod@attempt`] defines, and the generator adds up the *fruitless* work
//! since its last new board. There are two phases:
//!
//! 1. At first, an attempt keeps its number of walls fixed. If the fruitless work reaches a budget,
//!    which is at most half of [`WORK_BUDGET`], the generator switches to the second phase for
//!    good, and resets the count.
//! 2. Now an attempt may add and remove walls. If the fruitless work reaches `WORK_BUDGET`, the
//!    generator ends.
//!
//! # Threads
//!
//! No attempt depends on the result of another, so [`threads`] can make the next attempts ahead of
//! time. Their results wait in a queue. A result, and its work, counts only when it leaves the
//! queue, so the generator decides exactly as it would on one thread.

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
use self::error::Cause;
use self::fingerprints::Fingerprints;
use crate::board::{Board, Size};
use crate::random::Random;

/// The most threads that a generator uses. More would cost memory and gain nothing.
pub const MOST_THREADS: usize = 256;
/// The least work for which starting a thread is worth its cost.
const WORK_PER_THREAD: u64 = 10_000;
/// [`try_take`] reserves memory for this many boards at a time, because far fewer boards may exist
/// than the caller asked for.
const BOARDS_PER_RESERVATION: u64 = 4096;
/// The most attempts that the threads make ahead of the caller.
const MOST_ATTEMPTS_AHEAD: u64 = 4096;

/// An iterator over distinct random boards. Two boards may have the same layout, with the marbles
/// on different cells. The same settings give the same boards on every machine, and on any number
/// of threads. Changing the seed or any requirement gives independent boards, so you can use one
/// seed for every part of a data set.
///
/// If you ask for a number of tilts, for one solution or for unsolvable boards, and do not set
/// [`Self::wall_percent`], each board first draws its percentage of walls, from 20% to 40%. That
/// keeps the number of walls from giving the answer away. If those percentages stop producing
/// boards, as they do near the most tilts that a size allows, the generator accepts any number of
/// walls from then on.
///
/// The iterator ends when a fixed amount of work, which takes some seconds, finds no new board. To
/// keep the boards distinct, the generator remembers each one, in up to 32 bytes. Its `Display`
/// text says what it looks for, such as `8x8 board of exactly 11 tilts`.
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
    /// The seed mixed with the options. Attempt `n` takes its random numbers from
    /// `Random::fork(stream, n)`. It is `None` if no board can meet the options.
    stream: Option<u64>,
    /// Whether the generator is in its second phase, in which attempts may change their number of
    /// walls.
    has_free_walls: bool,
    /// The number of attempts whose results have been used, which is also the next attempt's
    /// number.
    attempts: u64,
    /// The results of the next attempts, if threads have made them ahead of time.
    ahead: VecDeque<Attempt>,
    seen: Fingerprints,
    /// How many more boards the caller is known to want, from [`Self::try_reserve`] or from the
    /// length of a buffer. It only decides how far ahead the threads work.
    expected: u64,
    /// The total work of the attempts that have been used.
    work: u64,
    /// The work since the last new board, or since the second phase began if that was later.
    fruitless_work: u64,
}

impl Generator {
    /// Creates a generator of random boards with one hole, solvable or not, each with its own wall
    /// density between 5% and 40%. The other methods change these settings.
    ///
    /// If no board can meet the settings, the iterator is empty. To get an error for invalid
    /// settings instead, start from [`GeneratorOptions`].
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

    /// Generates only boards whose shortest solution has exactly this many tilts.
    #[must_use]
    pub fn tilts(self, tilts: u32) -> Self {
        self.tilts_in(tilts..=tilts)
    }

    /// Generates only boards whose shortest solution has a number of tilts in this range. Boards
    /// with one more tilt are about a fifth rarer: in `5..=9`, there are about 80 boards of 6 tilts
    /// for every 100 boards of 5.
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

    /// Generates only boards that no sequence of tilts wins, although a path of floor cells leads
    /// from red to a hole. This setting cancels an earlier [`Self::tilts`] or [`Self::tilts_in`],
    /// and a later call of either cancels this setting.
    #[must_use]
    pub fn unsolvable(self) -> Self {
        self.with_options(|options| (options.tilts, options.unsolvable) = (None, true))
    }

    /// Generates only boards that have exactly one shortest solution.
    #[must_use]
    pub fn one_solution(self) -> Self {
        self.with_options(|options| options.one_solution = true)
    }

    /// Generates boards with exactly this many holes.
    #[must_use]
    pub fn holes(self, holes: usize) -> Self {
        self.with_options(|options| options.holes = holes)
    }

    /// Generates boards on which this percentage of the cells inside the border are walls, rounded
    /// to the nearest cell.
    #[must_use]
    pub fn wall_percent(self, percent: u32) -> Self {
        self.with_options(|options| options.wall_percent = Some(percent))
    }

    /// Uses up to this many threads, including the caller's. The default is 1. The extra threads
    /// run only during a call to the generator, and only when there is enough work for them.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Writes the next boards into `cells` as [grids](Board::from_grid), and returns the number of
    /// boards. It writes as many whole grids as fit, or fewer if the generator ends or `keep_going`
    /// returns `false`. Every thread calls `keep_going` very often, so it should be as quick as
    /// reading a flag.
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

    /// Like [`Self::fill_grids`], but returns an error unless it fills every grid. It
    /// [reserves](Self::try_reserve) memory as it goes, so running out of memory is an error too.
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

    /// Reserves the memory to remember `boards` more boards. Without a reservation, running out of
    /// memory aborts the process, as it does for any collection. The number also tells the
    /// generator's threads how far ahead to work.
    pub fn try_reserve(&mut self, boards: usize) -> Result<(), TryReserveError> {
        self.seen.try_reserve(boards).inspect(|()| self.expected = boards as u64)
    }

    /// Changes the options, and discards whatever depended on the old options. The generator still
    /// remembers the boards that it has given, and the attempts keep their numbering.
    fn with_options(mut self, change: impl FnOnce(&mut GeneratorOptions)) -> Self {
        change(&mut self.options);
        let stream = self.options.is_feasible().then(|| self.options.stream());
        Self { stream, has_free_walls: false, ahead: VecDeque::new(), fruitless_work: 0, ..self }
    }

    /// The next new board, or `None` if the generator gives up or `keep_going` returns `false`. An
    /// attempt that was stopped does not count, so the next call repeats it.
    fn next_while(&mut self, keep_going: &(impl Fn() -> bool + Sync)) -> Option<Board> {
        while self.fruitless_work < WORK_BUDGET {
            let Attempt { work, board } = self.next_attempt(keep_going)?;
            (self.attempts, self.work) = (self.attempts + 1, self.work + work);
            if board.is_some_and(|board| self.seen.insert(&board)) {
                (self.fruitless_work, self.expected) = (0, self.expected.saturating_sub(1));
                return board;
            }
            self.fruitless_work += work;
            // A small size has few layouts, so it ends the first phase sooner.
            let fixed_walls_budget = (1000 * most_layouts(&self.options)).min(WORK_BUDGET / 2);
            if !self.has_free_walls && self.fruitless_work >= fixed_walls_budget {
                (self.has_free_walls, self.fruitless_work) = (true, 0);
                // The queued attempts were made with fixed walls, so they must be made again.
                self.ahead.clear();
            }
        }
        None
    }

    /// The reason why [`Self::next_while`] has just given no board.
    fn why_it_ended(&self) -> Cause {
        let could_go_on = self.options.is_feasible() && self.fruitless_work < WORK_BUDGET;
        if could_go_on { Cause::Stopped } else { Cause::GaveUp(self.options.clone()) }
    }

    /// The result of attempt number `self.attempts`, or `None` if `keep_going` stopped the attempt
    /// or no board can exist.
    ///
    /// If the queue is empty, threads may refill it first. The averages so far decide how. For
    /// example, with 4 threads, suppose that 200 attempts have given 100 boards and cost 500 units
    /// each, and that the caller expects 1,000 more boards:
    ///
    /// - About 2,000 attempts are `needed`, but `count` is capped at 200 + 16 × 4 = 264.
    /// - Those attempts will cost about 132,000 units. That is [`WORK_PER_THREAD`] for 13 threads,
    ///   so all 4 are used.
    /// - A thread takes 2 attempts at a time, so that it does 1,000 units of work each time that it
    ///   takes the lock.
    fn next_attempt(&mut self, keep_going: &(impl Fn() -> bool + Sync)) -> Option<Attempt> {
        let (stream, options, has_free_walls) = (self.stream?, &self.options, self.has_free_walls);
        let make =
            |number| attempt(options, has_free_walls, Random::fork(stream, number), keep_going);
        // The first attempt is made on this thread, because there are no averages yet.
        if options.threads > 1 && self.ahead.is_empty() && self.attempts > 0 {
            let (threads, done) = (options.threads.min(MOST_THREADS) as u64, self.attempts);
            // `count` grows with the attempts done so far. So a caller who takes few boards pays
            // for few attempts, and gets the first boards soon. Its lower bound, `done / 8`, keeps
            // the threads busy for a caller who has not said how many boards it expects.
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

/// The generator's next `count` boards, with memory for them reserved along the way. The caller
/// should stop at the first error. The program, the C functions and both packages get their boards
/// from this loop.
pub fn try_take(
    generator: &mut Generator,
    count: u64,
    keep_going: &(impl Fn() -> bool + Sync),
) -> impl Iterator<Item = Result<Board, GenerateError>> {
    (0..count).map(move |taken| {
        let found = generator.seen.len() as usize;
        if taken % BOARDS_PER_RESERVATION == 0 {
            let boards = BOARDS_PER_RESERVATION.min(count - taken) as usize;
            generator
                .try_reserve(boards)
                .map_err(|error| GenerateError::new(found, Cause::OutOfMemory(error)))?;
        }
        let board = generator.next_while(keep_going);
        board.ok_or_else(|| GenerateError::new(found, generator.why_it_ended()))
    })
}

impl TryFrom<GeneratorOptions> for Generator {
    type Error = OptionsError;

    fn try_from(options: GeneratorOptions) -> Result<Self, OptionsError> {
        options.check()?;
        // The seed of 0 is replaced along with the other defaults.
        Ok(Self::new(options.size, 0).with_options(|defaults| *defaults = options))
    }
}

impl Iterator for Generator {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        // An iterator has no `keep_going`, so nothing stops it early.
        self.next_while(&|| true)
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.options.fmt(f)
    }
}
