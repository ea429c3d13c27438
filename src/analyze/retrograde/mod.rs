//! Retrograde analysis: solves every placement of a layout at once, by searching backwards from the
//! wins. `docs/retrograde.md` is the introduction.
//!
//! There are two searches, which give the same answers, and this file chooses between them. The
//! search [by runs](by_runs) is the faster one, but it needs byte shuffles, and has room for only
//! 61 runs on an axis and about 240 tilts. In WebAssembly its limits are 29 runs and 10×10. The
//! search [by cells](by_cells) takes all other layouts. It also takes every layout on the portable
//! back end, because without shuffle instructions the search by runs is only about half as fast as
//! the search by cells.

mod answers;
pub(crate) mod by_cells;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod by_runs;

pub(super) use answers::Answers;

use crate::backend::Cpu;
use crate::board::Layout;

/// The `threshold` with which [`search`] is always exact, because every win takes over 0 tilts.
const NO_THRESHOLD: u32 = 0;

/// The fewest tilts for every placement of a layout.
pub(super) fn answers(cpu: Cpu, layout: &Layout) -> Answers {
    let mut answers = Answers::without_wins(layout.size());
    search(cpu, layout, NO_THRESHOLD, Some(&mut answers));
    answers
}

/// The most tilts that any placement of a layout needs, or 0 if no placement can be won.
pub(super) fn most_tilts(layout: &Layout) -> u32 {
    search(Cpu::chosen(), layout, NO_THRESHOLD, None)
}

/// The most tilts that any placement of a layout needs, if that number is above `threshold`. This
/// is faster than [`most_tilts`], because the search by runs can often rule a layout out without
/// reading the answer of any placement.
pub(crate) fn most_tilts_above(cpu: Cpu, threshold: u32, layout: &Layout) -> Option<u32> {
    Some(search(cpu, layout, threshold, None)).filter(|&most| most > threshold)
}

/// Returns the most tilts that any placement needs, and fills in `answers` if it is given. If the
/// true result is at most `threshold`, the function may return any number up to `threshold`, and
/// leave `answers` unfilled.
fn search(cpu: Cpu, layout: &Layout, threshold: u32, mut answers: Option<&mut Answers>) -> u32 {
    let by_runs = match cpu {
        Cpu::Portable => None,
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) => by_runs::search(simd, layout, threshold, answers.as_deref_mut()),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx512(_, simd) => by_runs::search(simd, layout, threshold, answers.as_deref_mut()),
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Cpu::Narrow(simd) => by_runs::search(simd, layout, threshold, answers.as_deref_mut()),
    };
    by_runs.unwrap_or_else(|| by_cells::search(cpu, layout, answers))
}
