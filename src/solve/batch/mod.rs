//! The batch kernel: many boards at once, which share the lanes of a vector.
//!
//! The tree gives a whole vector to one board, and most of its lanes are dead. Here a lane is a
//! live state of any board in a [`window`]. It looks up its board's walls ([`cells`]), is tilted
//! ([`tilt`]), dies unless red can still fall in time ([`bound`]), and is packed together with the
//! other survivors ([`frontier`]). [`search`] does that level by level.
//!
//! This file fills the windows, and hands what the kernel cannot settle to the other engines.

mod bound;
mod cells;
mod frontier;
pub(crate) mod kernel;
mod search;
mod tilt;
pub(crate) mod vector;
mod window;
mod wins;

use std::ops::Range;

use self::kernel::Kernel;
use self::window::{BOARDS, Window};
use super::answer::Answer;
use super::{general, tree};
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Board, Moves};
use crate::{Limit, Solver};

/// The kernel takes nearly as long for one board as for a full window. Fewer boards than these are
/// solved sooner one by one.
const FEWEST_BOARDS: usize = 32;

/// Where the boards of a batch come from.
pub(crate) trait Source: Copy {
    type Error;

    /// A compact board that is quick to get. This is inlined into [`Cpu::enter`], and must not call
    /// out of it: a board that might come back from a call cannot stay in registers.
    fn compact(self, cpu: Cpu, place: usize) -> Option<Board>;

    /// Any board.
    fn board(self, cpu: Cpu, place: usize) -> Result<Board, Self::Error>;

    /// Any board's answer, without the batch kernel.
    fn solve<A: Answer>(
        self,
        cpu: Cpu,
        place: usize,
        limit: u32,
    ) -> Result<Option<A>, Self::Error> {
        Ok(Solver { cpu }.solve(&self.board(cpu, place)?, Limit(limit)))
    }
}

/// The one way into a batch: fills `results` on this thread, each in the form that `result` gives.
pub(crate) fn solve<S: Source, A: Answer, R>(
    cpu: Cpu,
    source: S,
    limit: u32,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    // A last window with few boards is not worth it either.
    let rest = Some(results.len() % BOARDS).filter(|&rest| rest < FEWEST_BOARDS).unwrap_or(0);
    let together = results.len() - rest;
    let kernel = if together > 0 && limit > 0 { Kernel::of(cpu) } else { None };
    let first_alone = if kernel.is_some() { together } else { 0 };
    if let Some(mut kernel) = kernel {
        in_windows(&mut kernel, cpu, source, together, limit, |place, answer| {
            results[place] = result(answer)
        });
    }
    for (place, slot) in results.iter_mut().enumerate().skip(first_alone) {
        *slot = result(source.solve(cpu, place, limit));
    }
}

/// Settles each of the first `count` boards, in no particular order. The limit is at least 1.
pub(crate) fn in_windows<S: Source, A: Answer>(
    kernel: &mut Kernel,
    cpu: Cpu,
    source: S,
    count: usize,
    limit: u32,
    mut settle: impl FnMut(usize, Result<Option<A>, S::Error>),
) {
    let alone = |board: &Board| Solver { cpu }.solve(board, Limit(limit));
    let (mut window, mut next) = (Window::EMPTY, 0);
    while next < count {
        window.len = 0;
        loop {
            next = fill(cpu, source, next..count, &mut window);
            if next == count || window.len == BOARDS {
                break;
            }
            match source.board(cpu, next) {
                Ok(board) if tree::accepts(&board) => window.push(next, &board),
                other => settle(next, other.map(|board| alone(&board))),
            }
            next += 1;
        }

        let findings = kernel.search(&window, limit, A::WANTS_MOVES);
        for lane in 0..window.len.min(BOARDS) {
            let (tilts, path) = (findings.tilts[lane] as u32, u32::from(findings.paths[lane]));
            let moves = || Moves::from_path(tilts, path >> tilts == 1, path);
            settle(window.places[lane], Ok((tilts > 0).then(|| A::new(tilts, moves))));
        }
        for lane in findings.crowded.cells().map(usize::from) {
            settle(window.places[lane], Ok(alone(&window.board(lane))));
        }
        for lane in findings.too_deep.cells().map(usize::from) {
            settle(window.places[lane], Ok(general::solve(&window.board(lane), limit, &mut ())));
        }
    }
}

/// Adds boards until the window is full or one needs more care, and returns the next place.
fn fill(cpu: Cpu, source: impl Source, places: Range<usize>, window: &mut Window) -> usize {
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
