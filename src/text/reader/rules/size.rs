//! Rule 4: a size is binding. It has a line of its own, or stands before a row of walls.

use super::alignment::{RowWithGap, aligned_rows};
use super::frame::board_of;
use super::row::Row;
use super::spelling::{after_comment_marks, count_line_ends, is_blank_line};
use crate::board::{BoardError, Size};

#[derive(Clone, Copy)]
pub struct StatedSize {
    pub rows: usize,
    pub columns: usize,
    /// Where its first number starts.
    pub start: usize,
    /// Whether its line has more than blanks beside it.
    pub is_in_text: bool,
}

impl StatedSize {
    /// Whether a board can have it.
    pub fn check(self) -> Result<Size, BoardError> {
        Size::new(self.rows, self.columns)
    }

    /// A size among other text binds a board only if no other row stands between the two. `row_before`
    /// is the offset at which the last row before the board ends.
    pub fn binds_board(self, row_before: usize) -> bool {
        self.start >= row_before
    }

    fn moved_back(self, len: usize) -> Self {
        Self { start: self.start - len, ..self }
    }
}

/// A size line, and what has followed it so far.
#[derive(Clone, Copy)]
pub struct SizeLine {
    size: StatedSize,
    /// Those that are not blank.
    lines: usize,
    /// Whether the first of them has a row.
    row_follows: bool,
}

impl SizeLine {
    /// `// 3 5`: two whole numbers, after any comment marks. The line will be at `start`.
    pub fn of(line: &str, start: usize) -> Option<Self> {
        if !line.trim_ascii_end().ends_with(is_digit) {
            return None;
        }
        let numbers = after_comment_marks(line);
        let (rows, columns) = numbers.split_once(' ')?;
        if !rows.chars().chain(columns.trim_ascii_start().chars()).all(is_digit) {
            return None;
        }
        let mut size = last_two_numbers(line, 0)?;
        size.start += start;
        size.is_in_text = numbers != line.trim_ascii();
        Some(Self { size, lines: 0, row_follows: false })
    }

    pub fn size(&self) -> StatedSize {
        self.size
    }

    /// The offset of the first number.
    pub fn start(&self) -> usize {
        self.size.start
    }

    /// This size line, once `len` bytes have been dropped from the start of its text.
    pub fn moved_back(self, len: usize) -> Self {
        Self { size: self.size.moved_back(len), ..self }
    }

    /// `# # #` has only comment marks, but is a row.
    pub fn add_line(&mut self, line: &str, has_row: bool) {
        self.row_follows |= has_row && self.lines == 0;
        self.lines += usize::from(has_row || !is_blank_line(line));
    }

    /// Unless a row follows, `// 3 5` and `15120 132` are not.
    pub fn is_binding(&self) -> bool {
        self.row_follows || !self.size.is_in_text && self.size.check().is_ok()
    }

    /// Whether no row can follow any more, to make it binding.
    pub fn is_note(&self) -> bool {
        self.lines > 0 && !self.is_binding()
    }

    /// It owns as many rows, or lines that are not blank, as it names: one, if no board has its size.
    pub fn has_all_it_owns(&self, rows: usize) -> bool {
        self.lines.max(rows) >= self.size.check().map_or(1, Size::rows)
    }

    /// The rows that it owns, if they follow it at once and are one board.
    pub fn board<'a>(&self, rows: &'a [RowWithGap]) -> Option<&'a [RowWithGap]> {
        let owned = &rows[..rows.len().min(self.size.rows)];
        board_of(aligned_rows(owned, true))
            .filter(|board| self.row_follows && board.len() == owned.len())
    }
}

/// A size line's error also covers the next lines while they are like `#.x.#`.
pub fn has_two_walls(line: &str) -> bool {
    line.matches('#').nth(1).is_some()
}

/// The last two numbers before a row, among other text.
#[derive(Clone, Copy)]
pub struct Numbers {
    size: StatedSize,
    /// Between them and the row.
    line_ends: usize,
}

impl Numbers {
    /// Those since `from`.
    pub fn before(text: &str, from: usize, row: Row) -> Option<Self> {
        let size = last_two_numbers(&text[..row.start], from)?;
        Some(Self { size, line_ends: count_line_ends(&text[size.start..row.start]) })
    }

    /// These numbers, as seen from a later row that is so many line ends further down.
    pub fn further_up(self, line_ends: usize) -> Self {
        Self { line_ends: self.line_ends + line_ends, ..self }
    }

    /// These numbers, once `len` bytes have been dropped from the start of their text. `None` if the
    /// numbers themselves were dropped.
    pub fn moved_back(self, len: usize) -> Option<Self> {
        (self.size.start >= len).then(|| Self { size: self.size.moved_back(len), ..self })
    }

    /// `test("3 5 #####`: they stand on the line of a row of walls or the one above, a board can have
    /// that size, and it names the row's width.
    pub fn size_of(self, row: Row) -> Option<StatedSize> {
        let names_row = row.is_walls && self.line_ends <= 1 && self.size.columns == row.width;
        (names_row && self.size.check().is_ok()).then_some(self.size)
    }
}

/// Those since `from`, if only blanks part them: `3 5:`, but not `3x5`.
pub fn last_two_numbers(text: &str, from: usize) -> Option<StatedSize> {
    let up_to_digits = text[from..].trim_end_matches(|character| !is_digit(character));
    let (before, columns) = split_last_number(up_to_digits)?;
    let (before, rows) = split_last_number(before.trim_end_matches(' '))?;
    Some(StatedSize { rows, columns, start: from + before.len(), is_in_text: true })
}

/// A number past any integer counts as the largest.
fn split_last_number(text: &str) -> Option<(&str, usize)> {
    let (before, digits) = text.split_at(text.trim_end_matches(is_digit).len());
    (!digits.is_empty()).then(|| (before, digits.parse().unwrap_or(usize::MAX)))
}

pub fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
