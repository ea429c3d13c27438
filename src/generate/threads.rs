//! Makes attempts on several threads, and keeps their order.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::attempt::{Attempt, PATIENCE};

/// The first attempts of `numbers`. They stop short where one is stopped, or once they have cost as
/// much work as a generator spends before it gives up. A thread takes `stride` of them at a time.
pub(super) fn attempts(
    numbers: Range<u64>,
    (threads, stride): (usize, usize),
    attempt: impl Fn(u64) -> Option<Attempt> + Sync,
) -> VecDeque<Attempt> {
    let mut made = vec![None; numbers.clone().count()];
    let jobs = Mutex::new((made.chunks_mut(stride).zip(numbers.step_by(stride)), 0));
    let next_job = |last_work: u64| {
        let (jobs, work) = &mut *jobs.lock().unwrap_or_else(PoisonError::into_inner);
        *work += last_work;
        jobs.next().filter(|_| *work < PATIENCE)
    };
    let worker = || {
        let mut work = 0;
        while let Some((slots, first)) = next_job(work) {
            slots.iter_mut().zip(first..).for_each(|(slot, number)| *slot = attempt(number));
            work = slots.iter().map(|made| made.map_or(PATIENCE, |it: Attempt| it.work)).sum();
        }
    };
    thread::scope(|scope| {
        // If a thread cannot be started, the others do its share.
        (1..threads).all(|_| thread::Builder::new().spawn_scoped(scope, worker).is_ok());
        worker();
    });
    made.into_iter().map_while(|made| made).collect()
}
