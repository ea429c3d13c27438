//! Attempts that other threads make ahead of time.
//!
//! An attempt depends on where in the seed's sequence it starts. Each thread guesses a start, and
//! goes on from there. The generator takes the attempts that start where it stands, and makes the
//! others itself, so a wrong guess costs time and changes no board. Most wishes have attempts of one
//! length, and every guess is right. For the others, a thread is right from the first start on that
//! it shares with the true chain:
//!
//! ```text
//!   true chain   ●───●─────●──●────●───●──●─────●
//!   a guess                 ○───○──●───●──●─────●
//! ```

use std::collections::VecDeque;
use std::{iter, panic, thread};

use super::attempt::Attempt;

/// What a thread gets at a time: enough work to repay its start, and about half a second at most.
const LEAST_WORK: u64 = 10_000;
const MOST_WORK: u64 = 8_000_000;
const MOST_ATTEMPTS: u64 = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Ahead {
    /// In the order of their starts.
    made: VecDeque<Attempt>,
    /// Sums over the true attempts so far, from which the guesses come.
    attempts: u64,
    length: u64,
    work: u64,
}

impl Ahead {
    pub fn learn_from(&mut self, attempt: &Attempt) {
        self.attempts += 1;
        self.length += attempt.next - attempt.start;
        self.work += attempt.work;
    }

    pub fn is_used_up(&self) -> bool {
        self.made.is_empty()
    }

    /// The attempt at `start`, if it was made. Forgets the earlier ones.
    pub fn take(&mut self, start: u64) -> Option<Attempt> {
        while self.made.pop_front_if(|attempt| attempt.start < start).is_some() {}
        self.made.pop_front_if(|attempt| attempt.start == start)
    }

    /// Gives each thread a stretch after `start`, if that is likely to pay.
    pub fn refill(
        &mut self,
        start: u64,
        threads: u64,
        is_uneven: bool,
        attempt: impl Fn(u64) -> Option<Attempt> + Sync,
    ) {
        let Some(span) = self.span(threads, is_uneven) else { return };
        let stretch = |thread: u64| -> Vec<Attempt> {
            let (first, end) = (start + thread * span, start + (thread + 1) * span);
            let after = |last: &Attempt| (last.next < end).then(|| attempt(last.next))?;
            iter::successors(attempt(first), after).collect()
        };
        thread::scope(|scope| {
            // The stretch of a thread that cannot be started is like a wrong guess.
            let spawn = |index| thread::Builder::new().spawn_scoped(scope, move || stretch(index));
            let others: Vec<_> = (1..threads).flat_map(spawn).collect();
            self.made.extend(stretch(0));
            for other in others {
                self.made.extend(other.join().unwrap_or_else(|fault| panic::resume_unwind(fault)));
            }
        });
    }

    /// The length of a stretch. All together are about as long as the way so far, so that a caller
    /// who wants few boards pays for few.
    fn span(&self, threads: u64, is_uneven: bool) -> Option<u64> {
        let length = self.length.checked_div(self.attempts)?;
        let work = self.work / self.attempts;
        let attempts = (self.attempts / threads).min(MOST_WORK / work).clamp(1, MOST_ATTEMPTS);
        // An attempt meets the true chain with odds of one in its length.
        let can_meet = !is_uneven || attempts > 2 * length;
        (can_meet && attempts * work >= LEAST_WORK).then_some(attempts * length)
    }
}
