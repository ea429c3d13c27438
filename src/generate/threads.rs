//! Makes a generator's next attempts on several threads, and returns the results in the order of
//! their numbers, so that the threads' timing cannot change the boards.
//!
//! Each attempt has its own slot in a vector. A thread locks a shared iterator, takes the next
//! chunk of slots, and fills that chunk without the lock. With two threads and chunks of 2:
//!
//! ```text
//!   attempt    40  41  42  43  44  45  46  47
//!   thread      A   A   B   B   B   B   A   A
//! ```

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::attempt::{Attempt, WORK_BUDGET};

/// Makes the attempts in `numbers`, with each thread taking `chunk_len` of them at a time.
///
/// The result may be only a prefix of the range. It ends before the first attempt that was
/// *stopped* by the caller, for which `attempt` returns `None`. The threads also take no more
/// chunks once their total work reaches [`WORK_BUDGET`], because the generator may give up by then,
/// and further attempts would be wasted. *Work* is the count of effort that the generator uses in
/// place of a clock.
pub(super) fn attempts(
    numbers: Range<u64>,
    (threads, chunk_len): (usize, usize),
    attempt: impl Fn(u64) -> Option<Attempt> + Sync,
) -> VecDeque<Attempt> {
    let mut results = vec![None; numbers.clone().count()];
    // The lock guards the chunks that no thread has taken, and the work of the finished chunks.
    let chunks = Mutex::new((results.chunks_mut(chunk_len).zip(numbers.step_by(chunk_len)), 0));
    let next_chunk = |last_work: u64| {
        let (chunks, work) = &mut *chunks.lock().unwrap_or_else(PoisonError::into_inner);
        *work += last_work;
        chunks.next().filter(|_| *work < WORK_BUDGET)
    };
    let worker = || {
        let mut work = 0;
        while let Some((slots, first)) = next_chunk(work) {
            slots.iter_mut().zip(first..).for_each(|(slot, number)| *slot = attempt(number));
            // A stopped attempt counts as the whole budget, so that no thread takes another chunk.
            work =
                slots.iter().map(|result| result.map_or(WORK_BUDGET, |it: Attempt| it.work)).sum();
        }
    };
    thread::scope(|scope| {
        // The range starts at 1, because the calling thread is a worker too. If a thread cannot be
        // started, `all` starts no more, and the other threads take its chunks.
        (1..threads).all(|_| thread::Builder::new().spawn_scoped(scope, worker).is_ok());
        worker();
    });
    results.into_iter().map_while(|result| result).collect()
}
