//! The limit on a run's stack.
//!
//! A judge lets a program use its memory as stack, and some right programs keep large arrays there.
//! But the limit is also the size of each new thread's stack, so a large one can break a right
//! program that starts many threads, as Node does. Runs therefore start with the limit that `check`
//! inherited, and get a larger one only once that has been seen to help.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const LARGE_BYTES: u64 = 256 << 20;

/// A limit in bytes, or `None` for no limit.
pub type StackLimit = Option<u64>;

/// The limit that runs get. All threads share one.
pub struct Stack {
    inherited: Rlimit,
    is_raised: AtomicBool,
}

impl Stack {
    pub fn inherited() -> Self {
        Self { inherited: getrlimit(Resource::Stack), is_raised: AtomicBool::new(false) }
    }

    /// The limit for the next run.
    pub fn limit(&self) -> StackLimit {
        if self.is_raised.load(Relaxed) { self.large_limit() } else { self.inherited.current }
    }

    /// 256 MB, or as much as the system allows. An inherited limit that is higher stays.
    pub fn large_limit(&self) -> StackLimit {
        let allowed = self.inherited.maximum.unwrap_or(u64::MAX);
        Some(self.inherited.current?.max(LARGE_BYTES.min(allowed)))
    }

    /// Gives all later runs the large limit.
    pub fn raise(&self) {
        self.is_raised.store(true, Relaxed);
    }

    /// Tells the user that the limit was raised, if it was.
    pub fn note_if_raised(&self) -> Option<String> {
        let megabytes = self.raised_limit()? >> 20;
        Some(format!(
            "A run died of a signal, but not with a larger stack, so the stack limit was raised to \
             {megabytes} MB."
        ))
    }

    /// Tells the user that a crash could not be tried with a judge's stack, if it could not.
    pub fn note_if_capped(&self) -> Option<String> {
        let megabytes = self.large_limit().filter(|&bytes| bytes < LARGE_BYTES)? >> 20;
        Some(format!("This system allows only {megabytes} MB of stack. A judge may allow more."))
    }

    /// A shell's command that runs with the same limit as the last runs.
    pub fn wrap_command(&self, command: &str) -> String {
        match self.raised_limit() {
            Some(bytes) => format!("(ulimit -s {}; {command})", bytes >> 10),
            None => command.into(),
        }
    }

    fn raised_limit(&self) -> Option<u64> {
        self.large_limit().filter(|_| self.is_raised.load(Relaxed))
    }
}

/// The children of this process inherit the limit. If the system refuses it, the old one stays.
pub fn set_for_children(limit: StackLimit) {
    let _ = setrlimit(Resource::Stack, Rlimit { current: limit, ..getrlimit(Resource::Stack) });
}
