//! Boards as arrays: the cells alone, row by row, with no size line and no line ends.

use super::clean::{self, Sizes};
use super::draft::Draft;
use super::error::{ParseError, ParseErrorKind as Kind};
use super::gap::Gap;
use super::line::{Line, Span};
use super::row::Row;
use crate::backend::Cpu;
use crate::board::{Board, Size};

impl Board {
    /// Reads a *grid*: a byte of `#.ORB` for each cell, row by row, the border included. It is
    /// validated as fully as text. An error's line and column count rows and columns from 1.
    ///
    /// ```
    /// use marble_escape::{Board, Size};
    ///
    /// let grid = ["#####", "#ROB#", "#####"].concat().into_bytes();
    /// let board = Board::from_grid(Size::new(3, 5)?, &grid)?;
    /// assert_eq!(board.to_grid(), grid);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_grid(size: Size, cells: &[u8]) -> Result<Self, ParseError> {
        parse(Cpu::chosen(), size, cells)
    }
}

pub(crate) fn parse(cpu: Cpu, size: Size, cells: &[u8]) -> Result<Board, ParseError> {
    quickly(cpu, size, cells).map_or_else(|| row_by_row(size, cells), Ok)
}

/// A valid grid.
#[inline(always)]
pub(crate) fn quickly(cpu: Cpu, size: Size, cells: &[u8]) -> Option<Board> {
    cpu.enter(
        #[inline(always)]
        move |cpu| clean::grid(cpu, size, cells, Sizes::All),
    )
}

/// A valid grid of up to 10×10. Call it inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn parse_compact(cpu: Cpu, size: Size, cells: &[u8]) -> Option<Board> {
    clean::grid(cpu, size, cells, Sizes::Compact)
}

/// The slow way, which can say what is wrong.
#[cold]
#[inline(never)]
fn row_by_row(size: Size, cells: &[u8]) -> Result<Board, ParseError> {
    let mut line = Line::default();
    line.advance(&cells[..cells.len().min(size.columns())]);
    if cells.len() != size.cells() {
        let kind = Kind::GridLength { expected: size.cells(), found: cells.len() };
        return Err(line.place(0).error(kind));
    }
    let mut draft = Draft::new(line.place(0), size.columns());
    line = Line::default();
    for row in cells.chunks(size.columns()) {
        line.advance(row);
        // Other spellings, such as `r` and `0`, are for text that people type.
        if let Some(column) = row.iter().position(|cell| !b"#.ORB".contains(cell)) {
            return Err(line.place(column).error(Kind::UnknownCell(row[column].into())));
        }
        draft = draft.with_row(&Row::new(&line, Span::tight(0..row.len()), Gap::default()), 0)?;
    }
    draft.finish()
}
