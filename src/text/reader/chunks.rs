//! Lets several threads read one stream. Each reads the [`Interior`] of a chunk without knowing what
//! came before it, and one [`Scanner`] then goes through the chunks in order and reads what is left.
//!
//! ```text
//!   … #  #####⏎ │ 3 5⏎ #####⏎ #ROB#⏎ #####⏎ … #####⏎ │ 3 5⏎ #####⏎ #R …
//!        head   └ cut              interior            └ cut    tail
//! ```
//!
//! A *cut* is before a size line or after a blank line. Where something goes on past the blank
//! line, or the interior has an error, the interior is read again in its turn.

use std::ops::Range;

use super::rules::Found;
use super::scanner::Scanner;
use crate::board::Board;
use crate::text::clean;

/// The text between a chunk's first and last cut.
#[derive(Default)]
pub struct Interior {
    place: Range<usize>,
    lines: u64,
    /// None, if it has an error or ends inside a board.
    boards: Vec<Board>,
}

impl Interior {
    /// Becomes the interior of `chunk`, and returns its boards.
    pub fn read(&mut self, chunk: &[u8]) -> &[Board] {
        let is_cut = |&at: &usize| match &chunk[..at] {
            [.., b'\n', b'\n'] | [.., b'\n', b'\r', b'\n'] => true,
            before => before.ends_with(b"\n") && is_size_line(&chunk[at..]),
        };
        let mut cuts = (1..chunk.len()).filter(is_cut);
        self.place = cuts.next().zip(cuts.next_back()).map_or(0..0, |(first, last)| first..last);
        let mut scanner = Scanner::default();
        scanner.rules.found.reserve(self.boards.capacity());
        scanner.feed(&chunk[self.place.clone()]);
        let is_whole = scanner.cut(&chunk[self.place.end..]);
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
    /// Takes the next chunk, and returns its results. If the interior's boards count, it also says
    /// before which result they belong. An empty chunk ends the stream.
    pub fn join(&mut self, chunk: &[u8], interior: &Interior) -> (Found, Option<usize>) {
        let (Range { mut start, end }, mut place) = (interior.place.clone(), None);
        self.feed(&chunk[..start]);
        if !interior.boards.is_empty() && self.cut(&chunk[start..]) {
            self.rules.skip(interior.lines, true);
            (place, start) = (Some(self.rules.found.len()), end);
        }
        self.feed(&chunk[start..]);
        if chunk.is_empty() {
            self.finish();
        }
        (std::mem::take(&mut self.rules.found), place)
    }

    /// Ends all that waits before `rest`, unless it may go on there.
    fn cut(&mut self, rest: &[u8]) -> bool {
        (self.rules.is_idle() || is_size_line(rest)).then(|| self.rules.end()).is_some()
    }
}
