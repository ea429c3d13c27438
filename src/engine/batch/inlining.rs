//! Keeps the kernel's build short, although it is compiled for four classes of boards.

use fearless_simd::Simd;

use crate::board::class::Class;

/// Runs a job that several places of the kernel need. For the common class, each place gets a copy
/// of the job, with its own constants. The code of the other classes is several times as long, so
/// the cost of a call hardly counts there, and all places call one shared copy of the job.
#[inline(always)]
pub(crate) fn inline_if_common<C: Class, T>(simd: impl Simd, job: impl FnOnce() -> T) -> T {
    if const { C::IS_COMMON } { job() } else { call(simd, job) }
}

#[inline(never)]
fn call<T>(simd: impl Simd, job: impl FnOnce() -> T) -> T {
    simd.vectorize(job)
}
