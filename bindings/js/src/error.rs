//! A bad board, as the class in `errors.ts`.

use marble_escape::ParseError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    type BoardError;

    #[wasm_bindgen(constructor)]
    fn new(reason: &str, line: f64, column: usize, index: Option<usize>) -> BoardError;
}

/// `index` is the board's place in its batch, if it has one.
pub fn thrown(error: &ParseError, index: Option<usize>) -> JsValue {
    BoardError::new(&error.kind().to_string(), error.line() as f64, error.column(), index).into()
}
