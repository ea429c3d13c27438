//! Command-line options that several commands share, so that each is parsed and described once.

use std::num::NonZero;
use std::time::Duration;

use marble_escape::internals::front_ends::MOST_THREADS;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::Failure;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// As the judge has it
    #[default]
    Judge,
    /// One object on each line
    Json,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Threads {
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

impl Threads {
    /// The number of threads to use: `--threads` or else one for each core, up to the library's
    /// cap.
    pub fn count(self) -> usize {
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        wanted.map_or(1, NonZero::get).min(MOST_THREADS)
    }

    pub fn pool(self) -> Result<ThreadPool, Failure> {
        let pool = ThreadPoolBuilder::new().num_threads(self.count()).build();
        pool.map_err(|error| Failure::Failed(format!("cannot start threads: {error}")))
    }
}

/// Parses a positive number of seconds, such as `3` or `0.5`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a number of seconds above 0")
}
