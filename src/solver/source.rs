//! Where the boards of a batch come from: parsed boards, texts or grids.

use std::convert::Infallible;
use std::ops::Range;

use super::{Limit, Solver};
use crate::backend::Cpu;
use crate::board::{Board, Compact, Size};
use crate::engine::answer::Answer;
use crate::text::{self, ParseError, template};

/// `A` is the kind of answer that is wanted.
pub(crate) trait Source<A: Answer>: Copy {
    type Error;

    /// Calls `take` for each of up to 64 places, counted from the first, with its board if that is
    /// compact and needs no slow parser. This is inlined into [`Cpu::enter_for_batch`].
    fn compact_boards(
        self,
        cpu: Cpu,
        places: Range<usize>,
        take: impl FnMut(usize, Option<Compact>),
    );

    /// Any board.
    fn board(self, cpu: Cpu, place: usize) -> Result<Board, Self::Error>;

    /// Any board's answer, without the batch kernel.
    fn solve(self, cpu: Cpu, place: usize, limit: u32) -> Result<Option<A>, Self::Error> {
        Ok(Solver { cpu }.solve(&self.board(cpu, place)?, Limit(limit)))
    }
}

impl<A: Answer> Source<A> for &[Board] {
    type Error = Infallible;

    #[inline(always)]
    fn compact_boards(
        self,
        _: Cpu,
        places: Range<usize>,
        mut take: impl FnMut(usize, Option<Compact>),
    ) {
        for (index, board) in self[places].iter().enumerate() {
            take(index, Compact::of(board));
        }
    }

    fn board(self, _: Cpu, place: usize) -> Result<Board, Infallible> {
        Ok(self[place])
    }
}

impl<A: Answer> Source<A> for &[Compact] {
    type Error = Infallible;

    #[inline(always)]
    fn compact_boards(
        self,
        _: Cpu,
        places: Range<usize>,
        mut take: impl FnMut(usize, Option<Compact>),
    ) {
        self[places].iter().enumerate().for_each(|(index, &board)| take(index, Some(board)));
    }

    fn board(self, _: Cpu, place: usize) -> Result<Board, Infallible> {
        Ok(self[place].board())
    }
}

/// The text at each place.
#[derive(Clone, Copy)]
pub(crate) struct Texts<F>(pub F);

impl<'a, F: Fn(usize) -> &'a [u8] + Copy> Source<u32> for Texts<F> {
    type Error = ParseError;

    #[inline(always)]
    fn compact_boards(
        self,
        cpu: Cpu,
        places: Range<usize>,
        take: impl FnMut(usize, Option<Compact>),
    ) {
        template::texts(cpu, (places.len(), |index| self.0(places.start + index)), take);
    }

    fn board(self, cpu: Cpu, place: usize) -> Result<Board, ParseError> {
        text::parse(cpu, self.0(place))
    }

    fn solve(self, cpu: Cpu, place: usize, limit: u32) -> Result<Option<u32>, ParseError> {
        Solver { cpu }.parse_and_solve(self.0(place), Limit(limit))
    }
}

/// Grids that lie back to back.
#[derive(Clone, Copy)]
pub(crate) struct Grids<'a> {
    pub size: Size,
    pub cells: &'a [u8],
}

impl<'a> Grids<'a> {
    #[inline(always)]
    fn at(self, place: usize) -> &'a [u8] {
        &self.cells[place * self.size.cells()..][..self.size.cells()]
    }
}

impl<A: Answer> Source<A> for Grids<'_> {
    type Error = ParseError;

    #[inline(always)]
    fn compact_boards(
        self,
        cpu: Cpu,
        places: Range<usize>,
        take: impl FnMut(usize, Option<Compact>),
    ) {
        let cells = &self.cells[places.start * self.size.cells()..];
        template::grids(cpu, (places.len(), self.size, cells), take);
    }

    fn board(self, cpu: Cpu, place: usize) -> Result<Board, ParseError> {
        text::grid::parse(cpu, self.size, self.at(place))
    }
}
