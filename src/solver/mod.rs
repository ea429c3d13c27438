//! [`Solver`] and all its methods. This module is the only one that picks an engine: [`single`]
//! does so for one board, and [`route`] for a batch.

mod batches;
mod by_class;
pub(crate) mod chunk;
mod limit;
mod review;
pub(crate) mod route;
pub(crate) mod single;
pub(crate) mod source;
mod step;
pub(crate) mod values;

pub use batches::LengthMismatch;
pub use limit::{Limit, Verdict};
pub use review::Review;
pub use values::MoveValues;

use crate::backend::{Backend, BackendError, Cpu};
use crate::board::{Board, Moves};
use crate::engine::bitboard;
use crate::text::ParseError;

/// Solves boards. A `Solver` holds only the choice of a back end, so it is free to make and to
/// copy, and it remembers no board.
///
/// ```
/// use marble_escape::{Board, Limit, Solver};
///
/// let board = Board::parse("5 6\n######\n#R.#B#\n#....#\n##O#.#\n######")?;
/// let solver = Solver::new();
/// assert_eq!(solver.min_tilts(&board, Limit::JUDGE), Some(2));
/// assert_eq!(solver.min_tilts(&board, Limit::at_most(1)), None);
/// assert_eq!(solver.moves(&board, Limit::NONE).unwrap().to_string(), "RD");
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    pub(crate) cpu: Cpu,
}

impl Solver {
    /// A solver on the back end that `MARBLE_ESCAPE_BACKEND` names, or else on the fastest one that
    /// this CPU has. The variable is read once in a process.
    #[inline]
    pub fn new() -> Self {
        Self { cpu: Cpu::chosen() }
    }

    /// A solver on a particular back end, or an error if this CPU lacks it. The choice applies only
    /// to this solver's methods. [`Board::parse`], [`Reader`](crate::Reader),
    /// [`PreparedLayout`](crate::PreparedLayout) and [`Generator`](crate::Generator) always use the
    /// back end of [`Self::new`].
    pub fn with_backend(backend: Backend) -> Result<Self, BackendError> {
        Cpu::new(backend).map(|cpu| Self { cpu })
    }

    /// The back end in use.
    pub fn backend(self) -> Backend {
        self.cpu.backend()
    }

    /// The fewest tilts that win, or `None` if no win is within the limit.
    pub fn min_tilts(self, board: &Board, limit: Limit) -> Option<u32> {
        single::solve(self.cpu, board, limit.0)
    }

    /// [`Board::parse`] and [`Self::min_tilts`] in one call. It is the
    /// fastest way from text to an answer, because the board stays in registers in between.
    ///
    /// ```
    /// use marble_escape::{Limit, Solver};
    ///
    /// let tilts = Solver::new().parse_and_solve("3 6\n######\n#R.OB#\n######\n", Limit::JUDGE)?;
    /// assert_eq!(tilts, Some(1));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    #[inline]
    pub fn parse_and_solve(
        self,
        text: impl AsRef<[u8]>,
        limit: Limit,
    ) -> Result<Option<u32>, ParseError> {
        single::parse_and_solve(self.cpu, text.as_ref(), limit.0)
    }

    /// The first shortest solution in the order L, R, U, D, or `None` if no win is within the
    /// limit.
    pub fn moves(self, board: &Board, limit: Limit) -> Option<Moves> {
        // This is the same call as in `min_tilts`. The return type asks for the moves.
        single::solve(self.cpu, board, limit.0)
    }

    /// How many different sequences of the fewest tilts win, up to `u64::MAX`. An unsolvable board
    /// has 0. There is no limit on tilts.
    ///
    /// ```
    /// use marble_escape::{Board, Solver};
    ///
    /// // Red can go right and then down, or down and then right.
    /// let board = Board::parse("4 6 ###### #R.#B# #.O### ######")?;
    /// assert_eq!(Solver::new().shortest_solutions(&board), 2);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn shortest_solutions(self, board: &Board) -> u64 {
        bitboard::shortest_solutions(self.cpu, board)
    }

    /// Tells a board that is over the limit from one that is unsolvable. That takes a search past
    /// the limit, which [`Self::min_tilts`] and [`Self::moves`] never pay for.
    ///
    /// ```
    /// use marble_escape::{Board, Limit, Solver, Verdict};
    ///
    /// let blue_follows_red = Board::parse("3 6\n######\n#BR.O#\n######")?;
    /// assert_eq!(Solver::new().verdict(&blue_follows_red, Limit::JUDGE), Verdict::Unsolvable);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn verdict(self, board: &Board, limit: Limit) -> Verdict {
        match self.moves(board, Limit::NONE) {
            Some(moves) if limit.allows(moves.tilts()) => Verdict::Solved(moves),
            Some(moves) => Verdict::OverLimit(moves),
            None => Verdict::Unsolvable,
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
