//! The WebAssembly module behind the TypeScript in `ts/`. The TypeScript checks the arguments, cuts
//! a batch into chunks and copies each chunk into this module's buffers. This module then calls the
//! `marble_escape` library.
//!
//! Text is parsed only with `str::parse` and `Board::parse_all`, because they do not link the
//! library's UTF-16 decoder. That decoder's tables would be a third of the module, and JavaScript
//! has a decoder of its own.

mod chunk;
mod error;
mod generate;
mod numbers;
mod single;
mod text;

use marble_escape::{Size, Solver};
use wasm_bindgen::prelude::*;

/// The name of the back end in use.
#[wasm_bindgen]
pub fn backend() -> String {
    Solver::new().backend().name().into()
}

/// Whether a board can have this size.
#[wasm_bindgen]
pub fn is_size(rows: usize, columns: usize) -> bool {
    Size::new(rows, columns).is_ok()
}

/// Why no board can have this size, or `undefined` if a board can.
#[wasm_bindgen]
pub fn size_error(rows: usize, columns: usize) -> Option<String> {
    Size::new(rows, columns).err().map(|error| error.to_string())
}
