//! Reads boards from text.
//!
//! The fast parsers take only valid boards in the clean form, and give no reason when they decline:
//! [`clean`] is for one board, [`template`] for a batch, and [`large`] for boards above 10×10. The
//! [`reader`] takes all other text, by five rules, and says what is wrong with it.

mod alphabet;
mod builder;
mod classify;
pub(crate) mod clean;
mod error;
pub(crate) mod grid;
mod large;
mod layout;
pub(crate) mod reader;
pub(crate) mod template;

pub use error::{ParseError, ParseErrorKind, ReadError, is_unprintable};
pub use reader::Reader;

use self::reader::{all_boards, decoded, one_board};
use crate::backend::Cpu;
use crate::board::Board;

type Parsed = Result<Board, ParseError>;

impl Board {
    /// Reads text that holds exactly one board, in any form that a [`Reader`] takes.
    ///
    /// ```
    /// use marble_escape::{Board, Cell};
    ///
    /// let board = Board::parse("// From my notes:\n// #####\n// #r0b#\n// #####")?;
    /// assert_eq!(board.red(), Cell::new(1, 1));
    ///
    /// let error = Board::parse("3 5\n#####\n#RXB#\n#####").unwrap_err();
    /// assert_eq!((error.line(), error.column()), (3, 3));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    #[inline]
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        parse(Cpu::chosen(), text.as_ref())
    }

    /// Every board and error that a [`Reader`] would find in a text. A program that uses this in
    /// place of a `Reader` does not link the decoder of UTF-16, which would be a third of a
    /// WebAssembly module.
    ///
    /// ```
    /// let boards = marble_escape::Board::parse_all("3 5 ##### #ROB# #####\n3 5 ##### #R.B# #####");
    /// assert_eq!(Vec::from_iter(boards.map(|board| board.is_ok())), [true, false]);
    /// ```
    pub fn parse_all(text: &str) -> impl Iterator<Item = Result<Self, ParseError>> {
        all_boards(text)
    }
}

/// Like [`Board::parse`], but a program that only uses this does not link the decoder of UTF-16.
impl std::str::FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        parse_clean_or(Cpu::chosen(), text.as_bytes(), one_board)
    }
}

pub(crate) fn parse(cpu: Cpu, text: &[u8]) -> Parsed {
    parse_clean_or(cpu, text, |text| one_board(decoded(text)))
}

/// Tries the fast parser, and otherwise calls `slowly`. Blank lines around a board and a missing
/// size line are common, so the fast parser takes those too. It must leave no text over, which is
/// what the patterns `[]` test.
#[inline(always)]
fn parse_clean_or<'a>(cpu: Cpu, text: &'a [u8], slowly: impl Fn(&'a [u8]) -> Parsed) -> Parsed {
    // Trimming could hide a line that is too long, which is an error. So for such a long text the
    // fast parser gets nothing, and declines.
    let rows = if text.len() <= error::MAX_LINE_BYTES { text.trim_ascii() } else { &[] };
    cpu.enter(
        #[inline(always)]
        move |cpu| {
            if let Some((board, [])) = clean::with_size_line(cpu, rows) {
                return Ok(board);
            }
            let Some((board, [])) = clean::without_size_line(cpu, rows) else {
                return slowly(text);
            };
            Ok(board)
        },
    )
}
