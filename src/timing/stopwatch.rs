//! Times cases so that a busy or moody machine does not change the ratios between them.
//!
//! ```text
//!   round 1   │ naive  │ bitboard │ tables │      Each slice is equally long, so a faster case
//!   round 2   │ naive  │ bitboard │ tables │      gets through more boards in it. Ratios are
//!   …                                            taken within a round, and then their median.
//! ```
//!
//! Comparing whole passes would favour the faster case: a pass of 1 ms often escapes the other
//! programs on a machine, and one of 30 ms never does.

use std::time::Duration;

use super::case::{Case, FEW_BOARDS};

pub(super) const SLICE: Duration = Duration::from_millis(10);
pub(super) const CLOCK: &str = if cfg!(unix) { "CPU time" } else { "wall-clock time" };

/// For each case, the nanoseconds for an item in each round. A case whose slices are far longer than
/// [`SLICE`] takes part only in the first rounds, so that it does not hold up the others.
pub(super) fn time_interleaved(cases: &[&Case], rounds: u32) -> Vec<Vec<f64>> {
    let budget = SLICE * rounds * 3 / 2;
    let mut runners: Vec<_> = cases.iter().map(|case| Runner::new(case)).collect();
    let slices: Vec<_> = runners.iter_mut().map(Runner::calibrate).collect();
    let mut times = vec![Vec::new(); cases.len()];
    for round in 0..rounds {
        for ((runner, slice), times) in runners.iter_mut().zip(&slices).zip(&mut times) {
            let time = match round {
                // The calibration has used up this case's budget, and so counts as its one round.
                0 if slice.time > budget / 2 => slice.time,
                _ if slice.time * (round + 1) > budget => continue,
                _ => runner.time(slice.items),
            };
            times.push(time.as_nanos() as f64 / slice.items as f64);
        }
    }
    times
}

/// How many items a case does in one round, and about how long they take.
struct TimeSlice {
    items: usize,
    time: Duration,
}

/// Goes round and round a case's items, so that a slow case still meets many distinct boards.
pub struct Runner<'a> {
    case: &'a Case<'a>,
    next: usize,
}

impl<'a> Runner<'a> {
    /// Starts at the case's first item.
    pub fn new(case: &'a Case) -> Self {
        Self { case, next: 0 }
    }

    /// Does the work for the next so many items, and returns the CPU time that it took.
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

    /// A slice has at least [`FEW_BOARDS`], even if they overrun it: single boards differ too much.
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
        let mut runner = Runner::new(&case);
        runner.time(7);
        runner.time(7);
        assert_eq!(*seen.borrow(), [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 2, 3]);
    }
}
