//! Takes input in pieces of any length. Whole clean boards go to the fast parser, and everything
//! else goes line by line to the forgiving reader, so where a piece ends changes only the speed.

use std::mem;

use super::clean;
use super::decode::Decoder;
use super::error::{MAX_LINE_BYTES, ParseErrorKind};
use super::grouping::{Found, Grouping};
use super::line::Line;
use super::stretch::Stretch;
use crate::backend::Cpu;
use crate::board::Board;

/// Finds boards and errors in a stream.
pub struct Scanner {
    decoder: Decoder,
    lines: Lines,
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new(Some(Cpu::chosen()))
    }
}

impl Scanner {
    /// Without `fast`, the clean parser is never asked.
    pub(super) fn new(fast: Option<Cpu>) -> Self {
        Self { decoder: Decoder::default(), lines: Lines { fast, ..Lines::default() } }
    }

    pub(super) fn for_one_board(fast: Option<Cpu>) -> Self {
        let mut scanner = Self::new(fast);
        scanner.lines.grouping.one_board_only = true;
        scanner
    }

    /// Takes the next bytes.
    pub fn feed(&mut self, piece: &[u8]) {
        self.lines.feed(self.decoder.decode(piece));
    }

    /// Takes what `piece` has before its stretch, and skips the stretch if that gives the same
    /// boards as reading it. Returns whether it did, and leaves the rest in `piece`.
    pub fn feed_past(&mut self, stretch: &Stretch, piece: &mut &[u8]) -> bool {
        self.feed(&piece[..stretch.place.start]);
        let skips =
            !stretch.boards.is_empty() && self.decoder.is_idle() && self.lines.grouping.cut();
        if skips {
            self.lines.line.number += stretch.lines;
            self.lines.grouping.found_any = true;
        }
        *piece = &piece[if skips { stretch.place.end } else { stretch.place.start }..];
        skips
    }

    /// Reads whole lines that lie between two cuts. Returns their number, unless they have an
    /// error or end in the middle of a board.
    pub(super) fn read_apart(cpu: Cpu, text: &[u8], boards: &mut Vec<Board>) -> Option<u64> {
        let mut lines = Lines { fast: Some(cpu), ..Lines::default() };
        lines.grouping.found.reserve(boards.capacity());
        lines.feed(text);
        lines.grouping.cut().then_some(())?;
        for found in lines.grouping.found {
            boards.push(found.ok()?);
        }
        Some(lines.line.number)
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

    pub(super) fn found_len(&self) -> usize {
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
                && self.unfinished.is_empty()
                && self.grouping.is_between_boards()
            {
                match first {
                    b'0'..=b'9' => text = self.sized_boards(cpu, text),
                    b'#' if self.grouping.is_outside() => {
                        text = self.bare_board(cpu, text).unwrap_or(text)
                    }
                    _ => {}
                }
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
    fn sized_boards<'a>(&mut self, cpu: Cpu, mut text: &'a [u8]) -> &'a [u8] {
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

    /// Takes rows without a size line if a blank line ends them, and returns from that line on.
    fn bare_board<'a>(&mut self, cpu: Cpu, text: &'a [u8]) -> Option<&'a [u8]> {
        let (board, rest) = cpu.enter(
            #[inline(always)]
            move |cpu| clean::bare(cpu, text),
        )?;
        let rest =
            clean::after_line_end(rest).filter(|rest| clean::after_line_end(rest).is_some())?;
        self.line.number += board.layout().size().rows() as u64;
        self.grouping.clean_board(board);
        Some(rest)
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
