//! Rule 2: rows are in step if they have one shape, and the gaps between them are alike.
//!
//! A row has two walls, so a typo leaves one behind, and that makes its gap unlike the others.
//! Without a size, the gaps must also leave no room for a row, as each could hide one.

use super::lines::{Lines, content};
use super::row::{Row, scrap};
use super::size::StatedSize;
use crate::text::error::MAX_TEXT_BYTES;

/// A row with its line, and what stands between it and the row above.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub row: Row,
    pub line: u64,
    pub size: Option<StatedSize>,
    pub gap: Gap,
}

/// Each pair is for the whole gap, and for the gap without the remark on its first line.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub line_ends: usize,
    /// The rows at its ends have one width and one separator.
    pub keeps_shape: bool,
    /// It has the signs of the gap above.
    pub is_alike: [bool; 2],
    /// It has two runs of `#`.
    has_room: [bool; 2],
    has_signs: bool,
    /// In its remark, a wall touches a cell.
    has_scrap: bool,
}

/// The gap between the last of `rows` and `row`.
pub(super) fn gap(text: &str, rows: &[Entry], row: Row) -> Gap {
    let [earlier @ .., above] = rows else { return Gap::default() };
    let shape = |row: Row| (row.width, row.separator(text));
    let (gap, keeps_shape) = (&text[above.row.end..row.start], shape(above.row) == shape(row));
    let other = earlier.last().map(|it| &text[it.row.end..above.row.start]);
    if other == Some(gap) {
        return Gap { keeps_shape, is_alike: [true; 2], ..above.gap };
    }
    let [own, other] = [gap, other.unwrap_or("")].map(|it| [it, &it[it.find('\n').unwrap_or(0)..]]);
    let remark = &text[above.row.end - 1..row.start - own[1].len()];
    Gap {
        line_ends: gap.matches('\n').count(),
        keeps_shape,
        is_alike: [0, 1].map(|part| signs(own[part]).eq(signs(other[part]))),
        has_room: own.map(|part| part.trim_matches(|it| it != '#').contains(|it| it != '#')),
        has_signs: signs(gap).next().is_some(),
        has_scrap: scrap(remark, "").is_some() || remark.contains("##"),
    }
}

/// A gap without its blanks, its digits, and its lines of nothing but comment marks.
fn signs(gap: &str) -> impl Iterator<Item = u8> {
    let is_blank = |line: &str| line.ends_with('\n') && content(line).is_empty();
    let lines = gap.split_inclusive('\n').zip(0..).filter(move |it| it.1 == 0 || !is_blank(it.0));
    lines.flat_map(|it| it.0.bytes()).filter(|it| !matches!(it, b' ' | b'\n' | b'0'..=b'9'))
}

/// The longest series in step at the start of `rows`.
pub(super) fn in_step(rows: &[Entry], is_sized: bool) -> &[Entry] {
    let (mut fewest, mut most, mut holds) = (usize::MAX, 0, [true; 2]);
    let breaks_step = |&at: &usize| {
        let Entry { row, gap, .. } = &rows[at];
        (fewest, most) = (fewest.min(gap.line_ends), most.max(gap.line_ends));
        let fits = |it: usize| (at == 1 || gap.is_alike[it]) && (is_sized || !gap.has_room[it]);
        holds = [holds[0] && fits(0), holds[1] && fits(1) && !gap.has_scrap];
        let (has_own_lines, is_wrapped_list) = (fewest > 0, most == 1 && gap.has_signs);
        let is_even = is_sized || fewest == most || is_wrapped_list;
        let is_near = row.end - rows[0].row.start <= MAX_TEXT_BYTES;
        !(gap.keeps_shape && holds[usize::from(has_own_lines)] && is_even && is_near)
    };
    &rows[..(1..rows.len()).find(breaks_step).unwrap_or(rows.len())]
}

/// Whether a row on a later line could still be in step with a series.
pub(super) fn may_go_on(series: &[Entry], window: &Lines) -> bool {
    let (top, last) = (&series[0], &series[series.len() - 1]);
    let is_due = window.lines - last.line >= last.gap.line_ends.max(1) as u64;
    let is_near = window.text.len() - top.row.start <= MAX_TEXT_BYTES;
    is_near && (series.len() == 1 || top.size.is_some() || !is_due)
}
