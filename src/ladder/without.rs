//! Batches of texts, with one idea of the production code taken out.

use std::ops::Range;

use crate::backend::Cpu;
use crate::batches::Texts;
use crate::board::{Board, Compact};
use crate::solve::batch::Source;
use crate::solve::batch::without::{self, Without};
use crate::{Limit, ParseError, Solver, text};

/// Without an idea of the kernel.
#[inline]
pub fn solve_without(
    solver: Solver,
    idea: Without,
    texts: &[&str],
    limit: Limit,
    results: &mut [Option<u32>],
) {
    without::solve(
        solver.cpu,
        idea,
        (Texts(|place: usize| texts[place].as_bytes()), limit.0),
        results,
    );
}

/// With the parser of single boards in place of the forms.
#[inline]
pub fn solve_without_forms(
    solver: Solver,
    texts: &[&str],
    limit: Limit,
    results: &mut [Option<u32>],
) {
    without::solve(solver.cpu, Without::Nothing, (OneByOne(texts), limit.0), results);
}

#[derive(Clone, Copy)]
struct OneByOne<'a>(&'a [&'a str]);

impl Source<u32> for OneByOne<'_> {
    type Error = ParseError;

    #[inline(always)]
    fn quickly(self, cpu: Cpu, places: Range<usize>, mut take: impl FnMut(usize, Option<Compact>)) {
        for (index, text) in self.0[places].iter().enumerate() {
            take(index, text::clean::alone(cpu, text.as_bytes()).as_ref().and_then(Compact::of));
        }
    }

    fn board(self, cpu: Cpu, place: usize) -> Result<Board, ParseError> {
        text::parse(cpu, self.0[place].as_bytes())
    }
}
