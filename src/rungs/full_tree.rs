//! The rung `full-tree`. It drops the visited set, and tilts 32 states at once in the byte lanes of
//! SIMD vectors. Each state has two children, so the deepest level that ten tilts need has only
//! 1,024 states.
//!
//! This is the tree kernel of `engine/tree` without its pruning. A tilt that moves nothing stays
//! alive, and the live lanes are never compressed.

use std::ops::ControlFlow::Break;

use super::is_common;
use crate::backend::Cpu;
use crate::board::Board;
use crate::engine::observer::Observer;
use crate::engine::tree::axes::{Axes, States};
use crate::engine::tree::levels::{LevelResult, Levels};
use crate::engine::tree::shuffles::Shuffles;
use crate::text;

/// Returns `None` on a back end without vectors, and for a board that is not common.
pub(super) fn solve(
    cpu: Cpu,
    text: &str,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<Option<u32>> {
    cpu.enter(
        #[inline(always)]
        move |cpu| {
            let board = text::clean::whole_text(cpu, text.as_bytes()).filter(is_common)?;
            match cpu {
                #[cfg(target_arch = "x86_64")]
                Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => {
                    Some(search(simd, &board, limit, observer))
                }
                #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
                Cpu::Narrow(simd) => Some(search(
                    crate::engine::tree::shuffles::GenericShuffles(simd),
                    &board,
                    limit,
                    observer,
                )),
                Cpu::Portable => None,
            }
        },
    )
}

#[inline(always)]
fn search(
    shuffles: impl Shuffles,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<u32> {
    let axes = &Axes::of(shuffles, board);
    let mut levels = Levels::new(axes, 0, limit, false, observer);
    match grow(&mut levels, States::start(shuffles, board)) {
        Break(Some(win)) => Some(win.tilts),
        _ => None,
    }
}

#[inline(always)]
fn grow<L: Shuffles>(levels: &mut Levels<L, impl Observer>, start: States<L>) -> LevelResult<()> {
    // The first five levels fit into one vector. From there on, each level takes twice as many
    // vectors.
    let states = levels.expand_unpruned(start)?;
    let states = levels.expand_unpruned(states)?;
    let states = levels.expand_unpruned(states)?;
    let states = levels.expand_unpruned(states)?;
    let level = levels.expand_in_place::<1, 2>([states])?;
    let level = levels.expand_in_place::<2, 4>(level)?;
    let level = levels.expand_in_place::<4, 8>(level)?;
    let level = levels.expand_in_place::<8, 16>(level)?;
    let level = levels.expand_in_place::<16, 32>(level)?;
    levels.check_wins(&level)
}
