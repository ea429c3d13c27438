//! The codes that the C functions return. One `i32` holds a number of tilts, -1 for no win, or an
//! error code from -2 down. This module also turns parse errors and panics into codes.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{BoardError, ParseError, ParseErrorKind};

/// The board cannot be won within the limit. This is an answer, not an error. Every lower code is
/// an error.
pub const MARBLE_ESCAPE_NO_WIN: i32 = -1;
/// A pointer is null.
pub const MARBLE_ESCAPE_ERROR_NULL: i32 = -2;
/// The buffer is too short for the moves and their terminating NUL, or for the grid.
pub const MARBLE_ESCAPE_ERROR_SHORT_BUFFER: i32 = -3;
/// The text holds no board.
pub const MARBLE_ESCAPE_ERROR_NO_BOARD: i32 = -4;
/// The text holds more than one board.
pub const MARBLE_ESCAPE_ERROR_SECOND_BOARD: i32 = -5;
/// The board is too small or too large, or a line is too long.
pub const MARBLE_ESCAPE_ERROR_SIZE: i32 = -6;
/// The rows do not match the size line or each other.
pub const MARBLE_ESCAPE_ERROR_SHAPE: i32 = -7;
/// A character in a row is not a cell (`#.ORB`), or the text has the wrong encoding.
pub const MARBLE_ESCAPE_ERROR_CELL: i32 = -8;
/// The border is not all wall.
pub const MARBLE_ESCAPE_ERROR_BORDER: i32 = -9;
/// The board does not have exactly one red marble, exactly one blue marble and at least one hole.
pub const MARBLE_ESCAPE_ERROR_PIECES: i32 = -10;
/// The library has a bug, such as a Rust panic, which was caught before it reached the caller.
pub const MARBLE_ESCAPE_ERROR_INTERNAL: i32 = -11;
/// A count or a length is too large for any array.
pub const MARBLE_ESCAPE_ERROR_COUNT: i32 = -12;
/// A direction is not from 0 to 3, or the generator's options are invalid.
pub const MARBLE_ESCAPE_ERROR_ARGUMENT: i32 = -13;
/// The generator found fewer boards than were asked for. There may be no more such boards.
pub const MARBLE_ESCAPE_ERROR_GAVE_UP: i32 = -14;
/// The generator ran out of memory. It remembers every board, so that it repeats none.
pub const MARBLE_ESCAPE_ERROR_MEMORY: i32 = -15;

/// Returns an English description of an error code or of `MARBLE_ESCAPE_NO_WIN`. Any result from 0
/// up gives "no error". The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn marble_escape_error_text(code: i32) -> *const c_char {
    let text: &CStr = match code {
        0.. => c"no error",
        MARBLE_ESCAPE_NO_WIN => c"no win is within the limit",
        MARBLE_ESCAPE_ERROR_NULL => c"a pointer is null",
        MARBLE_ESCAPE_ERROR_SHORT_BUFFER => c"the buffer is too short for the result",
        MARBLE_ESCAPE_ERROR_NO_BOARD => c"the text holds no board",
        MARBLE_ESCAPE_ERROR_SECOND_BOARD => c"the text holds more than one board",
        MARBLE_ESCAPE_ERROR_SIZE => c"the board is too small or too large, or a line is too long",
        MARBLE_ESCAPE_ERROR_SHAPE => c"the rows do not match the size line or each other",
        MARBLE_ESCAPE_ERROR_CELL => c"a character in a row is not a cell",
        MARBLE_ESCAPE_ERROR_BORDER => c"the border is not all wall",
        MARBLE_ESCAPE_ERROR_PIECES => c"the board needs one red marble, one blue marble and a hole",
        MARBLE_ESCAPE_ERROR_INTERNAL => c"a fault in the library",
        MARBLE_ESCAPE_ERROR_COUNT => c"a count is too large",
        MARBLE_ESCAPE_ERROR_ARGUMENT => c"a direction or an option has no meaning",
        MARBLE_ESCAPE_ERROR_GAVE_UP => c"the generator found too few such boards",
        MARBLE_ESCAPE_ERROR_MEMORY => c"out of memory",
        _ => c"unknown error code",
    };
    text.as_ptr()
}

/// Runs the body of a C function, and returns its code, whether `Ok` or `Err`. A panic becomes
/// `MARBLE_ESCAPE_ERROR_INTERNAL`, because a panic must not unwind into C.
#[inline(always)]
pub(super) fn catch_panic(call: impl FnOnce() -> Result<i32, i32>) -> i32 {
    let (Ok(code) | Err(code)) =
        catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(MARBLE_ESCAPE_ERROR_INTERNAL));
    code
}

/// [`catch_panic`] for a function that takes `count` boards. An empty batch succeeds at once, even
/// if the other arguments are invalid.
#[inline(always)]
pub(super) fn catch_panic_in_batch(count: usize, call: impl FnOnce() -> Result<i32, i32>) -> i32 {
    if count == 0 { 0 } else { catch_panic(call) }
}

/// Encodes one board's result: its fewest tilts, `MARBLE_ESCAPE_NO_WIN` or an error code.
#[inline(always)]
pub(super) fn answer_code(result: Result<Option<u32>, ParseError>) -> i32 {
    result.map_or_else(error_code, |tilts| tilts.map_or(MARBLE_ESCAPE_NO_WIN, u32::cast_signed))
}

#[cold]
pub(super) fn error_code(error: ParseError) -> i32 {
    use ParseErrorKind as Kind;
    match error.kind() {
        Kind::NoBoard => MARBLE_ESCAPE_ERROR_NO_BOARD,
        Kind::SecondBoard => MARBLE_ESCAPE_ERROR_SECOND_BOARD,
        Kind::LineTooLong | Kind::Board(BoardError::TooSmall | BoardError::TooLarge) => {
            MARBLE_ESCAPE_ERROR_SIZE
        }
        Kind::MissingRows { .. }
        | Kind::ExtraRows
        | Kind::RowLength { .. }
        | Kind::GridLength { .. }
        | Kind::UnevenRows
        | Kind::JoinedRows
        | Kind::SideBySide
        | Kind::Stray
        | Kind::CellPerLine => MARBLE_ESCAPE_ERROR_SHAPE,
        Kind::UnknownCell(_) | Kind::Encoding => MARBLE_ESCAPE_ERROR_CELL,
        Kind::OpenBorder | Kind::NoBottom | Kind::OpenBottom => MARBLE_ESCAPE_ERROR_BORDER,
        Kind::NoRed
        | Kind::NoBlue
        | Kind::SecondRed
        | Kind::SecondBlue
        | Kind::MarbleInLayout
        // The remaining errors of a board, such as `NoHole`.
        | Kind::Board(_) => MARBLE_ESCAPE_ERROR_PIECES,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_code() {
        assert_eq!(catch_panic(|| panic!("a bug")), MARBLE_ESCAPE_ERROR_INTERNAL);
    }
}
