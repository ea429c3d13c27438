//! Boards and the rules of the puzzle. Nothing here searches or reads text.

mod cell;
mod error;
mod layout;
pub(crate) mod mask;
mod moves;
mod size;
mod tilt;

use std::fmt;

use self::mask::Mask;

pub use cell::{Cell, Direction, Tile};
pub use error::BoardError;
pub use layout::Layout;
pub use moves::Moves;
pub use size::Size;
pub use tilt::{Outcome, Tilt};

/// A valid puzzle: a [`Layout`] with both marbles on it.
///
/// Get one from text with [`Board::parse`] or a [`Reader`](crate::Reader), or without text from
/// [`Layout::place`]. It prints in the clean form: the size line, then the rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    red: u8,
    blue: u8,
}

impl Board {
    /// For marbles on two different floor cells, given by number.
    #[inline(always)]
    pub(crate) fn new(layout: Layout, red: u8, blue: u8) -> Self {
        Self { layout, red, blue }
    }

    /// The walls and holes.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Where the red marble is.
    pub fn red(&self) -> Cell {
        self.layout.size().cell(self.red)
    }

    /// Where the blue marble is.
    pub fn blue(&self) -> Cell {
        self.layout.size().cell(self.blue)
    }

    /// The board as [`Self::from_grid`] reads it.
    pub fn to_grid(&self) -> Vec<u8> {
        let size = self.layout.size();
        let mut grid = vec![Tile::Wall.symbol() as u8; size.cells()];
        let kinds = [
            (self.layout.floor(), Tile::Floor.symbol() as u8),
            (self.layout.holes(), Tile::Hole.symbol() as u8),
            (u128::only(self.red), b'R'),
            (u128::only(self.blue), b'B'),
        ];
        for (mask, symbol) in kinds {
            for cell in mask.cells().map(|index| size.cell(index)) {
                grid[cell.row() * size.columns() + cell.column()] = symbol;
            }
        }
        grid
    }

    /// The numbers of red's cell and blue's.
    pub(crate) fn marbles(&self) -> (u8, u8) {
        (self.red, self.blue)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.layout.size();
        writeln!(f, "{} {}", size.rows(), size.columns())?;
        let write_row = |row| writeln!(f, "{}", String::from_utf8_lossy(row));
        self.to_grid().chunks(size.columns()).try_for_each(write_row)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}
