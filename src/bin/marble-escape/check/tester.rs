//! Runs the user's program on boards, several at a time, and decides whether its answers are right.
//!
//! A *run* is one execution of the program on one board. The search for a failure, the shrinking
//! and the diagnosis all make their runs through [`Tester::find_first`]. Each thread leaves its
//! runs to a helper process, its [`Supervisor`].

use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use marble_escape::{Board, Direction, Outcome, Solver};

use super::clock::Stopwatch;
use super::process::{Ending, Program, Run};
use super::stack::Stack;
use super::supervisor::Supervisor;
use crate::failure::Failure;
use crate::interrupt;
use crate::problem::Problem;

/// The time allowed for testing one theory about the cause of a failure.
const DIAGNOSIS_BUDGET: Duration = Duration::from_secs(30);

/// The user's program, and the problem that it should solve.
#[derive(Clone)]
pub struct Tester {
    pub problem: Problem,
    pub program: Program,
    pub stack: Arc<Stack>,
}

/// A board, and what the program did on that board.
#[derive(Clone)]
pub struct Trial {
    pub board: Board,
    pub run: Run,
}

impl Tester {
    /// Runs the program on the boards, and returns the first trial for which `is_wanted` is true,
    /// with its board's index. "First" means the lowest index, so the result does not depend on
    /// which thread is faster.
    ///
    /// The threads of the current rayon pool take the boards in order. They also stop on Ctrl-C, or
    /// when `clock` passes `budget`.
    pub fn find_first(
        &self,
        boards: impl Iterator<Item = Board> + Send,
        clock: &Stopwatch,
        budget: Duration,
        is_wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<(usize, Trial)>, Failure> {
        // `first_found` is the lowest index so far with a wanted trial or an error. Runs on later
        // boards are cancelled.
        let (boards, first_found) =
            (Mutex::new(boards.fuse().enumerate()), AtomicUsize::new(usize::MAX));
        let next = || boards.lock().unwrap_or_else(PoisonError::into_inner).next();
        // Every thread of the pool runs this closure once, and returns its first find.
        let found = rayon::broadcast(|_| {
            let mut supervisor = None;
            for (index, board) in iter::from_fn(next) {
                let cancelled = || {
                    index > first_found.load(Relaxed)
                        || clock.elapsed() > budget
                        || interrupt::requested()
                };
                if cancelled() {
                    break;
                }
                let run = self.run(&mut supervisor, &board, cancelled).transpose();
                // The `?` ends this thread's search if the run was cancelled, or is no longer
                // needed.
                let trial = run.filter(|_| !cancelled())?.map(|run| Trial { board, run });
                // An error, such as a program that cannot start, ends the search as a wanted trial
                // does.
                if trial.as_ref().map_or(true, &is_wanted) {
                    first_found.fetch_min(index, Relaxed);
                    return Some((index, trial));
                }
            }
            None
        });
        let first = found.into_iter().flatten().min_by_key(|(index, _)| *index);
        first.map(|(index, trial)| Ok((index, trial?))).transpose()
    }

    /// Whether every board was tried within [`DIAGNOSIS_BUDGET`], and `is_wanted` was false for
    /// every trial.
    pub fn finds_none(
        &self,
        boards: impl Iterator<Item = Board> + Send,
        clock: &Stopwatch,
        is_wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> bool {
        matches!(self.find_first(boards, clock, DIAGNOSIS_BUDGET, is_wanted), Ok(None))
            && clock.elapsed() <= DIAGNOSIS_BUDGET
            && !interrupt::requested()
    }

    /// Runs the program on a board, and starts this thread's supervisor first if there is none.
    /// Returns `None` if the run was cancelled.
    ///
    /// The run is repeated if its failure may not be the program's doing: after a signal, which a
    /// larger stack may prevent, and after a time-out.
    fn run(
        &self,
        supervisor: &mut Option<Supervisor>,
        board: &Board,
        cancelled: impl Fn() -> bool,
    ) -> Result<Option<Run>, Failure> {
        let supervisor = match supervisor {
            Some(supervisor) => supervisor,
            None => supervisor.insert(Supervisor::start(&self.program)?),
        };
        let mut run_with = |stack| supervisor.run(board.to_string(), stack, &cancelled);
        let (stack, large_stack) = (self.stack.limit(), self.stack.large_limit());
        let Some(mut run) = run_with(stack)? else { return Ok(None) };
        if run.ending.signal().is_some() && stack != large_stack {
            let Some(second_run) = run_with(large_stack)? else { return Ok(None) };
            if second_run.ending.signal().is_none() {
                self.stack.raise();
                run = second_run;
            }
        }
        // A time-out counts only the second time, because the first run may have had to compile or
        // load the program.
        if run.ending == Ending::TimedOut { run_with(self.stack.limit()) } else { Ok(Some(run)) }
    }

    /// Our solver's output for the board.
    pub fn expected(&self, board: &Board) -> String {
        let mut text = Vec::new();
        self.problem.write_answers(&[*board], self.problem.limit(), &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The number on the first line of the expected output.
    pub fn expected_number(&self, board: &Board) -> i64 {
        self.problem.number(Solver::new().min_tilts(board, self.problem.limit()))
    }

    /// Whether the program exited with status 0 and printed a right answer.
    pub fn accepts(&self, Trial { board, run }: &Trial) -> bool {
        run.ending == Ending::Finished && self.is_answer(board, &lines(&run.output))
    }

    /// Whether the lines of `output` are a right answer. If the problem asks for the moves, any
    /// shortest solution is right.
    pub fn is_answer(&self, board: &Board, output: &[&str]) -> bool {
        match (&lines(&self.expected(board))[..], output) {
            // The expected output has two lines only if it has the moves of a win.
            ([tilts, best], [their_tilts, moves]) => {
                tilts == their_tilts && moves.len() == best.len() && wins(board, moves)
            }
            (expected, output) => expected == output,
        }
    }
}

/// The lines without trailing white space.
pub fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether `moves` is all capital direction letters, and wins exactly at its last tilt.
fn wins(board: &Board, moves: &str) -> bool {
    let end = moves.chars().try_fold(Outcome::Playing(*board), |outcome, letter| {
        // `from_letter` also takes lower case, which the filter rejects.
        let direction =
            Direction::from_letter(letter).filter(|direction| direction.letter() == letter)?;
        let Outcome::Playing(board) = outcome else { return None };
        Some(board.tilt(direction).outcome())
    });
    end == Some(Outcome::Won)
}
