//! Boards and the rules of the puzzle. Nothing here searches, or reads a board from text.

mod cell;
pub(crate) mod class;
mod error;
mod layout;
pub(crate) mod mask;
mod moves;
mod padded;
pub(crate) mod print;
mod size;
pub mod svg;
mod tilt;

pub use cell::{Cell, Direction, Tile};
pub use error::{BoardError, MovesError};
pub use layout::Layout;
pub use moves::{Moves, MovesIter};
pub(crate) use padded::{CommonBoard, Padded, UncommonBoard};
pub use size::Size;
pub use tilt::{Outcome, Status, Tilt};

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
    /// `red` and `blue` must be the numbers of two different floor cells. [`Size`] says how cells
    /// are numbered.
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

    /// The numbers of red's cell and blue's.
    pub(crate) fn marbles(&self) -> (u8, u8) {
        (self.red, self.blue)
    }
}
