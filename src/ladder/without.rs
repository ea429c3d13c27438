//! A batch with one of its ideas taken out, so that the write-up can measure what that is worth.
//! Each is put together from the production parts, which know nothing of it.

use std::ops::Range;

use crate::backend::Cpu;
use crate::board::{Board, Compact};
use crate::engine::batch::deep::Win;
use crate::engine::batch::kernel::{Counters, Kernel, SearchDeep};
use crate::engine::batch::window::Window;
use crate::solver::sieve::in_windows;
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

/// For a limit of at least 1. Does nothing on a back end without vectors.
#[inline]
pub fn solve_without(
    Solver { cpu }: Solver,
    idea: Without,
    texts: &[&str],
    Limit(limit): Limit,
    results: &mut [Option<u32>],
) {
    let Some(kernel) = &mut Kernel::of(cpu, false) else { return };
    let valid = |answer: Result<_, _>| answer.ok().flatten();
    match idea {
        Without::Nothing => {}
        Without::Templates => {
            return in_windows(kernel, cpu, OneByOne(texts), limit, results, valid);
        }
        Without::DeepSearch => kernel.deep = Box::new(GivingUp),
    }
    in_windows(kernel, cpu, Texts(&gather(texts)), limit, results, valid);
}

struct GivingUp;

impl SearchDeep for GivingUp {
    fn search(&mut self, window: &Window, _: u32, _: Win, _: &mut Counters) -> u64 {
        window.lanes()
    }
}

#[derive(Clone, Copy)]
struct OneByOne<'a>(&'a [&'a str]);

impl Source<u32> for OneByOne<'_> {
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

    fn board(self, cpu: Cpu, place: usize) -> Result<Board, ParseError> {
        text::parse(cpu, self.0[place].as_bytes())
    }
}
