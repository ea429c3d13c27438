//! Lets several threads read one stream. Each reads the [`Middle`] of a piece without knowing what
//! came before it, and one [`Scanner`] then goes through the pieces in order and reads what is left.
//!
//! ```text
//!   … #  #####⏎ │ 3 5⏎ #####⏎ #ROB#⏎ #####⏎ … #####⏎ │ 3 5⏎ #####⏎ #R …
//!        head   └ cut              middle            └ cut    tail
//! ```
//!
//! A *cut* is before a size line or after a blank line. Where something goes on past the blank
//! line, or the middle has an error, the middle is read again in its turn.

use std::ops::Range;

use super::rules::Found;
use super::scanner::Scanner;
use crate::board::Board;
use crate::text::clean;

/// The text between a piece's first and last cut.
#[derive(Default)]
pub struct Middle {
    place: Range<usize>,
    lines: u64,
    /// None, if it has an error or ends inside a board.
    boards: Vec<Board>,
}

impl Middle {
    /// Becomes the middle of `piece`, and returns its boards.
    pub fn read(&mut self, piece: &[u8]) -> &[Board] {
        let is_cut = |&at: &usize| match &piece[..at] {
            [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] => true,
            before => before.ends_with(b"\n") && is_size_line(&piece[at..]),
        };
        let mut cuts = (1..piece.len()).filter(is_cut);
        self.place = cuts.next().zip(cuts.next_back()).map_or(0..0, |(first, last)| first..last);
        let mut scanner = Scanner::default();
        scanner.rules.found.reserve(self.boards.capacity());
        scanner.feed(&piece[self.place.clone()]);
        let is_whole = scanner.cut(&piece[self.place.end..]);
        self.lines = scanner.rules.window.lines;
        self.boards.clear();
        if is_whole && scanner.rules.found.iter().all(Result::is_ok) {
            self.boards.extend(scanner.rules.found.iter().flatten());
        }
        &self.boards
    }
}

fn is_size_line(text: &[u8]) -> bool {
    clean::size(text).is_some_and(|(_, rest)| clean::after_line_end(rest).is_some())
}

impl Scanner {
    /// Takes the next piece, and returns its results. If the middle's boards count, it also says
    /// before which result they belong. An empty piece ends the stream.
    pub fn join(&mut self, piece: &[u8], middle: &Middle) -> (Found, Option<usize>) {
        let (Range { mut start, end }, mut place) = (middle.place.clone(), None);
        self.feed(&piece[..start]);
        if !middle.boards.is_empty() && self.cut(&piece[start..]) {
            self.rules.skip(middle.lines, true);
            (place, start) = (Some(self.rules.found.len()), end);
        }
        self.feed(&piece[start..]);
        if piece.is_empty() {
            self.finish();
        }
        (std::mem::take(&mut self.rules.found), place)
    }

    /// Ends all that waits before `rest`, unless it may go on there.
    fn cut(&mut self, rest: &[u8]) -> bool {
        (self.rules.is_idle() || is_size_line(rest)).then(|| self.rules.end()).is_some()
    }
}
