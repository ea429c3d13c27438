//! The classes that the module throws.

use marble_escape::{ParseError, ParseErrorKind};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    type BoardError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, reason: &str, line: f64, column: usize, index: Option<usize>) -> BoardError;
}

#[wasm_bindgen]
extern "C" {
    pub type RangeError;

    #[wasm_bindgen(constructor)]
    pub fn new(message: &str) -> RangeError;
}

/// The `BoardError` for JavaScript to throw. `index` is the board's index in its batch, if it has one.
pub fn board_error(error: &ParseError, index: Option<usize>) -> JsValue {
    let variant = match error.kind() {
        ParseErrorKind::Board(inner) => format!("{inner:?}"),
        kind => format!("{kind:?}"),
    };
    let kind = variant.split([' ', '(']).next().unwrap_or_default();
    let reason = error.reason();
    BoardError::new(kind, &reason, error.line() as f64, error.column(), index).into()
}
