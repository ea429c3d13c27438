//! A board of up to 10×10 as a plain array of characters.
//!
//! The library's [`Board`] is always valid. This form need not be, so `check` can edit it freely
//! while it shrinks a failing board, or looks for a board that exposes a common mistake. The
//! solvers that imitate those mistakes also play on it, by their own wrong rules.

use marble_escape::{Board, Size};

/// The length of a row in the array, and the judge's largest side. A cell's index is
/// `row * STRIDE + column`, whatever the board's size.
pub const STRIDE: usize = 10;
pub const CELLS: usize = STRIDE * STRIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EditableBoard {
    pub rows: usize,
    pub columns: usize,
    /// The characters `#`, `.`, `O`, `R` and `B`. Cells outside the board are walls.
    pub cells: [u8; CELLS],
}

impl EditableBoard {
    /// Copies a board, which must have at most 10 rows and columns.
    pub fn of(board: &Board) -> Self {
        let (size, mut cells) = (board.layout().size(), [b'#'; CELLS]);
        for (target, row) in cells.chunks_mut(STRIDE).zip(board.to_grid().chunks(size.columns())) {
            target[..row.len()].copy_from_slice(row);
        }
        Self { rows: size.rows(), columns: size.columns(), cells }
    }

    /// Converts back to a [`Board`]. Returns `None` if the result is invalid, as when an edit has
    /// removed a marble or the hole.
    pub fn board(&self) -> Option<Board> {
        let rows = self.cells.chunks(STRIDE).take(self.rows);
        let grid: Vec<u8> = rows.flat_map(|row| &row[..self.columns]).copied().collect();
        Board::from_grid(Size::new(self.rows, self.columns).ok()?, &grid).ok()
    }

    /// The index of the first cell that holds `symbol`. If an edit has removed the symbol, the
    /// first inner cell stands in, so that a caller stays inside the border.
    pub fn find(&self, symbol: u8) -> usize {
        self.cells.iter().position(|&cell| cell == symbol).unwrap_or(STRIDE + 1)
    }

    /// The indices of the cells inside the border.
    pub fn inner_cells(&self) -> impl Iterator<Item = usize> + use<> {
        let columns = self.columns;
        (1..self.rows - 1)
            .flat_map(move |row| (1..columns - 1).map(move |column| row * STRIDE + column))
    }

    pub fn inner_walls(&self) -> impl Iterator<Item = usize> {
        self.inner_cells().filter(|&cell| self.cells[cell] == b'#')
    }

    pub fn with(mut self, cell: usize, symbol: u8) -> Self {
        self.cells[cell] = symbol;
        self
    }

    pub fn without_rows(mut self, rows: std::ops::Range<usize>) -> Self {
        self.cells.copy_within(rows.end * STRIDE.., rows.start * STRIDE);
        self.rows -= rows.len();
        self.cells[self.rows * STRIDE..].fill(b'#');
        self
    }

    /// The board after a quarter turn anticlockwise.
    pub fn rotated(mut self) -> Self {
        self.cells.chunks_mut(STRIDE).for_each(|row| row[..self.columns].reverse());
        self.transposed()
    }

    pub fn transposed(self) -> Self {
        let cells = std::array::from_fn(|cell| self.cells[cell % STRIDE * STRIDE + cell / STRIDE]);
        Self { rows: self.columns, columns: self.rows, cells }
    }
}
