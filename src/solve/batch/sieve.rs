//! Takes full windows to the kernel, and what it cannot settle to the other engines.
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
use super::search::OPENING_TILTS;
use super::window::{BOARDS, Findings, Window};
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::solve::answer::Answer;
use crate::solve::general;
use crate::{Limit, Solver};

/// The kernel takes nearly as long for one board as for a full window. Fewer boards than these are
/// solved sooner one by one.
const FEWEST_BOARDS: usize = BOARDS / 2;
/// With no more quick wins than these in a window, sieving the next costs more than it saves.
const FEW_QUICK_WINS: u8 = BOARDS as u8 / 4;

pub(super) struct Sieve<'a> {
    kernel: &'a mut Kernel,
    cpu: Cpu,
    limit: u32,
    is_on: bool,
    hard: Window,
}

impl<'a> Sieve<'a> {
    pub fn new(kernel: &'a mut Kernel, cpu: Cpu, limit: u32) -> Self {
        Self { kernel, cpu, limit, is_on: false, hard: Window::EMPTY }
    }

    /// Calls `settle` with each board's place and answer, now or later. It may do so more than once
    /// for a board, which saves a branch, and the last call counts.
    pub fn add<A: Answer>(&mut self, window: &Window, settle: &mut impl FnMut(usize, Option<A>)) {
        let findings = if self.is_on {
            let findings = settle_wins(self.kernel, window, OPENING_TILTS, settle);
            for lane in findings.open.cells() {
                self.hard.push_from(window, lane.into());
                if self.hard.len == BOARDS {
                    self.flush(settle);
                }
            }
            findings
        } else {
            settle_all(self.kernel, self.cpu, window, self.limit, settle)
        };
        let is_quick = |&tilts: &i8| u8::from(0 < tilts && tilts <= OPENING_TILTS as i8);
        let quick_wins: u8 = findings.tilts.iter().map(is_quick).sum();
        self.is_on = quick_wins > FEW_QUICK_WINS && self.limit > OPENING_TILTS;
    }

    /// Settles the boards that are still waiting.
    pub fn flush<A: Answer>(&mut self, settle: &mut impl FnMut(usize, Option<A>)) {
        settle_all(self.kernel, self.cpu, &self.hard, self.limit, settle);
        self.hard.len = 0;
    }
}

#[inline(never)]
fn settle_all<A: Answer>(
    kernel: &mut Kernel,
    cpu: Cpu,
    window: &Window,
    limit: u32,
    settle: &mut impl FnMut(usize, Option<A>),
) -> Findings {
    let findings = match window.len {
        FEWEST_BOARDS.. => settle_wins(kernel, window, limit, settle),
        _ => Findings { unsearched: window.lanes(), ..Findings::NONE },
    };
    for lane in findings.unsearched.cells().map(usize::from) {
        settle(window.places[lane], Solver { cpu }.solve(&window.board(lane), Limit(limit)));
    }
    // The tree would search the same ten levels again.
    for lane in findings.too_deep.cells().map(usize::from) {
        settle(window.places[lane], general::solve(&window.board(lane), limit, &mut ()));
    }
    findings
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
