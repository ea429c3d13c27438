//! Builds a board from its rows, one row at a time. It checks each cell as it comes, so that an
//! error can point at the cell that is wrong.

use super::alphabet::{ZERO, clean_cell};
use super::clean;
use super::error::{ErrorAt, ParseErrorKind as Kind};
use crate::backend::Cpu;
use crate::board::{Board, BoardError, Layout, Size};

/// A character's byte offset in its text, and the character.
pub(super) type CharAt = (usize, char);

pub(super) struct BoardBuilder {
    /// The offset of the board's size, or of its first row if it has no size. An error about the
    /// whole board, such as a missing marble, points here.
    start: usize,
    columns: usize,
    /// The cells so far, in their clean spelling.
    grid: Vec<u8>,
    /// The offset of the first hole that is spelled `0`. That is allowed only for a board's only
    /// hole, because beside another hole, `0` may well be meant as floor.
    zero: Option<usize>,
}

impl BoardBuilder {
    pub fn new(start: usize, columns: usize) -> Self {
        Self { start, columns, grid: Vec::with_capacity(128), zero: None }
    }

    /// Adds the next row, which must have exactly as many cells as the board has columns.
    pub fn add_row(&mut self, row: impl Iterator<Item = CharAt>) -> Result<(), ErrorAt> {
        // `above` is the number of cells in the rows above.
        let (above, columns) = (self.grid.len(), self.columns);
        // Refuses a board as soon as this row makes it too large. More rows may follow, so the
        // height counts as at least 3, the least that a board can have.
        Size::new(3.max(above / columns + 1), columns)
            .map_err(|it| (self.start, Kind::Board(it)))?;
        self.grid.resize(above + columns, b'#');
        for (column, (at, cell)) in row.enumerate() {
            let is_border = above == 0 || column == 0 || column == columns - 1;
            self.zero = self.zero.or((cell == ZERO).then_some(at));
            self.grid[above + column] = match clean_cell(cell) {
                None => return Err((at, Kind::UnknownCell(cell))),
                Some(cell) if is_border && cell != b'#' => return Err((at, Kind::OpenBorder)),
                Some(b'R') if self.grid.contains(&b'R') => return Err((at, Kind::SecondRed)),
                Some(b'B') if self.grid.contains(&b'B') => return Err((at, Kind::SecondBlue)),
                Some(cell) => cell,
            };
        }
        Ok(())
    }

    /// The caller must have checked that the last row is all walls.
    pub fn finish(self) -> Result<Board, ErrorAt> {
        // The fast parser turns the grid into a board. Everything else has been checked, so it
        // declines only if a marble or the hole is missing.
        match clean::grid(Cpu::Portable, self.check_whole()?, &self.grid) {
            Some(board) => Ok(board),
            None if !self.grid.contains(&b'R') => Err((self.start, Kind::NoRed)),
            None if !self.grid.contains(&b'B') => Err((self.start, Kind::NoBlue)),
            None => Err((self.start, Kind::Board(BoardError::NoHole))),
        }
    }

    /// Like [`Self::finish`], for rows that have no marbles.
    pub fn finish_layout(self) -> Result<Layout, ErrorAt> {
        let size = self.check_whole()?;
        let inner_rows = self.grid.chunks(self.columns).skip(1).take(size.inner_rows());
        let inner_cells = inner_rows.flat_map(|row| &row[1..self.columns - 1]);
        let mask_of = |symbol| {
            inner_cells.clone().rfold(0, |mask, &cell| mask << 1 | u128::from(cell == symbol))
        };
        Layout::from_masks(size, mask_of(b'#'), mask_of(b'O'))
            .map_err(|error| (self.start, Kind::Board(error)))
    }

    /// Checks what no single row can show: the size, and the rule for `0`.
    fn check_whole(&self) -> Result<Size, ErrorAt> {
        let size = Size::new(self.grid.len() / self.columns, self.columns);
        let size = size.map_err(|error| (self.start, Kind::Board(error)))?;
        match self.zero {
            Some(at) if self.grid.iter().filter(|&&cell| cell == b'O').count() > 1 => {
                Err((at, Kind::UnknownCell(ZERO)))
            }
            _ => Ok(size),
        }
    }
}
