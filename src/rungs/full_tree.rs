//! The idea: drop the visited set, and tilt 32 states at once in the byte lanes of a vector. With
//! two children for each state, the whole tree to depth 10 has only 1,024 states in its last level.
//!
//! This is the production kernel without its pruning: no lane dies for being idle, and none is
//! packed away.

use std::ops::ControlFlow::Break;

use super::fits_kernels;
use crate::backend::Cpu;
use crate::board::Board;
use crate::engine::tally::Tally;
use crate::engine::tree::axes::{Axes, States};
use crate::engine::tree::lanes::Lanes;
use crate::engine::tree::levels::{Growth, Levels};
use crate::text;

/// For a back end with vectors.
pub(super) fn solve(
    cpu: Cpu,
    text: &str,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<Option<u32>> {
    cpu.enter(
        #[inline(always)]
        move |cpu| {
            let board = text::clean::alone(cpu, text.as_bytes()).filter(fits_kernels)?;
            match cpu {
                #[cfg(target_arch = "x86_64")]
                Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => Some(search(simd, &board, limit, tally)),
                #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
                Cpu::Narrow(simd) => {
                    Some(search(crate::engine::tree::lanes::Lanes32(simd), &board, limit, tally))
                }
                Cpu::Portable => None,
            }
        },
    )
}

#[inline(always)]
fn search(lanes: impl Lanes, board: &Board, limit: u32, tally: &mut impl Tally) -> Option<u32> {
    let axes = &Axes::of(lanes, board);
    let mut levels = Levels::new(axes, 0, limit, false, tally);
    match grow(&mut levels, States::start(lanes, board)) {
        Break(Some(win)) => Some(win.tilts),
        _ => None,
    }
}

#[inline(always)]
fn grow<L: Lanes>(levels: &mut Levels<L, impl Tally>, start: States<L>) -> Growth<()> {
    // Four levels fit one vector. From there on, each level takes twice as many.
    let states = levels.unpruned(start)?;
    let states = levels.unpruned(states)?;
    let states = levels.unpruned(states)?;
    let states = levels.unpruned(states)?;
    let level = levels.crown::<1, 2>([states])?;
    let level = levels.crown::<2, 4>(level)?;
    let level = levels.crown::<4, 8>(level)?;
    let level = levels.crown::<8, 16>(level)?;
    let level = levels.crown::<16, 32>(level)?;
    levels.last(&level)
}
