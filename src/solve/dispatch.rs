//! Picks the engine for a board: the kernel where it applies, and else the general engine.

use super::answer::Answer;
use super::tally::Tally;
use super::tree::lanes::Lanes;
use super::tree::{self, Search};
use super::{flood, general};
use crate::backend::Cpu;
use crate::board::{Board, Compact};

/// Call it inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn solve<A: Answer>(
    cpu: Cpu,
    board: &Board,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<A> {
    match cpu {
        Cpu::Portable => general::solve(cpu, board, limit, tally),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => solve_in(cpu, simd, board, limit, tally),
        #[cfg(target_arch = "aarch64")]
        Cpu::Narrow(simd) => solve_in(cpu, tree::lanes::Lanes32(simd), board, limit, tally),
        // In V8 the tree is no faster, and it would be a tenth of the module.
        #[cfg(target_feature = "simd128")]
        Cpu::Narrow(_) => general::solve(cpu, board, limit, tally),
    }
}

#[inline(always)]
pub(crate) fn solve_in<A: Answer>(
    cpu: Cpu,
    lanes: impl Lanes,
    board: &Board,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<A> {
    if let Some(compact) = Compact::of(board) {
        match tree::search(lanes, board, limit, tally) {
            Search::Done(answer) => return answer,
            Search::Undecided if !flood::red_may_fall::<u64>(&compact.board()) => return None,
            Search::Undecided => {}
        }
    }
    general::solve(cpu, board, limit, tally)
}
