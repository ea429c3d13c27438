//! A buffer through which one board's text comes in and its moves go out. Passing them as strings
//! would take as long as the search.

use marble_escape::{Limit, Solver};
use wasm_bindgen::prelude::*;

/// A letter for each state of the largest board, so any shortest solution fits.
const BYTES: usize = 128 * 128;

/// JavaScript reads and writes its bytes between calls.
#[wasm_bindgen]
pub struct Mailbox(Box<[u8]>);

#[wasm_bindgen]
impl Mailbox {
    /// Its bytes never move.
    pub fn create() -> Self {
        Self(vec![0; BYTES].into())
    }

    /// Where its bytes are in the module's memory.
    pub fn address(&mut self) -> *mut u8 {
        self.0.as_mut_ptr()
    }

    /// Solves the board in the first `len` bytes, and overwrites them with its moves. Returns their
    /// number, 0 if no win is within the limit, or -1 for a bad text.
    pub fn solve(&mut self, len: usize, limit: u32) -> i32 {
        let Ok(Ok(board)) = str::from_utf8(&self.0[..len]).map(str::parse) else { return -1 };
        let Some(moves) = Solver::new().moves(&board, Limit::at_most(limit)) else { return 0 };
        self.0.iter_mut().zip(moves.iter()).for_each(|(byte, way)| *byte = way.letter() as u8);
        moves.tilts().cast_signed()
    }
}
