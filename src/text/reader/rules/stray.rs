//! Rule 5: strays are errors. A *stray* is a sign of a board in text that belongs to no board.
//! Ignoring it could make a damaged board vanish without a word. Each kind of stray has a function
//! here, except for [mistyped rows](super::mistyped_row).

use std::ops::Range;

use super::row::{Row, walls};
use super::spelling::{count_line_ends, inner_lines};
use super::touch;
use crate::text::alphabet::{MISREAD_WALLS, is_piece_letter};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stray {
    pub at: usize,
    pub kind: StrayKind,
}

/// If two strays have the same offset, the earlier kind is reported, because it says more about the
/// cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum StrayKind {
    /// A row that is not all walls.
    Row,
    MistypedRow,
    /// The remains of a row, between two rows of walls.
    BetweenWallRows,
    /// A marble or a hole between two walls on a line.
    WalledPiece,
    /// Walls that have a line each.
    LineForEachWall,
    /// Walls in the wrong encoding: `##` in UTF-8, read as one character of UTF-16.
    MisreadWalls,
}

impl StrayKind {
    pub fn at(self, at: usize) -> Stray {
        Stray { at, kind: self }
    }
}

/// A row that is in no board is a stray, as in `see the row #.R.#`. A row of only walls is not,
/// because it may be a banner.
pub fn loose_row(row: Row) -> Option<Stray> {
    (!row.is_walls).then_some(StrayKind::Row.at(row.start))
}

/// The first stray in `part` of those kinds that do not depend on any row.
pub fn among_notes(text: &str, part: Range<usize>) -> Option<Stray> {
    let misread = misread_walls(text, part.clone());
    let at_a_wall = walls(text, part).find_map(|wall| {
        if starts_walled_piece(&text[wall..]) {
            Some(StrayKind::WalledPiece.at(wall))
        } else {
            is_third_with_a_line_each(text, wall).then_some(StrayKind::LineForEachWall.at(wall))
        }
    });
    at_a_wall.into_iter().chain(misread).min()
}

fn misread_walls(text: &str, part: Range<usize>) -> Option<Stray> {
    let notes = Some(&text[part.clone()]).filter(|notes| !notes.is_ascii())?;
    notes.find(MISREAD_WALLS).map(|at| StrayKind::MisreadWalls.at(part.start + at))
}

/// Whether the text starts like `#R  O#`: with a marble or a hole between two walls on a line.
/// Another letter, a digit or `=` between the walls shows that the text is prose or code, as in
/// `# R = 1 #`. The second wall must not start a comment.
fn starts_walled_piece(from_wall: &str) -> bool {
    let after = from_wall[1..].trim_start_matches(may_stand_beside_a_piece);
    let inside = &from_wall[1..from_wall.len() - after.len()];
    after.starts_with('#') && inside.contains(is_piece_letter) && !starts_comment(after)
}

fn may_stand_beside_a_piece(character: char) -> bool {
    is_piece_letter(character)
        || !(character.is_alphanumeric() || matches!(character, '#' | '=' | '\n'))
}

/// Whether blanks and a letter follow the wall, as in `# it stops`.
fn starts_comment(from_wall: &str) -> bool {
    let words = from_wall.strip_prefix("# ").map(|rest| rest.trim_start_matches(' '));
    words.is_some_and(|words| words.starts_with(char::is_alphabetic))
}

/// Whether this wall is on the third of three equal lines such as `<td>#</td>` or `"#",`. Those are
/// the narrowest top row of a board that is written with one cell on each line. The wall must be in
/// quotes or between tags, and be the only wall on its line.
fn is_third_with_a_line_each(text: &str, wall: usize) -> bool {
    let (before, after) = (&text[..wall], &text[wall + 1..]);
    if !before.ends_with(['"', '\'', '>']) || !after.starts_with(['"', '\'', '<']) {
        return false;
    }
    let (Some(start), Some(len)) = (before.rfind(['\n', '#']), after.find(['\n', '#'])) else {
        return false;
    };
    // `start` is the offset of the nearest wall or line end before this wall, and `len` is the
    // distance to the nearest one after it. The last expression requires both to be line ends, and
    // then `line` is the wall's whole line with its LF.
    let line = &text[start + 1..wall + 1 + len + 1];
    // The text before the two lines above, if both are equal to `line`.
    let above = text[..=start].strip_suffix(line).and_then(|above| above.strip_suffix(line));
    line.ends_with('\n')
        && before[start..].starts_with('\n')
        && above.is_some_and(|above| above.is_empty() || above.ends_with('\n'))
}

/// The remains of a row in the gap between two rows of walls, both of which are in no board.
pub fn between_wall_rows(text: &str, above: Row, below: Row) -> Option<Stray> {
    let gap = &text[above.end..below.start];
    let is_stray = is_one_damaged_line(gap, above.separator(text)) || is_split_piece(gap);
    // The stray starts at the gap's first character that is not blank.
    let at = below.start - gap.trim_ascii_start().len();
    is_stray.then_some(StrayKind::BetweenWallRows.at(at))
}

/// Whether a gap that starts with this text is still short enough for [`between_wall_rows`] to find
/// a stray in it.
pub fn may_hold_damaged_row(gap: &str) -> bool {
    is_one_line(gap) || is_few_lines(gap)
}

/// Whether the gap is one line on which a wall [touches](touch) another kind of cell, as in
/// `#.x.#`.
fn is_one_damaged_line(gap: &str, separator: &str) -> bool {
    is_one_line(gap) && touch::wall_and_open_cell(gap, separator).is_some()
}

/// Whether the gap is a row that a line end has split, as in `#R.⏎  OB#`: without its line ends, it
/// has a marble or a hole between two walls.
fn is_split_piece(gap: &str) -> bool {
    if !is_few_lines(gap) || !gap.contains('#') {
        return false;
    }
    let joined = gap.replace('\n', "");
    walls(&joined, 0..joined.len()).any(|wall| starts_walled_piece(&joined[wall..]))
}

/// Whether at most one line with text lies between the lines of the two rows, beside any number of
/// blank lines.
fn is_one_line(gap: &str) -> bool {
    inner_lines(gap).filter(|line| !line.trim_ascii().is_empty()).nth(1).is_none()
}

/// Whether the gap's text spans at most four lines, counting blank lines inside it. That is room
/// for a row that was split in two, and for a remark on the line of each row of walls.
fn is_few_lines(gap: &str) -> bool {
    count_line_ends(gap.trim_ascii()) < 4
}
