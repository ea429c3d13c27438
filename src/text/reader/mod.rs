//! The reader: it finds boards in any text as that text arrives, by the five rules of
//! `docs/input.md`. This file has the ways in.
//!
//! ```text
//!   bytes → scanner → lines → pending text → commit → a Board, or an error
//!                                              ├ wait       is it too early to say?
//!                                              ├ rules      what is this text?
//!                                              └ diagnose   what should an error say?
//! ```

pub(crate) mod chunks;
mod commit;
mod diagnose;
mod lines;
mod pending;
mod results;
mod rules;
pub(crate) mod scanner;
mod strays;
mod wait;

use std::fmt;
use std::io::{self, Chain, Empty, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use self::scanner::Scanner;
use super::error::{ParseError, ReadError};
use crate::board::Board;

/// This is large enough to hide the cost of a read, and small enough to stay in the CPU's cache.
const BUFFER_BYTES: usize = 256 << 10;

/// A [`Reader`]'s buffer has this size until a read fills it. Zeroing the full size would take
/// much longer than reading a few boards.
const FIRST_BUFFER_BYTES: usize = 16 << 10;

/// Decodes UTF-16 to UTF-8 if the source starts with a byte order mark, and passes any other bytes
/// on unchanged.
///
/// The source is chained to an empty one, because a chain never reads its first part again after
/// that has ended. A terminal reports its end only once for each Ctrl-D, and a second read would
/// wait.
pub fn decoded<R: Read>(source: R) -> DecodeReaderBytes<Chain<R, Empty>, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source.chain(io::empty()))
}

/// Reads a text that must hold exactly one board. `text` gives UTF-8 and reads from memory, so a
/// read cannot fail.
#[cold]
pub(crate) fn one_board(mut text: impl Read) -> Result<Board, ParseError> {
    let (mut scanner, mut chunk) = (Scanner::for_one_board(), [0; 1 << 10]);
    // The loop stops at the first error, so that a huge text is not read to its end.
    while let Ok(len @ 1..) = text.read(&mut chunk)
        && !scanner.results().has_error()
    {
        scanner.feed(&chunk[..len]);
    }
    scanner.finish();
    let first = scanner.results_mut().pop().expect("`finish` reports text with no board")?;
    // A second result is always an error, because this scanner refuses a second board.
    scanner.results_mut().pop().unwrap_or(Ok(first))
}

/// The boards and errors that a [`Reader`] would find, for a text that needs no decoding.
pub(crate) fn all_boards(text: &str) -> impl Iterator<Item = Result<Board, ParseError>> {
    let mut scanner = Scanner::default();
    let mut chunks_then_end = text.as_bytes().chunks(BUFFER_BYTES).map(Some).chain([None]);
    std::iter::from_fn(move || {
        while scanner.results().len() == 0 {
            match chunks_then_end.next()? {
                Some(chunk) => scanner.feed(chunk),
                None => scanner.finish(),
            }
        }
        scanner.results_mut().pop()
    })
}

/// Reads any number of boards, in bounded memory, from text as people keep it: among notes, in
/// comments, code or data, with or without size lines, in UTF-8 or UTF-16.
///
/// An invalid board gives one error, and reading goes on after its rows. Input with no board at
/// all gives one error too. The reader has its own buffer.
///
/// ```
/// use marble_escape::Reader;
///
/// let notes = "3 5\n#####\n#ROB#\n#####\nanswer: 1\n\n> #####\n> #R.B#\n> #####\n";
/// let mut reader = Reader::new(notes.as_bytes());
/// assert!(reader.next().unwrap().is_ok());
/// let error = reader.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 7, column 3: the board that starts here has no hole (O)");
/// assert!(reader.next().is_none());
/// ```
pub struct Reader<R> {
    /// `None` once the source has ended or failed.
    source: Option<DecodeReaderBytes<Chain<R, Empty>, Vec<u8>>>,
    buffer: Vec<u8>,
    scanner: Scanner,
}

impl<R: Read> Reader<R> {
    /// Starts reading from a file, standard input, a byte slice or any other source.
    pub fn new(source: R) -> Self {
        let (source, buffer) = (Some(decoded(source)), vec![0; FIRST_BUFFER_BYTES]);
        Self { source, buffer, scanner: Scanner::default() }
    }

    /// How many more items the reader can give without reading from its source. A program that
    /// talks over pipes flushes its answers when this is 0.
    pub fn ready(&self) -> usize {
        self.scanner.results().len()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(found) = self.scanner.results_mut().pop() {
                return Some(found.map_err(ReadError::Parse));
            }
            match self.source.as_mut()?.read(&mut self.buffer) {
                Ok(0) => {
                    self.source = None;
                    self.scanner.finish();
                }
                Ok(len) => {
                    self.scanner.feed(&self.buffer[..len]);
                    if len == self.buffer.len() && len < BUFFER_BYTES {
                        self.buffer = vec![0; BUFFER_BYTES];
                    }
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.source = None;
                    return Some(Err(ReadError::Io(error)));
                }
            }
        }
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
