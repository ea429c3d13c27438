//! Says what a *candidate* holds: boards, errors and notes. A candidate is a stretch of text, as
//! rows and the gaps between them, so each of its characters is in one or the other.
//!
//! ```text
//!   ["#####",⏎ "#R.O#", // red⏎ "##",⏎ "#..B#",⏎ "#####"]
//!     └row┘└gap┘└row┘└────────gap───────┘└row┘└gap┘└row┘
//! ```
//!
//! No row can be lost, because [`read`] takes every row of a frame, and refuses a gap that could
//! hide one. No board can be skipped, because whatever is not read is an error if it shows one.

use super::draft::Draft;
use super::error::{ParseError, ParseErrorKind as Kind, Place};
use super::find::Announced;
use super::frames::{parts, shows_a_board};
use super::gap::Gap;
use super::row::Row;
use crate::board::{Board, Size};

/// A board and where it starts, or its error.
pub(super) type Verdict = Result<(Board, Place), ParseError>;

/// Judges rows without a size. `above` has the columns of a board that had its last row right
/// before them, and whether it had a size line.
pub(super) fn without_size(rows: &[Row], mut above: Option<(usize, bool)>) -> Vec<Verdict> {
    let judge = |(rows, is_frame): (&[Row], bool)| {
        let (first, is_meant) = (&rows[0], shows_a_board(rows));
        let is_extra = above.take().is_some_and(|(width, had_size_line)| {
            let (is_as_wide, last) = (first.len == width, &rows[rows.len() - 1]);
            // Walls of another width are a dividing line, unless more rows follow them.
            had_size_line && first.is_bare && (is_as_wide || !first.is_walls || is_meant)
                || is_as_wide && !first.is_walls && last.is_walls
        });
        if is_extra && !first.is_a_whole_board() {
            return Some(Err(first.place(0).error(Kind::ExtraRows)));
        }
        is_meant.then(|| if is_frame { read(rows, None) } else { Err(fault(rows)) })
    };
    parts(rows).into_iter().filter_map(judge).collect()
}

/// What is wrong with rows that show a board and are no frame. Notes before them are not to blame.
fn fault(rows: &[Row]) -> ParseError {
    let is_top = |&top: &usize| match &rows[top] {
        row if row.is_walls => !shows_a_board(&rows[..=top]) && shows_a_board(&rows[top..]),
        row => row.is_a_whole_board() && !shows_a_board(&rows[..top]),
    };
    let rows = &rows[(0..rows.len()).rfind(is_top).unwrap_or(0)..];
    let top = &rows[0];
    match &top.gap.suspect {
        _ if top.is_a_whole_board() => top.place(0).error(Kind::JoinedRows),
        Some(at) if top.gap.crumbs > 0 && !top.is_walls => at.clone().error(Kind::OpenBorder),
        _ => read(rows, None).err().unwrap_or_else(|| top.place(0).error(Kind::UnevenRows)),
    }
}

/// Takes all the rows for one board.
pub(super) fn read(rows: &[Row], size: Option<&Announced>) -> Verdict {
    let start = size.map_or_else(|| rows[0].place(0), |size| size.start.clone());
    let (height, width) = match (size, rows) {
        (Some(size), _) => (size.rows, size.columns),
        // The top row gives the width, unless the second row and the last outvote it.
        (None, [_, second, .., last]) if second.len == last.len => (rows.len(), last.len),
        (None, _) => (rows.len(), rows[0].len),
    };
    let first_line = lines(rows).next().unwrap_or(&[]);
    let has_tops = first_line.len() < rows.len() && first_line.iter().all(|row| row.is_walls);
    if let (Some(_), Err(error)) = (size, Size::new(height, width)) {
        return Err(start.error(Kind::Board(error)));
    } else if let Some(flat) = rows.first().filter(|it| it.len != width && it.is_a_whole_board()) {
        return Err(flat.place(0).error(Kind::JoinedRows));
    } else if size.is_none() && has_tops && first_line.len() > 1 && !is_a_list(rows) {
        return Err(rows[1].place(0).error(Kind::SideBySide));
    }
    let reading = |marks: usize, width: usize| {
        let (draft, start) = (Draft::new(start.clone(), width), start.clone());
        let draft = rows.iter().take(height).try_fold(draft, |it, row| it.with_row(row, marks))?;
        if rows.len() < height {
            return Err(start.error(Kind::MissingRows { expected: height, found: rows.len() }));
        }
        account_for_gaps(rows, size.is_some())?;
        Ok((draft.finish()?, start))
    };
    // In `# # . R #`, the first wall may be a comment mark.
    let has_mark = |row: &Row| row.shape().1 == [' '] && row.cells().take(2).eq(['#'; 2]);
    match (rows.first().filter(|_| rows.iter().all(has_mark)), size) {
        (Some(top), Some(_)) if top.len == width + 1 => reading(1, width),
        (Some(_), None) => reading(1, width - 1).or_else(|_| reading(0, width)),
        _ => reading(0, width),
    }
}

/// Refuses a gap in which a row may be lost, and a row that may be part of a remark.
///
/// A row has two walls, so a typo leaves at least one, and that makes its gap unlike the others.
/// Where each row has its own line, even a row without walls leaves a line too many.
fn account_for_gaps(rows: &[Row], is_sized: bool) -> Result<(), ParseError> {
    let gaps = rows[1..].iter().map(|row| &row.gap);
    let least = |measure: fn(&Gap) -> usize| gaps.clone().map(measure).min().unwrap_or(0);
    let (crumbs, walls) = (least(|gap| gap.crumbs), least(|gap| gap.walls));
    let len = least(|gap| if gap.line_ends == 0 { gap.len } else { usize::MAX });
    let (line_ends, share_lines) = (least(|gap| gap.line_ends).max(1), len < usize::MAX);
    // Text that wraps fills its lines. Only a list breaks them anywhere.
    let is_ragged = lines(rows).rev().skip(1).any(|line| line.len() == 1) && !is_a_list(rows);
    for row @ Row { gap, .. } in &rows[1..] {
        let has_remains = gap.crumbs > crumbs || share_lines && gap.walls > walls;
        let has_room = gap.line_ends > line_ends || gap.line_ends == 0 && gap.len >= len + row.len;
        let is_odd = row.shape() != rows[0].shape() || rows.len() == 2 && gap.pieces != 0;
        // If every second row is unreadable, the gaps are all alike, but each has a row's two walls.
        let has_walls = gap.has_hollow_row || gap.walls_on_a_line >= 2;
        // A size counts the rows, and so leaves no doubt about the room between them.
        if has_remains || is_odd || (has_room || has_walls) && !is_sized {
            let place = gap.suspect.clone().unwrap_or_else(|| row.place(0));
            return Err(place.error(Kind::UnevenRows));
        } else if is_ragged && gap.line_ends == 0 && !is_sized {
            return Err(row.place(0).error(Kind::SideBySide));
        }
    }
    Ok(())
}

fn lines(rows: &[Row]) -> impl DoubleEndedIterator<Item = &[Row]> {
    rows.chunk_by(|_, row| row.gap.line_ends == 0)
}

/// Whether the sign between two rows on a line also ends a line.
fn is_a_list(rows: &[Row]) -> bool {
    let gaps = rows[1..].iter().map(|row| &row.gap);
    let (within, across): (Vec<_>, Vec<_>) = gaps.partition(|gap| gap.line_ends == 0);
    across.iter().any(|gap| within.iter().all(|other| gap.is_like(other)))
}
