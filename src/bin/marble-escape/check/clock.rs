//! Clocks that leave out the time which nobody could use.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::descendants;

/// Both clocks are read many times a second. A longer gap is a pause, such as after Ctrl-Z.
const MAX_GAP: Duration = Duration::from_millis(250);
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// The backstop runs this many times slower than a thread with its fair share of a CPU.
const BACKSTOP_SLOWDOWN: f64 = 5.0;

/// The time for which `check` itself has been running.
pub struct Stopwatch(Mutex<(Instant, Duration)>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Mutex::new((Instant::now(), Duration::ZERO)))
    }

    pub fn elapsed(&self) -> Duration {
        let (last_read, total) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *total += std::mem::replace(last_read, Instant::now()).elapsed().min(MAX_GAP);
        *total
    }
}

/// The time that this process's descendants were given: on a CPU, or asleep by their own choice.
/// Waiting for a CPU does not count, so a busy machine makes nobody slow.
pub struct RunClock {
    start: Instant,
    sampled: Instant,
    asleep: Duration,
    charged: Duration,
    cpu: Duration,
    /// The system forgets the CPU time of a child whose parent ignores SIGCHLD. So while there are
    /// children, a part of the wall-clock time is the least that counts.
    backstop: Duration,
}

impl RunClock {
    pub fn start() -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self { start: now, sampled: now, asleep: zero, charged: zero, cpu: zero, backstop: zero }
    }

    pub fn elapsed(&mut self) -> Duration {
        let gap = self.sampled.elapsed();
        if gap < SAMPLE_INTERVAL {
            return self.charged + gap;
        }
        self.sampled += gap;
        let usage = descendants::usage();
        if !usage.wants_cpu {
            self.asleep += gap.min(MAX_GAP);
        }
        if usage.processes > 1 {
            self.backstop +=
                gap.min(MAX_GAP).mul_f64(descendants::fair_share() / BACKSTOP_SLOWDOWN);
        }
        self.cpu = self.cpu.max(usage.cpu);
        // Threads that run side by side spend the same time only once.
        self.charged = (self.cpu + self.asleep).max(self.backstop).min(self.sampled - self.start);
        self.charged
    }
}
