//! The errors for a board, and for moves, that break a rule of the puzzle.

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
    /// The cell is on the border or beyond, where no tile can change.
    NotInside(Cell),
    /// The text is not a size such as `10x10`.
    NotASize,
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
            Self::NotInside(cell) => write!(f, "cell {cell} is not inside the border"),
            Self::NotASize => write!(f, "write the size as ROWSxCOLUMNS, such as 10x10"),
        }
    }
}

impl std::error::Error for BoardError {}

/// Why some letters or a number do not stand for tilts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovesError {
    /// The character is not L, R, U or D.
    Letter(char),
    /// The number is not from 0 to 3.
    Number(u8),
    /// The tilts cannot be a shortest solution, and [`Moves`](crate::Moves) holds only shortest
    /// solutions.
    NotShortest,
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => write!(f, "{letter:?} is not L, R, U or D"),
            Self::Number(number) => write!(f, "{number} is not 0 to 3, for L, R, U, D"),
            Self::NotShortest => {
                write!(f, "a shortest solution has at least one tilt, and changes axis after each")
            }
        }
    }
}

impl std::error::Error for MovesError {}
