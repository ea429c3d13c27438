//! The kernel with one of its ideas taken out, so that the write-up can measure what that is worth.
//! Each is put together from the production parts, which know nothing of it.

use super::deep::Win;
use super::kernel::{Kernel, SearchDeep, SearchWindow, Work};
use super::window::{BOARDS, Findings, Window};
use super::{Source, fill, in_windows};
use crate::backend::Cpu;
use crate::board::mask::Mask;

/// What to take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Without {
    /// The production kernel.
    Nothing,
    /// Every window goes through all the levels. For limits of up to 10.
    Sieve,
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
        Without::Sieve => return unsieved(&mut kernel, cpu, (source, limit), results),
        Without::EndlessFlood => kernel.search = Box::new(TenLevels(kernel.search)),
        Without::DeepSearch => kernel.deep = Box::new(GivingUp),
    }
    in_windows(&mut kernel, cpu, source, results.len(), limit, |place, answer| {
        results[place] = answer.ok().flatten()
    });
}

fn unsieved<S: Source<u32>>(
    kernel: &mut Kernel,
    cpu: Cpu,
    (source, limit): (S, u32),
    results: &mut [Option<u32>],
) {
    let mut window = Window::EMPTY;
    for first in (0..results.len()).step_by(BOARDS) {
        window.len = 0;
        let others = fill(cpu, source, first..results.len().min(first + BOARDS), &mut window);
        let findings = kernel.search(&window, limit);
        for lane in 0..window.len {
            results[window.places[lane]] = findings.answer(lane);
        }
        let given_up = findings.unsearched.cells().map(|lane| window.places[usize::from(lane)]);
        for place in given_up.chain(others.cells().map(|index| first + usize::from(index))) {
            results[place] = source.solve(cpu, place, limit).ok().flatten();
        }
    }
}

struct TenLevels(Box<dyn SearchWindow>);

impl SearchWindow for TenLevels {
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
