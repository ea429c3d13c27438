//! One line of input: its characters, its comment marks, and places in it.

use std::ops::Range;

use super::error::{Place, is_unprintable};

/// How much of a line an error shows on each side of its place.
const REACH: usize = 40;

/// The cell that a character stands for, in its clean spelling.
pub(super) fn cell(character: char) -> Option<char> {
    match character {
        '#' | '.' | 'O' | 'R' | 'B' | 'o' | 'r' | 'b' => Some(character.to_ascii_uppercase()),
        '0' => Some('O'),
        _ => None,
    }
}

/// A bit each for the red marble, the blue marble and a hole.
pub(super) type Pieces = u8;
pub(super) const RED: Pieces = 0b001;
pub(super) const MARBLES: Pieces = 0b011;

pub(super) fn pieces(cells: impl Iterator<Item = char>) -> Pieces {
    let bit = |cell| ['R', 'B', 'O'].iter().position(|&piece| piece == cell);
    cells.filter_map(cell).filter_map(bit).fold(0, |all, bit| all | 1 << bit)
}

/// Whether two letters stand side by side that are not `O`, `R` or `B`. One could be a typo.
pub(super) fn has_word(text: &[char]) -> bool {
    text.windows(2).any(|two| two.iter().all(|&it| it.is_alphabetic() && cell(it) != Some(it)))
}

pub(super) fn walls(text: &[char]) -> usize {
    text.iter().filter(|&&character| character == '#').count()
}

/// One space for all white space, the byte order mark, the zero-width space and DOS's end of file.
/// Input methods for Chinese, Japanese and Korean also type the cells in full width.
fn plain(character: char) -> char {
    match character {
        '＃' | '．' | 'Ｏ' | 'Ｒ' | 'Ｂ' => char::from((character as u32 - 0xfee0) as u8),
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Every `step`th character of a line, from `start` to before `end`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
    pub step: usize,
}

impl Span {
    pub fn tight(Range { start, end }: Range<usize>) -> Self {
        Self { start, end, step: 1 }
    }

    pub fn len(self) -> usize {
        (self.end - self.start).div_ceil(self.step)
    }

    pub fn cells(self, text: &[char]) -> impl Iterator<Item = char> + Clone {
        text[self.start..self.end].iter().copied().step_by(self.step)
    }
}

#[derive(Default)]
pub(super) struct Line {
    pub number: u64,
    pub text: Vec<char>,
    /// The line without the blanks around it and the comment or quotation marks before it.
    pub content: Range<usize>,
    /// The characters that [`Line::clip`] left out before `text`.
    skipped: usize,
}

impl Line {
    /// Becomes the next line. Notes may be in any encoding, so bad UTF-8 is no error.
    pub fn advance(&mut self, bytes: &[u8]) {
        self.number += 1;
        self.text.clear();
        for chunk in bytes.utf8_chunks() {
            self.text.extend(chunk.valid().chars().map(plain));
            match chunk.invalid() {
                [] => {}
                [0xa0] => self.text.push(' '), // Latin-1's no-break space
                _ => self.text.push(char::REPLACEMENT_CHARACTER),
            }
        }
        let end = self.text.iter().rposition(|&last| last != ' ').map_or(0, |last| last + 1);
        let mut rest = &self.text[..end];
        while let mark @ 1.. = match rest {
            ['/', '/', ..] => rest.iter().take_while(|&&slash| slash == '/').count(),
            ['-', '-'] | ['-', '-', ' ', ..] => 2,
            [' ', ..] | ['#' | '*' | '>' | ';'] | ['#' | '*' | '>' | ';', ' ', ..] => 1,
            _ => 0,
        } {
            rest = &rest[mark..];
        }
        self.content = end - rest.len()..end;
    }

    /// A copy that is enough for any place among a span's first `cells`, and those cells in it.
    pub fn clip(&self, Span { start, end, step }: Span, cells: usize) -> (Self, Span) {
        let (skipped, end) = (start.saturating_sub(REACH + 1), end.min(start + cells * step));
        let text = self.text[skipped..self.text.len().min(end + REACH + 1)].to_vec();
        let span = Span { start: start - skipped, end: end - skipped, step };
        (Self { number: self.number, text, content: 0..0, skipped }, span)
    }

    /// The place of the character at `index`.
    pub fn place(&self, index: usize) -> Place {
        let printable = |&it: &char| if is_unprintable(it) { '\u{fffd}' } else { it };
        let shown = |range: Range<usize>| self.text[range].iter().map(printable);
        let (start, end) = (index.saturating_sub(REACH), self.text.len().min(index + REACH));
        let mut excerpt: String =
            (start > 0).then_some('…').into_iter().chain(shown(start..index)).collect();
        let caret = excerpt.len();
        excerpt.extend(shown(index..end).chain((end < self.text.len()).then_some('…')));
        Place { line: self.number, column: self.skipped + index + 1, excerpt, caret }
    }
}
