//! Takes input in pieces of any length. Whole clean boards go to the fast parser, and everything
//! else goes line by line to the forgiving reader, so where a piece ends changes only the speed.

use std::mem;

use super::clean;
use super::decode::Decoder;
use super::error::{MAX_LINE_BYTES, ParseErrorKind};
use super::grouping::{Found, Grouping};
use super::line::Line;
use crate::backend::Cpu;

pub(super) struct Scanner {
    decoder: Decoder,
    lines: Lines,
}

impl Scanner {
    /// Without `fast`, the clean parser is never asked.
    pub fn new(fast: Option<Cpu>) -> Self {
        Self { decoder: Decoder::default(), lines: Lines { fast, ..Lines::default() } }
    }

    pub fn for_one_board(fast: Option<Cpu>) -> Self {
        let mut scanner = Self::new(fast);
        scanner.lines.grouping.one_board_only = true;
        scanner
    }

    pub fn feed(&mut self, piece: &[u8]) {
        self.lines.feed(self.decoder.decode(piece));
    }

    /// Ends the input. After this, at least one board or error has been found.
    pub fn finish(&mut self) {
        self.lines.feed(self.decoder.finish());
        if !self.lines.unfinished.is_empty() || self.lines.line.number == 0 {
            self.lines.end_line();
        }
        self.lines.grouping.finish(&self.lines.line);
    }

    /// The boards and errors so far that nobody has taken yet.
    #[inline]
    pub fn found(&mut self) -> &mut Found {
        &mut self.lines.grouping.found
    }

    pub fn found_len(&self) -> usize {
        self.lines.grouping.found.len()
    }
}

#[derive(Default)]
struct Lines {
    fast: Option<Cpu>,
    grouping: Grouping,
    /// The last whole line.
    line: Line,
    /// The start of the next one: at most one byte more than a line may have.
    unfinished: Vec<u8>,
    /// A CR ends its line at once, so that nobody waits for the LF that may follow.
    after_cr: bool,
}

impl Lines {
    fn feed(&mut self, mut text: &[u8]) {
        while let [first, rest @ ..] = text {
            if mem::take(&mut self.after_cr) && *first == b'\n' {
                text = rest;
                continue;
            }
            if let Some(cpu) = self.fast
                && first.is_ascii_digit()
                && self.unfinished.is_empty()
            {
                text = self.clean_boards(cpu, text);
            }
            let end = text.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.extend_line(&text[..end.unwrap_or(text.len())]);
            let Some(end) = end else { return };
            self.end_line();
            self.after_cr = text[end] == b'\r';
            text = &text[end + 1..];
        }
    }

    /// Takes the clean boards at the start of `text`, and returns what follows them.
    fn clean_boards<'a>(&mut self, cpu: Cpu, mut text: &'a [u8]) -> &'a [u8] {
        cpu.enter(
            #[inline(always)]
            move |cpu| {
                while self.grouping.is_between_boards()
                    && let Some((board, rest)) = clean::sized(cpu, text, clean::Sizes::All)
                    && let Some(rest) = clean::after_line_end(rest)
                {
                    self.line.number += 1 + board.layout().size().rows() as u64;
                    self.grouping.clean_board(board);
                    text = rest;
                }
                text
            },
        )
    }

    fn extend_line(&mut self, bytes: &[u8]) {
        let room = MAX_LINE_BYTES + 1 - self.unfinished.len();
        self.unfinished.extend_from_slice(&bytes[..bytes.len().min(room)]);
        // Reported at once: the line's end may never come.
        if room > 0 && bytes.len() >= room {
            self.line.advance(&self.unfinished);
            self.grouping.bad_line(self.line.place(0).error(ParseErrorKind::LineTooLong));
        }
    }

    fn end_line(&mut self) {
        if self.unfinished.len() <= MAX_LINE_BYTES {
            self.line.advance(&self.unfinished);
            self.grouping.line(self.line.content());
        }
        self.unfinished.clear();
    }
}
