//! The classes that the module throws.

use marble_escape::ParseError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    type BoardError;

    #[wasm_bindgen(constructor)]
    fn new(reason: &str, line: f64, column: usize, index: Option<usize>) -> BoardError;
}

#[wasm_bindgen]
extern "C" {
    pub type RangeError;

    #[wasm_bindgen(constructor)]
    pub fn new(message: &str) -> RangeError;
}

/// `index` is the board's place in its batch, if it has one.
pub fn thrown(error: &ParseError, index: Option<usize>) -> JsValue {
    BoardError::new(&error.kind().to_string(), error.line() as f64, error.column(), index).into()
}
