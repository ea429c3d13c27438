//! A board that is being read: checks each row as it comes, and spells it as a grid.

use super::alphabet::{ZERO, clean_cell};
use super::clean;
use super::error::{ErrorAt, ParseErrorKind as Kind};
use crate::backend::Cpu;
use crate::board::{Board, BoardError, Layout, Size};

/// A character with its offset in the text.
pub(super) type CharAt = (usize, char);

pub(super) struct BoardBuilder {
    /// The offset of the size, or else of the first row. Faults of the whole board point here.
    start: usize,
    columns: usize,
    grid: Vec<u8>,
    /// A hole that is spelled `0`. Beside another hole, it may well mean floor.
    zero: Option<usize>,
}

impl BoardBuilder {
    pub fn new(start: usize, columns: usize) -> Self {
        Self { start, columns, grid: Vec::with_capacity(128), zero: None }
    }

    /// Takes as many cells as the board is wide.
    pub fn add_row(&mut self, row: impl Iterator<Item = CharAt>) -> Result<(), ErrorAt> {
        let (above, columns) = (self.grid.len(), self.columns);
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

    /// The last row must have been all walls.
    pub fn finish(self) -> Result<Board, ErrorAt> {
        match clean::grid(Cpu::Portable, self.check_whole()?, &self.grid) {
            Some(board) => Ok(board),
            None if !self.grid.contains(&b'R') => Err((self.start, Kind::NoRed)),
            None if !self.grid.contains(&b'B') => Err((self.start, Kind::NoBlue)),
            None => Err((self.start, Kind::Board(BoardError::NoHole))),
        }
    }

    /// The same, for rows without marbles.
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

    /// What no single row can show.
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
