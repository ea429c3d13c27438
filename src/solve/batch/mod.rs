//! The batch kernel: many boards at once, which share the lanes of a vector.
//!
//! The tree gives a whole vector to one board, and most of its lanes are dead. Here a lane is a
//! live state of any board in a [`window`]. It looks up its board's walls ([`cells`]), is tilted
//! ([`tilt`]), dies unless red can still fall in time ([`bound`]), and is packed together with the
//! other survivors ([`frontier`]). [`search`] does that level by level.
//!
//! This file fills the windows, and [`sieve`] sees each through to its answers. What
//! works on vectors is inlined as in the [`tree`], and for the same reasons.

mod bound;
mod cells;
mod frontier;
pub(crate) mod kernel;
mod search;
mod sieve;
mod tilt;
#[cfg(feature = "ladder")]
pub(crate) mod tour;
pub(crate) mod vector;
mod window;
mod wins;

use std::ops::Range;

use self::kernel::Kernel;
use self::sieve::Sieve;
use self::window::{BOARDS, Window};
use super::answer::Answer;
use super::{general, tree};
use crate::backend::Cpu;
use crate::board::Board;
use crate::{Limit, Solver};

/// Where the boards of a batch come from, for answers of type `A`.
pub(crate) trait Source<A: Answer>: Copy {
    type Error;

    /// A compact board that is quick to get. This is inlined into [`Cpu::enter`], and must not call
    /// out of it: a board that might come back from a call cannot stay in registers.
    fn compact(self, cpu: Cpu, place: usize) -> Option<Board>;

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
        let count = results.len();
        in_windows(&mut kernel, cpu, source, count, limit, |place, answer| {
            results[place] = result(answer)
        });
    } else {
        for (place, slot) in results.iter_mut().enumerate() {
            *slot = result(source.solve(cpu, place, limit));
        }
    }
}

/// Settles each of the first `count` boards, in no particular order. The limit is at least 1, and
/// the kernel is made for answers of type `A`.
pub(crate) fn in_windows<S: Source<A>, A: Answer>(
    kernel: &mut Kernel,
    cpu: Cpu,
    source: S,
    count: usize,
    limit: u32,
    mut settle: impl FnMut(usize, Result<Option<A>, S::Error>),
) {
    let (mut sieve, mut window, mut next) = (Sieve::new(kernel, cpu, limit), Window::EMPTY, 0);
    while next < count {
        window.len = 0;
        loop {
            next = fill(cpu, source, next..count, &mut window);
            if next == count || window.len == BOARDS {
                break;
            }
            match source.board(cpu, next) {
                Ok(board) if tree::accepts(&board) => window.push(next, &board),
                other => settle(next, other.map(|board| general::solve(&board, limit, &mut ()))),
            }
            next += 1;
        }
        sieve.add(&window, &mut |place, answer| settle(place, Ok(answer)));
    }
    sieve.flush(&mut |place, answer| settle(place, Ok(answer)));
}

/// Adds boards until the window is full or one needs more care, and returns the next place.
fn fill<A: Answer>(
    cpu: Cpu,
    source: impl Source<A>,
    places: Range<usize>,
    window: &mut Window,
) -> usize {
    cpu.enter_for_batch(
        #[inline(always)]
        move |cpu| {
            let end = places.end.min(places.start + BOARDS - window.len);
            for place in places.start..end {
                match source.compact(cpu, place) {
                    Some(board) if tree::accepts(&board) => window.push(place, &board),
                    _ => return place,
                }
            }
            end
        },
    )
}
