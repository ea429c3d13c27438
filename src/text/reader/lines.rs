//! The latest lines of the input, and the line and column of any offset in them.

use super::rules::spelling::count_line_ends;
use crate::text::error::{ErrorAt, ParseError};

#[derive(Default)]
pub(super) struct Lines {
    /// Whole lines, each with an LF.
    text: String,
    /// Where the last of them starts.
    last_start: usize,
    /// The lines so far, those that have left `text` included.
    count: u64,
    /// The place that was last asked for. Counting on from there keeps the time linear when a long
    /// line has many errors.
    known: Location,
}

#[derive(Clone, Copy, Default)]
struct Location {
    at: usize,
    line: u64,
    /// The characters before it on its line.
    indent: usize,
}

impl Lines {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn last_start(&self) -> usize {
        self.last_start
    }

    pub fn last(&self) -> &str {
        &self.text[self.last_start..]
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn push(&mut self, line: &str) {
        self.last_start = self.text.len();
        self.count += 1;
        self.known = self.start_of_last();
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// Counts lines that are not kept. No line before them may be kept either.
    pub fn skip(&mut self, lines: u64) {
        debug_assert!(self.text.is_empty());
        self.count += lines;
    }

    /// Drops whole lines of so many bytes.
    pub fn drop_first(&mut self, len: usize) {
        self.text.drain(..len);
        self.last_start = self.last_start.saturating_sub(len);
        self.known = self.start_of_last();
    }

    pub fn line_of(&mut self, at: usize) -> u64 {
        self.location(at).line
    }

    pub fn locate(&mut self, (at, kind): ErrorAt) -> ParseError {
        let location = self.location(at);
        ParseError::new(kind, location.line, location.indent + 1, self.text.split_at(at).into())
    }

    fn start_of_last(&self) -> Location {
        Location { at: self.last_start, line: self.count, indent: 0 }
    }

    fn location(&mut self, at: usize) -> Location {
        let Location { at: from, line, indent } = self.known;
        let between = &self.text[from.min(at)..from.max(at)];
        let lines = count_line_ends(between) as u64;
        let line = if at < from { line - lines } else { line + lines };
        let indent = match lines {
            0 if at < from => indent - between.chars().count(),
            0 => indent + between.chars().count(),
            _ => self.text[..at].rsplit('\n').next().unwrap_or("").chars().count(),
        };
        self.known = Location { at, line, indent };
        self.known
    }
}
