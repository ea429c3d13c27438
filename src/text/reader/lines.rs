//! The latest lines of the input, and the line and column of any byte offset in them.

use super::rules::spelling::count_line_ends;
use crate::text::error::{ErrorAt, ParseError};

#[derive(Default)]
pub(super) struct Lines {
    /// Whole lines, each with an LF at its end.
    text: String,
    /// The length in bytes of the last line that was pushed, with its LF.
    last_len: usize,
    /// All lines of the input so far, those that are no longer in `text` included.
    count: u64,
    /// The location that was last asked for. Counting on from there, and not from the start of the
    /// line, keeps the time linear when one long line has many errors.
    known: Location,
}

#[derive(Clone, Copy, Default)]
struct Location {
    offset: usize,
    /// The line's number, from 1.
    line: u64,
    /// The characters before the offset on its line.
    characters_before: usize,
}

impl Lines {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The offset of the last line, or 0 if the text is empty.
    pub fn last_start(&self) -> usize {
        self.text.len().saturating_sub(self.last_len)
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Adds a line, which has no line end yet.
    pub fn push(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
        self.last_len = line.len() + 1;
        self.count += 1;
        self.known = self.start_of_last();
    }

    /// Counts lines without keeping them. The text must be empty, or its lines would get wrong
    /// numbers.
    pub fn skip(&mut self, lines: u64) {
        debug_assert!(self.text.is_empty());
        self.count += lines;
    }

    /// Drops the first `len` bytes, which must be whole lines.
    pub fn drop_prefix(&mut self, len: usize) {
        self.text.drain(..len);
        self.known = self.start_of_last();
    }

    pub fn line_of(&mut self, offset: usize) -> u64 {
        self.location(offset).line
    }

    pub fn locate(&mut self, (offset, kind): ErrorAt) -> ParseError {
        let Location { line, characters_before, .. } = self.location(offset);
        // The last argument becomes the excerpt that the error shows.
        ParseError::new(kind, line, characters_before + 1, self.text.split_at(offset).into())
    }

    fn start_of_last(&self) -> Location {
        Location { offset: self.last_start(), line: self.count, characters_before: 0 }
    }

    /// Counts the lines and the characters from the known location to `offset`, forwards or
    /// backwards.
    fn location(&mut self, offset: usize) -> Location {
        let Location { offset: from, line, characters_before } = self.known;
        let between = &self.text[from.min(offset)..from.max(offset)];
        let lines = count_line_ends(between) as u64;
        let line = if offset < from { line - lines } else { line + lines };
        let characters_before = match lines {
            0 if offset < from => characters_before - between.chars().count(),
            0 => characters_before + between.chars().count(),
            _ => self.text[..offset].rsplit('\n').next().unwrap_or("").chars().count(),
        };
        self.known = Location { offset, line, characters_before };
        self.known
    }
}
