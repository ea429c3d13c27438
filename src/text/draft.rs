//! A board that is being read: checks each row as it comes, and the whole at the end.

use super::error::{ParseError, ParseErrorKind as Kind, Place};
use super::line::cell;
use super::row::Row;
use crate::board::mask::low_bits;
use crate::board::{Board, Cell, Layout, Size};

pub(super) struct Draft {
    /// The size line, or else the first row. Errors of the whole board point here.
    start: Place,
    rows: usize,
    columns: usize,
    /// Numbered as [`Layout::from_masks`] wants them.
    open: u128,
    holes: u128,
    red: Option<Cell>,
    blue: Option<Cell>,
    /// A cell of the latest row that is no wall: an error if that row turns out to be the last.
    opening: Option<Place>,
}

impl Draft {
    pub fn new(start: Place, columns: usize) -> Self {
        Self { start, rows: 0, columns, open: 0, holes: 0, red: None, blue: None, opening: None }
    }

    /// Adds a row, without its first `marks` cells.
    pub fn with_row(mut self, row: &Row, marks: usize) -> Result<Self, ParseError> {
        let (characters, found) = (row.cells().skip(marks).enumerate(), row.len - marks);
        let place = |column: usize| row.place(column + marks);
        if let Some((column, unknown)) = characters.clone().find(|&(_, it)| cell(it).is_none()) {
            return Err(place(column).error(Kind::UnknownCell(unknown)));
        }
        if found != self.columns {
            let kind = Kind::RowLength { expected: self.columns, found };
            return Err(place(self.columns).error(kind));
        }
        if let Err(error) = Size::new((self.rows + 1).max(3), self.columns) {
            return Err(self.start.error(Kind::Board(error)));
        }
        self.opening = None;
        for (column, character) in characters.filter(|&(_, character)| character != '#') {
            self.add(character, column).map_err(|kind| place(column).error(kind))?;
            self.opening.get_or_insert_with(|| place(column));
        }
        self.rows += 1;
        Ok(self)
    }

    /// Adds a cell that is no wall to the current row.
    fn add(&mut self, character: char, column: usize) -> Result<(), Kind> {
        if self.rows == 0 || column == 0 || column == self.columns - 1 {
            return Err(Kind::OpenBorder);
        }
        // A cell past the mask is in the last row or in one too many. Either is an error later.
        let bit = 1u128.unbounded_shl(((self.rows - 1) * (self.columns - 2) + column - 1) as u32);
        let here = Cell::new(self.rows, column);
        self.open |= bit;
        match cell(character) {
            Some('O') => self.holes |= bit,
            Some('R') if self.red.replace(here).is_some() => return Err(Kind::SecondRed),
            Some('B') if self.blue.replace(here).is_some() => return Err(Kind::SecondBlue),
            _ => {}
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Board, ParseError> {
        match self.opening {
            Some(opening) => Err(opening.error(Kind::OpenBorder)),
            None => self.board().map_err(|kind| self.start.error(kind)),
        }
    }

    fn board(&self) -> Result<Board, Kind> {
        let size = Size::new(self.rows, self.columns).map_err(Kind::Board)?;
        let (red, blue) = (self.red.ok_or(Kind::NoRed)?, self.blue.ok_or(Kind::NoBlue)?);
        let walls = low_bits(size.inner_cells()) & !self.open;
        Layout::from_masks(size, walls, self.holes)
            .and_then(|layout| layout.place(red, blue))
            .map_err(Kind::Board)
    }
}
