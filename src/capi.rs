//! The C ABI. cbindgen turns this file, comments included, into `include/marble_escape.h`.

#![expect(unsafe_code, reason = "C hands over raw pointers")]

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

use crate::backend::Cpu;
use crate::batches::{Grids, Texts};
use crate::solve::batch;
use crate::{Board, BoardError, Limit, ParseError, ParseErrorKind, Size, Solver};

/// As a limit: any number of tilts.
#[expect(dead_code, reason = "for the header")]
pub const MARBLE_ESCAPE_NO_LIMIT: u32 = 0xffff_ffff;
/// A buffer of this many bytes holds the moves of any board.
#[expect(dead_code, reason = "for the header")]
pub const MARBLE_ESCAPE_MAX_MOVES: usize = 16384;

/// No win is within the limit. This is an answer; the codes below it are errors.
pub const MARBLE_ESCAPE_NO_WIN: i32 = -1;
/// A pointer is null.
pub const MARBLE_ESCAPE_ERROR_NULL: i32 = -2;
/// The buffer is too short for the moves and their NUL.
pub const MARBLE_ESCAPE_ERROR_SHORT_BUFFER: i32 = -3;
/// The text holds no board.
pub const MARBLE_ESCAPE_ERROR_NO_BOARD: i32 = -4;
/// The text holds more than one board.
pub const MARBLE_ESCAPE_ERROR_SECOND_BOARD: i32 = -5;
/// The board is too small or too large, or a line is too long.
pub const MARBLE_ESCAPE_ERROR_SIZE: i32 = -6;
/// The rows do not match the size line or each other.
pub const MARBLE_ESCAPE_ERROR_SHAPE: i32 = -7;
/// A character in a row is no cell.
pub const MARBLE_ESCAPE_ERROR_CELL: i32 = -8;
/// The border is not all wall.
pub const MARBLE_ESCAPE_ERROR_BORDER: i32 = -9;
/// The board does not have one red marble, one blue marble and a hole.
pub const MARBLE_ESCAPE_ERROR_PIECES: i32 = -10;
/// A fault in the library was caught at the boundary.
pub const MARBLE_ESCAPE_ERROR_INTERNAL: i32 = -11;

/// Returns the fewest tilts that win, `MARBLE_ESCAPE_NO_WIN`, or an error code.
///
/// The text holds exactly one board, in any form that the program reads. It need not end in NUL.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_min_tilts(
    text: *const c_char,
    len: usize,
    limit: u32,
) -> i32 {
    guarded(|| {
        // SAFETY: the caller's promise.
        let text = unsafe { input(text.cast::<u8>(), len) }?;
        Ok(code(Solver::new().parse_and_solve(text, Limit::at_most(limit))))
    })
}

/// Like `marble_escape_min_tilts`, and writes the first shortest solution into `moves`: the
/// letters L, R, U and D, and a NUL. Unless the result is positive, a buffer that has room for it
/// gets the empty string.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes. `moves` is null or points to `capacity`
/// writable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_moves(
    text: *const c_char,
    len: usize,
    limit: u32,
    moves: *mut c_char,
    capacity: usize,
) -> i32 {
    guarded(|| {
        if moves.is_null() {
            return Err(MARBLE_ESCAPE_ERROR_NULL);
        }
        // SAFETY: the caller's promise. The text is not used after this, so the two may overlap.
        let board = unsafe { input(text.cast::<u8>(), len) }
            .and_then(|text| Board::parse(text).map_err(error_code));
        let write = |position: usize, letter: char| {
            if position < capacity {
                // SAFETY: the position is within the `capacity` bytes that the caller promises.
                unsafe { moves.add(position).write(letter as c_char) };
            }
        };
        write(0, '\0');
        let solution =
            Solver::new().moves(&board?, Limit::at_most(limit)).ok_or(MARBLE_ESCAPE_NO_WIN)?;
        if solution.tilts() as usize >= capacity {
            return Err(MARBLE_ESCAPE_ERROR_SHORT_BUFFER);
        }
        let letters = solution.iter().map(|direction| direction.letter()).chain(['\0']);
        letters.enumerate().for_each(|(position, letter)| write(position, letter));
        Ok(solution.tilts().cast_signed())
    })
}

/// Sets `results[i]` to `marble_escape_min_tilts(texts[i], lens[i], limit)` for each of `count`
/// boards, on the calling thread. A bad board gets its error code and stops nothing.
///
/// Returns 0, or `MARBLE_ESCAPE_ERROR_NULL` if `count` is not 0 and an array is null.
///
/// # Safety
///
/// Each array is null or has `count` elements, and `results` overlaps nothing else. Each text is
/// null or points to as many readable bytes as its length says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_min_tilts_batch(
    texts: *const *const c_char,
    lens: *const usize,
    count: usize,
    limit: u32,
    results: *mut i32,
) -> i32 {
    if count == 0 {
        return 0;
    }
    guarded(|| {
        // SAFETY: the caller's promise.
        let (texts, lens, results) =
            unsafe { (input(texts, count)?, input(lens, count)?, output(results, count)?) };
        // SAFETY: the caller's promise.
        let text = |place: usize| unsafe { input(texts[place].cast::<u8>(), lens[place]) };
        let source = Texts(|place| text(place).unwrap_or_default());
        batch::solve(Cpu::chosen(), source, limit, results, result);
        // A null text has passed for an empty one so far.
        if texts.iter().fold(false, |any, text| any | text.is_null()) {
            for (_, result) in texts.iter().zip(results).filter(|(text, _)| text.is_null()) {
                result.write(MARBLE_ESCAPE_ERROR_NULL);
            }
        }
        Ok(0)
    })
}

