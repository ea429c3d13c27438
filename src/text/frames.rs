//! Tells boards from notes among rows without a size. [`parts`] is strict, and proposes the rows of
//! each board. [`shows_a_board`] is generous, and is asked about all the rest.

use std::ops::Range;

use super::line::{MARBLES, Pieces, RED};
use super::row::Row;
use crate::board::Size;

/// Divides the rows into frames, marked `true`, and what lies between those.
pub(super) fn parts(mut rows: &[Row]) -> Vec<(&[Row], bool)> {
    let mut parts = Vec::new();
    while let Some((top, end)) = (0..rows.len()).find_map(|at| Some((at, frame_end(rows, at)?))) {
        parts.extend([(&rows[..top], false), (&rows[top..end], true)]);
        rows = &rows[end..];
    }
    parts.into_iter().chain([(rows, false)]).filter(|(part, _)| !part.is_empty()).collect()
}

/// The end of the longest frame from `top` that has one shape, has no marble twice, and stands
/// apart from the rows above and below it.
fn frame_end(rows: &[Row], top: usize) -> Option<usize> {
    let [first, second, third, ..] = &rows[top..] else { return None };
    let is_undressed = first.is_bare && !second.is_bare && !third.is_bare;
    let is_divider = second.is_walls && (is_undressed || !second.gap.is_like(&third.gap));
    let is_edge = |row: &Row| row.is_walls && !row.is_heading(rows);
    (is_edge(first) && !is_divider).then_some(())?;
    let ends = (top + 2..=rows.len()).take_while(|&end| {
        let (last, above) = (&rows[end - 1], &rows[top..end - 1]);
        let is_second = last.pieces & MARBLES != 0 && last.pieces & pieces(above) & MARBLES != 0;
        last.shape() == first.shape() && !is_second && !is_next_top(above, last)
    });
    let ends = ends.filter(|&end| is_edge(&rows[end - 1]) && shows_a_board(&rows[top..end]));
    let is_apart = |&end: &usize| end == rows.len() || !goes_on(rows, top..end, end);
    ends.filter(is_apart).last().filter(|&end| top == 0 || !goes_on(rows, top..end, top - 1))
}

/// Whether the rows above can be judged without this one. Those that show no board yet can be only
/// if it is far from them, so that a board is never cut into notes.
pub(super) fn starts_anew(above: &[Row], new: &Row) -> bool {
    let (last, reds) = (&above[above.len() - 1], above.iter().filter(|row| row.pieces & RED != 0));
    let is_chained = last.is_walls && new.is_walls && reds.count() >= 2;
    let is_next = is_next_top(above, new) || is_chained && !new.gap.is_same_as(&last.gap);
    is_next && new.gap.pieces == 0 && shows_a_board(above)
        || new.gap.is_far() && new.len != last.len
}

/// Whether a row is walls under a frame, and stands otherwise than the frame's rows do.
fn is_next_top(above: &[Row], new: &Row) -> bool {
    let [_, inside @ .., last] = above else { return false };
    let is_alike = || above[1..].iter().any(|row| row.gap.is_like(&new.gap));
    let is_closed = || last.is_walls && inside.iter().any(|row| !row.is_walls);
    new.is_walls && is_closed() && !(last.shape() == new.shape() && is_alike())
}

/// Whether a frame may go on into the row `beside` it, above or below.
fn goes_on(rows: &[Row], frame: Range<usize>, beside: usize) -> bool {
    let (gap, way) = (&rows[beside.max(frame.start)].gap, if beside < frame.end { -1 } else { 1 });
    let outside = (0..).map_while(|away| rows.get(beside.checked_add_signed(away * way)?));
    let (top, next, frame) = (&rows[frame.start], &rows[beside], &rows[frame]);
    let (mut gaps, fits) = (frame[1..].iter().map(|row| &row.gap), next.shape() == top.shape());
    // It stands just as the frame's own rows do.
    let is_in_line = next.is_bare == top.is_bare && gaps.clone().any(|it| it.is_same_as(gap));
    let is_a_row = fits || next.is_bare && !next.is_walls || next.pieces.count_ones() >= 2;
    // Or rows lead on to more such walls, and are too little to be a board of their own.
    let is_closed = outside.clone().any(|row| row.is_walls && row.shape() == top.shape());
    let is_near =
        fits && next.is_among_words() == top.is_among_words() || gaps.any(|it| it.is_like(gap));
    let is_little = pieces(outside.take_while(|row| !row.is_walls)).count_ones() < 2;
    // Or a second row of walls at the frame's end is what a mistyped board beside it lacks.
    let has_spare_walls = frame[1].is_walls || frame[frame.len() - 2].is_walls;
    let is_lacking = !next.is_walls && (fits || is_closed) || gap.pieces.count_ones() >= 2;
    let leads_on = !next.is_walls && is_closed && is_near && is_little;
    is_in_line && is_a_row && !next.is_heading(frame) || leads_on || has_spare_walls && is_lacking
}

/// Whether rows are meant as a board. This needs no reading, and one typo cannot change it.
pub(super) fn shows_a_board(rows: &[Row]) -> bool {
    let is_bare = |rows: &[Row]| rows.iter().all(|row| row.is_bare);
    let is_plain = |two: &[Row]| is_bare(two) && two.iter().any(|row| !row.is_walls);
    let is_pile = |pile: &[Row]| pile[1..].iter().all(|it| it.is_bare && it.gap.line_ends == 1);
    let is_alone = |it: &Row| it.is_bare && it.pieces.count_ones() >= 2 || it.is_a_whole_board();
    let is_edge = |row: &Row| row.is_walls && !row.is_heading(rows);
    let edges = rows.iter().position(is_edge).zip(rows.iter().rposition(is_edge));
    // One row of walls is enough beside rows of its shape, for the other may be mistyped.
    let beside = |edge: usize| pieces(rows.iter().filter(|it| it.shape() == rows[edge].shape()));
    let is_half = |edge: usize| beside(edge).count_ones() >= 2;
    edges.is_some_and(|(top, end)| is_half(top) || is_half(end) || has_inside(&rows[top..=end]))
        || rows.windows(2).any(is_plain)
        || rows.iter().any(is_alone)
        || rows.len() >= Size::LONGEST_SIDE / 2 && is_pile(rows)
}

/// Whether a row, or two of `R`, `B` and `O`, lie between the first row and the last.
fn has_inside(rows: &[Row]) -> bool {
    let (mut found, mut has_row, mut is_a_sketch) = (0, false, true);
    for (row, next) in rows.iter().zip(&rows[1..]) {
        // A row that a text only mentions is out of step, and among words where the walls are not.
        let line_ends = [row, next].map(|row| row.gap.line_ends);
        let is_in_step = row.len == rows[0].len || line_ends[0].max(1) == line_ends[1].max(1);
        let is_mentioned = !is_in_step && row.is_among_words() && !rows[0].is_among_words();
        found |= next.gap.pieces | if is_mentioned { 0 } else { row.pieces };
        if is_in_step && !row.is_walls {
            has_row = true;
            is_a_sketch &= line_ends == [0, 0] && row.is_among_words();
        }
    }
    // A frame with no marble, inside a line of other text, is a note.
    found.count_ones() >= 2 || has_row && (found & MARBLES != 0 || !is_a_sketch)
}

fn pieces<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Pieces {
    rows.into_iter().fold(0, |all, row| all | row.pieces)
}
