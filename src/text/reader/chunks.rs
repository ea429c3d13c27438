//! Lets several threads read one stream. Each reads the [`Interior`] of a chunk without knowing what
//! came before it, and one [`Scanner`] then goes through the chunks in order and reads what is left.
//!
//! ```text
//!   … #  #####⏎ │ 3 5⏎ #####⏎ #ROB#⏎ #####⏎ … #####⏎ │ 3 5⏎ #####⏎ #R …
//!        head   └ cut              interior            └ cut    tail
//! ```
//!
//! A *cut* is before a size line or after an empty line. The interior is read again in its turn if
//! it has an error, if something goes on past its cuts, or if it started from another [`Memory`]
//! than the stream has there.

use std::ops::Range;

use super::results::Found;
use super::scanner::Scanner;
use super::strays::Memory;
use crate::board::Board;
use crate::text::clean;

/// The text between two cuts of a chunk.
#[derive(Default)]
pub struct Interior {
    place: Range<usize>,
    lines: u64,
    memory_before: Memory,
    memory_after: Memory,
    /// None, if it has an error or ends inside a board.
    boards: Vec<Board>,
}

impl Interior {
    /// Becomes the interior of `chunk`, and returns its boards.
    pub fn read(&mut self, chunk: &[u8]) -> &[Board] {
        self.boards.clear();
        self.place = 0..0;
        let mut scanner = Scanner::default();
        let mut cuts = (1..chunk.len()).filter(|&at| is_cut(chunk, at));
        let Some(end) = cuts.next_back() else { return &[] };
        let Some(start) = scanner.catch_up(chunk, cuts) else { return &[] };
        let lines_before = scanner.committer.line_count();
        self.memory_before = scanner.committer.notes.memory.clone();

        scanner.committer.results.found = Found::with_capacity(self.boards.capacity());
        scanner.feed(&chunk[start..end]);
        if scanner.cut(&chunk[end..]) && scanner.committer.results.found.iter().all(Result::is_ok) {
            self.boards.extend(scanner.committer.results.found.iter().flatten());
            self.place = start..end;
            self.lines = scanner.committer.line_count() - lines_before;
            self.memory_after = scanner.committer.notes.memory;
        }
        &self.boards
    }
}

fn is_cut(chunk: &[u8], at: usize) -> bool {
    let [before @ .., b'\n'] = &chunk[..at] else { return false };
    matches!(before, [.., b'\n'] | [.., b'\n', b'\r']) || is_size_line(&chunk[at..])
}

fn is_size_line(text: &[u8]) -> bool {
    clean::size(text).is_some_and(|(_, rest)| clean::after_line_end(rest).is_some())
}

impl Scanner {
    /// Takes the next chunk, and returns its results. If the interior's boards count, it also says
    /// before which result they belong. An empty chunk ends the stream.
    pub fn join(&mut self, chunk: &[u8], interior: &Interior) -> (Found, Option<usize>) {
        let (head, mut rest) = chunk.split_at(interior.place.start);
        let mut place = None;
        self.feed(head);
        if !interior.boards.is_empty()
            && self.cut(rest)
            && (is_size_line(rest) || self.committer.notes.memory == interior.memory_before)
        {
            self.committer.skip_lines(interior.lines);
            self.committer.notes.memory.clone_from(&interior.memory_after);
            self.committer.results.has_had_any = true;
            place = Some(self.committer.results.found.len());
            rest = &chunk[interior.place.end..];
        }
        self.feed(rest);
        if chunk.is_empty() {
            self.finish();
        }
        (std::mem::take(&mut self.committer.results.found), place)
    }

    /// Reads from the first of the `cuts` to one where it can know the stream's memory, and returns
    /// that. Nothing before a size line matters, and a board leaves a memory of its own.
    fn catch_up(&mut self, chunk: &[u8], mut cuts: impl Iterator<Item = usize>) -> Option<usize> {
        let mut at = cuts.next()?;
        while !(is_size_line(&chunk[at..]) || self.rests_after_a_result()) {
            let next = cuts.next()?;
            self.feed(&chunk[at..next]);
            at = next;
        }
        self.cut(&chunk[at..]).then_some(at)
    }

    fn rests_after_a_result(&self) -> bool {
        self.committer.results.has_had_any && self.committer.is_idle()
    }

    /// Settles all that waits before `rest`, unless it may go on there.
    fn cut(&mut self, rest: &[u8]) -> bool {
        let is_over = self.committer.is_idle() || is_size_line(rest);
        if is_over {
            self.committer.commit_all();
        }
        is_over
    }
}
