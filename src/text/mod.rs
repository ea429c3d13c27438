//! Reading boards from text.
//!
//! [`clean`] takes the judge's form at full speed, and declines everything else. The forgiving
//! reader takes the rest, and says what is wrong:
//!
//! ```text
//!   bytes → decode → scanner → line → grouping → draft → Board
//!           UTF-16   line ends  marks  notes, rows  the rules
//! ```

#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]
mod classify;
mod clean;
mod decode;
mod draft;
mod error;
pub(crate) mod grid;
mod grouping;
mod line;
mod reader;
pub(crate) mod scanner;
pub(crate) mod stretch;

use std::str::FromStr;

pub use error::{ParseError, ParseErrorKind, ReadError};
pub use line::is_unprintable;
pub use reader::Reader;

use self::clean::Sizes;
use self::error::MAX_LINE_BYTES;
use self::scanner::Scanner;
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

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

pub(crate) fn parse(cpu: Cpu, text: &[u8]) -> Result<Board, ParseError> {
    cpu.enter(
        #[inline(always)]
        move |cpu| match parse_clean(cpu, text) {
            Some(board) => Ok(board),
            None => parse_other(cpu, text),
        },
    )
}

/// A board in the clean form with nothing after its last line. Call it inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn parse_clean(cpu: Cpu, text: &[u8]) -> Option<Board> {
    clean::alone(cpu, text, Sizes::All)
}

/// [`parse_clean`] for boards of up to 10×10 only.
#[inline(always)]
pub(crate) fn parse_compact(cpu: Cpu, text: &[u8]) -> Option<Board> {
    clean::alone(cpu, text, Sizes::Compact)
}

/// What [`parse_clean`] declines. Blank lines around the board and a missing size line are common,
/// so the fast parser takes those too.
#[inline(never)]
pub(crate) fn parse_other(cpu: Cpu, text: &[u8]) -> Result<Board, ParseError> {
    cpu.enter(
        #[inline(always)]
        move |cpu| {
            // A longer text might have a line that is too long.
            let trimmed = if text.len() <= MAX_LINE_BYTES { text.trim_ascii() } else { text };
            let found = match trimmed {
                [b'#', ..] => clean::bare(cpu, trimmed)
                    .and_then(|(board, rest)| rest.is_empty().then_some(board)),
                _ => parse_clean(cpu, trimmed),
            };
            match found {
                Some(board) => Ok(board),
                None => parse_forgiving(Some(cpu), text),
            }
        },
    )
}

/// Exactly one board in any form. Without `fast`, the clean parser is never asked.
#[cold]
#[inline(never)]
pub(crate) fn parse_forgiving(fast: Option<Cpu>, text: &[u8]) -> Result<Board, ParseError> {
    let mut scanner = Scanner::for_one_board(fast);
    // In pieces, so that a huge text is given up at its first error.
    for piece in text.chunks(1 << 16) {
        scanner.feed(piece);
        if scanner.found().iter().any(Result::is_err) {
            break;
        }
    }
    scanner.finish();
    let mut found = scanner.found().drain(..);
    let first = found.next().expect("`finish` reports text with no board")?;
    found.next().unwrap_or(Ok(first))
}
