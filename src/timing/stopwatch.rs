//! Times cases in turns, so that changes in the machine's speed do not distort the ratios between
//! the cases.
//!
//! A measurement has several *rounds*. In each round, every case runs for one *slice* of about 10
//! ms. The slices are equally long, so a faster case gets through more boards in its slice. A
//! speed-up is computed within each round, and the result is the median of those ratios. In this
//! example, the machine drops to half speed in the middle of round 2:
//!
//! ```text
//!              naive      bitboard    ratio
//!   round 1    1200 ns    100 ns      12
//!   round 2    1200 ns    200 ns       6      only this round is distorted
//!   round 3    2400 ns    200 ns      12
//!   median     1200 ns    200 ns      12      dividing the two median times would give 6
//! ```
//!
//! Timing one whole pass over the boards for each case would favour the faster case. A pass of 1 ms
//! often runs undisturbed by the machine's other programs, and a pass of 30 ms never does.

use std::time::Duration;

use super::case::{Case, FEW_BOARDS};

/// How long a case should run in each round.
pub(super) const SLICE: Duration = Duration::from_millis(10);
/// What [`now`] measures, for the notes under a table.
pub(super) const CLOCK: &str = if cfg!(unix) { "CPU time" } else { "wall-clock time" };

/// Times the cases in turns. Returns, for each case, the nanoseconds per item in each round.
///
/// A case has a time budget of 1.5 slices for each round. If its slices are far longer than
/// [`SLICE`], it takes part only in the first rounds, so that it does not hold up the other cases.
/// For example, 15 rounds give a budget of 225 ms, so a case with slices of 60 ms gets 3 rounds.
pub(super) fn time_interleaved(cases: &[&Case], rounds: u32) -> Vec<Vec<f64>> {
    let budget = SLICE * rounds * 3 / 2;
    let mut runners: Vec<_> = cases.iter().map(|case| Runner::new(case)).collect();
    // The *calibration* runs each case to find how many items fill its slice.
    let slices: Vec<_> = runners.iter_mut().map(Runner::calibrate).collect();
    let mut times = vec![Vec::new(); cases.len()];
    for round in 0..rounds {
        for ((runner, slice), times) in runners.iter_mut().zip(&slices).zip(&mut times) {
            let time = match round {
                // The calibration took over half of this case's budget, so there is no time for
                // another slice. The calibration counts as the case's only round.
                0 if slice.time > budget / 2 => slice.time,
                _ if slice.time * (round + 1) > budget => continue,
                _ => runner.time(slice.items),
            };
            times.push(time.as_nanos() as f64 / slice.items as f64);
        }
    }
    times
}

/// The number of items that a case does in one round, and roughly how long they take.
struct TimeSlice {
    items: usize,
    time: Duration,
}

/// Runs a case's items in a cycle. Each call continues where the last one ended, so that even a
/// slow case, with few items in a slice, is timed on many different boards.
pub struct Runner<'a> {
    case: &'a Case<'a>,
    next: usize,
}

impl<'a> Runner<'a> {
    /// Starts at the case's first item.
    pub fn new(case: &'a Case) -> Self {
        Self { case, next: 0 }
    }

    /// Does the work for the next `items` items, and returns the time that it took. That is CPU
    /// time on Unix, and wall-clock time elsewhere.
    pub fn time(&mut self, items: usize) -> Duration {
        let (start, mut left) = (now(), items);
        while left > 0 {
            let count = left.min(self.case.items - self.next);
            (self.case.run)(self.next..self.next + count);
            self.next = (self.next + count) % self.case.items;
            left -= count;
        }
        now() - start
    }

    /// Finds how many items fill a [`SLICE`], by doubling their number until they take half a
    /// slice, and then scaling up. It starts with [`FEW_BOARDS`] items, and keeps them all even if
    /// they overrun the slice, because the times of single boards differ too much.
    fn calibrate(&mut self) -> TimeSlice {
        let mut items = self.case.items.min(FEW_BOARDS);
        let mut time = self.time(items);
        if time >= SLICE || items == 0 {
            return TimeSlice { items, time };
        }
        while time < SLICE / 2 {
            items *= 2;
            time = self.time(items);
        }
        let fitting = items as f64 * SLICE.div_duration_f64(time);
        TimeSlice { items: (fitting as usize).max(1), time: SLICE }
    }
}

/// The CPU time of the whole process. Other programs do not add to it, but any threads that a
/// solver starts do.
#[cfg(unix)]
pub(super) fn now() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::try_from(time).unwrap_or_default()
}

/// The wall-clock time, because Windows counts CPU time in steps that are longer than a slice.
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
        let mut runner = Runner::new(&case);
        runner.time(7);
        runner.time(7);
        assert_eq!(*seen.borrow(), [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3]);
    }
}
