//! Rule 1: a row is three or more cells on one line, from a wall to a wall, side by side or with
//! the same text between each two.

use std::ops::Range;

use crate::text::draft::{Sign, is_cell};

/// In characters. It leaves room for `Tile::from('#'), ` or `<td>#</td>`.
const LONGEST_SEPARATOR: usize = 40;

/// Every `step`th byte of a text, from `start` to before `end`.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub start: usize,
    pub end: usize,
    pub step: usize,
    pub width: usize,
    pub is_walls: bool,
    /// A bit for each colour.
    pub marbles: u32,
}

impl Row {
    pub fn cells(self, text: &str) -> impl Iterator<Item = Sign> {
        let offsets = (0..self.width).map(move |column| self.start + column * self.step);
        offsets.map(|at| (at, text.as_bytes()[at].into()))
    }

    pub fn separator(self, text: &str) -> &str {
        &text[self.start + 1..self.start + self.step]
    }
}

/// Gives `take` the rows of the last line of `text`, which starts at `from`. Cells side by side
/// come first, so the row in `# # ####` is `####`.
pub(super) fn rows(text: &str, mut from: usize, mut take: impl FnMut(Row)) {
    let has_rows = walls(text, from..text.len()).nth(1).is_some() && !is_heading(&text[from..]);
    while has_rows && from < text.len() {
        let tight = walls(text, from..text.len()).find_map(|wall| run(text, wall, 1));
        let before = &text[..tight.map_or(text.len(), |row| row.start)];
        while let Some(row) = walls(text, from..before.len()).find_map(|it| spaced(before, it)) {
            take(row);
            from = row.end;
        }
        from = tight.inspect(|&row| take(row)).map_or(text.len(), |row| row.end);
    }
}

fn is_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    let has_marks = (3..=6).contains(&(line.len() - title.len())) && title.starts_with(' ');
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    has_marks && title.trim_ascii_start().starts_with(is_letter) && !title.contains('#')
}

/// The row from a wall that has the shortest separator.
fn spaced(text: &str, wall: usize) -> Option<Row> {
    let after = text[wall + 1..].char_indices().take(LONGEST_SEPARATOR);
    let signs = after.take_while(|(_, it)| !matches!(it, '#' | '.' | 'O' | 'R' | 'B' | '\0'));
    let steps = signs.map(|(at, sign)| at + sign.len_utf8() + 1);
    steps.filter(|it| text[wall + it..].starts_with(is_cell)).find_map(|it| run(text, wall, it))
}

/// The cells from a wall that are `step` bytes apart, up to the last wall among them.
#[inline(always)]
fn run(text: &str, start: usize, step: usize) -> Option<Row> {
    let after = &text.as_bytes()[start + 1..];
    let is_apart = |chunk: &[u8]| chunk[..step - 1].iter().eq(&after[..step - 1]);
    let is_next = |chunk: &&[u8]| is_cell(chunk[step - 1].into()) && is_apart(chunk);
    let cells = after.chunks_exact(step).take_while(is_next).count();
    let width = 1 + (2..=cells).rfind(|at| after[at * step - 1] == b'#')?;
    let letters = (1..width).fold(0, |set, at| set | letter(after[at * step - 1]));
    let (is_walls, marbles) = (letters == letter(b'#'), letters & (letter(b'R') | letter(b'B')));
    Some(Row { start, end: start + (width - 1) * step + 1, step, width, is_walls, marbles })
}

/// A bit for each kind of cell. The low five bits of `#.ORB0` all differ, and ignore case.
fn letter(cell: u8) -> u32 {
    1 << (cell % 32)
}

pub(super) fn walls(text: &str, part: Range<usize>) -> impl Iterator<Item = usize> {
    text[part.clone()].bytes().zip(part).filter_map(|(byte, at)| (byte == b'#').then_some(at))
}

/// The first wall that touches a cell of another kind, across `separator`.
pub(super) fn scrap(text: &str, separator: &str) -> Option<usize> {
    let is_open = |it| is_cell(it) && it != '#' && it != '0';
    walls(text, 0..text.len()).find(|&wall| {
        text[wall + 1..].strip_prefix(separator).is_some_and(|it| it.starts_with(is_open))
            || text[..wall].strip_suffix(separator).is_some_and(|it| it.ends_with(is_open))
    })
}
