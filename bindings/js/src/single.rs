//! The calls for one board.
//!
//! JavaScript writes the board's text or grid straight into a buffer in the module's memory, and
//! reads the result from there. Passing strings and arrays as arguments would allocate on both
//! sides, which takes longer than the search.

use marble_escape::{Board, Limit, ParseError, Size, Solver, Status};
use wasm_bindgen::prelude::*;

use crate::error::board_error;
use crate::numbers::direction;

/// A shortest solution never repeats a state, so this is a letter for each state of the largest board.
const BUFFER_BYTES: usize = Size::MAX_INNER_CELLS * Size::MAX_INNER_CELLS;

/// The buffers, and the board that was read last. JavaScript makes one of these and keeps it. It
/// calls a `read_…` method first, and then a method that asks about that board.
#[wasm_bindgen]
pub struct SingleBoard {
    /// A text or a grid on the way in, and moves or a grid on the way out.
    bytes: Box<[u8]>,
    /// The five numbers of a review.
    numbers: Box<[i32; 5]>,
    board: Option<Result<Board, ParseError>>,
}

#[wasm_bindgen]
impl SingleBoard {
    /// Allocates the buffers, which never move.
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

    /// Reads the board whose text is the first `len` bytes of the buffer. Returns false for a bad text.
    pub fn read_buffered_text(&mut self, len: usize) -> bool {
        let text = str::from_utf8(&self.bytes[..len]).expect("`TextEncoder` writes valid UTF-8");
        self.store_result(text.parse())
    }

    /// Reads the board from a text that is too long for the buffer. Returns false for a bad text.
    pub fn read_long_text(&mut self, text: &str) -> bool {
        self.store_result(text.parse())
    }

    /// Reads the board whose grid is at the start of the buffer. Returns false for a bad grid.
    pub fn read_buffered_grid(&mut self, rows: usize, columns: usize) -> bool {
        let size = Size::new(rows, columns).expect("`arguments.ts` has checked the size");
        self.store_result(Board::from_grid(size, &self.bytes[..rows * columns]))
    }

    /// The error of the text or grid that was read last, or `undefined`.
    pub fn error(&self) -> JsValue {
        let error = self.board.as_ref().and_then(|board| board.as_ref().err());
        error.map(|error| board_error(error, None)).into()
    }

    /// Writes the letters of the board's moves into the buffer. Returns their number, which is 0 if
    /// no win is within the limit.
    pub fn solve(&mut self, limit: u32) -> u32 {
        let Some(moves) = Solver::new().moves(self.board(), Limit::at_most(limit)) else {
            return 0;
        };
        for (byte, direction) in self.bytes.iter_mut().zip(&moves) {
            *byte = direction.letter() as u8;
        }
        moves.tilts()
    }

    /// Writes a review's numbers: the outcome, the tilts played, the fewest tilts, the detour and
    /// the dead end. Of the last three, 0 stands for a missing one.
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

    /// The board's columns, the border included.
    pub fn columns(&self) -> usize {
        self.board().layout().size().columns()
    }

    /// An error is fetched by a call of its own, because returning a `Result` to JavaScript allocates
    /// an array even for a valid board.
    fn store_result(&mut self, board: Result<Board, ParseError>) -> bool {
        self.board.insert(board).is_ok()
    }

    fn board(&self) -> &Board {
        let board = self.board.as_ref().and_then(|board| board.as_ref().ok());
        board.expect("`single.ts` asks only about a valid board")
    }
}
