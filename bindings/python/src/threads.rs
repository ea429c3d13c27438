//! Long work without the GIL, on several threads, that Ctrl-C stops.
//!
//! Threads live for one call. A pool would be gone after a fork, and its next user would wait forever.

use std::io::{self, Read};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::at_least;
use crate::errors::BadBoard;
use crate::shutdown::call;

/// A look at the signals needs the GIL, which may take a few milliseconds to get.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A call that ends sooner than this stays on its own thread. On a busy machine, a new one waits about
/// as long for a core, and the call must wait for it.
const MIN_PARALLEL_WORK: Duration = Duration::from_millis(3);
/// The work that repays the start of one more thread.
const MIN_WORK_PER_THREAD: Duration = Duration::from_micros(250);

/// Watches for Ctrl-C during a call. Python handles signals only on its main thread, so only that
/// thread looks for them, and the workers see what it found.
pub struct SignalChecker {
    /// `None` if another thread made the call, so that no signal can interrupt it.
    main_thread: Option<ThreadId>,
    last_check: Mutex<Instant>,
    interruption: OnceLock<PyErr>,
}

impl SignalChecker {
    /// Runs `work` without the GIL. It should ask [`Self::keep_going`] often.
    pub fn without_gil<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&Self) -> T + Send,
    ) -> PyResult<T> {
        let signals = Self {
            main_thread: is_main_thread(py)?.then(|| thread::current().id()),
            last_check: Mutex::new(Instant::now()),
            interruption: OnceLock::new(),
        };
        let result = py.detach(|| work(&signals));
        signals.interruption.into_inner().map_or(Ok(result), Err)
    }

    pub fn keep_going(&self) -> bool {
        if self.main_thread == Some(thread::current().id()) {
            let mut last_check = self.last_check.lock().unwrap_or_else(PoisonError::into_inner);
            if last_check.elapsed() > SIGNAL_CHECK_INTERVAL {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    self.interruption.get_or_init(|| error);
                }
                *last_check = Instant::now();
            }
        }
        self.interruption.get().is_none()
    }
}

/// The answer is not cached, because a fork makes the forking thread the child's main thread.
fn is_main_thread(py: Python<'_>) -> PyResult<bool> {
    static CURRENT_THREAD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static MAIN_THREAD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let current = call(CURRENT_THREAD.import(py, "threading", "current_thread")?, &[])?;
    Ok(current.is(call(MAIN_THREAD.import(py, "threading", "main_thread")?, &[])?))
}

/// A text that ends early on Ctrl-C.
pub struct Interruptible<'a, R>(pub R, pub &'a SignalChecker);

impl<R: Read> Read for Interruptible<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.keep_going() { self.0.read(buffer) } else { Ok(0) }
    }
}

/// The argument `threads`.
#[derive(Clone, Copy)]
pub struct Threads(Option<usize>);

impl Threads {
    pub const EVERY_CORE: Self = Self(None);

    pub fn new(threads: Option<i64>) -> PyResult<Self> {
        threads.map(|threads| at_least("threads", threads, 1)).transpose().map(Self)
    }

    /// How many should share the jobs that are `left`, if one has `spent` this time on those `done`.
    /// `None` while the work seems too little for threads.
    pub fn worthwhile_count(self, spent: Duration, done: usize, left: usize) -> Option<usize> {
        let seconds_left = spent.as_secs_f64() / done as f64 * left as f64;
        if done == 0 || seconds_left < MIN_PARALLEL_WORK.as_secs_f64() {
            return None;
        }
        let useful = left.min((seconds_left / MIN_WORK_PER_THREAD.as_secs_f64()) as usize);
        // Counting the cores reads files, which takes longer than a small call.
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Some(self.0.unwrap_or_else(cores).min(useful))
    }

    /// Does the jobs until one finds a fault, and returns the earliest. Jobs are taken in order and
    /// never dropped halfway, so all before that fault are done.
    pub fn run<J>(
        self,
        py: Python<'_>,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) -> Result<(), BadBoard> + Sync,
    ) -> PyResult<Option<BadBoard>> {
        let count = jobs.len();
        let queue = Mutex::new((jobs, Vec::new()));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let (jobs, bad_boards) = &mut *lock();
            if bad_boards.is_empty() { jobs.next() } else { None }
        };
        SignalChecker::without_gil(py, |signals| {
            // Returns whether there was one to do.
            let do_a_job = || {
                let Some(job) = signals.keep_going().then(next).flatten() else { return false };
                work(job).unwrap_or_else(|bad_board| lock().1.push(bad_board));
                true
            };
            // Only the jobs themselves show how long they take.
            let (start, mut done, mut threads) = (Instant::now(), 0, None);
            while threads.is_none() && do_a_job() {
                done += 1;
                threads = self.worthwhile_count(start.elapsed(), done, count - done);
            }
            let worker = || while do_a_job() {};
            thread::scope(|scope| {
                // If a thread cannot be started, the others do its share.
                (1..threads.unwrap_or(1))
                    .all(|_| thread::Builder::new().spawn_scoped(scope, worker).is_ok());
                worker();
            });
            lock().1.drain(..).min_by_key(|bad_board| bad_board.index)
        })
    }
}
