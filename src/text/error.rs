//! The errors of reading boards from text: their causes, their messages, and their line and column.

use std::{fmt, io};

use crate::board::BoardError;

/// The most bytes of UTF-8 in a line. The limit is high because Python's `json.dump` writes a whole
/// list of boards on one line.
pub(super) const MAX_LINE_BYTES: usize = 16 << 20;

/// The most bytes of UTF-8 in a board, with the text between its rows.
pub(super) const MAX_BOARD_BYTES: usize = 1 << 20;

/// An error before it has a line and a column: its byte offset in the text, and its cause.
pub(super) type ErrorAt = (usize, ParseErrorKind);

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text holds nothing that looks like a board.
    NoBoard,
    /// The text holds a second board, where only one is wanted.
    SecondBoard,
    /// A line is longer than 16 MiB.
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
    /// A character in a row is not a cell.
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
    /// The text between two rows is unlike that between the others, or could hide a row.
    UnevenRows,
    /// A board's rows are written one after the other, with nothing between them.
    JoinedRows,
    /// A line has two rows, although the board's other rows have a line each. The second row may
    /// belong to another picture, or to a remark.
    SideBySide,
    /// A board without a size ends before a row of walls.
    NoBottom,
    /// The row that should be the last by the board's size is not all walls.
    OpenBottom,
    /// A row, or a part of one, belongs to no board.
    Stray,
    /// Each cell of a row is on a line of its own.
    CellPerLine,
    /// Walls are in another encoding than the text seems to have: UTF-16 without a byte order mark,
    /// or UTF-8 in a text that started as UTF-16.
    Encoding,
    /// The text of a [`Layout`](crate::Layout) has a marble.
    MarbleInLayout,
}

impl fmt::Display for ParseErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Self::NoBoard => "the input holds no board".into(),
            Self::SecondBoard => "a second board starts here, and only one is wanted".into(),
            Self::LineTooLong => "the line is longer than 16 MiB".into(),
            Self::MissingRows { expected, found } => {
                format!("the size announces {expected} rows, but the board ends after {found}")
            }
            Self::ExtraRows => "the board has more rows than its size announces".into(),
            Self::RowLength { expected, found } => {
                format!("the board has {expected} columns, but this row has {found}")
            }
            Self::UnknownCell(character) => format!("{character:?} is not a cell (# . O R B)"),
            Self::OpenBorder => "the border must be all wall (#)".into(),
            Self::NoRed => "the board that starts here has no red marble (R)".into(),
            Self::NoBlue => "the board that starts here has no blue marble (B)".into(),
            Self::SecondRed => "the board has a second red marble".into(),
            Self::SecondBlue => "the board has a second blue marble".into(),
            Self::Board(BoardError::NoHole) => "the board that starts here has no hole (O)".into(),
            Self::Board(error) => error.to_string(),
            Self::GridLength { expected, found } => {
                format!("a grid of this size has {expected} cells, but this one has {found}")
            }
            Self::UnevenRows => "the text between the rows differs, or may hide a row".into(),
            Self::JoinedRows => {
                "these rows have nothing between them: put a line end after each".into()
            }
            Self::SideBySide => "this row stands beside another: give each row its own line".into(),
            Self::NoBottom => "the board ends here, with no bottom row of walls (#)".into(),
            Self::OpenBottom => "the size makes this the last row, but it is not all wall".into(),
            Self::Stray => "these cells are in no board: add its walls, or remove them".into(),
            Self::CellPerLine => "each cell is on its own line: put each row on one line".into(),
            Self::Encoding => {
                "these walls are in another encoding: save the whole text as UTF-8".into()
            }
            Self::MarbleInLayout => "a layout has no marbles: read this text as a board".into(),
        };
        f.write_str(&text)
    }
}

/// Whether a character could send a command to a terminal, or change the direction of its text.
pub fn is_unprintable(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let turns_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_direction_mark || turns_text
}

/// Why a text is not a valid board, and at which line and column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ParseErrorKind,
    is_in_mistyped_row: bool,
    line: u64,
    column: usize,
    excerpt: [String; 2],
}

impl ParseError {
    /// `around` is the text before the error's column, and the text from that column on.
    pub(super) fn new(kind: ParseErrorKind, line: u64, column: usize, around: [&str; 2]) -> Self {
        // This text is reversed and then turned back, to keep the characters nearest to the column.
        let before = shown(around[0].chars().rev()).chars().rev().collect();
        let excerpt = [before, shown(around[1].chars())];
        Self(Box::new(Details { kind, is_in_mistyped_row: false, line, column, excerpt }))
    }

    /// Marks an error in text that only resembles a row. Its author may have meant a note, and so
    /// needs to be told why the text was read as a row at all.
    pub(super) fn mark_as_mistyped_row(&mut self) {
        self.0.is_in_mistyped_row = true;
    }

    /// What is wrong.
    pub fn kind(&self) -> ParseErrorKind {
        self.0.kind
    }

    /// What is wrong, in English and without the line and column. It is the message of the
    /// [kind](Self::kind), with a hint if the text was taken for a mistyped row.
    pub fn reason(&self) -> String {
        let hint =
            if self.0.is_in_mistyped_row { "; this text looks like a mistyped row" } else { "" };
        format!("{}{hint}", self.kind())
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The line's text before the column, and from the column on. A long line is cut short and
    /// control characters are replaced, so that both parts are safe to print.
    pub fn excerpt(&self) -> (&str, &str) {
        (&self.0.excerpt[0], &self.0.excerpt[1])
    }
}

/// The first 40 characters of a line, safe to print, and `…` if the line has more.
fn shown(text: impl Iterator<Item = char>) -> String {
    let safe = |it| if is_unprintable(it) { char::REPLACEMENT_CHARACTER } else { it };
    let line = text.take_while(|&it| it != '\n').zip(0..=40);
    line.map(|(it, at)| if at < 40 { safe(it) } else { '…' }).collect()
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.reason())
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
