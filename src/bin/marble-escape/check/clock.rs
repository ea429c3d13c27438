//! Two clocks that leave out the time in which no work was possible, so that Ctrl-Z or a busy
//! machine causes no false time-out. [`Stopwatch`] times `check` itself, and [`RunClock`] times one
//! run of the user's program.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::descendants;

/// The most wall-clock time that counts between two readings of a clock. Both clocks are read many
/// times a second, so a longer gap means that the process was suspended, as by Ctrl-Z.
const MAX_GAP: Duration = Duration::from_millis(250);
/// The least time between two of [`RunClock`]'s samples of the processes.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// [`RunClock::backstop`] advances this many times more slowly than the CPU time of a busy thread
/// that gets its fair share of a CPU.
const BACKSTOP_SLOWDOWN: f64 = 5.0;

/// Measures wall-clock time, except while `check` is suspended. It holds the instant of the last
/// reading, and the total up to that instant.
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

/// Measures the time that counts towards a run's time-out: the time that the user's program and its
/// children spent on a CPU, or asleep by their own choice. Waiting for a CPU does not count, so a
/// busy machine does not make a program look slow.
///
/// The clock is used in a [supervisor](super::supervisor) process, whose descendants are exactly
/// those processes. It learns their state by sampling them.
pub struct RunClock {
    start: Instant,
    /// When the descendants were last sampled.
    sampled: Instant,
    /// The time spent asleep. If a sample finds no runnable thread, the time since the sample
    /// before counts as sleep.
    asleep: Duration,
    /// The clock's value at the last sample.
    charged: Duration,
    /// The highest CPU time that any sample has shown. A later sample can show less, because it may
    /// miss a process that has ended.
    cpu: Duration,
    /// A lower bound for `charged`, which grows with wall-clock time while the run has more than
    /// one process. The system forgets the CPU time of a child whose parent ignores SIGCHLD, so
    /// without this bound such a run might never time out.
    backstop: Duration,
}

impl RunClock {
    pub fn start() -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self { start: now, sampled: now, asleep: zero, charged: zero, cpu: zero, backstop: zero }
    }

    pub fn elapsed(&mut self) -> Duration {
        let gap = self.sampled.elapsed();
        // Until the next sample, all wall-clock time counts. That sample then corrects the value,
        // which may go down.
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
        // The cap at wall-clock time keeps threads that run in parallel from counting several
        // times.
        self.charged = (self.cpu + self.asleep).max(self.backstop).min(self.sampled - self.start);
        self.charged
    }
}
