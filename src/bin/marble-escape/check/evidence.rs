//! What the program has been seen to do. A hint must fit all of it.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use marble_escape::{Board, Limit, Solver};

use super::boards;
use super::clock::Stopwatch;
use super::judge::{Judge, Trial};
use super::process::Ending;

/// So many with a win and so many without: even a faulty program tells some of them apart.
const SAMPLE_BOARDS_PER_KIND: usize = 6;

#[derive(Default)]
pub struct Evidence {
    pub failures: Vec<Trial>,
    /// The numbers that it printed where it was right.
    pub correct_numbers: HashSet<i64>,
    /// Whether it includes boards that were not picked for failing, with a win and without.
    has_sample: bool,
}

impl Evidence {
    pub fn add_passes(&mut self, judge: &Judge, boards: impl IntoIterator<Item = Board>) {
        self.correct_numbers.extend(boards.into_iter().map(|board| judge.expected_number(&board)));
    }

    /// Tries some plain boards, unless the program has to be stopped: that takes long, and says enough.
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

    /// Whether this holds of every failure, and enough were looked for.
    pub fn all_failures(&self, holds: impl Fn(&Trial) -> bool) -> bool {
        self.has_sample && self.failures.iter().all(holds)
    }

    /// The same, and no board passed.
    pub fn all_runs(&self, holds: impl Fn(&Trial) -> bool) -> bool {
        self.correct_numbers.is_empty() && self.all_failures(holds)
    }
}

fn plain(can_be_won: bool) -> impl Iterator<Item = Board> {
    let fits =
        move |board: &Board| Solver::new().min_tilts(board, Limit::JUDGE).is_some() == can_be_won;
    boards::plain(0).filter(fits).take(SAMPLE_BOARDS_PER_KIND)
}
