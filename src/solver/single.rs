//! Picks the engine for one board. A common board goes to the tree kernel with AVX2, AVX-512 or
//! NEON. The bitboard engine gets every other board, and those that the tree's ten tilts do not
//! decide.
//!
//! The type [`Answer`] says whether the caller wants the number of tilts or the moves. `&mut ()` is
//! the observer that records nothing.

use crate::backend::Cpu;
use crate::board::{Board, CommonBoard};
use crate::engine::answer::Answer;
use crate::engine::observer::Observer;
use crate::engine::tree::shuffles::Shuffles;
use crate::engine::tree::{self, TreeResult};
use crate::engine::{bitboard, flood};
use crate::text::{self, ParseError};

/// Parses and solves one text in any form. This function is not generic, so it is compiled once,
/// with this crate, and not in each crate that calls it.
pub(super) fn parse_and_solve(
    cpu: Cpu,
    text: &[u8],
    limit: u32,
) -> Result<Option<u32>, ParseError> {
    solve_clean_or(cpu, text, limit, &mut (), move || {
        Ok(solve(cpu, &text::parse(cpu, text)?, limit))
    })
}

/// Parses and solves a board in the clean form within one function, so that the board stays in
/// registers. For any other text, it calls `otherwise`.
#[inline(always)]
pub(crate) fn solve_clean_or<E>(
    cpu: Cpu,
    text: &[u8],
    limit: u32,
    observer: &mut impl Observer,
    otherwise: impl FnOnce() -> Result<Option<u32>, E>,
) -> Result<Option<u32>, E> {
    cpu.enter(
        #[inline(always)]
        move |cpu| match text::clean::whole_text(cpu, text) {
            Some(board) => Ok(pick_engine(cpu, &board, limit, observer)),
            None => otherwise(),
        },
    )
}

#[inline(always)]
pub(super) fn solve<A: Answer>(cpu: Cpu, board: &Board, limit: u32) -> Option<A> {
    cpu.enter(
        #[inline(always)]
        move |cpu| pick_engine(cpu, board, limit, &mut ()),
    )
}

/// Solves the board with the engine that suits the back end. This function must be called inside
/// [`Cpu::enter`]. `Cpu::Narrow` is the back end with 16 lanes: NEON or SIMD128.
#[inline(always)]
fn pick_engine<A: Answer>(
    cpu: Cpu,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<A> {
    match cpu {
        Cpu::Portable => bitboard::solve(cpu, board, limit, observer),
        // AVX-512 uses AVX2's kernel, which is faster because one board's first levels cannot fill
        // 64 lanes.
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => solve_in(cpu, simd, board, limit, observer),
        #[cfg(target_arch = "aarch64")]
        Cpu::Narrow(simd) => {
            solve_in(cpu, tree::shuffles::GenericShuffles(simd), board, limit, observer)
        }
        // In V8, the WebAssembly runtime of Chrome and Node.js, the tree kernel is no faster than
        // the bitboard engine, and it would add a tenth to the size of the download.
        #[cfg(target_feature = "simd128")]
        Cpu::Narrow(_) => bitboard::solve(cpu, board, limit, observer),
    }
}

/// Tries the tree kernel, and then the bitboard engine. `shuffles` is the tree kernel's table
/// lookup for one instruction set.
///
/// The tree is `Undecided` if it has no win and the limit is above its ten tilts. A flood fill then
/// checks whether red could ever reach a hole, which spares most unsolvable boards the second
/// search.
#[inline(always)]
pub(crate) fn solve_in<A: Answer>(
    cpu: Cpu,
    shuffles: impl Shuffles,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<A> {
    if let Some(common_board) = CommonBoard::of(board) {
        match tree::search(shuffles, board, limit, observer) {
            TreeResult::Done(answer) => return answer,
            TreeResult::Undecided if !flood::red_may_fall::<u64>(&common_board.board()) => {
                return None;
            }
            TreeResult::Undecided => {}
        }
    }
    bitboard::solve(cpu, board, limit, observer)
}
