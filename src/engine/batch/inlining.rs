//! Keeps the batch kernel's compile time short, although the kernel is compiled for four classes of
//! boards.

use fearless_simd::Simd;

use crate::board::class::Class;

/// Runs a job that has several call sites in the kernel. For the common class, the job is inlined
/// into each of them, where its arguments become constants. For the other classes the job's code is
/// several times as long, so the cost of a call hardly counts, and all call sites share one copy.
#[inline(always)]
pub(crate) fn inline_if_common<C: Class, T>(simd: impl Simd, job: impl FnOnce() -> T) -> T {
    if const { C::IS_COMMON } { job() } else { call(simd, job) }
}

/// `vectorize` compiles the job with the CPU features that the token `simd` stands for.
#[inline(never)]
fn call<T>(simd: impl Simd, job: impl FnOnce() -> T) -> T {
    simd.vectorize(job)
}
