//! How much a case's time has changed since a baseline, and whether that is more than noise.
//!
//! A shared machine drifts by a quarter between two runs, even in CPU time. But an edit to an engine
//! does not change the naive solver, which drifts along. So the change in time is taken from the change
//! in the speed over the naive solver.

use std::fmt;

use marble_escape::internals::bench::Estimate;

/// The change that two runs of the same code stay within, on shared machines that flip between a fast
/// and a slow phase. The slow phase costs some solvers more than others, so it does not cancel fully.
pub const NOISE: f64 = 0.15;

#[derive(Clone, Copy)]
pub struct Change {
    /// 0.48 for a case that takes 48% longer.
    pub in_time: f64,
    pub is_beyond_noise: bool,
}

impl Change {
    /// From a case's speed over the naive solver in both runs.
    pub fn between(before: Estimate, now: Estimate) -> Self {
        let ratio = before.median / now.median;
        let noise = NOISE.max(before.spread + now.spread);
        Self { in_time: ratio - 1.0, is_beyond_noise: ratio.max(1.0 / ratio) > 1.0 + noise }
    }

    /// The naive solver's own change is the machine's drift, and says nothing about an edit.
    pub fn of_naive(nanoseconds_before: f64, nanoseconds_now: f64) -> Self {
        Self { in_time: nanoseconds_now / nanoseconds_before - 1.0, is_beyond_noise: false }
    }

    pub fn mark(self) -> &'static str {
        match self {
            Self { is_beyond_noise: false, .. } => "",
            Self { in_time: ..0.0, .. } => "faster",
            _ => "SLOWER",
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+}%", (100.0 * self.in_time).round() as i64)
    }
}
