//! Takes input in pieces of any length. Whole clean boards go to the fast parser, and everything
//! else goes line by line to the forgiving reader, so where a piece ends changes only the speed.

use super::clean;
use super::error::MAX_LINE_BYTES;
use super::gather::{Found, Gatherer};
use super::line::Line;
use crate::backend::Cpu;

/// Finds boards and errors in a stream of UTF-8.
pub(super) struct Scanner {
    fast: Option<Cpu>,
    gatherer: Gatherer,
    /// The last whole line.
    line: Line,
    /// The start of the next one. It stops growing once it is too long.
    unfinished: Vec<u8>,
    /// The NULs that were left out of it.
    nuls: usize,
    /// A CR ends its line at once, so that nobody waits for the LF that may follow.
    after_cr: bool,
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new(Some(Cpu::chosen()))
    }
}

impl Scanner {
    /// Without `fast`, the clean parser is never asked.
    pub fn new(fast: Option<Cpu>) -> Self {
        let (gatherer, line) = Default::default();
        Self { fast, gatherer, line, unfinished: Vec::new(), nuls: 0, after_cr: false }
    }

    pub fn for_one_board(fast: Option<Cpu>) -> Self {
        let mut scanner = Self::new(fast);
        scanner.gatherer.one_board_only = true;
        scanner
    }

    /// Takes the next bytes.
    pub fn feed(&mut self, mut text: &[u8]) {
        while let [first, rest @ ..] = text {
            // In UTF-16, a NUL lies between a CR and its LF.
            if self.after_cr && (*first == b'\n' || *first == 0 && self.nuls == 0) {
                (self.after_cr, self.nuls, text) = (*first == 0, usize::from(*first == 0), rest);
                continue;
            }
            self.after_cr = false;
            if let Some(cpu) = self.fast.filter(|_| self.unfinished.is_empty() && self.nuls == 0) {
                match first {
                    b'0'..=b'9' => text = self.sized_boards(cpu, text),
                    b'#' if self.gatherer.takes_bare() => {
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

    /// At the start of a size line or a blank line, ends what that line will end. Returns the lines
    /// so far, or does nothing if a board may go on past it.
    pub fn cut(&mut self) -> Option<u64> {
        self.gatherer.cut().then_some(self.line.number)
    }

    /// After a cut, passes over lines with boards that were read elsewhere.
    pub fn skip(&mut self, lines: u64) {
        self.line.number += lines;
        self.gatherer.found_any = true;
    }

    /// Ends the input. After this, at least one board or error has been found.
    pub fn finish(&mut self) {
        if !self.unfinished.is_empty() || self.line.number == 0 {
            self.end_line();
        }
        self.gatherer.finish(&self.line);
    }

    /// The boards and errors so far that nobody has taken yet.
    #[inline]
    pub fn found(&mut self) -> &mut Found {
        &mut self.gatherer.found
    }

    pub fn found_len(&self) -> usize {
        self.gatherer.found.len()
    }

    /// Takes the clean boards at the start of `text`, and returns what follows them.
    fn sized_boards<'a>(&mut self, cpu: Cpu, mut text: &'a [u8]) -> &'a [u8] {
        cpu.enter(
            #[inline(always)]
            move |cpu| {
                while self.gatherer.takes_sized()
                    && let Some((board, rest)) = clean::sized(cpu, text)
                    && let Some(rest) = clean::after_line_end(rest)
                {
                    self.line.number += 1 + board.layout().size().rows() as u64;
                    self.gatherer.clean_board(board);
                    text = rest;
                }
                text
            },
        )
    }

    /// Takes rows without a size line if a blank line ends them, and returns from that line on.
    fn bare_board<'a>(&mut self, cpu: Cpu, text: &'a [u8]) -> Option<&'a [u8]> {
        let (board, rest) = clean::bare(cpu, text)?;
        let rest =
            clean::after_line_end(rest).filter(|rest| clean::after_line_end(rest).is_some())?;
        self.line.number += board.layout().size().rows() as u64;
        self.gatherer.clean_board(board);
        Some(rest)
    }

    /// NUL counts for nothing, which makes UTF-16 without a byte order mark read like UTF-8.
    fn extend_line(&mut self, bytes: &[u8]) {
        if self.is_too_long() {
            return;
        }
        let (before, bytes) =
            (self.unfinished.len(), &bytes[..bytes.len().min(2 * MAX_LINE_BYTES + 2)]);
        self.unfinished.extend(bytes.iter().filter(|&&byte| byte != 0));
        self.nuls += bytes.len() - (self.unfinished.len() - before);
        // Reported at once: the line's end may never come.
        if self.is_too_long() {
            self.line.advance(&self.unfinished);
            self.gatherer.long_line(&self.line);
        }
    }

    /// In UTF-16 a line has one NUL more than it has characters.
    fn is_too_long(&self) -> bool {
        self.unfinished.len() > MAX_LINE_BYTES || self.nuls > MAX_LINE_BYTES + 1
    }

    fn end_line(&mut self) {
        if !self.is_too_long() {
            self.line.advance(&self.unfinished);
            self.gatherer.line(&self.line);
        }
        self.unfinished.clear();
        self.nuls = 0;
    }
}
