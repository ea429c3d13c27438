//! A board's size, and how its inner cells are numbered.
//!
//! The border is always wall, so only the cells inside it get a number, and with it a bit in each
//! mask. A board of up to 10×10 is numbered as the top left corner of an 8×8 grid, so that a row is
//! a byte and the board is a `u64`. Any other board is numbered without gaps between its rows.
//!
//! ```text
//!   4×5                     4×13
//!   █ █  █  █ █             █  █  █  …  █  █
//!   █ 0  1  2 █             █  0  1  … 10  █
//!   █ 8  9 10 █             █ 11 12  … 21  █
//!   █ █  █  █ █             █  █  █  …  █  █
//! ```

use std::fmt;
use std::str::FromStr;

use super::mask::{FIRST_COLUMN, low_bits};
use super::{BoardError, Cell, Direction};

/// How many rows and columns a board has, the border included.
///
/// ```
/// use marble_escape::Size;
///
/// assert_eq!(Size::new(3, 130)?.to_string(), "3x130");
/// assert_eq!("8x10".parse(), Size::new(8, 10));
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

    pub(crate) const TEN_BY_TEN: Self = Self { inner_rows: 8, inner_columns: 8 };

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

    /// Whether the inner cells fit into an 8×8 grid, which means that the board has at most 10×10
    /// cells.
    pub(crate) const fn fits_8x8(self) -> bool {
        self.inner_rows <= 8 && self.inner_columns <= 8
    }

    /// The difference between the numbers of a cell and the cell below it.
    pub(crate) const fn stride(self) -> usize {
        if self.fits_8x8() { 8 } else { self.inner_columns() }
    }

    /// The distance between the numbers of neighbouring cells along a direction's axis.
    pub(crate) const fn step(self, direction: Direction) -> usize {
        if direction.is_vertical() { self.stride() } else { 1 }
    }

    /// The mask of all inner cells.
    #[inline]
    pub(crate) const fn inside(self) -> u128 {
        if self.fits_8x8() {
            // The multiplication copies one row into all eight bytes, and the shift drops the extra
            // rows.
            let row = 0xff >> (8 - self.inner_columns);
            ((row * FIRST_COLUMN) >> (64 - 8 * self.inner_rows)) as u128
        } else {
            low_bits(self.inner_cells())
        }
    }

    /// A cell's number, or `None` if the cell is on the border or beyond.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> Option<u8> {
        // Row 0 and column 0 wrap around to huge numbers, so one comparison rejects both borders.
        let (row, column) = (cell.row().wrapping_sub(1), cell.column().wrapping_sub(1));
        (row < self.inner_rows() && column < self.inner_columns())
            .then(|| (row * self.stride() + column) as u8)
    }

    /// The cell with this number.
    #[inline]
    pub(crate) fn cell(self, index: u8) -> Cell {
        let split =
            |stride| Cell::new(usize::from(index / stride) + 1, usize::from(index % stride) + 1);
        // Dividing by the constant 8 is only a shift.
        if self.fits_8x8() { split(8) } else { split(self.inner_columns) }
    }

    /// The offset of the cell with this number in a picture of the board whose rows start `pitch`
    /// bytes apart.
    #[inline(always)]
    pub(crate) fn offset(self, index: u8, pitch: usize) -> usize {
        let cell = self.cell(index);
        cell.row() * pitch + cell.column()
    }

    /// Converts a mask without gaps between its rows to this size's numbering. For a narrow board,
    /// each row must move to a byte of its own. The first round moves the last four rows to the
    /// upper half of the word. The next round does the same within each half, and the last within
    /// each quarter. In miniature, with four rows of two cells that get four bits each:
    ///
    /// ```text
    ///   aabbccdd--------  →  aabb----ccdd----  →  aa--bb--cc--dd--
    /// ```
    #[inline]
    pub(crate) fn spread_rows(self, dense: u128) -> u128 {
        let spread = |mask: u64, Round { lower, upper, gap }| mask & lower | mask << gap & upper;
        match self.fits_8x8() && self.inner_columns < 8 {
            true => self.rounds().into_iter().fold(dense as u64, spread).into(),
            false => dense,
        }
    }

    /// Undoes [`Self::spread_rows`], and drops the bits that stand for no cell.
    pub(crate) fn gather_rows(self, spread: u128) -> u128 {
        let gather = |mask: u64, Round { lower, upper, gap }| mask & lower | (mask & upper) >> gap;
        let spread = spread & self.inside();
        match self.fits_8x8() {
            true => self.rounds().into_iter().rfold(spread as u64, gather).into(),
            false => spread,
        }
    }

    /// The three rounds of spreading, which move four rows, two rows and one row at a time.
    /// Multiplying by `groups` repeats a mask in each half or quarter of the word.
    #[inline(always)]
    fn rounds(self) -> [Round; 3] {
        let width = self.inner_columns();
        [(4, 1), (2, 0x1_0000_0001), (1, 0x1_0001_0001_0001)].map(|(rows, groups)| {
            let lower = ((1 << (rows * width)) - 1) * groups;
            Round { lower, upper: lower << (8 * rows), gap: rows * (8 - width) }
        })
    }
}

/// One round of spreading. `lower` masks the rows that stay, `upper` masks the other rows in their
/// new places, and `gap` is how many bits those move.
struct Round {
    lower: u64,
    upper: u64,
    gap: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.columns())
    }
}

impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(BoardError::NotASize)?;
        let number = |text: &str| text.trim().parse().map_err(|_| BoardError::NotASize);
        Self::new(number(rows)?, number(columns)?)
    }
}
