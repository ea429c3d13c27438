//! Makes attempts on several threads, and keeps their order.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::attempt::{Attempt, WORK_BUDGET};

/// The first attempts of `numbers`. They stop short where one is stopped, or once they have cost as
/// much work as a generator spends before it gives up. A thread takes `chunk_len` of them at a time.
pub(super) fn attempts(
    numbers: Range<u64>,
    (threads, chunk_len): (usize, usize),
    attempt: impl Fn(u64) -> Option<Attempt> + Sync,
) -> VecDeque<Attempt> {
    let mut results = vec![None; numbers.clone().count()];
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
            work =
                slots.iter().map(|result| result.map_or(WORK_BUDGET, |it: Attempt| it.work)).sum();
        }
    };
    thread::scope(|scope| {
        // If a thread cannot be started, the others do its share.
        (1..threads).all(|_| thread::Builder::new().spawn_scoped(scope, worker).is_ok());
        worker();
    });
    results.into_iter().map_while(|result| result).collect()
}
