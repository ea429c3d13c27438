//! Solves every placement of a layout at once, backwards from the wins.
//!
//! The search [by runs](by_runs) is the quick one, but it needs byte shuffles, and has room for 61
//! runs on an axis and 240 tilts. The search [by cells](by_cells) takes whatever is left.
//! Without shuffles, the search by runs has about half its speed.

mod answers;
pub(crate) mod by_cells;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod by_runs;

pub(super) use answers::Answers;

use crate::backend::Cpu;
use crate::board::Layout;

pub(super) fn answers(cpu: Cpu, layout: &Layout) -> Answers {
    let mut answers = Answers::without_wins(layout.size());
    search(cpu, layout, 0, Some(&mut answers));
    answers
}

/// The most tilts that any placement of a layout needs; 0 if none can be won.
pub(super) fn most_tilts(layout: &Layout) -> u32 {
    search(Cpu::chosen(), layout, 0, None)
}

/// The same if they are more than `threshold`, which is quicker to rule out.
pub(crate) fn most_tilts_above(cpu: Cpu, threshold: u32, layout: &Layout) -> Option<u32> {
    Some(search(cpu, layout, threshold, None)).filter(|&most| most > threshold)
}

/// The most tilts. If they are `threshold` or fewer, it may return any such number.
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
