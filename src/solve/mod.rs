//! The public [`Solver`], and the three engines behind it.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod dispatch;
pub(crate) mod flood;
pub(crate) mod general;
mod limit;
pub(crate) mod tally;
pub(crate) mod tree;

pub use limit::{Limit, Verdict};

use self::answer::Answer;
use crate::backend::{Backend, BackendError, Cpu};
use crate::board::{Board, Moves};

/// Solves boards. It is only a choice of back end: free to make and to copy, and it remembers
/// no board.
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

    /// A solver on a particular back end, if this CPU has it. That governs this solver's methods
    /// only: [`Board::parse`], [`Reader`](crate::Reader), [`PreparedLayout`](crate::PreparedLayout)
    /// and [`Generator`](crate::Generator) use the back end of [`Self::new`].
    pub fn with_backend(backend: Backend) -> Result<Self, BackendError> {
        Cpu::new(backend).map(|cpu| Self { cpu })
    }

    /// The back end in use.
    pub fn backend(self) -> Backend {
        self.cpu.backend()
    }

    /// The fewest tilts that win, or `None` if no win is within the limit.
    pub fn min_tilts(self, board: &Board, limit: Limit) -> Option<u32> {
        self.solve(board, limit)
    }

    /// The first shortest solution in the order L, R, U, D, or `None` if no win is within the limit.
    pub fn moves(self, board: &Board, limit: Limit) -> Option<Moves> {
        self.solve(board, limit)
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

    #[inline(always)]
    pub(crate) fn solve<A: Answer>(self, board: &Board, limit: Limit) -> Option<A> {
        self.cpu.enter(
            #[inline(always)]
            move |cpu| dispatch::solve(cpu, board, limit.0, &mut ()),
        )
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
