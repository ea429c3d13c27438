//! Times cases so that a busy or moody machine does not change the ratios between them.
//!
//! ```text
//!   round 1   │ naive  │ bitboard │ avx2   │      Each slice is equally long, so a faster case
//!   round 2   │ naive  │ bitboard │ avx2   │      gets through more boards in it. Ratios are
//!   …                                            taken within a round, and then their median.
//! ```
//!
//! Comparing whole passes would favour the faster case: a pass of 1 ms often escapes the other
//! programs on a machine, and one of 30 ms never does.

use std::time::Duration;

use super::case::{Case, FEW_BOARDS};

pub(super) const ROUNDS: usize = 15;
pub(super) const SLICE: Duration = Duration::from_millis(10);
pub(super) const CLOCK: &str = if cfg!(unix) { "CPU time" } else { "wall-clock time" };

/// The nanoseconds for an item in each round.
pub(super) type Rounds = [f64; ROUNDS];

pub(super) fn alternate(cases: &[&Case]) -> Vec<Rounds> {
    let mut runners: Vec<_> = cases.iter().map(|case| Runner::calibrated(case)).collect();
    let mut times = vec![[0.0; ROUNDS]; cases.len()];
    for round in 0..ROUNDS {
        for (runner, times) in runners.iter_mut().zip(&mut times) {
            times[round] = runner.slice().as_nanos() as f64 / runner.items_per_slice as f64;
        }
    }
    times
}

/// Goes round and round a case's items, so that a slow case still meets many distinct boards.
struct Runner<'a> {
    case: &'a Case<'a>,
    next: usize,
    items_per_slice: usize,
}

impl<'a> Runner<'a> {
    /// A slice has at least [`FEW_BOARDS`], even if they overrun it: single boards differ too much.
    fn calibrated(case: &'a Case) -> Self {
        let fewest = case.items.min(FEW_BOARDS);
        let mut runner = Self { case, next: 0, items_per_slice: fewest };
        let mut time = runner.slice();
        while time < SLICE / 2 && fewest > 0 {
            runner.items_per_slice *= 2;
            time = runner.slice();
        }
        let fitting = runner.items_per_slice as f64 * SLICE.div_duration_f64(time);
        Self { items_per_slice: fewest.max(fitting as usize), ..runner }
    }

    fn slice(&mut self) -> Duration {
        let (start, mut left) = (now(), self.items_per_slice);
        while left > 0 {
            let count = left.min(self.case.items - self.next);
            (self.case.run)(self.next..self.next + count);
            self.next = (self.next + count) % self.case.items;
            left -= count;
        }
        now() - start
    }
}

/// The whole process's, so that other programs do not count, and a solver's further threads do.
#[cfg(unix)]
pub(super) fn now() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::try_from(time).unwrap_or_default()
}

/// Windows counts CPU time in steps that are longer than a slice.
#[cfg(not(unix))]
pub(super) fn now() -> Duration {
    use std::{sync::LazyLock, time::Instant};
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn slices_go_round_the_items_without_a_gap() {
        let seen = RefCell::new(Vec::new());
        let case = Case::new(["row", "column"], 5, |i| seen.borrow_mut().push(i), |_, ()| true);
        let mut runner = Runner { case: &case, next: 0, items_per_slice: 7 };
        runner.slice();
        runner.slice();
        assert_eq!(*seen.borrow(), [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3]);
    }
}
