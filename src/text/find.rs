//! Finds rows and sizes among whatever else a line holds. It knows no programming language: a row
//! is a run of cells from a wall to a wall, with the same text or none between each two.
//!
//! ```text
//!   level(3, "#.R.#".into());      ["#", ".", "R", ".", "#"],
//!             └───┘                  └────┴────┴────┴────┘
//! ```
//!
//! It also finds rows with a typo, so that their errors can be exact. No answer rests on that:
//! whatever it misses lies in a gap, and the judge looks into each.

use std::ops::Range;

use super::error::Place;
use super::line::{Line, Span, cell, pieces, walls};
use super::row::Row;
use crate::board::Size;

/// Cells may stand this far apart, as in `Tile::from('#'), ` or `<td>#</td>`.
const LONGEST_STEP: usize = 40;

/// The first row that starts at `from` or later, under the rows `above`.
pub(super) fn row(line: &Line, from: usize, above: &[Row]) -> Option<Span> {
    let text = &line.text[..];
    if from == 0 && is_bare_row(line) {
        return Some(Span::tight(line.content.clone()));
    }
    // A board's top shows how a mistyped row would look. What follows a bottom may be anything.
    let model = above.iter().rposition(|row| row.is_walls).filter(|&at| {
        let is_bottom = at > 0 && !above[at - 1].is_walls && above[at - 1].len == above[at].len;
        !is_bottom && above[above.len() - 1].len == above[at].len
    });
    let model = model.map(|at| above[at].shape());
    (from..text.len()).filter(|&wall| text[wall] == '#').find_map(|wall| {
        let run_with = |separator: &[char]| run(text, from, wall, separator);
        let between = text[wall + 1..].iter().take(LONGEST_STEP).take_while(|&&it| it != '#');
        let mut runs = (0..=between.count()).map(|len| run_with(&text[wall + 1..][..len]));
        let whole = runs.find_map(|run| walled(text, wall, run));
        let covers = |row: &Span| whole.is_none_or(|it| it.end <= row.end && it.len() < row.len());
        let mistyped = model.and_then(|shape| with_typo(text, wall, shape)).filter(covers);
        let mut scraps = [&[][..], model.map_or(&[], |shape| shape.1)].into_iter().map(run_with);
        mistyped.or(whole).or_else(|| scraps.find(|&run| is_scrap(text, run)))
    })
}

/// Whether a line is three or more cells with two walls among them, or has one typo between walls.
fn is_bare_row(line: &Line) -> bool {
    let (marks, text) = (&line.text[..line.content.start], &line.text[line.content.clone()]);
    let typos = text.iter().filter(|&&character| cell(character).is_none()).count();
    let is_walled = matches!(text, ['#', _, _, .., '#']) && !text.contains(&' ');
    text.len() >= 3 && walls(text) >= 2 && walls(marks) <= 1 && typos <= usize::from(is_walled)
}

/// The cells on both sides of a wall, as far as `separator` stands between them.
fn run(text: &[char], from: usize, wall: usize, separator: &[char]) -> Span {
    let (step, mut start, mut last) = (separator.len() + 1, wall, wall);
    // In `# # ####`, the marks do not run into the row.
    let is_apart = |at: usize| step == 1 || !reaches_a_wall(&text[at + 1..]);
    let is_cell = |at: usize| text.get(at).is_some_and(|&it| cell(it).is_some() && is_apart(at));
    while text[last + 1..].starts_with(separator) && is_cell(last + step) {
        last += step;
    }
    while start >= from + step && text[..start].ends_with(separator) && is_cell(start - step) {
        start -= step;
    }
    Span { start, end: last + 1, step }
}

/// A run from `wall` to its last wall, if that is long enough for a row. Spaced cells outside the
/// walls stay in it, for no gap would notice them.
fn walled(text: &[char], wall: usize, run: Span) -> Option<Span> {
    let last = (wall..run.end).step_by(run.step).rfind(|&at| text[at] == '#')?;
    let row = Some(Span { start: wall, end: last + 1, ..run }).filter(|row| row.len() >= 3)?;
    let is_walls = row.cells(text).all(|cell| cell == '#') && pieces(run.cells(text)) == 0;
    Some(if run.step > 1 && !is_walls && is_scrap(text, run) { run } else { row })
}

