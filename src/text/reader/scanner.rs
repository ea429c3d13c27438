//! Takes UTF-8 in chunks of any length. Whole clean boards go to the fast parser, and everything
//! else goes line by line to the rules, so where a chunk ends changes only the speed.

use super::rules::Rules;
use super::size::last_numbers;
use crate::backend::Cpu;
use crate::board::Board;
use crate::text::clean::{self, after_line_end};
use crate::text::error::{MAX_TEXT_BYTES, ParseError, ParseErrorKind as Kind};

/// Finds boards and errors in a stream.
#[derive(Default)]
pub struct Scanner {
    pub(super) rules: Rules,
    /// The start of the next line. It stops growing once it is too long.
    unfinished: Vec<u8>,
    /// A CR ends its line at once, so that nobody waits for the LF that may follow.
    after_cr: bool,
}

impl Scanner {
    pub(super) fn feed(&mut self, mut text: &[u8]) {
        let cpu = Cpu::chosen();
        while let [first, ..] = text {
            text = &text[usize::from(std::mem::take(&mut self.after_cr) && *first == b'\n')..];
            let may_be_clean = matches!(text, [b'0'..=b'9', ..] | [b'#', b'#', ..]);
            if may_be_clean && self.unfinished.is_empty() && !self.rules.wants_one {
                text = cpu.enter(
                    #[inline(always)]
                    |cpu| self.clean_boards(cpu, text),
                );
            }
            let end = text.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let room = (MAX_TEXT_BYTES + 1) - self.unfinished.len();
            self.unfinished.extend(&text[..end.unwrap_or(text.len()).min(room)]);
            // Reported at once: the line's end may never come.
            if room > 0 && self.unfinished.len() > MAX_TEXT_BYTES {
                self.rules.long_line(&self.unfinished[..200]);
            }
            let Some(end) = end else { return };
            self.end_line();
            (self.after_cr, text) = (text[end] == b'\r', &text[end + 1..]);
        }
    }

    /// Ends the input. After this, at least one board or error has been found.
    pub(super) fn finish(&mut self) {
        if !self.unfinished.is_empty() {
            self.end_line();
        }
        self.rules.end();
        if !self.rules.found_any {
            let error = ParseError::new(Kind::NoBoard, self.rules.window.lines.max(1), 1, [""; 2]);
            self.rules.found.push_back(Err(error));
        }
    }

    fn end_line(&mut self) {
        // Walls and digits, and the first bytes of a full-width wall and of misread ones.
        let matters = |byte: &u8| matches!(byte, b'#' | b'0'..=b'9' | 0xef | 0xe2);
        let is_note = !self.unfinished.iter().fold(false, |any, byte| any | matters(byte));
        match &self.unfinished[..] {
            line if line.len() > MAX_TEXT_BYTES => {}
            _ if is_note && self.rules.is_idle() => self.rules.skip(1, false),
            line => self.rules.line(line),
        }
        self.unfinished.clear();
    }

    /// Takes the clean boards at the start of `text`, and returns what follows them.
    #[inline(always)]
    fn clean_boards<'a>(&mut self, cpu: Cpu, mut text: &'a [u8]) -> &'a [u8] {
        // Rows without a size line are over at a blank line, unless a size stands above them.
        if self.rules.is_idle()
            && let Some((board, rest)) = clean::bare(cpu, text)
            && let Some(rest) = after_line_end(rest).filter(|it| after_line_end(it).is_some())
            && last_numbers(&self.rules.window.text, self.rules.window.last_line).is_none()
        {
            self.take(board, 0);
            return rest;
        }
        while let Some((board, rest)) = clean::sized(cpu, text)
            && let Some(rest) = after_line_end(rest)
        {
            self.take(board, 1);
            text = rest;
        }
        text
    }

    #[inline(always)]
    fn take(&mut self, board: Board, size_lines: u64) {
        let size = board.layout().size();
        self.rules.skip(size_lines + size.rows() as u64, true);
        self.rules.bottom = (self.rules.window.lines, size.columns());
        self.rules.found.push_back(Ok(board));
    }
}
