//! Lets several threads read one stream. Each reads the [`Middle`] of a piece without knowing what
//! came before it, and [`Pieces`] then goes through the pieces in order and reads what is left.
//!
//! ```text
//!   … #  #####⏎ │ 3 5⏎ #####⏎ #ROB#⏎ #####⏎ … #####⏎ │ 3 5⏎ #####⏎ #R …
//!        head   └ cut              middle            └ cut    tail
//! ```
//!
//! A *cut* is the start of a size line or of a blank line. Either usually ends whatever came before
//! it. Where it does not, or the middle has an error, the middle is read again in its turn.

use std::ops::Range;

use super::clean;
use super::error::ParseError;
use super::scanner::Scanner;
use crate::board::Board;

/// The text between a piece's first and last cut.
#[derive(Default)]
pub struct Middle {
    place: Range<usize>,
    lines: u64,
    /// None, if it has an error or ends inside a board.
    boards: Vec<Board>,
}

impl Middle {
    /// Becomes the middle of `piece`, and returns the boards that [`Part::Middle`] will stand for.
    pub fn read(&mut self, piece: &[u8]) -> &[Board] {
        let is_cut =
            |&at: &usize| piece[at - 1] == b'\n' && clean::is_size_or_blank_line(&piece[at..]);
        let mut cuts = (1..piece.len()).filter(is_cut);
        self.place = cuts.next().zip(cuts.next_back()).map_or(0..0, |(first, last)| first..last);
        let mut scanner = Scanner::default();
        scanner.found().reserve(self.boards.capacity());
        scanner.feed(&piece[self.place.clone()]);
        let (lines, count) = (scanner.cut(), scanner.found().len());
        self.boards.clear();
        self.boards.extend(std::mem::take(scanner.found()).into_iter().map_while(Result::ok));
        match lines {
            Some(lines) if self.boards.len() == count => self.lines = lines,
            _ => self.boards.clear(),
        }
        &self.boards
    }
}

/// What a stream holds, in its order.
pub enum Part {
    /// Boards that follow each other.
    Boards(Vec<Board>),
    /// The boards of the piece's middle.
    Middle,
    /// A bad board.
    Error(ParseError),
}

/// A stream of UTF-8 that is read piece by piece.
#[derive(Default)]
pub struct Pieces(Scanner);

impl Pieces {
    /// Takes the next piece with its middle. An empty piece ends the stream.
    pub fn join(&mut self, piece: &[u8], middle: &Middle) -> Vec<Part> {
        let (mut parts, mut rest) = (Vec::new(), middle.place.start);
        self.0.feed(&piece[..rest]);
        if !middle.boards.is_empty() && self.0.cut().is_some() {
            self.move_found(&mut parts);
            parts.push(Part::Middle);
            self.0.skip(middle.lines);
            rest = middle.place.end;
        }
        self.0.feed(&piece[rest..]);
        if piece.is_empty() {
            self.0.finish();
        }
        self.move_found(&mut parts);
        parts
    }

    fn move_found(&mut self, parts: &mut Vec<Part>) {
        for found in self.0.found().drain(..) {
            match (found, parts.last_mut()) {
                (Ok(board), Some(Part::Boards(boards))) => boards.push(board),
                (Ok(board), _) => parts.push(Part::Boards(vec![board])),
                (Err(error), _) => parts.push(Part::Error(error)),
            }
        }
    }
}
