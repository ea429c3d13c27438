//! Rule 1: a row is three or more cells on one line, from a wall to a wall. The cells stand side by
//! side, as in `#.R.#`, or have the same *separator* between each two, as in `#,.,R,.,#`.

use std::ops::Range;

use crate::text::alphabet::{is_blue, is_cell, is_clean_cell, is_red};
use crate::text::builder::CharAt;

/// The most characters in a separator.
const LONGEST_SEPARATOR: usize = 40;

/// A row in a text. Its `width` cells are the bytes at `start`, `start + stride` and so on, and
/// `end` is the offset after the last cell. The stride is 1 more than the separator's length.
#[derive(Clone, Copy)]
pub struct Row {
    pub start: usize,
    pub end: usize,
    pub stride: usize,
    pub width: usize,
    /// Whether every cell is a wall.
    pub is_walls: bool,
    pub has_red: bool,
    pub has_blue: bool,
}

impl Row {
    fn new(text: &str, start: usize, stride: usize, width: usize) -> Self {
        let end = start + (width - 1) * stride + 1;
        let mut row =
            Self { start, end, stride, width, is_walls: true, has_red: false, has_blue: false };
        // The first and the last cell are always walls.
        for column in 1..width - 1 {
            let cell = text.as_bytes()[start + column * stride];
            row.is_walls &= cell == b'#';
            row.has_red |= is_red(cell.into());
            row.has_blue |= is_blue(cell.into());
        }
        row
    }

    pub fn cells(self, text: &str) -> impl Iterator<Item = CharAt> {
        let offsets = (0..self.width).map(move |column| self.start + column * self.stride);
        offsets.map(|at| (at, text.as_bytes()[at].into()))
    }

    /// This row, once `len` bytes have been dropped from the start of its text.
    pub fn moved_back(self, len: usize) -> Self {
        Self { start: self.start - len, end: self.end - len, ..self }
    }

    pub fn separator(self, text: &str) -> &str {
        &text[self.start + 1..self.start + self.stride]
    }
}

/// The first row that starts at the offset `from` or later.
pub fn first_row(text: &str, mut from: usize) -> Option<Row> {
    loop {
        let wall = walls(text, from..text.len()).next()?;
        from = wall + 1;
        if let Some(marks) = heading_marks(text, wall) {
            from = wall + marks;
        } else if has_wall_on_its_line(&text[from..])
            && let Some(row) = side_by_side(text, wall).or_else(|| with_separator(text, wall))
        {
            return Some(row);
        }
    }
}

fn has_wall_on_its_line(text: &str) -> bool {
    text.bytes().find(|byte| matches!(byte, b'#' | b'\n')) == Some(b'#')
}

/// The longest row without a separator, such as `#.R.#`, that starts at this wall.
fn side_by_side(text: &str, wall: usize) -> Option<Row> {
    let cells = text.as_bytes()[wall..].iter().take_while(|&&byte| is_cell(byte.into())).count();
    // The row ends at its last wall, which must be at least its third cell.
    let last = (2..cells).rfind(|column| text.as_bytes()[wall + column] == b'#')?;
    Some(Row::new(text, wall, 1, last + 1))
}

/// The row with a separator, such as `#,.,R,.,#`, that starts at this wall. A separator may hold
/// `r`, `b`, `o` or `0`, which are cells too, so several separators could fit. The shortest one
/// that makes a row counts.
fn with_separator(text: &str, wall: usize) -> Option<Row> {
    let after = &text[wall + 1..];
    // Tries the first `len` bytes after the wall as the separator, wherever a cell follows them.
    for (len, next) in after.char_indices().take(LONGEST_SEPARATOR + 1) {
        if len > 0
            && is_cell(next)
            && let Some(row) = with_this_separator(text, wall, &after[..len])
        {
            return Some(row);
        }
        if !may_be_in_separator(next) {
            break;
        }
    }
    None
}

/// A NUL is not allowed, because NULs between cells mean UTF-16 without its byte order mark. That
/// gets an error.
fn may_be_in_separator(character: char) -> bool {
    !is_clean_cell(character) && !matches!(character, '\n' | '\0')
}

fn with_this_separator(text: &str, wall: usize, separator: &str) -> Option<Row> {
    let stride = separator.len() + 1;
    let mut cells = 1;
    for chunk in text.as_bytes()[wall + 1..].chunks_exact(stride) {
        if !is_cell(chunk[stride - 1].into()) || !chunk.starts_with(separator.as_bytes()) {
            break;
        }
        cells += 1;
    }
    let last = (2..cells).rfind(|column| may_end_separated_cells(text, wall + column * stride))?;
    Some(Row::new(text, wall, stride, last + 1))
}

/// Whether a row with a separator may end at this offset. It must be a wall that starts no row
/// without a separator, because such a row takes priority: the row in `# # ####` is `####`.
fn may_end_separated_cells(text: &str, at: usize) -> bool {
    text.as_bytes()[at] == b'#' && side_by_side(text, at).is_none()
}

/// If this wall starts a Markdown heading such as `### Level 1`, the number of its marks, which are
/// no row. A heading starts its line, has a word after its marks, and has no other `#`.
fn heading_marks(text: &str, wall: usize) -> Option<usize> {
    if wall > 0 && text.as_bytes()[wall - 1] != b'\n' {
        return None;
    }
    let after_marks = text[wall..].trim_start_matches('#');
    let marks = text.len() - wall - after_marks.len();
    // Fewer than three marks are no row anyway, and Markdown allows at most six.
    if !(3..=6).contains(&marks) {
        return None;
    }
    let title = after_marks.strip_prefix(' ')?.trim_start_matches(' ');
    let is_word = title.starts_with(|first: char| first.is_alphanumeric() || first == '_');
    (is_word && !has_wall_on_its_line(title)).then_some(marks)
}

/// The offsets of the walls in a part of the text.
pub fn walls(text: &str, part: Range<usize>) -> impl Iterator<Item = usize> {
    offsets_of(b'#', text, part)
}

/// The offsets of an ASCII character in a part of the text. The part may reach past the text's end.
pub fn offsets_of(character: u8, text: &str, part: Range<usize>) -> impl Iterator<Item = usize> {
    let (bytes, mut from) = (&text.as_bytes()[..part.end.min(text.len())], part.start);
    std::iter::from_fn(move || {
        let at = from + bytes.get(from..)?.iter().position(|&byte| byte == character)?;
        from = at + 1;
        Some(at)
    })
}
