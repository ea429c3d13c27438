//! The kernels' source for other CPUs, run on this one's vectors, and the batch kernel without the
//! choice between it and single calls. Its limits must be at least 1.

use fearless_simd::{Level, Simd, i8x16, i8x32, i8x64};

use crate::backend::Cpu;
use crate::engine::answer::Answer;
use crate::engine::batch::kernel::{Counters, Kernel};
use crate::engine::tree::lanes::Lanes32;
use crate::solver::sieve::in_windows;
use crate::solver::single;
use crate::{Board, Limit, Moves, Solver};

/// The count and the moves from the tree's source for NEON, if this CPU has vectors.
#[inline]
pub fn tree_in_plain_lanes(board: &Board, limit: Limit) -> Option<(Option<u32>, Option<Moves>)> {
    let simd = vectors()?;
    Some(simd.vectorize(
        #[inline(always)]
        || {
            let count = single::solve_in(Cpu::Portable, Lanes32(simd), board, limit.0, &mut ());
            (count, single::solve_in(Cpu::Portable, Lanes32(simd), board, limit.0, &mut ()))
        },
    ))
}

/// The lanes of a vector, with the counts and the moves that they give.
pub type Width = (usize, Vec<Option<u32>>, Vec<Option<Moves>>);

/// Runs the batch kernel at each width, if this CPU has vectors.
#[inline]
pub fn at_every_width(boards: &[Board], limit: Limit) -> Vec<Width> {
    let at = |lanes: usize, kernel: &dyn Fn(bool) -> Kernel| {
        (lanes, solve(&mut kernel(false), boards, limit), solve(&mut kernel(true), boards, limit))
    };
    let Some(simd) = vectors().map(|simd| (simd, simd)) else { return Vec::new() };
    vec![
        at(16, &|moves| Kernel::new::<i8x16<_>, i8x16<_>>(simd, moves)),
        at(32, &|moves| Kernel::new::<i8x32<_>, i8x32<_>>(simd, moves)),
        at(64, &|moves| Kernel::new::<i8x64<_>, i8x32<_>>(simd, moves)),
    ]
}

/// What the kernel of the solver's back end does for these boards.
pub fn work(solver: Solver, boards: &[Board], limit: Limit) -> Counters {
    Kernel::of(solver.cpu, false).map_or(Counters::default(), |mut kernel| {
        solve::<u32>(&mut kernel, boards, limit);
        kernel.counters
    })
}

fn vectors() -> Option<impl Simd> {
    #[cfg(target_arch = "x86_64")]
    return Level::new().as_avx2();
    #[cfg(target_arch = "aarch64")]
    return Level::new().as_neon();
    #[cfg(target_feature = "simd128")]
    return Level::new().as_wasm_simd128();
}

fn solve<A: Answer>(kernel: &mut Kernel, boards: &[Board], limit: Limit) -> Vec<Option<A>> {
    let mut answers: Vec<_> = boards.iter().map(|_| None).collect();
    in_windows(kernel, Cpu::chosen(), boards, limit.0, &mut answers, |Ok(answer)| answer);
    answers
}
