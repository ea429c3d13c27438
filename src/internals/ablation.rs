//! Ablations: the solver for batches with one of its ideas taken out, so that the write-up can
//! measure what that idea is worth. Each ablation is put together from the production code, which
//! has no switch for it.

use std::ops::Range;

use crate::backend::Cpu;
use crate::board::class::Common;
use crate::board::mask::Mask;
use crate::board::{Board, CommonBoard, UncommonBoard};
use crate::engine::batch::{self, Group, Plan};
use crate::solver::route::in_chunks;
use crate::solver::source::{Source, Texts, text_filler};
use crate::solver::{Limit, Solver};
use crate::text::{self, ParseError};

/// What to take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ablation {
    /// Nothing is taken out.
    None,
    /// The parser for single boards reads the texts, in place of the fast parser for batches,
    /// `text::template`.
    NoTemplates,
    /// The bitboard engine gets the boards that would go to the graph search.
    NoGraphSearch,
    /// The kernel runs in vectors of 16 lanes, whatever the CPU has.
    NoWideVectors,
}

/// Solves the texts without one idea. The limit must be at least 1, and a bad text gets `None`.
#[inline]
pub fn solve_ablated(
    Solver { cpu }: Solver,
    idea: Ablation,
    texts: &[&str],
    Limit(limit): Limit,
    results: &mut [Option<u32>],
) {
    let mut plan = Plan::new::<Common>(cpu, limit);
    if idea == Ablation::NoGraphSearch {
        // A threshold is a number of boards. With these two, no boards skip the pruned search for
        // the graph search, and there are never enough boards for the graph search to run.
        plan.thresholds.pruned_before_graph = 0;
        plan.thresholds.graph = usize::MAX;
    }
    // Only x86 has vectors of over 16 lanes. `false` leaves out the code for moves, and `&mut ()`
    // is the observer that records nothing.
    let kernel = |groups: &[Group<Common>]| match (idea, cpu) {
        #[cfg(target_arch = "x86_64")]
        (Ablation::NoWideVectors, Cpu::Avx2(simd) | Cpu::Avx512(simd, _)) => {
            batch::solve_in::<fearless_simd::i8x16<_>, _, false>(simd, groups, plan, &mut ())
        }
        _ => batch::solve::<u32, _>(cpu, groups, plan, &mut ()),
    };
    let valid = |answer: Result<_, _>| answer.ok().flatten();
    match idea {
        Ablation::NoTemplates => in_chunks(cpu, OneByOne(texts), limit, kernel, results, valid),
        _ => in_chunks(cpu, Texts(&text_filler(texts)), limit, kernel, results, valid),
    }
}

/// A batch of texts that is read by the parser for single boards.
#[derive(Clone, Copy)]
struct OneByOne<'a>(&'a [&'a str]);

impl Source for OneByOne<'_> {
    type Error = ParseError;

    #[inline(always)]
    fn common_boards(
        self,
        cpu: Cpu,
        indices: Range<usize>,
        mut take: impl FnMut(usize, Option<CommonBoard>),
    ) {
        for (lane, text) in self.0[indices].iter().enumerate() {
            take(
                lane,
                text::clean::whole_text(cpu, text.as_bytes()).as_ref().and_then(CommonBoard::of),
            );
        }
    }

    #[inline(always)]
    fn uncommon_boards(
        self,
        _: Cpu,
        _: usize,
        lanes: u64,
        mut take: impl FnMut(usize, Option<UncommonBoard>),
    ) {
        // Every uncommon board is declined, so `Self::board` reads it.
        lanes.set_bits().for_each(|lane| take(lane.into(), None));
    }

    fn board(self, cpu: Cpu, index: usize) -> Result<Board, ParseError> {
        text::parse(cpu, self.0[index].as_bytes())
    }
}
