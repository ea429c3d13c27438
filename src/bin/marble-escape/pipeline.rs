//! An ordered pipeline: several threads work on the chunks of one byte stream, and the results come
//! out in the stream's order. `solve` uses it to parse and solve boards in parallel.
//!
//! A chunk is the bytes that one `read` call returns. Each chunk goes through three steps:
//!
//! 1. *Read* the chunk, and give it the next sequence number. One thread reads at a time.
//! 2. *Prepare* the chunk's results. Any number of threads do this at once.
//! 3. *Deliver* the results. Threads take turns, in the order of the sequence numbers.
//!
//! ```text
//!   thread 1   read │ prepare ─────── │ deliver │ read │ prepare ───
//!   thread 2        │ read │ prepare ────────── │ deliver │ read │ …
//! ```
//!
//! One thread takes a chunk through all three steps. So the pipeline needs only one buffer for each
//! thread, and no thread blocks on input while it holds undelivered results.

use std::io::{self, ErrorKind, Read};
use std::ops::ControlFlow::{self, Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;

use crate::failure::Failure;
use crate::options::Threads;

/// The most bytes in a chunk: enough to hide the cost of a `read` call, and few enough to stay in
/// the CPU's cache.
const CHUNK_BYTES: usize = 256 << 10;
const PAGE_BYTES: usize = 4 << 10;
/// Threads are started only after a chunk of at least this size. A smaller chunk takes less time to
/// process than a thread takes to start.
const MIN_PARALLEL_BYTES: usize = 32 << 10;
/// Reading is serial, so it cannot keep more threads than this busy.
const MAX_THREADS: usize = 32;

/// The work to do on a stream, split into a parallel step and an ordered step.
pub trait Job: Send + 'static {
    /// One thread's state. It carries a chunk's results from `prepare` to `deliver`, and is reused
    /// for the thread's next chunk.
    type Worker: Send;

    fn worker(&self) -> Self::Worker;

    /// The parallel step, which sees nothing of the chunks before this one.
    fn prepare(worker: &mut Self::Worker, chunk: &[u8]);

    /// The ordered step. The last call gets an empty chunk at the end of the stream, or the error
    /// if reading failed. Returning a failure stops the pipeline.
    fn deliver(&mut self, worker: &Self::Worker, chunk: io::Result<&[u8]>) -> Result<(), Failure>;
}

/// Runs `job` on all of `source`. The calling thread works alone until it meets a chunk of
/// [`MIN_PARALLEL_BYTES`], so a short input starts no thread.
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
            // `outcome` is never `None` here, because no other thread is at work.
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

/// The state that the threads share.
struct Pipeline<J> {
    /// The source, which is `None` once it has ended, and the number of the next chunk to read.
    reading: Mutex<(Option<Box<dyn Read + Send>>, u64)>,
    /// The job, and the number of the next chunk to deliver.
    delivering: Mutex<(J, u64)>,
    /// Wakes the threads that wait for their turn to deliver.
    delivered: Condvar,
}

const POISONED: &str = "another thread has panicked";

impl<J: Job> Pipeline<J> {
    /// Processes the rest of the stream on `count` new threads, or on as many as can start, and
    /// returns the job's outcome. Returns `None` if `count` is 1 or no thread could start. The
    /// caller must then go on by itself.
    ///
    /// The threads are not joined, because after a failure they may wait for ever: for input that
    /// never comes, or for their turn to deliver.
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
                // A thread sends the job's outcome or its own panic. A thread that has neither
                // sends nothing.
                outcome.transpose().map(|outcome| sender.send(outcome))
            };
            if thread::Builder::new().spawn(thread_body).is_err() {
                break;
            }
        }
        drop(sender);
        // The thread that ends the stream sends the outcome, so `recv` fails only if no thread has
        // started.
        Some(outcomes.recv().ok()?.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// One thread's main loop. Returns the job's outcome, or `None` if another thread has the last
    /// chunk.
    fn process_remaining_chunks(&self) -> Option<Result<(), Failure>> {
        let mut worker = self.delivering.lock().expect(POISONED).0.worker();
        let mut buffer = vec![0; CHUNK_BYTES + PAGE_BYTES];
        loop {
            if let Break(outcome) = self.process_chunk(&mut worker, &mut buffer) {
                return outcome;
            }
        }
    }

    /// Reads, prepares and delivers one chunk. Returns:
    ///
    /// - `Continue` with the chunk's length, if the stream goes on;
    /// - `Break` with the job's outcome, if this chunk was the last or its delivery failed;
    /// - `Break(None)`, if another thread has read the last chunk.
    fn process_chunk(
        &self,
        worker: &mut J::Worker,
        buffer: &mut [u8],
    ) -> ControlFlow<Option<Result<(), Failure>>, usize> {
        let buffer = from_mid_page(buffer);
        let Some((number, read)) = self.read(buffer) else { return Break(None) };
        // A failed read counts as an empty chunk here. `deliver` gets the error itself.
        let chunk = &buffer[..*read.as_ref().unwrap_or(&0)];
        J::prepare(worker, chunk);

        let delivering = self.delivering.lock().expect(POISONED);
        let mut turn =
            self.delivered.wait_while(delivering, |(_, next)| *next != number).expect(POISONED);
        let delivered = turn.0.deliver(worker, read.map(|_| chunk));
        // The turn is not passed on, so no later chunk is delivered after a failure. Threads that
        // hold later chunks wait until the program ends.
        if delivered.is_err() || chunk.is_empty() {
            return Break(Some(delivered));
        }
        turn.1 += 1;
        self.delivered.notify_all();
        Continue(chunk.len())
    }

    /// Reads the next chunk, and returns its sequence number and its length. Returns `None` if an
    /// earlier read has met the end of the stream or an error.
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

/// The [`CHUNK_BYTES`] of `buffer` that start in the middle of a memory page.
///
/// A `read` call copies from the kernel's page-aligned copy of the file. A large allocation starts
/// a few bytes past a page boundary, so the destination's offset in its page would be just ahead of
/// the source's. Zen 4 copies between such addresses so slowly that the whole program takes half as
/// long again.
fn from_mid_page(buffer: &mut [u8]) -> &mut [u8] {
    let start = (PAGE_BYTES / 2).wrapping_sub(buffer.as_ptr().addr()) % PAGE_BYTES;
    &mut buffer[start..][..CHUNK_BYTES]
}
