//! The rules that a board can break.

use std::fmt;

use super::{Cell, Size};

/// Why a size, a layout or a placement of the marbles is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// There are fewer than 3 rows or 3 columns.
    TooSmall,
    /// More than [`Size::MAX_INNER_CELLS`] cells are inside the border.
    TooLarge,
    /// A mask has a bit set past the board's last cell.
    MaskTooLong,
    /// The cell is both a wall and a hole.
    WallOnHole(Cell),
    /// The layout has no hole.
    NoHole,
    /// A marble was put on a wall, in a hole or outside the board.
    NotFloor(Cell),
    /// Both marbles were put on one cell.
    SharedCell(Cell),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSmall => write!(f, "a board needs at least 3 rows and 3 columns"),
            Self::TooLarge => {
                write!(
                    f,
                    "the board has more than {} cells inside its border",
                    Size::MAX_INNER_CELLS
                )
            }
            Self::MaskTooLong => write!(f, "a mask has more bits than the board has inner cells"),
            Self::WallOnHole(cell) => write!(f, "cell {cell} is both a wall and a hole"),
            Self::NoHole => write!(f, "the board has no hole (O)"),
            Self::NotFloor(cell) => write!(f, "a marble is on cell {cell}, which is not floor"),
            Self::SharedCell(cell) => write!(f, "both marbles are on cell {cell}"),
        }
    }
}

impl std::error::Error for BoardError {}
