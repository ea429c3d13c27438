//! A judge-legal board as a grid of characters, to be edited and played by faulty rules.

use marble_escape::{Board, Size};

/// Cell `[row, column]` is number `row * STRIDE + column`.
pub const STRIDE: usize = 10;
pub const CELLS: usize = STRIDE * STRIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EditableBoard {
    pub rows: usize,
    pub columns: usize,
    /// `#`, `.`, `O`, `R` and `B`. Wall beyond the board.
    pub cells: [u8; CELLS],
}

impl EditableBoard {
    /// What lies beyond 10×10 is left out.
    pub fn of(board: &Board) -> Self {
        let (size, mut cells) = (board.layout().size(), [b'#'; CELLS]);
        let width = size.columns().min(STRIDE);
        for (target, row) in cells.chunks_mut(STRIDE).zip(board.to_grid().chunks(size.columns())) {
            target[..width].copy_from_slice(&row[..width]);
        }
        Self { rows: size.rows(), columns: size.columns(), cells }
    }

    /// `None` if an edit took away a marble or the hole.
    pub fn board(&self) -> Option<Board> {
        let rows = self.cells.chunks(STRIDE).take(self.rows);
        let grid: Vec<u8> = rows.flat_map(|row| &row[..self.columns]).copied().collect();
        Board::from_grid(Size::new(self.rows, self.columns).ok()?, &grid).ok()
    }

    pub fn find(&self, symbol: u8) -> usize {
        self.cells.iter().position(|&cell| cell == symbol).unwrap_or(STRIDE + 1)
    }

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

    /// A quarter turn.
    pub fn rotated(mut self) -> Self {
        self.cells.chunks_mut(STRIDE).for_each(|row| row[..self.columns].reverse());
        self.transposed()
    }

    pub fn transposed(self) -> Self {
        let cells = std::array::from_fn(|cell| self.cells[cell % STRIDE * STRIDE + cell / STRIDE]);
        Self { rows: self.columns, columns: self.rows, cells }
    }
}
