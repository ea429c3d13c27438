//! The latest lines of the input, in one spelling, and the line and column of any offset in them.

use std::borrow::Cow;

use crate::text::error::{Fault, ParseError};

#[derive(Default)]
pub(super) struct Lines {
    /// Whole lines, each with an LF.
    pub text: String,
    /// Where the last of them starts.
    pub last_line: usize,
    /// The lines so far, those that have left `text` included.
    pub lines: u64,
    /// An offset, its line, and the characters before it on that line. Counting on from here
    /// keeps the time linear when a long line has many errors.
    counted: (usize, u64, usize),
}

impl Lines {
    pub fn push(&mut self, line: &str) {
        (self.last_line, self.lines) = (self.text.len(), self.lines + 1);
        self.counted = (self.last_line, self.lines, 0);
        self.text.extend([line, "\n"]);
    }

    pub fn locate(&mut self, (at, kind): Fault) -> ParseError {
        let ((from, line, column), (before, after)) = (self.counted, self.text.split_at(at));
        let (between, way) = (&self.text[from.min(at)..from.max(at)], at.cmp(&from) as isize);
        let (lines, column) = match between.matches('\n').count() {
            0 => (0, column.wrapping_add_signed(way * between.chars().count() as isize)),
            lines => (lines as isize, before.chars().rev().take_while(|&it| it != '\n').count()),
        };
        self.counted = (at, line.wrapping_add_signed((way * lines) as i64), column);
        ParseError::new(kind, self.counted.1, column + 1, [before, after])
    }
}

/// A line with one spelling for each cell and for all blanks. Notes may be in any encoding, so bad
/// UTF-8 is no error.
pub(super) fn respell(line: &[u8]) -> Cow<'_, str> {
    let usual = |character: char| match character {
        '＃' | '．' | 'Ｏ' | 'Ｒ' | 'Ｂ' => char::from((character as u32 - 0xfee0) as u8),
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    // The first bytes of what may change. A fold has no early exit, and so is vectorised.
    let is_odd = |byte: &u8| matches!(byte, ..b' ' | 0xc2 | 0xe1..=0xe3 | 0xef);
    let is_plain = !line.iter().fold(false, |any, byte| any | is_odd(byte));
    let text = str::from_utf8(line).map_or_else(|_| String::from_utf8_lossy(line), Cow::from);
    if is_plain { text } else { text.chars().map(usual).collect() }
}

/// The whole lines of a text that starts within one.
pub(super) fn inner_lines(gap: &str) -> impl Iterator<Item = &str> {
    gap.split_inclusive('\n').skip(1).filter_map(|line| line.strip_suffix('\n'))
}

/// A line without the blanks around it and the comment or quotation marks before it.
pub(super) fn content(line: &str) -> &str {
    let mut rest = line.trim_ascii_end();
    while let mark @ 1.. = match rest.as_bytes() {
        slashes @ [b'/', b'/', ..] => slashes.iter().take_while(|&&it| it == b'/').count(),
        [b'-', b'-'] | [b'-', b'-', b' ', ..] => 2,
        [b' ', ..] | [b'#' | b'*' | b'>' | b';'] | [b'#' | b'*' | b'>' | b';', b' ', ..] => 1,
        _ => 0,
    } {
        rest = &rest[mark..];
    }
    rest
}
