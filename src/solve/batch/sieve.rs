//! Takes boards through the kernel's stages, and what those cannot settle to the other engines.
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

use super::kernel::Kernel;
use super::window::{BOARDS, Findings, Parsed, Window};
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::solve::answer::Answer;
use crate::solve::general;
use crate::{Limit, Moves, Solver};

/// A stage takes nearly as long for one board as for a vector of them. Fewer boards than these are
/// solved sooner one by one.
const FEWEST_BOARDS: usize = 16;
const FEWEST_DEEP_BOARDS: usize = 8;

pub(super) struct Sieve<'a, A, R, F> {
    kernel: &'a mut Kernel,
    cpu: Cpu,
    limit: u32,
    /// Each stage overwrites the "no win" of the stage before, which saves a branch.
    pub results: &'a mut [R],
    result: F,
    answer: PhantomData<A>,
    hard: Window,
    deep: Window,
}

impl<'a, A: Answer, R, F: Fn(Option<A>) -> R> Sieve<'a, A, R, F> {
    /// `result` gives an answer the form that `results` hold.
    pub fn new(
        kernel: &'a mut Kernel,
        cpu: Cpu,
        limit: u32,
        results: &'a mut [R],
        result: F,
    ) -> Self {
        let [hard, deep] = [Window::EMPTY; 2];
        Self { kernel, cpu, limit, results, result, answer: PhantomData, hard, deep }
    }

    /// Takes the boards from place `first` on.
    pub fn add(&mut self, boards: &Parsed, first: usize) {
        let findings = self.kernel.open((boards, first), self.limit, &mut self.hard);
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

    /// Settles the boards that are still waiting.
    pub fn finish(&mut self) {
        self.settle_hard();
        self.settle_deep();
    }

    #[inline(never)]
    fn settle_hard(&mut self) {
        let (lanes, results, places) = (self.hard.lanes(), &mut *self.results, &self.hard.places);
        let findings = match self.hard.len {
            FEWEST_BOARDS.. => self.kernel.search(&self.hard, self.limit),
            _ => Findings { unsolved: lanes, unsearched: lanes, ..Findings::NONE },
        };
        for lane in (lanes & !findings.unsolved).cells().map(usize::from) {
            results[places[lane]] = (self.result)(findings.answer(lane));
        }
        self.kernel.work.handed_over += findings.unsearched.count_ones() as usize;
        for lane in findings.unsearched.cells().map(usize::from) {
            let answer = Solver { cpu: self.cpu }.solve(&self.hard.board(lane), Limit(self.limit));
            results[places[lane]] = (self.result)(answer);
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
            results[deep.places[lane]] = result(Some(A::new(tilts, moves)));
        };
        let given_up = match deep.len {
            FEWEST_DEEP_BOARDS.. => kernel.search_deep(deep, *limit, win),
            _ => deep.lanes(),
        };
        kernel.work.handed_over += given_up.count_ones() as usize;
        for lane in given_up.cells().map(usize::from) {
            let answer = general::solve(*cpu, &deep.board(lane), *limit, &mut ());
            results[deep.places[lane]] = result(answer);
        }
        deep.len = 0;
    }
}
