//! Lets several threads read one stream.
//!
//! The stream comes in chunks that may start and end anywhere, even inside a board. A *cut* is a
//! point where a board is unlikely to go on: before a size line, or after an empty line. Any thread
//! reads a chunk's [`Interior`], from an early cut to the last cut, without knowing the text before
//! it. One [`Scanner`] then goes through the chunks in order, and reads only their heads and tails.
//!
//! ```text
//!   …B#⏎ #####⏎ │ 3 5⏎ #####⏎ #ROB#⏎ #####⏎ … #####⏎ │ 3 5⏎ #####⏎ #R …
//!        head   └ cut              interior            └ cut    tail
//! ```
//!
//! The interior's boards are speculative. The joining scanner reads the interior again itself if
//! the interior has an error or no board, or if a board does go on past a cut. It also does so if
//! the thread guessed the *context* wrongly. The context is the state that the reader carries from
//! earlier text to later text: the width and separator of the last row, and whether a stray has
//! just had an error. A [`StrayFinder`] holds it. So the results are the same on any number of
//! threads.

use std::ops::Range;

use super::results::Found;
use super::scanner::Scanner;
use super::strays::StrayFinder;
use crate::board::Board;
use crate::text::clean;

/// What a thread has found between two cuts of a chunk.
#[derive(Default)]
pub struct Interior {
    /// The interior's bytes within the chunk. Empty if it could not be read.
    range: Range<usize>,
    lines: u64,
    /// The context that the thread had at the first cut, and at the last.
    strays_before: StrayFinder,
    strays_after: StrayFinder,
    /// Empty if the interior has an error, or ends inside a board.
    boards: Vec<Board>,
}

impl Interior {
    /// Reads the interior of `chunk`, and returns its boards. It overwrites what `self` has read
    /// before, and reuses its memory.
    pub fn read(&mut self, chunk: &[u8]) -> &[Board] {
        self.boards.clear();
        self.range = 0..0;
        let mut scanner = Scanner::default();
        let mut cuts = (1..chunk.len()).filter(|&at| is_cut(chunk, at));
        let Some(end) = cuts.next_back() else { return &[] };
        let Some(start) = read_to_known_state(&mut scanner, chunk, cuts) else { return &[] };
        let lines_before = scanner.committer().line_count();
        self.strays_before = scanner.committer().strays().clone();

        // The results so far belong to the head, which will be read again in order. This chunk
        // probably has about as many boards as the one before.
        scanner.results_mut().clear_and_reserve(self.boards.capacity());
        scanner.feed(&chunk[start..end]);
        if commit_before(&mut scanner, &chunk[end..]) && !scanner.results().has_error() {
            self.boards.extend(scanner.results_mut().take_all().into_iter().filter_map(Result::ok));
            self.range = start..end;
            self.lines = scanner.committer().line_count() - lines_before;
            self.strays_after = scanner.committer().strays().clone();
        }
        &self.boards
    }
}

impl Scanner {
    /// Takes the stream's next chunk, and returns the results of its head and its tail. If the
    /// interior's boards are right, the second value is the index in those results at which they
    /// belong. If they are not, it is `None`, and the results are those of the whole chunk. An
    /// empty chunk ends the stream.
    pub fn join(&mut self, chunk: &[u8], interior: &Interior) -> (Found, Option<usize>) {
        let (head, mut rest) = chunk.split_at(interior.range.start);
        let mut interior_index = None;
        self.feed(head);
        // Before a size line the context does not matter, because that line's board replaces it.
        if !interior.boards.is_empty()
            && commit_before(self, rest)
            && (is_size_line(rest) || *self.committer().strays() == interior.strays_before)
        {
            self.committer_mut().skip_lines_of_other_thread(interior.lines, &interior.strays_after);
            interior_index = Some(self.results().len());
            rest = &chunk[interior.range.end..];
        }
        self.feed(rest);
        if chunk.is_empty() {
            self.finish();
        }
        (self.results_mut().take_all(), interior_index)
    }
}

/// Reads from the first of the `cuts` to a cut at which a new scanner probably has the right
/// context, and returns that cut. That is so before a size line, where the context does not matter.
/// It is also so after a board, whose bottom row is then the last row.
fn read_to_known_state(
    scanner: &mut Scanner,
    chunk: &[u8],
    mut cuts: impl Iterator<Item = usize>,
) -> Option<usize> {
    let is_idle_after_a_result =
        |scanner: &Scanner| scanner.results().has_had_any() && scanner.committer().is_idle();
    let mut at = cuts.next()?;
    while !(is_size_line(&chunk[at..]) || is_idle_after_a_result(scanner)) {
        let next = cuts.next()?;
        scanner.feed(&chunk[at..next]);
        at = next;
    }
    commit_before(scanner, &chunk[at..]).then_some(at)
}

/// Commits all pending text and returns true, unless a board may go on in `rest`. An idle committer
/// has no pending row or size line, but may have notes.
fn commit_before(scanner: &mut Scanner, rest: &[u8]) -> bool {
    let is_over = scanner.committer().is_idle() || is_size_line(rest);
    if is_over {
        scanner.committer_mut().commit_all();
    }
    is_over
}

/// Whether `at` starts a line that is a size line, or that follows an empty line.
fn is_cut(chunk: &[u8], at: usize) -> bool {
    let [before @ .., b'\n'] = &chunk[..at] else { return false };
    matches!(before, [.., b'\n'] | [.., b'\n', b'\r']) || is_size_line(&chunk[at..])
}

/// Whether `text` starts with a size line in the clean form.
fn is_size_line(text: &[u8]) -> bool {
    clean::size(text).is_some_and(|(_, rest)| clean::after_line_end(rest).is_some())
}
