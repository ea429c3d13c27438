//! Reading boards from text.
//!
//! [`clean`] takes the judge's form at full speed, and [`form`] does so for a batch. The forgiving
//! reader takes the rest, and says what is wrong:
//!
//! ```text
//!   bytes → scanner → line → find → gather → frames → judge → draft → Board
//!          line ends  marks  rows  candidate  board    gaps   the rules
//!                                            or note?
//! ```

mod classify;
mod clean;
mod draft;
mod error;
mod find;
pub(crate) mod form;
mod frames;
mod gap;
mod gather;
pub(crate) mod grid;
mod judge;
mod line;
pub(crate) mod pieces;
mod reader;
mod row;
mod scanner;

use std::io::Read;
use std::str::FromStr;

pub use error::{ParseError, ParseErrorKind, ReadError, is_unprintable};
pub use reader::{Reader, decoded};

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

/// Like [`Board::parse`], but a program that only uses this does not link the decoder of UTF-16.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (cpu, text) = (Cpu::chosen(), text.as_bytes());
        parse_plain(cpu, text).map_or_else(|| scan_one(Some(cpu), text), Ok)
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
    clean::alone(cpu, text)
}

/// What [`parse_clean`] declines.
#[inline(never)]
pub(crate) fn parse_other(cpu: Cpu, text: &[u8]) -> Result<Board, ParseError> {
    parse_plain(cpu, text).map_or_else(|| parse_forgiving(Some(cpu), text), Ok)
}

/// Blank lines around a board and a missing size line are common, so the fast parser takes those too.
#[inline(always)]
fn parse_plain(cpu: Cpu, text: &[u8]) -> Option<Board> {
    // A longer text might have a line that is too long.
    let text = if text.len() <= MAX_LINE_BYTES { text.trim_ascii() } else { return None };
    match text {
        [b'#', ..] => clean::bare(cpu, text).and_then(|(it, rest)| rest.is_empty().then_some(it)),
        _ => cpu.enter(
            #[inline(always)]
            move |cpu| parse_clean(cpu, text),
        ),
    }
}

/// Exactly one board in any form. Without `fast`, the clean parser is never asked.
#[cold]
#[inline(never)]
pub(crate) fn parse_forgiving(fast: Option<Cpu>, text: &[u8]) -> Result<Board, ParseError> {
    scan_one(fast, decoded(text))
}

/// For UTF-8 from memory, where a read cannot fail.
fn scan_one(fast: Option<Cpu>, mut text: impl Read) -> Result<Board, ParseError> {
    let (mut scanner, mut piece) = (Scanner::for_one_board(fast), [0; 1 << 10]);
    // A huge text is given up at its first error.
    while let Ok(len @ 1..) = text.read(&mut piece) {
        scanner.feed(&piece[..len]);
        if scanner.found().iter().any(Result::is_err) {
            break;
        }
    }
    scanner.finish();
    let mut found = scanner.found().drain(..);
    let first = found.next().expect("`finish` reports text with no board")?;
    found.next().unwrap_or(Ok(first))
}
