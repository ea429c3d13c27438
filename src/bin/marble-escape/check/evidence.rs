//! Collects the runs of a user's solution, one board each, from which `check` guesses why that
//! solution is wrong. It names a cause only if that cause fits all of this evidence.
//!
//! After a failure, `check` shrinks the board, and so sees many more failures. But those boards are
//! alike, and were picked because they fail. So the evidence also needs a *sample* of ordinary
//! random boards before it supports any claim about every failure.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use marble_escape::{Board, Limit, Solver};

use super::boards;
use super::clock::Stopwatch;
use super::process::Ending;
use super::tester::{Tester, Trial};

/// The sample has this many boards with a win within 10 tilts, and as many without. Their right
/// answers differ, so if a program prints the same for all of them, it probably ignores its input.
const SAMPLE_BOARDS_PER_KIND: usize = 6;
const SAMPLE_SEED: u64 = 0;

#[derive(Default)]
pub struct Evidence {
    pub failures: Vec<Trial>,
    /// The distinct numbers that the program printed on the boards that it passed. They show
    /// whether its output depends on the board.
    pub correct_numbers: HashSet<i64>,
    /// Whether the whole sample has been run.
    has_sample: bool,
}

impl Evidence {
    /// Records boards on which the program was right.
    pub fn add_passes(&mut self, tester: &Tester, boards: impl IntoIterator<Item = Board>) {
        self.correct_numbers.extend(boards.into_iter().map(|board| tester.expected_number(&board)));
    }

    /// Runs the program on the sample. There is no sample if any run had to be stopped, for a
    /// time-out or for too much output, because such runs are slow and need no further explanation.
    pub fn add_sample(&mut self, tester: &Tester) {
        let was_stopped =
            |trial: &Trial| matches!(trial.run.ending, Ending::TimedOut | Ending::TooMuchOutput);
        if self.failures.iter().any(was_stopped) {
            return;
        }
        let (trials, clock) = (Mutex::new(Vec::new()), Stopwatch::start());
        // Run the half that can be won, and then the half that cannot. The closure keeps every
        // trial, and ends the search at a run that had to be stopped. So if the search finds none,
        // the sample is whole.
        self.has_sample =
            tester.finds_none(half_of_sample(true).chain(half_of_sample(false)), &clock, |trial| {
                trials.lock().unwrap_or_else(PoisonError::into_inner).push(trial.clone());
                was_stopped(trial)
            });
        if self.has_sample {
            let trials = trials.into_inner().unwrap_or_else(PoisonError::into_inner);
            let (passes, failures): (Vec<_>, _) =
                trials.into_iter().partition(|it| tester.accepts(it));
            self.add_passes(tester, passes.iter().map(|trial| trial.board));
            self.failures.extend(failures);
        }
    }

    /// Whether `holds` is true of every failure. Without the sample, the answer is always no.
    pub fn all_failures(&self, holds: impl Fn(&Trial) -> bool) -> bool {
        self.has_sample && self.failures.iter().all(holds)
    }

    /// Whether the program passed no board, and [`Self::all_failures`] is true.
    pub fn all_runs(&self, holds: impl Fn(&Trial) -> bool) -> bool {
        self.correct_numbers.is_empty() && self.all_failures(holds)
    }
}

/// One half of the sample: random boards that can be won within 10 tilts, or that cannot.
fn half_of_sample(can_be_won: bool) -> impl Iterator<Item = Board> {
    let fits =
        move |board: &Board| Solver::new().min_tilts(board, Limit::JUDGE).is_some() == can_be_won;
    boards::random(SAMPLE_SEED).filter(fits).take(SAMPLE_BOARDS_PER_KIND)
}
