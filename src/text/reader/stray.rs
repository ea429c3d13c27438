//! Rule 5: strays are errors. Beside a row that is in no board, these are the signs of one.

use std::ops::Range;

use super::lines::inner_lines;
use super::row::{Row, scrap, walls};

/// Two walls of UTF-8, read as UTF-16.
pub(super) const MISREAD_WALLS: char = '\u{2323}';

/// The first marble or hole between two walls, or walls in a spelling that is not read.
pub(super) fn stray(text: &str, part: Range<usize>) -> Option<usize> {
    let is_sign = |&at: &usize| has_piece(text, at..part.end) || is_cell_per_line(text, at);
    let misread = || text[part.clone()].find(MISREAD_WALLS).map(|at| part.start + at);
    walls(text, part.clone()).find(is_sign).or_else(misread)
}

/// Whether `part` goes from a wall over `R`, `B` or `O` to a wall, and is no word, code or comment.
fn has_piece(text: &str, part: Range<usize>) -> bool {
    let is_piece = |it| "ORBorb".contains(it);
    let is_inside = |it: char| is_piece(it) || !(it.is_alphanumeric() || "#=\n".contains(it));
    let end = part.end - text[part.start + 1..part.end].trim_start_matches(is_inside).len();
    let is_walled = text[end..part.end].starts_with('#');
    let remark = || text[end..].strip_prefix("# ").unwrap_or("").trim_start_matches(' ');
    let is_letter = |it: char| it.is_alphabetic() || it == '_';
    is_walled && text[part.start..end].contains(is_piece) && !remark().starts_with(is_letter)
}

/// Whether this wall is the third in a list that has a line for each.
pub(super) fn is_cell_per_line(text: &str, wall: usize) -> bool {
    let is_item = |line: &&str| matches!(line.trim_ascii_start(), "\"#\"," | "'#',");
    let lines = text.get(..wall + 4).and_then(|text| text.strip_suffix('\n'));
    lines.is_some_and(|lines| lines.rsplit('\n').take(3).filter(is_item).count() == 3)
}

/// Whether the text between two rows of walls is what is left of a row, on one line or on two.
pub(super) fn hides_a_row(text: &str, above: Row, below: Row, room: Option<usize>) -> bool {
    let gap = &text[above.end..below.start];
    let gap = if room.is_none_or(|len| len.abs_diff(gap.len()) <= 4) { gap } else { "" };
    let is_one_line = inner_lines(gap).filter(|it| !it.trim_ascii().is_empty()).nth(1).is_none();
    let joined = gap.trim_ascii().matches('\n').nth(3).is_none().then(|| gap.replace('\n', ""));
    is_one_line && scrap(gap, above.separator(text)).is_some()
        || joined.is_some_and(|it| walls(&it, 0..it.len()).any(|at| has_piece(&it, at..it.len())))
}
