//! Reads a board from its grid: the cells alone, row by row, with no size line and no line ends.

use super::alphabet::is_clean_cell;
use super::builder::BoardBuilder;
use super::clean;
use super::error::{ErrorAt, ParseError, ParseErrorKind as Kind};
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
    let valid = cpu.enter(
        #[inline(always)]
        move |cpu| clean::grid(cpu, size, cells),
    );
    valid.map_or_else(|| row_by_row(size, cells), Ok)
}

/// Checks the grid one cell at a time, after the fast parser has declined it, to find out what is
/// wrong.
#[cold]
#[inline(never)]
fn row_by_row(size: Size, cells: &[u8]) -> Result<Board, ParseError> {
    // An offset is an index in `cells`. An error about the whole board has the offset 0.
    let locate = |(at, kind): ErrorAt| {
        let (row, column) = (at / size.columns(), at % size.columns());
        let text = cells.chunks(size.columns()).nth(row).unwrap_or_default().split_at(column);
        let [left, right] = [text.0, text.1].map(String::from_utf8_lossy);
        ParseError::new(kind, row as u64 + 1, column + 1, [&left, &right])
    };
    if cells.len() != size.cells() {
        return Err(locate((0, Kind::GridLength { expected: size.cells(), found: cells.len() })));
    }
    let mut builder = BoardBuilder::new(0, size.columns());
    for start in (0..cells.len()).step_by(size.columns()) {
        let row = (start..start + size.columns()).map(|at| (at, char::from(cells[at])));
        // Other spellings, such as `r` and `0`, are for text that people type.
        match row.clone().find(|&(_, cell)| !is_clean_cell(cell)) {
            Some((at, unknown)) => return Err(locate((at, Kind::UnknownCell(unknown)))),
            None => builder.add_row(row).map_err(locate)?,
        }
    }
    // The builder checks the border except for the bottom row, as it cannot know which row is last.
    let opening = (cells.len() - size.columns()..cells.len()).find(|&at| cells[at] != b'#');
    opening.map_or_else(|| builder.finish(), |at| Err((at, Kind::OpenBorder))).map_err(locate)
}