/// Like `marble_escape_min_tilts_batch`, for `count` grids that lie back to back. A grid is
/// `rows * columns` bytes of `#.ORB`, row by row, with its border and without line ends. If no
/// board can have that size, every result is `MARBLE_ESCAPE_ERROR_SIZE`.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable bytes. `results` is null or has
/// `count` elements, and overlaps nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_min_tilts_grids(
    cells: *const u8,
    rows: usize,
    columns: usize,
    count: usize,
    limit: u32,
    results: *mut i32,
) -> i32 {
    if count == 0 {
        return 0;
    }
    guarded(|| {
        let size = Size::new(rows, columns);
        // SAFETY: the caller's promise.
        let (cells, results) = unsafe {
            (input(cells, size.map_or(0, Size::cells) * count)?, output(results, count)?)
        };
        match size {
            Ok(size) => batch::solve(Cpu::chosen(), Grids { size, cells }, limit, results, result),
            Err(_) => results.fill(MaybeUninit::new(MARBLE_ESCAPE_ERROR_SIZE)),
        }
        Ok(0)
    })
}

/// Describes any result in English. The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn marble_escape_error_text(code: i32) -> *const c_char {
    let text: &CStr = match code {
        0.. => c"no error",
        MARBLE_ESCAPE_NO_WIN => c"no win is within the limit",
        MARBLE_ESCAPE_ERROR_NULL => c"a pointer is null",
        MARBLE_ESCAPE_ERROR_SHORT_BUFFER => c"the buffer is too short for the moves",
        MARBLE_ESCAPE_ERROR_NO_BOARD => c"the text holds no board",
        MARBLE_ESCAPE_ERROR_SECOND_BOARD => c"the text holds more than one board",
        MARBLE_ESCAPE_ERROR_SIZE => c"the board is too small or too large, or a line is too long",
        MARBLE_ESCAPE_ERROR_SHAPE => c"the rows do not match the size line or each other",
        MARBLE_ESCAPE_ERROR_CELL => c"a character in a row is not a cell",
        MARBLE_ESCAPE_ERROR_BORDER => c"the border is not all wall",
        MARBLE_ESCAPE_ERROR_PIECES => c"the board needs one red marble, one blue marble and a hole",
        MARBLE_ESCAPE_ERROR_INTERNAL => c"a fault in the library",
        _ => c"unknown error code",
    };
    text.as_ptr()
}

/// The library's version, such as "0.1.0". The string is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn marble_escape_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Keeps a panic from unwinding into C.
#[inline(always)]
fn guarded(call: impl FnOnce() -> Result<i32, i32>) -> i32 {
    let (Ok(code) | Err(code)) =
        catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(MARBLE_ESCAPE_ERROR_INTERNAL));
    code
}

/// # Safety
///
/// `start` is null or points to `len` elements that stay readable and unchanged for `'a`.
#[inline(always)]
unsafe fn input<'a, T>(start: *const T, len: usize) -> Result<&'a [T], i32> {
    if start.is_null() {
        return Err(MARBLE_ESCAPE_ERROR_NULL);
    }
    // SAFETY: not null, and the rest is the caller's promise.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

/// # Safety
///
/// `start` is null or points to `len` writable elements that nothing else touches for `'a`.
unsafe fn output<'a>(start: *mut i32, len: usize) -> Result<&'a mut [MaybeUninit<i32>], i32> {
    if start.is_null() {
        return Err(MARBLE_ESCAPE_ERROR_NULL);
    }
    // SAFETY: not null, and the rest is the caller's promise. The elements need no value yet.
    Ok(unsafe { slice::from_raw_parts_mut(start.cast(), len) })
}

#[inline(always)]
fn result(result: Result<Option<u32>, ParseError>) -> MaybeUninit<i32> {
    MaybeUninit::new(code(result))
}

#[inline(always)]
fn code(result: Result<Option<u32>, ParseError>) -> i32 {
    result.map_or_else(error_code, |tilts| tilts.map_or(MARBLE_ESCAPE_NO_WIN, u32::cast_signed))
}

#[cold]
fn error_code(error: ParseError) -> i32 {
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
        | Kind::JoinedRows => MARBLE_ESCAPE_ERROR_SHAPE,
        Kind::UnknownCell(_) => MARBLE_ESCAPE_ERROR_CELL,
        Kind::OpenBorder => MARBLE_ESCAPE_ERROR_BORDER,
        Kind::NoRed | Kind::NoBlue | Kind::SecondRed | Kind::SecondBlue | Kind::Board(_) => {
            MARBLE_ESCAPE_ERROR_PIECES
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_code() {
        assert_eq!(guarded(|| panic!("a fault")), MARBLE_ESCAPE_ERROR_INTERNAL);
    }
}
