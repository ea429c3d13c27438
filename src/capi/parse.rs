//! Any text as a grid, or what is wrong with it.

use std::ffi::c_char;

use super::codes::*;
use super::pointers::{input, output, write_optional};
use crate::{Board, BoardError, ParseError, ParseErrorKind};

/// A buffer of this many bytes holds the grid of any board.
#[expect(dead_code, reason = "for the header")]
pub const MARBLE_ESCAPE_MAX_CELLS: usize = 390;

/// What is wrong with a text, in more detail than its error code. More kinds may come.
///
/// cbindgen:rename-all=QualifiedScreamingSnakeCase
#[repr(i32)]
pub enum MarbleEscapeFault {
    None,
    NoBoard,
    SecondBoard,
    LineTooLong,
    TooSmall,
    TooLarge,
    MissingRows,
    ExtraRows,
    RowLength,
    UnevenRows,
    JoinedRows,
    UnknownCell,
    OpenBorder,
    NoRed,
    NoBlue,
    NoHole,
    SecondRed,
    SecondBlue,
    Other,
    Stray,
    CellPerLine,
    Encoding,
}

/// What `marble_escape_parse` found out. Fields that do not apply are 0 or empty.
#[repr(C)]
pub struct MarbleEscapeParsed {
    /// The board's rows, the border included.
    pub rows: usize,
    /// The board's columns, the border included.
    pub columns: usize,
    /// The fault's line, from 1.
    pub line: usize,
    /// The fault's column in characters, from 1.
    pub column: usize,
    /// The fault's kind.
    pub fault: MarbleEscapeFault,
    /// The fault in English, without its place: printable UTF-8, with a NUL at its end.
    pub message: [c_char; 164],
}

/// Reads a text that holds exactly one board, in any form that the program reads, and writes the
/// board into `cells` as a grid. `parsed` gets its size, or else what is wrong and where.
///
/// Returns 0 or an error code. With `MARBLE_ESCAPE_ERROR_SHORT_BUFFER`, `parsed` has the size.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes, and `cells` to `capacity` writable ones.
/// `parsed` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_parse(
    text: *const c_char,
    len: usize,
    cells: *mut u8,
    capacity: usize,
    parsed: *mut MarbleEscapeParsed,
) -> i32 {
    let (fault, message) = (MarbleEscapeFault::None, [0; _]);
    let mut details =
        MarbleEscapeParsed { rows: 0, columns: 0, line: 0, column: 0, fault, message };
    let code = catch_panic(|| {
        if cells.is_null() || parsed.is_null() {
            return Err(MARBLE_ESCAPE_ERROR_NULL);
        }
        // SAFETY: the caller's promise. The text is not used after this, so `cells` may overlap it.
        let board = Board::parse(unsafe { input(text.cast::<u8>(), len) }?);
        let board = board
            .inspect_err(|error| write_error_details(error, &mut details))
            .map_err(error_code)?;
        let (size, grid) = (board.layout().size(), board.to_grid());
        (details.rows, details.columns) = (size.rows(), size.columns());
        if capacity < grid.len() {
            return Err(MARBLE_ESCAPE_ERROR_SHORT_BUFFER);
        }
        // SAFETY: the caller promises at least this many bytes.
        unsafe { output(cells, grid.len()) }?.write_copy_of_slice(&grid);
        Ok(0)
    });
    // SAFETY: the caller's promise.
    unsafe { write_optional(parsed, details) };
    code
}

fn write_error_details(error: &ParseError, details: &mut MarbleEscapeParsed) {
    (details.line, details.column) = (error.line() as usize, error.column());
    details.fault = c_error_kind(error.kind());
    let message = error.reason();
    let truncated = &message[..message.floor_char_boundary(details.message.len() - 1)];
    details
        .message
        .iter_mut()
        .zip(truncated.bytes())
        .for_each(|(slot, byte)| *slot = byte as c_char);
}

fn c_error_kind(kind: ParseErrorKind) -> MarbleEscapeFault {
    use {MarbleEscapeFault as Fault, ParseErrorKind as Kind};
    match kind {
        Kind::NoBoard => Fault::NoBoard,
        Kind::SecondBoard => Fault::SecondBoard,
        Kind::LineTooLong => Fault::LineTooLong,
        Kind::Board(BoardError::TooSmall) => Fault::TooSmall,
        Kind::Board(BoardError::TooLarge) => Fault::TooLarge,
        Kind::MissingRows { .. } => Fault::MissingRows,
        Kind::ExtraRows => Fault::ExtraRows,
        Kind::RowLength { .. } => Fault::RowLength,
        Kind::UnevenRows | Kind::SideBySide => Fault::UnevenRows,
        Kind::JoinedRows => Fault::JoinedRows,
        Kind::UnknownCell(_) => Fault::UnknownCell,
        Kind::OpenBorder | Kind::NoBottom | Kind::OpenBottom => Fault::OpenBorder,
        Kind::NoRed => Fault::NoRed,
        Kind::NoBlue => Fault::NoBlue,
        Kind::Board(BoardError::NoHole) => Fault::NoHole,
        Kind::SecondRed => Fault::SecondRed,
        Kind::SecondBlue => Fault::SecondBlue,
        Kind::Stray => Fault::Stray,
        Kind::CellPerLine => Fault::CellPerLine,
        Kind::Encoding => Fault::Encoding,
        Kind::Board(_) | Kind::GridLength { .. } | Kind::MarbleInLayout => Fault::Other,
    }
}
