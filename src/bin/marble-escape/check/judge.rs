//! Runs the program on boards, several at a time, and decides whether it was right.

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

/// The time for one question about the cause of a failure.
const DIAGNOSIS_BUDGET: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Judge {
    pub problem: Problem,
    pub program: Program,
    pub stack: Arc<Stack>,
}

#[derive(Clone)]
pub struct Trial {
    pub board: Board,
    pub run: Run,
}

impl Judge {
    /// The first of the boards whose trial `is_wanted`, with its index, whichever thread meets it.
    /// Boards are started in order, on the threads of the current pool, until Ctrl-C or until the
    /// clock passes the budget.
    pub fn find_first(
        &self,
        boards: impl Iterator<Item = Board> + Send,
        clock: &Stopwatch,
        budget: Duration,
        is_wanted: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<(usize, Trial)>, Failure> {
        let (boards, first_found) =
            (Mutex::new(boards.fuse().enumerate()), AtomicUsize::new(usize::MAX));
        let next = || boards.lock().unwrap_or_else(PoisonError::into_inner).next();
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
                let trial = run.filter(|_| !cancelled())?.map(|run| Trial { board, run });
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

    /// Whether all the boards were tried in the time for a diagnosis, and none gave such a trial.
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

    /// Runs the program on a board, and repeats the run where the failure may not be the program's.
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
        // A time-out counts only the second time, as a first run may have had to compile or to load.
        if run.ending == Ending::TimedOut { run_with(self.stack.limit()) } else { Ok(Some(run)) }
    }

    pub fn expected(&self, board: &Board) -> String {
        let mut text = Vec::new();
        self.problem.write_answers(&[*board], self.problem.limit(), &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The first line of that.
    pub fn expected_number(&self, board: &Board) -> i64 {
        self.problem.number(Solver::new().min_tilts(board, self.problem.limit()))
    }

    pub fn accepts(&self, Trial { board, run }: &Trial) -> bool {
        run.ending == Ending::Finished && self.is_answer(board, &lines(&run.output))
    }

    pub fn is_answer(&self, board: &Board, output: &[&str]) -> bool {
        match (&lines(&self.expected(board))[..], output) {
            ([tilts, best], [their_tilts, path]) => {
                tilts == their_tilts && path.len() == best.len() && wins(board, path)
            }
            (expected, output) => expected == output,
        }
    }
}

/// The lines without trailing white space.
pub fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether a path in capital letters wins, with its last tilt.
fn wins(board: &Board, path: &str) -> bool {
    let end = path.chars().try_fold(Outcome::Playing(*board), |outcome, letter| {
        let direction =
            Direction::from_letter(letter).filter(|direction| direction.letter() == letter)?;
        let Outcome::Playing(board) = outcome else { return None };
        Some(board.tilt(direction).outcome())
    });
    end == Some(Outcome::Won)
}
