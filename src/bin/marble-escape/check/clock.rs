//! Clocks that leave out the time which nobody could use.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::family;

/// Both clocks are read many times a second. A longer gap is a pause, such as after Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(250);
const SAMPLE_GAP: Duration = Duration::from_millis(20);

/// The time for which `check` itself has been running.
pub struct Stopwatch(Mutex<(Instant, Duration)>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Mutex::new((Instant::now(), Duration::ZERO)))
    }

    pub fn elapsed(&self) -> Duration {
        let (read, total) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *total += std::mem::replace(read, Instant::now()).elapsed().min(LONGEST_GAP);
        *total
    }
}

/// The time that this process's descendants were given: on a CPU, or asleep by their own choice.
/// Waiting for a CPU does not count, so a busy machine makes nobody slow.
pub struct GivenTime {
    start: Instant,
    sampled: Instant,
    asleep: Duration,
    given: Duration,
    cpu: Duration,
}

impl GivenTime {
    pub fn start() -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self { start: now, sampled: now, asleep: zero, given: zero, cpu: zero }
    }

    pub fn elapsed(&mut self) -> Duration {
        let gap = self.sampled.elapsed();
        if gap < SAMPLE_GAP {
            return self.given + gap;
        }
        self.sampled += gap;
        let usage = family::usage();
        if !usage.wants_cpu {
            self.asleep += gap.min(LONGEST_GAP);
        }
        self.cpu = self.cpu.max(usage.cpu);
        // Threads that run side by side spend the same time only once.
        self.given = (self.cpu + self.asleep).min(self.sampled - self.start);
        self.given
    }
}
