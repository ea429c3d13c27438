//! The batch kernel: many boards at once, which share the lanes of a vector.
//!
//! The tree gives a whole vector to one board, and most of its lanes are dead. Here a lane is a
//! live state of any board in a [`window`]. It looks up its board's walls ([`cells`]), is tilted
//! ([`tilt`]), dies unless red can still fall in time ([`bound`]), and is packed together with the
//! other survivors ([`frontier`]). [`search`] does that level by level, for ten tilts. [`deep`]
//! takes the boards that are still unsolved then.
//!
//! This file fills the windows, and [`sieve`] sees each through to its answers. What works on vectors
//! is inlined as in the [`tree`](super::tree), and for the same reasons.

mod bound;
mod cells;
mod deep;
mod frontier;
pub(crate) mod kernel;
mod queue;
mod search;
mod sieve;
mod tilt;
#[cfg(feature = "ladder")]
pub(crate) mod tour;
pub(crate) mod vector;
mod visited;
mod window;
mod wins;
#[cfg(feature = "ladder")]
pub(crate) mod without;

use std::ops::Range;

use self::kernel::Kernel;
use self::sieve::Sieve;
pub(crate) use self::window::BOARDS;
use self::window::Parsed;
use super::answer::Answer;
use super::general;
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Board, Compact};
use crate::{Limit, Solver};

/// Where the boards of a batch come from, for answers of type `A`.
pub(crate) trait Source<A: Answer>: Copy {
    type Error;

    /// Calls `take` for each of up to 64 places, counted from the first, with its board if that is
    /// compact and quick to get. This is inlined into [`Cpu::enter_for_batch`].
    fn quickly(self, cpu: Cpu, places: Range<usize>, take: impl FnMut(usize, Option<Compact>));

    /// Any board.
    fn board(self, cpu: Cpu, place: usize) -> Result<Board, Self::Error>;

    /// Any board's answer, without the batch kernel.
    fn solve(self, cpu: Cpu, place: usize, limit: u32) -> Result<Option<A>, Self::Error> {
        Ok(Solver { cpu }.solve(&self.board(cpu, place)?, Limit(limit)))
    }
}

/// The one way into a batch: fills `results` on this thread, each in the form that `result` gives.
pub(crate) fn solve<S: Source<A>, A: Answer, R>(
    cpu: Cpu,
    source: S,
    limit: u32,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    // The kernel's memory takes as long to set up as ten single calls do.
    let is_worth_a_kernel = results.len() >= BOARDS && limit > 0;
    if is_worth_a_kernel && let Some(mut kernel) = Kernel::of(cpu, A::WANTS_MOVES) {
        in_windows(&mut kernel, cpu, source, limit, results, result);
    } else {
        for (place, slot) in results.iter_mut().enumerate() {
            *slot = result(source.solve(cpu, place, limit));
        }
    }
}

/// The limit is at least 1, and the kernel is made for answers of type `A`.
pub(crate) fn in_windows<S: Source<A>, A: Answer, R>(
    kernel: &mut Kernel,
    cpu: Cpu,
    source: S,
    limit: u32,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    let (count, mut parsed) = (results.len(), Parsed::EMPTY);
    let mut sieve = Sieve::new(kernel, cpu, limit, results, |answer| result(Ok(answer)));
    for first in (0..count).step_by(BOARDS) {
        let others = fill(cpu, source, first..count.min(first + BOARDS), &mut parsed);
        for lane in others.cells().map(usize::from) {
            let board = source.board(cpu, first + lane);
            if let Some(compact) = board.as_ref().ok().and_then(Compact::of) {
                parsed.set(lane, compact);
                parsed.lanes |= 1 << lane;
            } else {
                let answer = board.map(|board| general::solve(cpu, &board, limit, &mut ()));
                sieve.results[first + lane] = result(answer);
            }
        }
        sieve.add(&parsed, first);
    }
    sieve.finish();
}

/// Takes the boards that are quick to get, and returns a bit for each of the others.
fn fill<A: Answer>(
    cpu: Cpu,
    source: impl Source<A>,
    places: Range<usize>,
    parsed: &mut Parsed,
) -> u64 {
    cpu.enter_for_batch(
        #[inline(always)]
        move |cpu| {
            let (all, mut others) = (!u64::MAX.unbounded_shl(places.len() as u32), 0);
            source.quickly(
                cpu,
                places,
                #[inline(always)]
                |lane, board| match board {
                    Some(board) => parsed.set(lane, board),
                    None => others |= 1 << lane,
                },
            );
            parsed.lanes = all & !others;
            others
        },
    )
}
