//! The calls for one board.
//!
//! JavaScript writes the board's text or grid straight into a buffer in the module's memory, and
//! reads the result from there. Passing strings and arrays as arguments would allocate on both
//! sides, which takes longer than the search.

use marble_escape::{Board, Limit, ParseError, Size, Solver, Status};
use wasm_bindgen::prelude::*;

use crate::error::board_error;
use crate::numbers::direction;

/// Room for the longest possible solution. A shortest solution never repeats a state, so one letter
/// for each state of the largest board is enough.
const BUFFER_BYTES: usize = Size::MAX_INNER_CELLS * Size::MAX_INNER_CELLS;

/// The buffers for one board, and the board that was read last. JavaScript creates one
/// `SingleBoard` and reuses it. JavaScript calls a `read_…` method first, and then a method that
/// works on that board, such as [`Self::solve`].
#[wasm_bindgen]
pub struct SingleBoard {
    /// Holds the input (a text or a grid), and then the output (moves or a grid).
    bytes: Box<[u8]>,
    /// The five numbers that [`Self::review`] writes.
    numbers: Box<[i32; 5]>,
    /// The result of the last `read_…` call, or `None` before the first call.
    board: Option<Result<Board, ParseError>>,
}

#[wasm_bindgen]
impl SingleBoard {
    /// Allocates the buffers. They never move, so their addresses stay valid.
    pub fn create() -> Self {
        Self { bytes: vec![0; BUFFER_BYTES].into(), numbers: Box::default(), board: None }
    }

    /// Where the buffer of bytes is in the module's memory.
    pub fn bytes_address(&mut self) -> *mut u8 {
        self.bytes.as_mut_ptr()
    }

    /// Where the numbers of a review are in the module's memory.
    pub fn numbers_address(&mut self) -> *mut i32 {
        self.numbers.as_mut_ptr()
    }

    /// Parses the first `len` bytes of the buffer as a board's text. Returns whether the board is
    /// valid.
    pub fn read_buffered_text(&mut self, len: usize) -> bool {
        let text = str::from_utf8(&self.bytes[..len]).expect("`TextEncoder` writes valid UTF-8");
        self.store_result(text.parse())
    }

    /// Parses a text that may be too long for the buffer. Returns whether the board is valid.
    pub fn read_long_text(&mut self, text: &str) -> bool {
        self.store_result(text.parse())
    }

    /// Parses the grid at the start of the buffer. Returns whether the board is valid.
    pub fn read_buffered_grid(&mut self, rows: usize, columns: usize) -> bool {
        let size = Size::new(rows, columns).expect("`arguments.ts` has checked the size");
        self.store_result(Board::from_grid(size, &self.bytes[..rows * columns]))
    }

    /// The error of the text or grid that was read last, or `undefined`.
    pub fn error(&self) -> JsValue {
        let error = self.board.as_ref().and_then(|board| board.as_ref().err());
        error.map(|error| board_error(error, None)).into()
    }

    /// Writes the letters of a shortest solution into the buffer. Returns the number of letters,
    /// which is 0 if the board cannot be won within the limit. JavaScript passes `u32::MAX` for no
    /// limit.
    pub fn solve(&mut self, limit: u32) -> u32 {
        let Some(moves) = Solver::new().moves(self.board(), Limit::at_most(limit)) else {
            return 0;
        };
        for (byte, direction) in self.bytes.iter_mut().zip(&moves) {
            *byte = direction.letter() as u8;
        }
        moves.tilts()
    }

    /// Plays `moves`, and writes the five numbers of their review: the outcome, the tilts played,
    /// the fewest tilts, the detour and the dead end. For each of the last three, 0 means that
    /// there is none.
    pub fn review(&mut self, moves: &[u8]) {
        let review = Solver::new().review(self.board(), moves.iter().copied().map(direction));
        *self.numbers = [
            Status::from(review.outcome()) as i32,
            review.played() as i32,
            review.fewest().unwrap_or(0) as i32,
            review.detour().unwrap_or(0) as i32,
            review.dead_end().unwrap_or(0) as i32,
        ];
    }

    /// Writes the board's grid into the buffer, and returns the grid's length.
    pub fn write_grid(&mut self) -> usize {
        let grid = self.board().to_grid();
        self.bytes[..grid.len()].copy_from_slice(&grid);
        grid.len()
    }

    /// The board's number of columns, including the border.
    pub fn columns(&self) -> usize {
        self.board().layout().size().columns()
    }

    /// Stores the result of parsing, and returns whether the board is valid. JavaScript fetches an
    /// error separately, with [`Self::error`], because returning a `Result` to JavaScript allocates
    /// an array even for a valid board.
    fn store_result(&mut self, board: Result<Board, ParseError>) -> bool {
        self.board.insert(board).is_ok()
    }

    fn board(&self) -> &Board {
        let board = self.board.as_ref().and_then(|board| board.as_ref().ok());
        board.expect("`single.ts` asks only about a valid board")
    }
}
