//! Routes a batch through the stages of the batch kernel, and what is left to the other engines.
//!
//! Each stage costs more than the one before, and settles many of its boards. The rest gather in a
//! window until they fill the next stage's vectors:
//!
//! ```text
//!   3 tilts     a b c d e f g h     i j k l m n o p
//!   10 tilts    a c f g i k l o
//!   any number  c k …
//! ```

use std::marker::PhantomData;
use std::ops::Range;

use super::source::Source;
use super::{Limit, Solver};
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Compact, Moves};
use crate::engine::answer::Answer;
use crate::engine::batch::kernel::Kernel;
use crate::engine::batch::window::{BOARDS, Findings, Parsed, Window};
use crate::engine::bitboard;

/// A stage takes nearly as long for one board as for a vector of them. Fewer boards than these are
/// solved sooner one by one.
const FEWEST_BOARDS: usize = 16;
const FEWEST_DEEP_BOARDS: usize = 8;

/// The one way into a batch: fills `results` on this thread, each as `result` converts it.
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
    let ([hard, deep], valid) = ([Window::EMPTY; 2], |answer| result(Ok(answer)));
    let mut sieve =
        Sieve { kernel, cpu, limit, results, result: valid, answer: PhantomData, hard, deep };
    for first in (0..count).step_by(BOARDS) {
        let others = fill(cpu, source, first..count.min(first + BOARDS), &mut parsed);
        for lane in others.cells().map(usize::from) {
            let board = source.board(cpu, first + lane);
            if let Some(compact) = board.as_ref().ok().and_then(Compact::of) {
                parsed.set(lane, compact);
                parsed.lanes |= 1 << lane;
            } else {
                let answer = board.map(|board| bitboard::solve(cpu, &board, limit, &mut ()));
                sieve.results[first + lane] = result(answer);
            }
        }
        sieve.add(&parsed, first);
    }
    sieve.settle_hard();
    sieve.settle_deep();
}

/// Takes the boards that need no slow parser, and returns a bit for each of the others.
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
            source.compact_boards(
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

struct Sieve<'a, A, R, F> {
    kernel: &'a mut Kernel,
    cpu: Cpu,
    limit: u32,
    /// Each stage overwrites the "no win" of the stage before, which saves a branch.
    results: &'a mut [R],
    result: F,
    answer: PhantomData<A>,
    hard: Window,
    deep: Window,
}

impl<'a, A: Answer, R, F: Fn(Option<A>) -> R> Sieve<'a, A, R, F> {
    /// Takes the boards from place `first` on.
    fn add(&mut self, boards: &Parsed, first: usize) {
        let Kernel { search, counters, .. } = self.kernel;
        let findings = search.open((boards, first), self.limit, &mut self.hard, counters);
        let slots = &mut self.results[first..];
        let settle = |lane: usize, slot: &mut R| *slot = (self.result)(findings.answer(lane));
        // Without gaps, the compiler turns this into vector code.
        match slots.first_chunk_mut::<BOARDS>().filter(|_| boards.lanes == u64::MAX) {
            Some(slots) => (0..BOARDS).for_each(|lane| settle(lane, &mut slots[lane])),
            None => boards
                .lanes
                .cells()
                .for_each(|lane| settle(lane.into(), &mut slots[usize::from(lane)])),
        }
        if self.hard.len >= BOARDS {
            self.settle_hard();
        }
    }

    #[inline(never)]
    fn settle_hard(&mut self) {
        let (lanes, results) = (self.hard.lanes(), &mut *self.results);
        let Kernel { search, counters, .. } = self.kernel;
        let findings = match self.hard.len {
            FEWEST_BOARDS.. => search.search(&self.hard, self.limit, counters),
            _ => Findings { unsolved: lanes, unsearched: lanes, ..Findings::NONE },
        };
        for lane in (lanes & !findings.unsolved).cells().map(usize::from) {
            results[self.hard.place(lane)] = (self.result)(findings.answer(lane));
        }
        counters.handed_over += findings.unsearched.count_ones() as usize;
        for lane in findings.unsearched.cells().map(usize::from) {
            let answer = Solver { cpu: self.cpu }.solve(&self.hard.board(lane), Limit(self.limit));
            results[self.hard.place(lane)] = (self.result)(answer);
        }
        for lane in findings.too_deep.cells() {
            self.deep.push_from(&self.hard, lane.into());
            if self.deep.len == BOARDS {
                self.settle_deep();
            }
        }
        self.hard.advance();
    }

    #[inline(never)]
    fn settle_deep(&mut self) {
        let Self { kernel, cpu, limit, results, result, deep, .. } = self;
        let win = &mut |lane: usize, tilts, moves: &dyn Fn() -> Moves| {
            results[deep.place(lane)] = result(Some(A::new(tilts, moves)));
        };
        let given_up = match deep.len {
            FEWEST_DEEP_BOARDS.. => kernel.deep.search(deep, *limit, win, &mut kernel.counters),
            _ => deep.lanes(),
        };
        kernel.counters.handed_over += given_up.count_ones() as usize;
        for lane in given_up.cells().map(usize::from) {
            let answer = bitboard::solve(*cpu, &deep.board(lane), *limit, &mut ());
            results[deep.place(lane)] = result(answer);
        }
        deep.len = 0;
    }
}
