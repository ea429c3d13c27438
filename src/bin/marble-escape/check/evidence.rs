//! Collects what the user's program has been seen to do. A likely cause is named only if it fits
//! all of this evidence.
//!
//! The boards that shrinking finds are alike, and were picked because they fail. So the evidence
//! also needs a *sample* of plain random boards before it supports any claim about every failure.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use marble_escape::{Board, Limit, Solver};

use super::boards;
use super::clock::Stopwatch;
use super::judge::{Judge, Trial};
use super::process::Ending;

/// The sample has this many boards with a win, and as many without. That is enough for even a wrong
/// program to give different answers for some of them.
const SAMPLE_BOARDS_PER_KIND: usize = 6;

#[derive(Default)]
pub struct Evidence {
    pub failures: Vec<Trial>,
    /// The distinct numbers that the program printed on the boards that it passed.
    pub correct_numbers: HashSet<i64>,
    /// Whether the whole sample has been run.
    has_sample: bool,
}

impl Evidence {
    /// Records boards on which the program was right.
    pub fn add_passes(&mut self, judge: &Judge, boards: impl IntoIterator<Item = Board>) {
        self.correct_numbers.extend(boards.into_iter().map(|board| judge.expected_number(&board)));
    }

    /// Runs the program on the sample. There is no sample if any run had to be stopped, for a
    /// time-out or for too much output, because such runs are slow and need no further explanation.
    pub fn add_sample(&mut self, judge: &Judge) {
        let was_stopped =
            |trial: &Trial| matches!(trial.run.ending, Ending::TimedOut | Ending::TooMuchOutput);
        if self.failures.iter().any(was_stopped) {
            return;
        }
        let (trials, clock) = (Mutex::new(Vec::new()), Stopwatch::start());
        self.has_sample = judge.finds_none(plain(true).chain(plain(false)), &clock, |trial| {
            trials.lock().unwrap_or_else(PoisonError::into_inner).push(trial.clone());
            was_stopped(trial)
        });
        if self.has_sample {
            let trials = trials.into_inner().unwrap_or_else(PoisonError::into_inner);
            let (passes, failures): (Vec<_>, _) =
                trials.into_iter().partition(|it| judge.accepts(it));
            self.add_passes(judge, passes.iter().map(|trial| trial.board));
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

/// One half of the sample: plain random boards that can be won within 10 tilts, or that cannot.
fn plain(can_be_won: bool) -> impl Iterator<Item = Board> {
    let fits =
        move |board: &Board| Solver::new().min_tilts(board, Limit::JUDGE).is_some() == can_be_won;
    boards::plain(0).filter(fits).take(SAMPLE_BOARDS_PER_KIND)
}
