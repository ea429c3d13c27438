//! The reader's front end. It takes UTF-8 in chunks of any length, and cuts them into lines for the
//! [`Committer`], which applies the rules.
//!
//! Two short cuts avoid the rules. A whole board in the clean form goes to the fast parser, and a
//! line that can hold no part of a board is only counted. A board that lies across two chunks
//! misses its short cut. But the rules find the same board, so only the speed depends on where the
//! chunks end.

use super::commit::Committer;
use super::results::Results;
use super::rules::spelling::without_byte_order_mark;
use crate::backend::Cpu;
use crate::text::alphabet::may_start_a_wall;
use crate::text::clean::{self, after_line_end};
use crate::text::error::{MAX_LINE_BYTES, ParseError, ParseErrorKind as Kind};

/// How much of an overlong line its error needs. An error shows 40 characters, and one more tells
/// it that the line goes on.
const SHOWN_BYTES: usize = 41 * char::MAX_LEN_UTF8;

/// Finds the boards and errors in a stream of text.
#[derive(Default)]
pub struct Scanner {
    committer: Committer,
    /// The part of a line that the last chunk ended with. It stops growing once the line is too
    /// long.
    unfinished: Vec<u8>,
    /// Whether the last line ended in a CR. A CR ends its line at once, so that no answer waits for
    /// an LF that may never come. If the LF does come, it is skipped.
    after_cr: bool,
}

impl Scanner {
    /// A scanner for a text that must hold exactly one board.
    pub(super) fn for_one_board() -> Self {
        Self { committer: Committer::for_one_board(), ..Self::default() }
    }

    pub(super) fn committer(&self) -> &Committer {
        &self.committer
    }

    pub(super) fn committer_mut(&mut self) -> &mut Committer {
        &mut self.committer
    }

    pub(super) fn results(&self) -> &Results {
        self.committer.results()
    }

    #[inline(always)]
    pub(super) fn results_mut(&mut self) -> &mut Results {
        self.committer.results_mut()
    }

    /// Reads the next chunk of the input.
    pub(super) fn feed(&mut self, mut text: &[u8]) {
        let cpu = Cpu::chosen();
        while !text.is_empty() {
            if self.after_cr {
                text = text.strip_prefix(b"\n").unwrap_or(text);
                self.after_cr = false;
            }
            // The short cut would not refuse a second board, so it is only for streams of boards.
            if self.unfinished.is_empty() && !self.committer.wants_one_board() {
                text = self.take_clean_boards(cpu, text);
            }
            let Some(end) = find_line_end(text) else { return self.add_to_line(text) };
            if self.unfinished.is_empty() && end <= MAX_LINE_BYTES {
                add_line(&mut self.committer, &text[..end]);
            } else {
                self.add_to_line(&text[..end]);
                self.end_line();
            }
            self.after_cr = text[end] == b'\r';
            text = &text[end + 1..];
        }
    }

    /// Ends the input. After this, at least one board or error has been found.
    pub(super) fn finish(&mut self) {
        if !self.unfinished.is_empty() {
            self.end_line();
        }
        self.committer.commit_all();
        if !self.results().has_had_any() {
            let (column, no_text) = (1, [""; 2]);
            let error =
                ParseError::new(Kind::NoBoard, self.committer.line_count().max(1), column, no_text);
            self.results_mut().push(Err(error));
        }
    }

    fn add_to_line(&mut self, bytes: &[u8]) {
        // One byte more than the limit is kept, as the sign that the line is too long.
        let room = (MAX_LINE_BYTES + 1) - self.unfinished.len();
        self.unfinished.extend_from_slice(&bytes[..bytes.len().min(room)]);
        // An overlong line is reported at once, because its end may never come.
        if room > 0 && self.unfinished.len() > MAX_LINE_BYTES {
            self.committer.add_long_line(&self.unfinished[..SHOWN_BYTES]);
        }
    }

