//! Shares the work on a stream among threads, and keeps its order.
//!
//! ```text
//!   thread 1   read │ prepare ─────── │ deliver │ read │ prepare ───
//!   thread 2        │ read │ prepare ────────── │ deliver │ read │ …
//! ```
//!
//! Each thread keeps its chunk from reading to delivering, so the memory is a buffer for each, and
//! no thread waits for input while it holds answers.

use std::io::{self, ErrorKind, Read};
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;

use crate::failure::Failure;
use crate::options::Threads;

/// Large enough to hide the cost of a read, small enough to stay in the CPU's cache.
const CHUNK_BYTES: usize = 256 << 10;
const PAGE_BYTES: usize = 4 << 10;
/// A smaller chunk is done sooner than a thread starts.
const MIN_PARALLEL_BYTES: usize = 32 << 10;
/// Reading is serial, and cannot keep more threads busy.
const MAX_THREADS: usize = 32;

/// The work on a stream, in a part that any thread can do and a part that goes in order.
pub trait Job: Send + 'static {
    /// What one thread keeps from chunk to chunk.
    type Worker: Send;

    fn worker(&self) -> Self::Worker;

    fn prepare(worker: &mut Self::Worker, chunk: &[u8]);

    /// An empty chunk or an error is the last. A failure ends the stream.
    fn deliver(&mut self, worker: &Self::Worker, chunk: io::Result<&[u8]>) -> Result<(), Failure>;
}

pub fn run<J: Job>(source: Box<dyn Read + Send>, job: J, threads: Threads) -> Result<(), Failure> {
    let (mut worker, mut buffer) = (job.worker(), vec![0; CHUNK_BYTES + PAGE_BYTES]);
    let pipeline = Arc::new(Pipeline {
        reading: Mutex::new((Some(source), 0)),
        delivering: Mutex::new((job, 0)),
        delivered: Condvar::new(),
    });
    let mut has_tried_threads = false;
    loop {
        match pipeline.process_chunk(&mut worker, &mut buffer) {
            Break(outcome) => return outcome.unwrap_or(Ok(())),
            Continue(MIN_PARALLEL_BYTES..) if !has_tried_threads => {
                has_tried_threads = true;
                if let Some(outcome) = pipeline.finish_on_threads(threads.count().min(MAX_THREADS))
                {
                    return outcome;
                }
            }
            Continue(_) => {}
        }
    }
}

/// Each side has the number of its next chunk.
struct Pipeline<J> {
    reading: Mutex<(Option<Box<dyn Read + Send>>, u64)>,
    delivering: Mutex<(J, u64)>,
    delivered: Condvar,
}

const POISONED: &str = "another thread has panicked";

impl<J: Job> Pipeline<J> {
    /// Hands the rest of the stream to as many of `count` threads as can start, and returns how it
    /// ended. `None` leaves it to the caller.
    ///
    /// The threads are not joined: after a failure, one may be waiting for input that never comes.
    fn finish_on_threads(self: &Arc<Self>, count: usize) -> Option<Result<(), Failure>> {
        if count == 1 {
            return None;
        }
        let (sender, outcomes) = mpsc::channel();
        for _ in 0..count {
            let (pipeline, sender) = (Arc::clone(self), sender.clone());
            let thread_body = move || {
                let outcome =
                    catch_unwind(AssertUnwindSafe(|| pipeline.process_remaining_chunks()));
                outcome.transpose().map(|outcome| sender.send(outcome))
            };
            if thread::Builder::new().spawn(thread_body).is_err() {
                break;
            }
        }
        drop(sender);
        // One of the threads sends the end, so this fails only if none has started.
        Some(outcomes.recv().ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    fn process_remaining_chunks(&self) -> Option<Result<(), Failure>> {
        let mut worker = self.delivering.lock().expect(POISONED).0.worker();
        let mut buffer = vec![0; CHUNK_BYTES + PAGE_BYTES];
        loop {
            if let Break(outcome) = self.process_chunk(&mut worker, &mut buffer) {
                return outcome;
            }
        }
    }

    /// Takes one chunk all the way, and goes on with its length. It breaks off with how the stream
    /// ended, or with `None` if another thread has the last chunk.
    fn process_chunk(
        &self,
        worker: &mut J::Worker,
        buffer: &mut [u8],
    ) -> ControlFlow<Option<Result<(), Failure>>, usize> {
        let buffer = from_mid_page(buffer);
        let Some((number, read)) = self.read(buffer) else { return Break(None) };
        let chunk = &buffer[..*read.as_ref().unwrap_or(&0)];
        J::prepare(worker, chunk);

        let delivering = self.delivering.lock().expect(POISONED);
        let mut turn =
            self.delivered.wait_while(delivering, |(_, next)| *next != number).expect(POISONED);
        let delivered = turn.0.deliver(worker, read.map(|_| chunk));
        if delivered.is_err() || chunk.is_empty() {
            return Break(Some(delivered));
        }
        turn.1 += 1;
        self.delivered.notify_all();
        Continue(chunk.len())
    }

    fn read(&self, buffer: &mut [u8]) -> Option<(u64, io::Result<usize>)> {
        let (source, next) = &mut *self.reading.lock().expect(POISONED);
        let read = loop {
            match source.as_mut()?.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        if !matches!(read, Ok(1..)) {
            *source = None;
        }
        *next += 1;
        Some((*next - 1, read))
    }
}

/// A large allocation starts just past a page's start, and so just ahead of the pages of a file.
/// Zen 4 copies between such places so slowly that the whole program takes half as long again.
fn from_mid_page(buffer: &mut [u8]) -> &mut [u8] {
    let start = (PAGE_BYTES / 2).wrapping_sub(buffer.as_ptr().addr()) % PAGE_BYTES;
    &mut buffer[start..][..CHUNK_BYTES]
}
