//! The batch kernel, without the choice between it and single calls. Limits must be at least 1.

use fearless_simd::{i8x16, i8x32, i8x64};

use crate::backend::Cpu;
use crate::solve::answer::Answer;
use crate::solve::batch::in_windows;
use crate::solve::batch::kernel::{Kernel, Work};
use crate::{Board, Limit, Moves, Solver};

/// The lanes of a vector, with the counts and the moves that they give.
pub type Width = (usize, Vec<Option<u32>>, Vec<Option<Moves>>);

/// Runs the source of each width on the vectors that this CPU has, if it has any.
#[inline]
pub fn at_every_width(boards: &[Board], limit: Limit) -> Vec<Width> {
    let at = |lanes: usize, kernel: &dyn Fn(bool) -> Kernel| {
        (lanes, solve(&mut kernel(false), boards, limit), solve(&mut kernel(true), boards, limit))
    };
    #[cfg(target_arch = "x86_64")]
    let simd = fearless_simd::Level::new().as_avx2();
    #[cfg(target_arch = "aarch64")]
    let simd = fearless_simd::Level::new().as_neon();
    #[cfg(target_feature = "simd128")]
    let simd = fearless_simd::Level::new().as_wasm_simd128();
    let Some(simd) = simd.map(|simd| (simd, simd)) else { return Vec::new() };
    vec![
        at(16, &|moves| Kernel::new::<i8x16<_>, i8x16<_>>(simd, moves)),
        at(32, &|moves| Kernel::new::<i8x32<_>, i8x32<_>>(simd, moves)),
        at(64, &|moves| Kernel::new::<i8x64<_>, i8x32<_>>(simd, moves)),
    ]
}

/// What the kernel of the solver's back end does for these boards.
pub fn work(solver: Solver, boards: &[Board], limit: Limit) -> Work {
    Kernel::of(solver.cpu, false).map_or(Work::default(), |mut kernel| {
        solve::<u32>(&mut kernel, boards, limit);
        kernel.work
    })
}

fn solve<A: Answer>(kernel: &mut Kernel, boards: &[Board], limit: Limit) -> Vec<Option<A>> {
    let mut answers: Vec<_> = boards.iter().map(|_| None).collect();
    let settle = |place: usize, Ok(answer)| answers[place] = answer;
    in_windows(kernel, Cpu::chosen(), boards, boards.len(), limit.0, settle);
    answers
}
