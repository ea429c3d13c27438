//! What can be wrong with text, and where.

use std::{fmt, io};

use crate::board::BoardError;

/// The longest line, in bytes of UTF-8.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text holds nothing that looks like a board.
    NoBoard,
    /// The text holds a second board, where only one is wanted.
    SecondBoard,
    /// A line is longer than 1 MiB.
    LineTooLong,
    /// Fewer rows follow a size line than it announces.
    #[non_exhaustive]
    MissingRows {
        /// The rows that the size line announces.
        expected: usize,
        /// The rows that follow it.
        found: usize,
    },
    /// More rows follow a size line than it announces.
    ExtraRows,
    /// A row is longer or shorter than the board is wide.
    #[non_exhaustive]
    RowLength {
        /// The board's columns.
        expected: usize,
        /// The row's cells.
        found: usize,
    },
    /// A character in a row is no cell.
    UnknownCell(char),
    /// A cell of the border is not a wall.
    OpenBorder,
    /// There is no red marble.
    NoRed,
    /// There is no blue marble.
    NoBlue,
    /// There is a second red marble.
    SecondRed,
    /// There is a second blue marble.
    SecondBlue,
    /// The board is too small or too large, or has no hole.
    Board(BoardError),
    /// A grid does not have one byte for each cell of its size.
    #[non_exhaustive]
    GridLength {
        /// The rows times the columns.
        expected: usize,
        /// The grid's bytes.
        found: usize,
    },
    /// The text between two rows is unlike that between the others, so a row may be lost in it.
    UnevenRows,
    /// A board's cells are all in one piece, with nothing between its rows.
    JoinedRows,
    /// A line holds rows that may be of different pictures, or a row inside a remark.
    SideBySide,
}

impl fmt::Display for ParseErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoBoard => write!(f, "the input holds no board"),
            Self::SecondBoard => write!(f, "a second board starts here, and only one is wanted"),
            Self::LineTooLong => write!(f, "the line is longer than {} MiB", MAX_LINE_BYTES >> 20),
            Self::MissingRows { expected, found } => {
                write!(
                    f,
                    "the size line announces {expected} rows, but the board ends after {found}"
                )
            }
            Self::ExtraRows => write!(f, "the board has more rows than its size line announces"),
            Self::RowLength { expected, found } => {
                write!(f, "the board has {expected} columns, but this row has {found}")
            }
            Self::UnknownCell(character) => write!(f, "{character:?} is not a cell (# . O R B)"),
            Self::OpenBorder => write!(f, "the border must be all wall (#)"),
            Self::NoRed => write!(f, "the board that starts here has no red marble (R)"),
            Self::NoBlue => write!(f, "the board that starts here has no blue marble (B)"),
            Self::SecondRed => write!(f, "the board has a second red marble"),
            Self::SecondBlue => write!(f, "the board has a second blue marble"),
            Self::Board(BoardError::NoHole) => {
                write!(f, "the board that starts here has no hole (O)")
            }
            Self::Board(error) => error.fmt(f),
            Self::UnevenRows => {
                write!(
                    f,
                    "it is unclear whether this is a row of the board: mend it, or move it away"
                )
            }
            Self::JoinedRows => write!(
                f,
                "nothing shows where this board's rows end: put a line end or a space after each"
            ),
            Self::SideBySide => write!(
                f,
                "this row may belong to another picture or to a remark: give each row its own line"
            ),
            Self::GridLength { expected, found } => {
                write!(f, "a grid of this size has {expected} cells, but this one has {found}")
            }
        }
    }
}

/// Whether a character could command a terminal or reorder its text.
pub fn is_unprintable(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let turns_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_direction_mark || turns_text
}

/// A character's place in the input, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: u64,
    pub column: usize,
    pub excerpt: String,
    pub caret: usize,
}

impl Place {
    pub fn error(self, kind: ParseErrorKind) -> ParseError {
        ParseError(Box::new((kind, self)))
    }
}

/// Text that is not a valid board: the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<(ParseErrorKind, Place)>);

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.0
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.place().line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.place().column
    }

    /// The line's text before the column, and from the column on. A long line is cut short and
    /// control characters are replaced, so that both parts are safe to print.
    pub fn excerpt(&self) -> (&str, &str) {
        self.place().excerpt.split_at(self.place().caret)
    }

    fn place(&self) -> &Place {
        &self.0.1
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.kind())
    }
}

impl std::error::Error for ParseError {}

/// Why a [`Reader`](crate::Reader) has no board to give.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed. The reader ends after this.
    Io(io::Error),
    /// A board is not valid. The reader goes on after its rows.
    Parse(ParseError),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Parse(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}
