//! A batch with one of its ideas taken out, so that the write-up can measure what that is worth.
//! Each is put together from the production parts, which know nothing of it.

use std::ops::Range;

use crate::backend::Cpu;
use crate::board::class::Common;
use crate::board::mask::Mask;
use crate::board::{Board, Compact, Uncommon};
use crate::engine::batch::{self, Group, Plan};
use crate::solver::route::in_shares;
use crate::solver::source::{Source, Texts, gather};
use crate::solver::{Limit, Solver};
use crate::text::{self, ParseError};

/// What to take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Without {
    /// The production kernel.
    Nothing,
    /// The parser of single boards reads the texts.
    Templates,
    /// The bitboard engine gets its boards.
    DeepSearch,
}

/// For a limit of at least 1.
#[inline]
pub fn solve_without(
    Solver { cpu }: Solver,
    idea: Without,
    texts: &[&str],
    Limit(limit): Limit,
    results: &mut [Option<u32>],
) {
    let mut plan = Plan::new::<Common>(cpu, limit);
    if idea == Without::DeepSearch {
        plan.thresholds.shallow_before_deep = 0;
        plan.thresholds.deep = usize::MAX;
    }
    let kernel = |groups: &[Group<Common>]| batch::solve::<u32, _>(cpu, groups, plan, &mut ());
    let valid = |answer: Result<_, _>| answer.ok().flatten();
    match idea {
        Without::Templates => in_shares(cpu, OneByOne(texts), limit, kernel, results, valid),
        _ => in_shares(cpu, Texts(&gather(texts)), limit, kernel, results, valid),
    }
}

#[derive(Clone, Copy)]
struct OneByOne<'a>(&'a [&'a str]);

impl Source for OneByOne<'_> {
    type Error = ParseError;

    #[inline(always)]
    fn compact_boards(
        self,
        cpu: Cpu,
        places: Range<usize>,
        mut take: impl FnMut(usize, Option<Compact>),
    ) {
        for (index, text) in self.0[places].iter().enumerate() {
            take(index, text::clean::alone(cpu, text.as_bytes()).as_ref().and_then(Compact::of));
        }
    }

    #[inline(always)]
    fn uncommon_boards(
        self,
        _: Cpu,
        _: usize,
        lanes: u64,
        mut take: impl FnMut(usize, Option<Uncommon>),
    ) {
        lanes.cells().for_each(|lane| take(lane.into(), None));
    }

    fn board(self, cpu: Cpu, place: usize) -> Result<Board, ParseError> {
        text::parse(cpu, self.0[place].as_bytes())
    }
}
