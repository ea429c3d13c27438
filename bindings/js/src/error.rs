//! Imports the JavaScript error classes, so that Rust can construct them: the package's own
//! `BoardError` from `ts/errors.ts`, and the built-in `RangeError`.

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

/// Builds the `BoardError` for JavaScript to throw. `index` is the board's index in its batch, or
/// `None` in a call for a single board.
pub fn board_error(error: &ParseError, index: Option<usize>) -> JsValue {
    // The error's `kind` is the name of the Rust variant, cut from its `Debug` form:
    // `UnknownCell('X')` gives `UnknownCell`.
    let variant = match error.kind() {
        ParseErrorKind::Board(inner) => format!("{inner:?}"),
        kind => format!("{kind:?}"),
    };
    let kind = variant.split([' ', '(']).next().unwrap_or_default();
    let reason = error.reason();
    // The line is a `u64`, which would reach JavaScript as a `BigInt` and not as a number.
    BoardError::new(kind, &reason, error.line() as f64, error.column(), index).into()
}
