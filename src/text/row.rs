//! A row as it is written, right or wrong, with the gap before it.

use super::error::Place;
use super::gap::Gap;
use super::line::{Line, Pieces, Span, has_word, pieces};
use crate::board::Size;

pub(super) struct Row {
    pub gap: Gap,
    pub len: usize,
    pub pieces: Pieces,
    pub is_walls: bool,
    /// Its line holds nothing else, but for blanks and comment marks.
    pub is_bare: bool,
    /// The start of a word or number that follows after one space, if the row starts its line.
    title: Option<char>,
    /// The part of its line around it. Cells past those of the widest board are cut off.
    clip: Line,
    span: Span,
}

impl Row {
    pub fn new(line: &Line, span: Span, gap: Gap) -> Self {
        let (len, cells) = (span.len(), span.cells(&line.text));
        let (clip, span_in_clip) = line.clip(span, Size::LONGEST_SIDE + 2);
        let starts_line = span.start <= line.content.start;
        let title = match &line.text[span.end..line.text.len().min(span.end + 5)] {
            [' ', word @ ..] if word.first().is_some_and(char::is_ascii_digit) => Some(word[0]),
            [' ', word @ ..] if has_word(word) && word[0].is_alphabetic() => Some(word[0]),
            _ => None,
        };
        let (title, pieces) = (title.filter(|_| starts_line), pieces(cells.clone()));
        let is_walls = len >= 3 && cells.clone().all(|cell| cell == '#');
        let is_bare = starts_line && span.end == line.content.end;
        Self { gap, len, pieces, is_walls, is_bare, title, clip, span: span_in_clip }
    }

    pub fn cells(&self) -> impl Iterator<Item = char> + Clone {
        self.span.cells(&self.clip.text)
    }

    /// The place of a cell, or of the row's end.
    pub fn place(&self, column: usize) -> Place {
        self.clip.place(self.span.end.min(self.span.start + column * self.span.step))
    }

    /// Its length, and what stands between each two cells.
    pub fn shape(&self) -> (usize, &[char]) {
        let Span { start, step, .. } = self.span;
        (self.len, self.clip.text.get(start + 1..start + step).unwrap_or(&[]))
    }

    /// Whether this is rather all the rows of a board, with nothing between them.
    pub fn is_a_whole_board(&self) -> bool {
        self.len >= 15 && self.pieces.count_ones() == 3 && self.cells().take(3).eq(['#'; 3])
    }

    pub fn is_among_words(&self) -> bool {
        has_word(&self.clip.text)
    }

    /// Markdown's `### input` or `##### Input`, unless the other rows have such titles too.
    /// A wider one in small letters is a row with a remark.
    pub fn is_heading(&self, rows: &[Self]) -> bool {
        let is_title = |it: char| self.len == 3 || it.is_alphabetic() && !it.is_ascii_lowercase();
        let is_marked = self.is_walls && matches!(self.shape(), (..=6, []));
        let is_plain = |row: &Self| (row.is_walls || row.title.is_none()) && row.gap.pieces == 0;
        is_marked && self.title.is_some_and(is_title) && rows.iter().all(is_plain)
    }
}
