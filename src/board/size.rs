//! A board's size, and how its inner cells are numbered.
//!
//! The border is always wall, so only the cells inside it get a number, and with it a bit in each
//! mask. A *compact* board, one of up to 10×10, is numbered as the corner of an 8×8 grid, so that
//! a row is a byte and the board is a `u64`. Any other board is numbered without gaps.
//!
//! ```text
//!   4×5, compact            4×13
//!   █ █  █  █ █             █  █  █  …  █  █
//!   █ 0  1  2 █             █  0  1  … 10  █
//!   █ 8  9 10 █             █ 11 12  … 21  █
//!   █ █  █  █ █             █  █  █  …  █  █
//! ```

use std::fmt;

use super::mask::{FIRST_COLUMN, low_bits};
use super::{BoardError, Cell, Direction};

/// How many rows and columns a board has, the border included.
///
/// ```
/// use marble_escape::Size;
///
/// assert_eq!(Size::new(3, 130)?.to_string(), "3x130");
/// assert!(Size::new(14, 14).is_err());
/// # Ok::<(), marble_escape::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    inner_rows: u8,
    inner_columns: u8,
}

impl Size {
    /// The most cells that a board may have inside its border.
    pub const MAX_INNER_CELLS: usize = 128;

    /// The most rows or columns of any board.
    pub(crate) const LONGEST_SIDE: usize = Self::MAX_INNER_CELLS + 2;

    pub(crate) const LARGEST_COMPACT: Self = Self { inner_rows: 8, inner_columns: 8 };

    /// Checks a size: at least 3×3, and at most [`Self::MAX_INNER_CELLS`] inside the border.
    #[inline]
    pub const fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        if rows < 3 || columns < 3 {
            Err(BoardError::TooSmall)
        } else if (rows - 2).saturating_mul(columns - 2) > Self::MAX_INNER_CELLS {
            Err(BoardError::TooLarge)
        } else {
            Ok(Self { inner_rows: (rows - 2) as u8, inner_columns: (columns - 2) as u8 })
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.inner_rows() + 2
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.inner_columns() + 2
    }

    pub(crate) const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    pub(crate) const fn inner_rows(self) -> usize {
        self.inner_rows as usize
    }

    pub(crate) const fn inner_columns(self) -> usize {
        self.inner_columns as usize
    }

    pub(crate) const fn inner_cells(self) -> usize {
        self.inner_rows() * self.inner_columns()
    }

    pub(crate) const fn is_compact(self) -> bool {
        self.inner_rows <= 8 && self.inner_columns <= 8
    }

    /// The difference between the numbers of a cell and the cell below it.
    pub(crate) const fn stride(self) -> usize {
        if self.is_compact() { 8 } else { self.inner_columns() }
    }

    /// The distance between the numbers of neighbouring cells along a direction's axis.
    pub(crate) const fn step(self, direction: Direction) -> usize {
        if direction.is_vertical() { self.stride() } else { 1 }
    }

    /// The mask of all inner cells.
    #[inline]
    pub(crate) fn inside(self) -> u128 {
        if self.is_compact() {
            let row = 0xff >> (8 - self.inner_columns);
            ((row * FIRST_COLUMN) >> (64 - 8 * self.inner_rows)).into()
        } else {
            low_bits(self.inner_cells())
        }
    }

    /// A cell's number, unless it is on the border or beyond.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> Option<u8> {
        let (row, column) = (cell.row().wrapping_sub(1), cell.column().wrapping_sub(1));
        (row < self.inner_rows() && column < self.inner_columns())
            .then(|| (row * self.stride() + column) as u8)
    }

    pub(crate) fn cell(self, index: u8) -> Cell {
        let index = usize::from(index);
        Cell::new(index / self.stride() + 1, index % self.stride() + 1)
    }

    /// Renumbers a mask that has no gaps between its rows.
    pub(crate) fn spread_rows(self, dense: u128) -> u128 {
        if !self.is_compact() {
            return dense;
        }
        let width = self.inner_columns();
        (0..self.inner_rows())
            .fold(0, |mask, row| mask | (dense >> (row * width) & low_bits(width)) << (8 * row))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.columns())
    }
}
