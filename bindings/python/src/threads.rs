//! Runs long work without the GIL (Python's global lock) and on several threads, in a way that
//! Ctrl-C can stop.
//!
//! Each call starts its own threads. A thread pool would lose its threads in a `fork`, and the next
//! call in the child process would wait for them forever.

use std::io::{self, Read};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::at_least;
use crate::errors::BadBoard;
use crate::shutdown::call;

/// The time between two checks for signals. Checks are rare because each needs the GIL, which may
/// take a few milliseconds to get.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A call with less work left than this stays on the calling thread. On a busy machine, a new
/// thread waits about this long for a core, and the call cannot return until that thread has run.
const MIN_PARALLEL_WORK: Duration = Duration::from_millis(3);
/// The amount of work that is worth the cost of starting one more thread.
const MIN_WORK_PER_THREAD: Duration = Duration::from_micros(250);

/// Checks for Ctrl-C during a call. Python handles signals only on its main thread, so only the
/// main thread checks for them, and the worker threads read the result.
pub struct SignalChecker {
    /// The calling thread, if it is Python's main thread. Otherwise `None`, and no signal can
    /// interrupt the call.
    main_thread: Option<ThreadId>,
    last_check: Mutex<Instant>,
    /// The exception that a signal handler raised, usually `KeyboardInterrupt`.
    interruption: OnceLock<PyErr>,
}

impl SignalChecker {
    /// Runs `work` without the GIL. `work` should call [`Self::keep_going`] often. If a signal
    /// interrupted the work, its result is dropped and the signal's exception is returned.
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

    /// Returns false once a signal handler has raised an exception. Any thread may call this.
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

/// Whether this is Python's main thread. The answer is not cached, because a `fork` makes the
/// forking thread the main thread of the child process.
fn is_main_thread(py: Python<'_>) -> PyResult<bool> {
    static CURRENT_THREAD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static MAIN_THREAD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let current = call(CURRENT_THREAD.import(py, "threading", "current_thread")?, &[])?;
    Ok(current.is(call(MAIN_THREAD.import(py, "threading", "main_thread")?, &[])?))
}

/// Wraps a source of bytes, and reports the end of the input as soon as Ctrl-C is noticed. The
/// false end is harmless, because [`SignalChecker::without_gil`] then drops whatever was parsed.
pub struct Interruptible<'a, R>(pub R, pub &'a SignalChecker);

impl<R: Read> Read for Interruptible<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.keep_going() { self.0.read(buffer) } else { Ok(0) }
    }
}

/// The Python argument `threads`: the most threads that a call may use. `None` means one for each
/// core.
#[derive(Clone, Copy)]
pub struct Threads(Option<usize>);

impl Threads {
    pub const EVERY_CORE: Self = Self(None);

    pub fn new(threads: Option<i64>) -> PyResult<Self> {
        threads.map(|threads| at_least("threads", threads, 1)).transpose().map(Self)
    }

    /// How many threads to use for the jobs that are `left`, given that one thread has `spent` this
    /// time on the jobs that are `done`. Returns `None` while the remaining work seems too short
    /// for threads.
    pub fn worthwhile_count(self, spent: Duration, done: usize, left: usize) -> Option<usize> {
        let seconds_left = spent.as_secs_f64() / done as f64 * left as f64;
        if done == 0 || seconds_left < MIN_PARALLEL_WORK.as_secs_f64() {
            return None;
        }
        let useful = left.min((seconds_left / MIN_WORK_PER_THREAD.as_secs_f64()) as usize);
        // The cores are counted only now, because counting them reads files, which takes longer
        // than a small call.
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Some(self.0.unwrap_or_else(cores).min(useful))
    }

    /// Runs `work` on each job without the GIL, until a job finds an invalid board. A job is one
    /// chunk of a batch. Returns the invalid board with the lowest index. Jobs start in order and
    /// are never abandoned halfway, so every board before that one has its result.
    pub fn run<J>(
        self,
        py: Python<'_>,
        jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J) -> Result<(), BadBoard> + Sync,
    ) -> PyResult<Option<BadBoard>> {
        let count = jobs.len();
        // The jobs that have not started, and the invalid boards that were found so far.
        let queue = Mutex::new((jobs, Vec::new()));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let (jobs, bad_boards) = &mut *lock();
            if bad_boards.is_empty() { jobs.next() } else { None }
        };
        SignalChecker::without_gil(py, |signals| {
            // Runs the next job. Returns false if no job is left, or if the work must stop.
            let do_a_job = || {
                let Some(job) = signals.keep_going().then(next).flatten() else { return false };
                work(job).unwrap_or_else(|bad_board| lock().1.push(bad_board));
                true
            };
            // The cost of a job is not known in advance. So run jobs on this thread alone, until
            // their time shows that more threads are worth starting.
            let (start, mut done, mut threads) = (Instant::now(), 0, None);
            while threads.is_none() && do_a_job() {
                done += 1;
                threads = self.worthwhile_count(start.elapsed(), done, count - done);
            }
            let worker = || while do_a_job() {};
            thread::scope(|scope| {
                // The range starts at 1, because this thread is a worker too. `all` stops at the
                // first thread that cannot be started, and the running threads then share all the
                // jobs.
                (1..threads.unwrap_or(1))
                    .all(|_| thread::Builder::new().spawn_scoped(scope, worker).is_ok());
                worker();
            });
            lock().1.drain(..).min_by_key(|bad_board| bad_board.index)
        })
    }
}
