//! The WebAssembly module behind the TypeScript in `ts/`. That checks the arguments and cuts a batch
//! into shares; this converts a share for the library.
//!
//! Text is read with `str::parse`, which leaves the decoder of UTF-16 and its tables out.

mod error;
mod generate;
mod mailbox;
mod share;

use marble_escape::{Board, Limit, Size, Solver};
use wasm_bindgen::prelude::*;

use crate::error::thrown;

/// The back end in use.
#[wasm_bindgen]
pub fn backend() -> String {
    Solver::new().backend().name().into()
}

/// Why this is no size, if it is none.
#[wasm_bindgen]
pub fn size_fault(rows: usize, columns: usize) -> Option<String> {
    Size::new(rows, columns).err().map(|error| error.to_string())
}

/// The moves for a grid.
#[wasm_bindgen]
pub fn solve_grid(
    cells: &[u8],
    rows: usize,
    columns: usize,
    limit: u32,
) -> Result<Option<String>, JsValue> {
    let board = Board::from_grid(Size::new(rows, columns).map_err(JsError::from)?, cells);
    let moves =
        Solver::new().moves(&board.map_err(|error| thrown(&error, None))?, Limit::at_most(limit));
    Ok(moves.map(|moves| moves.to_string()))
}

/// The number of columns, and then the grid.
#[wasm_bindgen]
pub fn to_grid(text: &str) -> Result<Vec<u8>, JsValue> {
    let board: Board = text.parse().map_err(|error| thrown(&error, None))?;
    Ok([vec![board.layout().size().columns() as u8], board.to_grid()].concat())
}
