//! Picks the engine for a board: the kernel where it applies, and else the general engine.

use super::answer::Answer;
use super::general;
use super::tally::Tally;
use super::tree::lanes::Lanes;
use super::tree::{self, Search};
use crate::backend::Cpu;
use crate::board::Board;

/// Call it inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn solve<A: Answer>(
    cpu: Cpu,
    board: &Board,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<A> {
    match cpu {
        Cpu::Portable => general::solve(board, limit, tally),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => solve_in(simd, board, limit, tally),
        #[cfg(target_arch = "aarch64")]
        Cpu::Narrow(simd) => solve_in(tree::lanes::Lanes32(simd), board, limit, tally),
        // In V8 the tree is no faster, and it would be a tenth of the module.
        #[cfg(target_feature = "simd128")]
        Cpu::Narrow(_) => general::solve(board, limit, tally),
    }
}

#[inline(always)]
pub(crate) fn solve_in<A: Answer>(
    lanes: impl Lanes,
    board: &Board,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<A> {
    if tree::accepts(board)
        && let Search::Done(answer) = tree::search(lanes, board, limit, tally)
    {
        return answer;
    }
    general::solve(board, limit, tally)
}