    fn end_line(&mut self) {
        // An overlong line has had its error already.
        if self.unfinished.len() <= MAX_LINE_BYTES {
            add_line(&mut self.committer, &self.unfinished);
        }
        self.unfinished.clear();
    }

    /// Lets the fast parser take the clean boards at the start of `text`, and returns the rest of
    /// the text.
    #[inline(always)]
    fn take_clean_boards<'a>(&mut self, cpu: Cpu, text: &'a [u8]) -> &'a [u8] {
        match text {
            [b'0'..=b'9', ..] => cpu.enter(
                #[inline(always)]
                |cpu| self.take_sized_boards(cpu, text),
            ),
            [b'#', b'#', ..] if self.committer.is_idle() => cpu.enter(
                #[inline(always)]
                |cpu| self.take_board_without_size(cpu, text).unwrap_or(text),
            ),
            _ => text,
        }
    }

    #[inline(always)]
    fn take_sized_boards<'a>(&mut self, cpu: Cpu, mut text: &'a [u8]) -> &'a [u8] {
        let mut lines = 0;
        let mut last_size = None;
        while let Some((board, rest)) = clean::with_size_line(cpu, text)
            && let Some(rest) = after_line_end(rest)
        {
            // A size line ends whatever came before it. Only the first board can have pending text
            // before it.
            if last_size.is_none() {
                self.committer.commit_all();
            }
            self.results_mut().push(Ok(board));
            lines += 1 + board.layout().size().rows() as u64;
            last_size = Some(board.layout().size());
            text = rest;
        }
        // The text after the last board is compared with that board's size, to find stray rows.
        if let Some(size) = last_size {
            let has_size_line = true;
            self.committer.skip_clean_boards(lines, size, has_size_line);
        }
        text
    }

    /// Takes one board that has no size line. An empty line must follow it, because otherwise later
    /// rows might belong to it. And the line before must not have two numbers that might be its
    /// size.
    #[inline(always)]
    fn take_board_without_size<'a>(&mut self, cpu: Cpu, text: &'a [u8]) -> Option<&'a [u8]> {
        let (board, rest) = clean::without_size_line(cpu, text)?;
        let rest = after_line_end(rest)?;
        if after_line_end(rest).is_none() || self.committer.may_end_with_a_size() {
            return None;
        }
        let size = board.layout().size();
        self.committer.commit_all();
        self.results_mut().push(Ok(board));
        let has_size_line = false;
        self.committer.skip_clean_boards(size.rows() as u64, size, has_size_line);
        Some(rest)
    }
}

/// Finds the first LF or CR. It skips sixteen bytes at a time, in a fold that the compiler turns
/// into vector code.
fn find_line_end(text: &[u8]) -> Option<usize> {
    if text.first().is_some_and(is_line_end) {
        return Some(0);
    }
    let (chunks, _) = text.as_chunks::<16>();
    let has_none =
        |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, byte| any | is_line_end(byte));
    let skipped = 16 * chunks.iter().take_while(has_none).count();
    text[skipped..].iter().position(is_line_end).map(|at| skipped + at)
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[inline(always)]
fn add_line(committer: &mut Committer, mut line: &[u8]) {
    if committer.line_count() == 0 {
        line = without_byte_order_mark(line);
    }
    // Unless the reader is idle, even a plain note matters: it may be a gap, or a line under a size
    // line. An idle reader may still hold notes, which `skip_lines` needs committed first.
    if committer.is_idle() && is_plain_note(line) {
        committer.commit_all();
        committer.skip_lines(1);
    } else {
        committer.add_line(line);
    }
}

/// Whether a line has no wall and no digit. Such a line cannot hold a row, a size or a stray.
fn is_plain_note(line: &[u8]) -> bool {
    // A fold has no early exit, so the compiler vectorises it.
    !line.iter().fold(false, |any, &byte| any | may_start_a_wall(byte) | byte.is_ascii_digit())
}
