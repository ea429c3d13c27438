//! The C function that parses a text into a grid, or says in detail what is wrong with the text.

use std::ffi::c_char;

use super::codes::*;
use super::pointers::{input, output, write_optional};
use crate::{Board, BoardError, ParseError, ParseErrorKind};

/// A buffer of this many bytes holds the grid of any board.
// The largest grid has one line of 128 inner cells, and so 3 × 130 cells with its border.
#[expect(dead_code, reason = "for the header")]
pub const MARBLE_ESCAPE_MAX_CELLS: usize = 390;

/// What is wrong with a text, in more detail than the error code gives. Later releases may add
/// values.
///
/// cbindgen:rename-all=QualifiedScreamingSnakeCase
#[repr(i32)]
pub enum MarbleEscapeFault {
    /// The text has no error.
    None,
    /// The text holds nothing that looks like a board.
    NoBoard,
    /// The text holds more than one board.
    SecondBoard,
    /// A line is longer than 16 MiB.
    LineTooLong,
    /// The board has fewer than 3 rows or 3 columns.
    TooSmall,
    /// The board has more than 128 cells inside its border.
    TooLarge,
    /// Fewer rows follow a size line than the size line announces.
    MissingRows,
    /// More rows follow a size line than the size line announces.
    ExtraRows,
    /// A row is longer or shorter than the board is wide.
    RowLength,
    /// The text between the rows is inconsistent or may hide a row, or rows stand side by side.
    UnevenRows,
    /// Nothing separates the board's rows from each other.
    JoinedRows,
    /// A character in a row is not a cell.
    UnknownCell,
    /// The border is not all wall, or the bottom row of walls is missing.
    OpenBorder,
    /// The board has no red marble.
    NoRed,
    /// The board has no blue marble.
    NoBlue,
    /// The board has no hole.
    NoHole,
    /// The board has more than one red marble.
    SecondRed,
    /// The board has more than one blue marble.
    SecondBlue,
    /// An error that has no value of its own here. The message describes the error.
    Other,
    /// A row, or a part of a row, belongs to no board.
    Stray,
    /// Each cell of a row is on a line of its own.
    CellPerLine,
    /// The text has walls in UTF-16 without a byte order mark, or in UTF-8 after UTF-16.
    Encoding,
}

/// The details that `marble_escape_parse` reports. Fields that do not apply are 0 or empty.
#[repr(C)]
pub struct MarbleEscapeParsed {
    /// The number of rows, including the border.
    pub rows: usize,
    /// The number of columns, including the border.
    pub columns: usize,
    /// The line of the error in the text, counted from 1.
    pub line: usize,
    /// The column of the error, counted in characters from 1.
    pub column: usize,
    /// The kind of error.
    pub fault: MarbleEscapeFault,
    /// The error in English, without its line and column. The message is printable UTF-8, and ends
    /// in NUL.
    pub message: [c_char; 164],
}

/// Parses a text that holds exactly one board, in any form that the `marble-escape` program reads,
/// and writes the board into `cells` as a grid. `parsed` receives the board's size, or else what is
/// wrong with the text and where.
///
/// Returns 0 or an error code. If the grid needs more than `capacity` bytes, the code is
/// `MARBLE_ESCAPE_ERROR_SHORT_BUFFER`, and `parsed` still receives the board's size.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes. `cells` is null or points to `capacity`
/// writable bytes. `parsed` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_parse(
    text: *const c_char,
    len: usize,
    cells: *mut u8,
    capacity: usize,
    parsed: *mut MarbleEscapeParsed,
) -> i32 {
    // `details` is filled in here and written to `parsed` last, so that `parsed` is initialised
    // whichever way the closure ends.
    let (fault, message) = (MarbleEscapeFault::None, [0; _]);
    let mut details =
        MarbleEscapeParsed { rows: 0, columns: 0, line: 0, column: 0, fault, message };
    let code = catch_panic(|| {
        if cells.is_null() || parsed.is_null() {
            return Err(MARBLE_ESCAPE_ERROR_NULL);
        }
        // SAFETY: the caller upholds `# Safety` above. The text is not used after this line, so
        // `cells` may overlap the text.
        let board = Board::parse(unsafe { input(text.cast::<u8>(), len) }?);
        let board = board
            .inspect_err(|error| write_error_details(error, &mut details))
            .map_err(error_code)?;
        let (size, grid) = (board.layout().size(), board.to_grid());
        (details.rows, details.columns) = (size.rows(), size.columns());
        if capacity < grid.len() {
            return Err(MARBLE_ESCAPE_ERROR_SHORT_BUFFER);
        }
        // SAFETY: the caller promises `capacity` writable bytes, and the grid is no longer than
        // that.
        unsafe { output(cells, grid.len()) }?.write_copy_of_slice(&grid);
        Ok(0)
    });
    // SAFETY: the caller upholds `# Safety` above.
    unsafe { write_optional(parsed, details) };
    code
}

/// Copies an error's position, kind and message into `details`. A long message is cut so that the
/// last byte of the zeroed buffer remains as its NUL.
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
