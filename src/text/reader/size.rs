//! Rule 4: a size is binding. It has a line of its own, or stands before a row of walls.

use super::lines::content;
use super::row::Row;
use crate::board::{BoardError, Size};

#[derive(Clone, Copy)]
pub(super) struct StatedSize {
    pub rows: usize,
    pub columns: usize,
    /// Where its first number starts.
    pub start: usize,
    /// Whether its line has more than blanks beside it.
    pub is_in_text: bool,
}

impl StatedSize {
    pub fn check(self) -> Result<Size, BoardError> {
        Size::new(self.rows, self.columns)
    }
}

/// A line of two whole numbers, after any comment marks.
pub(super) fn size_line(line: &str) -> Option<StatedSize> {
    let (numbers, is_in_text) = (content(line), content(line) != line.trim_ascii());
    let is_digits = numbers.bytes().all(|it| it.is_ascii_digit() || it == b' ');
    (is_digits && numbers.split_ascii_whitespace().count() == 2).then_some(())?;
    last_numbers(line, 0).map(|size| StatedSize { is_in_text, ..size })
}

/// The last two numbers since `from`, on the line of a row of walls or the one above, if they name
/// its width.
pub(super) fn size_before(text: &str, from: usize, row: Row) -> Option<StatedSize> {
    let before = text.get(from..row.start).filter(|_| row.is_walls)?;
    let from = before.rmatch_indices('\n').nth(1).map_or(from, |(end, _)| from + end);
    let size = last_numbers(&text[..row.start], from)?;
    (size.columns == row.width && size.check().is_ok()).then_some(size)
}

/// The last two numbers since `from`, if only blanks part them. One past any integer is the largest.
pub(super) fn last_numbers(text: &str, from: usize) -> Option<StatedSize> {
    let last_number = |text: &str| {
        let start = text.trim_end_matches(|it: char| it.is_ascii_digit()).len();
        (start < text.len()).then(|| (start, text[start..].parse().unwrap_or(usize::MAX)))
    };
    let numbers = text[from..].trim_end_matches(|it: char| !it.is_ascii_digit());
    let (second, columns) = last_number(numbers)?;
    let (first, rows) = last_number(numbers[..second].trim_end_matches(' '))?;
    Some(StatedSize { rows, columns, start: from + first, is_in_text: true })
}
