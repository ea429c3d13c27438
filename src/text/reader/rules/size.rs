//! Rule 4: a size is *binding*. The rows after it must be one board of that size, or else there is
//! an error. A size either has a line of its own ([`SizeLine`]), or stands among other text before
//! a row of walls ([`Numbers`]).

use super::alignment::{RowWithGap, aligned_rows};
use super::frame::board_of;
use super::row::Row;
use super::spelling::{after_comment_marks, count_line_ends, is_blank_or_comment_marks};
use crate::board::{BoardError, Size};

/// Two numbers that the text gives as a size. They may be too small or too large for any board.
#[derive(Clone, Copy)]
pub struct StatedSize {
    pub rows: usize,
    pub columns: usize,
    /// The offset of the first number.
    pub start: usize,
    /// Whether the numbers have anything but blanks around them. That holds for all [`Numbers`],
    /// and for a [`SizeLine`] behind comment marks.
    pub is_in_text: bool,
}

impl StatedSize {
    /// The size, or the reason why no board can have it.
    pub fn check(self) -> Result<Size, BoardError> {
        Size::new(self.rows, self.columns)
    }

    /// A size among other text binds a board only if no other row stands between the two.
    /// `row_before` is the offset at which the last row before the board ends.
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
    /// How many lines that are not blank have followed.
    lines: usize,
    /// Whether the first of those lines has a row.
    row_follows: bool,
}

impl SizeLine {
    /// Reads a size line such as `3 5` or `// 3 5`: two whole numbers, after any comment marks.
    /// `start` is the offset that the line will have in the text.
    pub fn of(line: &str, start: usize) -> Option<Self> {
        if !line.trim_ascii_end().ends_with(is_digit) {
            return None;
        }
        let numbers = after_comment_marks(line);
        let (rows, columns) = numbers.split_once(' ')?;
        if !rows.chars().chain(columns.trim_ascii_start().chars()).all(is_digit) {
            return None;
        }
        // The search starts at the line's offset 0, so the offset that it finds is moved into the
        // text.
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

    /// Counts the next line. A line such as `# # #` has only comment marks, but it is a row, and so
    /// is not blank.
    pub fn add_line(&mut self, line: &str, has_row: bool) {
        self.row_follows |= has_row && self.lines == 0;
        self.lines += usize::from(has_row || !is_blank_or_comment_marks(line));
    }

    /// Whether this size line must give a board or an error. A size in a comment, such as `// 3 5`,
    /// and an impossible one, such as `15120 132`, must do so only if a row follows.
    pub fn is_binding(&self) -> bool {
        self.row_follows || !self.size.is_in_text && self.size.check().is_ok()
    }

    /// Whether it is now certain that this line is only a note, because the line after it had no
    /// row.
    pub fn is_note(&self) -> bool {
        self.lines > 0 && !self.is_binding()
    }

    /// Whether the size line has all that it owns, after `rows` rows have been found under it. It
    /// announces a number of rows. It has all once that many rows have followed, which may share
    /// lines, or that many lines that are not blank. If no board can have its size, it owns just
    /// one line.
    pub fn has_all_it_owns(&self, rows: usize) -> bool {
        self.lines.max(rows) >= self.size.check().map_or(1, Size::rows)
    }

    /// The rows that the size line owns, if they follow it at once and are one board. The caller
    /// still has to compare that board's size with this one.
    pub fn board<'a>(&self, rows: &'a [RowWithGap]) -> Option<&'a [RowWithGap]> {
        let owned = &rows[..rows.len().min(self.size.rows)];
        let has_size = true;
        board_of(aligned_rows(owned, has_size))
            .filter(|board| self.row_follows && board.len() == owned.len())
    }
}

/// Whether a line has two walls, as `#.x.#` does. After a size line's error, such lines are
/// skipped, because they are probably the rest of the damaged board.
pub fn has_two_walls(line: &str) -> bool {
    line.matches('#').nth(1).is_some()
}

/// The last two numbers before a row, when they stand among other text.
#[derive(Clone, Copy)]
pub struct Numbers {
    size: StatedSize,
    /// How many line ends lie between the numbers and the row.
    line_ends: usize,
}

impl Numbers {
    /// The last two numbers between the offset `from` and the row.
    pub fn before(text: &str, from: usize, row: Row) -> Option<Self> {
        let size = last_two_numbers(&text[..row.start], from)?;
        Some(Self { size, line_ends: count_line_ends(&text[size.start..row.start]) })
    }

    /// These numbers, as seen from a later row that is so many line ends further down.
    pub fn further_up(self, line_ends: usize) -> Self {
        Self { line_ends: self.line_ends + line_ends, ..self }
    }

    /// These numbers, once `len` bytes have been dropped from the start of their text. `None` if
    /// the numbers themselves were dropped.
    pub fn moved_back(self, len: usize) -> Option<Self> {
        (self.size.start >= len).then(|| Self { size: self.size.moved_back(len), ..self })
    }

    /// The numbers as the size of a board whose top is `row`, as in `test("3 5 #####`. They are a
    /// size if they are on the row's line or the line above, if a board can have that size, and if
    /// the row is all walls and has that width.
    pub fn size_of(self, row: Row) -> Option<StatedSize> {
        let names_row = row.is_walls && self.line_ends <= 1 && self.size.columns == row.width;
        (names_row && self.size.check().is_ok()).then_some(self.size)
    }
}

/// The last two numbers after the offset `from`, if only blanks stand between them. `3 5:` has two
/// such numbers, and `3x5` does not.
pub fn last_two_numbers(text: &str, from: usize) -> Option<StatedSize> {
    let up_to_digits = text[from..].trim_end_matches(|character| !is_digit(character));
    let (before, columns) = split_last_number(up_to_digits)?;
    let (before, rows) = split_last_number(before.trim_end_matches(' '))?;
    Some(StatedSize { rows, columns, start: from + before.len(), is_in_text: true })
}

/// The text before the digits at its end, and their value. A number that overflows counts as
/// `usize::MAX`.
fn split_last_number(text: &str) -> Option<(&str, usize)> {
    let (before, digits) = text.split_at(text.trim_end_matches(is_digit).len());
    (!digits.is_empty()).then(|| (before, digits.parse().unwrap_or(usize::MAX)))
}

pub fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
