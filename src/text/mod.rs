//! Reading boards from text. [`clean`] takes the judge's form at full speed, and [`form`] does so
//! for a batch. The [`reader`] takes the rest by five rules, and says what is wrong.

mod classify;
pub(crate) mod clean;
mod draft;
mod error;
pub(crate) mod form;
pub(crate) mod grid;
pub(crate) mod reader;

use std::str::FromStr;

pub use error::{ParseError, ParseErrorKind, ReadError, is_unprintable};
pub use reader::Reader;

use self::reader::{decoded, one_board};
use crate::backend::Cpu;
use crate::board::Board;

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
}

/// Like [`Board::parse`], but a program that only uses this does not link the decoder of UTF-16.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.as_bytes();
        if_clean(Cpu::chosen(), text).map_or_else(|| one_board(text), Ok)
    }
}

pub(crate) fn parse(cpu: Cpu, text: &[u8]) -> Result<Board, ParseError> {
    if_clean(cpu, text).map_or_else(|| one_board(decoded(text)), Ok)
}

/// Blank lines around a board and a missing size line are common, so the fast parser takes those too.
#[inline(always)]
fn if_clean(cpu: Cpu, text: &[u8]) -> Option<Board> {
    // A longer text might have a line that is too long.
    let text = (text.len() <= error::MAX_TEXT_BYTES).then(|| text.trim_ascii())?;
    cpu.enter(
        #[inline(always)]
        move |cpu| match text {
            [b'#', ..] => clean::bare(cpu, text).filter(|it| it.1.is_empty()).map(|it| it.0),
            _ => clean::alone(cpu, text),
        },
    )
}
