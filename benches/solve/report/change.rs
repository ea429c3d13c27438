//! Works out how much a case's time has changed since a baseline, and whether the change is more
//! than noise.
//!
//! A shared machine's speed drifts by a quarter between two runs, even in CPU time, so raw times
//! cannot be compared. But the naive solver drifts along with the machine, and an edit to an engine
//! does not affect it. So the change comes from the case's speed-up over the naive solver. For
//! example, a case that was 20 times as fast as `naive`, and is now 16 times as fast, takes 25%
//! longer.

use std::fmt;

use marble_escape::internals::bench::Estimate;

/// The largest change that counts as noise. Two runs of the same code stay within it, on shared
/// machines that flip between a fast and a slow phase. The slow phase costs some solvers more than
/// others, so comparing with the naive solver does not cancel it fully.
pub const NOISE: f64 = 0.15;

#[derive(Clone, Copy)]
pub struct Change {
    /// The relative change in time, such as 0.48 for a case that takes 48% longer.
    pub in_time: f64,
    pub is_beyond_noise: bool,
}

impl Change {
    /// The change between two runs, from the case's speed-up over the naive solver in each run. A
    /// speed-up's *spread* is half its interquartile range, as a fraction of its median. If the two
    /// spreads add up to more than [`NOISE`], their sum is the threshold for noise.
    pub fn between(before: Estimate, now: Estimate) -> Self {
        let ratio = before.median / now.median;
        let noise = NOISE.max(before.spread + now.spread);
        Self { in_time: ratio - 1.0, is_beyond_noise: ratio.max(1.0 / ratio) > 1.0 + noise }
    }

    /// The change in the naive solver's own time. It is never marked as beyond the noise, because
    /// it shows the machine's drift, and says nothing about an edit.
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
