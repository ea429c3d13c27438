//! Where the boards of a batch come from: parsed boards, texts or grids. The code for batches is
//! written once, against [`Source`].

use std::convert::Infallible;
use std::ops::Range;

use super::single;
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Board, CommonBoard, Size, UncommonBoard};
use crate::engine::answer::Answer;
use crate::engine::batch::GROUP_LEN;
use crate::text::{self, ParseError, template};

/// Boards by their index. The first two methods are fast parsers, which may decline any board. The
/// last one gives every board, or its error.
pub(crate) trait Source: Copy {
    type Error;

    /// Calls `take` for each of up to 64 `indices`, with its *lane*, which is its offset from the
    /// first index, and with its board. The board is `None` unless it is a common board that the
    /// fast parser takes. This method must be inlined into [`Cpu::enter_for_batch`].
    fn common_boards(
        self,
        cpu: Cpu,
        indices: Range<usize>,
        take: impl FnMut(usize, Option<CommonBoard>),
    );

    /// Like [`Self::common_boards`], for the batch kernel's other classes. It tries the index
    /// `first + lane` for each `lane` that has a bit in `lanes`. This must be inlined into
    /// [`Cpu::enter`].
    fn uncommon_boards(
        self,
        cpu: Cpu,
        first: usize,
        lanes: u64,
        take: impl FnMut(usize, Option<UncommonBoard>),
    );

    /// The board at this index, of any class and in any form.
    fn board(self, cpu: Cpu, index: usize) -> Result<Board, Self::Error>;
}

/// A source whose boards can be solved for answers of the kind `A`: the number of tilts, or the
/// moves. This trait is separate so that [`Texts`] can have a faster way for the number of tilts.
pub(crate) trait SourceOf<A: Answer>: Source {
    /// Solves one board without the batch kernel. A source may override this with a faster way.
    fn solve(self, cpu: Cpu, index: usize, limit: u32) -> Result<Option<A>, Self::Error> {
        Ok(single::solve(cpu, &self.board(cpu, index)?, limit))
    }
}

impl<A: Answer> SourceOf<A> for &[Board] {}

impl Source for &[Board] {
    type Error = Infallible;

    #[inline(always)]
    fn common_boards(
        self,
        _: Cpu,
        indices: Range<usize>,
        mut take: impl FnMut(usize, Option<CommonBoard>),
    ) {
        for (lane, board) in self[indices].iter().enumerate() {
            take(lane, CommonBoard::of(board));
        }
    }

    #[inline(always)]
    fn uncommon_boards(
        self,
        _: Cpu,
        first: usize,
        lanes: u64,
        mut take: impl FnMut(usize, Option<UncommonBoard>),
    ) {
        for lane in lanes.set_bits().map(usize::from) {
            take(lane, UncommonBoard::of(&self[first + lane]));
        }
    }

    fn board(self, _: Cpu, index: usize) -> Result<Board, Infallible> {
        Ok(self[index])
    }
}

/// A batch of texts, as a function that fills a slice with the texts from an index on. It is `dyn`
/// so that the batch's code is not generic over the caller's type of text. That code is thus
/// compiled with this crate, and is fast even in the caller's debug build.
#[derive(Clone, Copy)]
pub(crate) struct Texts<'f, 'a>(pub &'f dyn Fn(usize, &mut [&'a [u8]]));

/// The function that [`Texts`] needs, for a slice of texts.
pub(crate) fn text_filler<'a>(texts: &'a [impl AsRef<[u8]>]) -> impl Fn(usize, &mut [&'a [u8]]) {
    |first, slots| {
        slots.iter_mut().zip(&texts[first..]).for_each(|(slot, text)| *slot = text.as_ref())
    }
}

impl<'a> Texts<'_, 'a> {
    fn at(self, index: usize) -> &'a [u8] {
        // The function fills a slice of texts, so it gets a slice of one empty text.
        let mut text = [&[][..]];
        self.0(index, &mut text);
        text[0]
    }
}

impl Source for Texts<'_, '_> {
    type Error = ParseError;

    #[inline(always)]
    fn common_boards(
        self,
        cpu: Cpu,
        indices: Range<usize>,
        take: impl FnMut(usize, Option<CommonBoard>),
    ) {
        // One empty text for each index, for the function to replace.
        let texts = &mut [&[][..]; GROUP_LEN][..indices.len()];
        self.0(indices.start, texts);
        template::texts(cpu, texts, take);
    }

    #[inline(always)]
    fn uncommon_boards(
        self,
        cpu: Cpu,
        first: usize,
        lanes: u64,
        mut take: impl FnMut(usize, Option<UncommonBoard>),
    ) {
        for lane in lanes.set_bits().map(usize::from) {
            let text = self.at(first + lane);
            let board = match template::text_with_holes(cpu, text) {
                Some(board) => Some(UncommonBoard::SeveralHoles(board)),
                None => text::clean::large_text(cpu, text).map(UncommonBoard::LargeOrLong),
            };
            take(lane, board);
        }
    }

    fn board(self, cpu: Cpu, index: usize) -> Result<Board, ParseError> {
        text::parse(cpu, self.at(index))
    }
}

impl SourceOf<u32> for Texts<'_, '_> {
    fn solve(self, cpu: Cpu, index: usize, limit: u32) -> Result<Option<u32>, ParseError> {
        single::parse_and_solve(cpu, self.at(index), limit)
    }
}

/// Grids of one size that lie back to back.
#[derive(Clone, Copy)]
pub(crate) struct Grids<'a> {
    pub size: Size,
    pub cells: &'a [u8],
}

impl<'a> Grids<'a> {
    #[inline(always)]
    fn at(self, index: usize) -> &'a [u8] {
        &self.cells[index * self.size.cells()..][..self.size.cells()]
    }
}

impl<A: Answer> SourceOf<A> for Grids<'_> {}

impl Source for Grids<'_> {
    type Error = ParseError;

    #[inline(always)]
    fn common_boards(
        self,
        cpu: Cpu,
        indices: Range<usize>,
        take: impl FnMut(usize, Option<CommonBoard>),
    ) {
        let cells = &self.cells[indices.start * self.size.cells()..];
        template::grids(cpu, self.size, cells, indices.len(), take);
    }

    #[inline(always)]
    fn uncommon_boards(
        self,
        cpu: Cpu,
        first: usize,
        lanes: u64,
        mut take: impl FnMut(usize, Option<UncommonBoard>),
    ) {
        let (size, cells) = (self.size, &self.cells[first * self.size.cells()..]);
        // A board of up to 10×10 can be uncommon only by having several holes.
        if size.fits_8x8() {
            return template::grids_with_holes(
                cpu,
                size,
                cells,
                lanes,
                #[inline(always)]
                |lane, board| take(lane, board.map(UncommonBoard::SeveralHoles)),
            );
        }
        for lane in lanes.set_bits().map(usize::from) {
            let board = text::clean::large_grid(cpu, size, &cells[lane * size.cells()..]);
            take(lane, board.map(UncommonBoard::LargeOrLong));
        }
    }

    fn board(self, cpu: Cpu, index: usize) -> Result<Board, ParseError> {
        text::grid::parse(cpu, self.size, self.at(index))
    }
}
