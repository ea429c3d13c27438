//! The kernel with one of its ideas taken out, so that the write-up can measure what that is worth.
//! Each is put together from the production parts, which know nothing of it.

use super::deep::Win;
use super::kernel::{Kernel, SearchDeep, SearchWindow, Work};
use super::window::{Findings, Parsed, Window};
use super::{Source, in_windows};
use crate::backend::Cpu;

/// What to take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Without {
    /// The production kernel.
    Nothing,
    /// The deep search gets every board that ten levels leave unsolved.
    EndlessFlood,
    /// The general engine gets its boards.
    DeepSearch,
}

/// For a limit of at least 1. Does nothing on a back end without vectors.
pub(crate) fn solve<S: Source<u32>>(
    cpu: Cpu,
    without: Without,
    (source, limit): (S, u32),
    results: &mut [Option<u32>],
) {
    let Some(mut kernel) = Kernel::of(cpu, false) else { return };
    match without {
        Without::Nothing => {}
        Without::EndlessFlood => kernel.search = Box::new(TenLevels(kernel.search)),
        Without::DeepSearch => kernel.deep = Box::new(GivingUp),
    }
    in_windows(&mut kernel, cpu, source, limit, results, |answer| answer.ok().flatten());
}

struct TenLevels(Box<dyn SearchWindow>);

impl SearchWindow for TenLevels {
    fn open(
        &self,
        boards: (&Parsed, usize),
        limit: u32,
        hard: &mut Window,
        work: &mut Work,
    ) -> Findings {
        self.0.open(boards, limit, hard, work)
    }

    fn search(&mut self, window: &Window, limit: u32, work: &mut Work) -> Findings {
        let findings = self.0.search(window, limit.min(10), work);
        let too_deep = if limit > 10 { findings.unsolved & !findings.unsearched } else { 0 };
        Findings { too_deep, ..findings }
    }
}

struct GivingUp;

impl SearchDeep for GivingUp {
    fn search(&mut self, window: &Window, _: u32, _: Win, _: &mut Work) -> u64 {
        window.lanes()
    }
}