/// Whether a run is a part of a row, such as `#.R`, and not of `r##"`, `#Bob` or `#B00`.
fn is_scrap(text: &[char], run: Span) -> bool {
    let is_in_a_word = text.get(run.end).is_some_and(|&it| it.is_alphanumeric() || it == '.');
    let is_clean = run.cells(text).all(|it| cell(it) == Some(it));
    run.len() >= 3 && is_clean && !is_in_a_word && run.cells(text).any(|cell| cell != '#')
}

/// Text of this shape from a wall to a wall, with one typo, or with a piece and another floor.
fn with_typo(text: &[char], wall: usize, (len, separator): (usize, &[char])) -> Option<Span> {
    let step = separator.len() + 1;
    let row = Span { start: wall, end: wall + (len - 1) * step + 1, step };
    let window = text.get(wall..row.end).filter(|_| (4..=Size::LONGEST_SIDE).contains(&len))?;
    let is_walled = window.ends_with(&['#']) && !reaches_a_wall(&text[row.end..]);
    let is_spaced = window.chunks_exact(step).all(|chunk| chunk[1..] == *separator);
    let signs: Vec<_> = row.cells(text).filter(|&it| cell(it).is_none()).collect();
    let is_floor = matches!(signs[..], ['_' | '-', ..]) && pieces(row.cells(text)) != 0;
    // Three walls may be the top of a narrower board.
    let has_top = window.windows(3).any(|three| walls(three) == 3);
    (is_walled && is_spaced && !has_top && (signs.len() == 1 || is_floor)).then_some(row)
}

/// Whether the cells at the start of `text` reach a wall, so that no row ends before them.
fn reaches_a_wall(text: &[char]) -> bool {
    text.iter().map_while(|&it| cell(it)).take(Size::LONGEST_SIDE).any(|cell| cell == '#')
}

/// Two numbers that may be a size.
pub(super) struct Announced {
    pub rows: usize,
    pub columns: usize,
    pub start: Place,
    /// The numbers have a line of their own.
    pub is_line: bool,
    /// A row follows them on their line, after no more than an escaped CRLF.
    pub is_near: bool,
    /// They stand in a comment or cannot be a size, and so are a note if no row follows.
    pub may_be_note: bool,
}

/// The last two whole numbers with only blanks between them in a part of a line. One past any
/// integer counts as the largest.
pub(super) fn numbers(line: &Line, part: Range<usize>) -> Option<Announced> {
    let back_over = |end: usize, is_skipped: fn(&char) -> bool| {
        end - line.text[part.start..end].iter().rev().take_while(|it| is_skipped(it)).count()
    };
    let value = |digits: Range<usize>| {
        let digits = line.text[digits].iter().filter_map(|digit| digit.to_digit(10));
        digits.fold(0usize, |value, digit| value.saturating_mul(10).saturating_add(digit as usize))
    };
    let mut end = part.end;
    while end > part.start {
        end = back_over(end, |it| !it.is_ascii_digit());
        let second = back_over(end, char::is_ascii_digit);
        let blanks = back_over(second, |&it| it == ' ');
        let first = back_over(blanks, char::is_ascii_digit);
        if first < blanks {
            let (rows, columns) = (value(first..blanks), value(second..end));
            let (start, is_line) = (line.place(first), line.content == (first..end));
            let is_marked = is_line && line.text[..first].iter().any(|&mark| mark != ' ');
            let may_be_note = is_marked || Size::new(rows, columns).is_err();
            let is_near = part.end - end <= 4 && part.end < line.text.len();
            return Some(Announced { rows, columns, start, is_line, is_near, may_be_note });
        }
        end = second;
    }
    None
}
