//! Takes full windows to the kernel, what ten levels leave unsolved to its deep search, and what it
//! cannot settle to the other engines.
//!
//! Many boards are won within a few tilts, which the kernel tries at a fraction of its cost. While
//! that lasts, each window goes through only those. The boards that are left gather in a second
//! window, where they fill the later levels' vectors better:
//!
//! ```text
//!   window   a b c d e f g h     i j k l m n o p
//!   sieved   a - c - - f g -     i - k l - - o -
//!   hard     a c f g i k l o
//! ```

use super::kernel::Kernel;
use super::search::QUICK_WIN;
use super::window::{BOARDS, Findings, Window};
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::solve::answer::Answer;
use crate::solve::general;
use crate::{Limit, Moves, Solver};

/// The kernel takes nearly as long for one board as for a full window. Fewer boards than these are
/// solved sooner one by one.
const FEWEST_BOARDS: usize = BOARDS / 2;
/// With no more quick wins than these in a window, sieving the next costs more than it saves.
const FEW_QUICK_WINS: u8 = BOARDS as u8 / 4;
/// The same for the deep search, which is left with fewer.
const FEWEST_DEEP_BOARDS: usize = 8;

pub(super) struct Sieve<'a> {
    engines: Engines<'a>,
    is_on: bool,
    hard: Window,
}

impl<'a> Sieve<'a> {
    pub fn new(kernel: &'a mut Kernel, cpu: Cpu, limit: u32) -> Self {
        let engines = Engines { kernel, cpu, limit, deep: Window::EMPTY };
        Self { engines, is_on: false, hard: Window::EMPTY }
    }

    /// Calls `settle` with each board's place and answer, now or later. It may do so more than once
    /// for a board, which saves a branch, and the last call counts.
    pub fn add<A: Answer>(&mut self, window: &Window, settle: &mut impl FnMut(usize, Option<A>)) {
        let findings = if self.is_on {
            let findings = settle_wins(self.engines.kernel, window, QUICK_WIN, settle);
            for lane in findings.unsolved.cells() {
                self.hard.push_from(window, lane.into());
                if self.hard.len == BOARDS {
                    self.engines.settle(&self.hard, settle);
                    self.hard.len = 0;
                }
            }
            findings
        } else {
            self.engines.settle(window, settle)
        };
        let is_quick = |&tilts: &i8| u8::from(0 < tilts && tilts <= QUICK_WIN as i8);
        let quick_wins: u8 = findings.tilts.iter().map(is_quick).sum();
        self.is_on = quick_wins > FEW_QUICK_WINS && self.engines.limit > QUICK_WIN;
    }

    /// Settles the boards that are still waiting.
    pub fn finish<A: Answer>(&mut self, settle: &mut impl FnMut(usize, Option<A>)) {
        self.engines.settle(&self.hard, settle);
        self.engines.settle_deep(settle);
    }
}

struct Engines<'a> {
    kernel: &'a mut Kernel,
    cpu: Cpu,
    limit: u32,
    /// The boards that wait for the deep search.
    deep: Window,
}

impl Engines<'_> {
    #[inline(never)]
    fn settle<A: Answer>(
        &mut self,
        window: &Window,
        settle: &mut impl FnMut(usize, Option<A>),
    ) -> Findings {
        let findings = match window.len {
            FEWEST_BOARDS.. => settle_wins(self.kernel, window, self.limit, settle),
            _ => Findings { unsearched: window.lanes(), ..Findings::NONE },
        };
        self.kernel.work.handed_over += findings.unsearched.count_ones() as usize;
        for lane in findings.unsearched.cells().map(usize::from) {
            let answer = Solver { cpu: self.cpu }.solve(&window.board(lane), Limit(self.limit));
            settle(window.places[lane], answer);
        }
        for lane in findings.too_deep.cells() {
            self.deep.push_from(window, lane.into());
            if self.deep.len == BOARDS {
                self.settle_deep(settle);
            }
        }
        findings
    }

    /// Its boards have been settled once already, as having no win.
    #[inline(never)]
    fn settle_deep<A: Answer>(&mut self, settle: &mut impl FnMut(usize, Option<A>)) {
        let Self { kernel, limit, deep, .. } = self;
        let win = &mut |lane: usize, tilts, moves: &dyn Fn() -> Moves| {
            settle(deep.places[lane], Some(A::new(tilts, moves)))
        };
        let given_up = match deep.len {
            FEWEST_DEEP_BOARDS.. => kernel.search_deep(deep, *limit, win),
            _ => deep.lanes(),
        };
        kernel.work.handed_over += given_up.count_ones() as usize;
        for lane in given_up.cells().map(usize::from) {
            settle(deep.places[lane], general::solve(&deep.board(lane), *limit, &mut ()));
        }
        deep.len = 0;
    }
}

/// Settles the boards without a win too, as having none.
#[inline(always)]
fn settle_wins<A: Answer>(
    kernel: &mut Kernel,
    window: &Window,
    limit: u32,
    settle: &mut impl FnMut(usize, Option<A>),
) -> Findings {
    let findings = kernel.search(window, limit);
    for lane in 0..window.len.min(BOARDS) {
        settle(window.places[lane], findings.answer(lane));
    }
    findings
}
