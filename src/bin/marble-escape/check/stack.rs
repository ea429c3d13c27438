//! Chooses the stack limit for the runs of the user's program.
//!
//! A judge lets a program use its memory as stack, and some correct programs keep large arrays
//! there. But the stack limit is also the size of each new thread's stack, so a large limit can
//! break a correct program that starts many threads, as Node does. Runs therefore start with the
//! limit that `check` inherited, and get a larger limit only after it has been seen to prevent a
//! crash.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const LARGE_BYTES: u64 = 256 << 20;

/// A limit in bytes, or `None` for no limit.
pub type StackLimit = Option<u64>;

/// The stack limit that runs get. All of `check`'s threads share one `Stack`.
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

    /// The limit to try after a crash: 256 MB, or as much as the system allows. If the inherited
    /// limit is higher, it is kept.
    pub fn large_limit(&self) -> StackLimit {
        // A process may raise its `current` limit up to `maximum`. `None` means no limit, so the
        // `?` keeps an unlimited stack unlimited.
        let allowed = self.inherited.maximum.unwrap_or(u64::MAX);
        Some(self.inherited.current?.max(LARGE_BYTES.min(allowed)))
    }

    /// Gives all later runs the large limit.
    pub fn raise(&self) {
        self.is_raised.store(true, Relaxed);
    }

    /// A message for the user, if the limit was raised.
    pub fn note_if_raised(&self) -> Option<String> {
        let megabytes = self.raised_limit()? >> 20;
        Some(format!(
            "A run died of a signal, but not with a larger stack, so the stack limit was raised to \
             {megabytes} MB."
        ))
    }

    /// A message for the user, if the system allows less than 256 MB. A crash may then not happen
    /// at the judge.
    pub fn note_if_capped(&self) -> Option<String> {
        let megabytes = self.large_limit().filter(|&bytes| bytes < LARGE_BYTES)? >> 20;
        Some(format!("This system allows only {megabytes} MB of stack. A judge may allow more."))
    }

    /// Wraps a shell command in `ulimit` if the limit was raised, so that the user can repeat a run
    /// with the same limit.
    pub fn wrap_command(&self, command: &str) -> String {
        match self.raised_limit() {
            // `ulimit` counts in units of 1024 bytes.
            Some(bytes) => format!("(ulimit -s {}; {command})", bytes >> 10),
            None => command.into(),
        }
    }

    fn raised_limit(&self) -> Option<u64> {
        self.large_limit().filter(|_| self.is_raised.load(Relaxed))
    }
}

/// Sets this process's stack limit, which its later children inherit. If the system refuses the new
/// limit, the old one stays.
pub fn set_for_children(limit: StackLimit) {
    let _ = setrlimit(Resource::Stack, Rlimit { current: limit, ..getrlimit(Resource::Stack) });
}
