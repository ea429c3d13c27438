//! Rule 3: a board is the longest series of rows in step that starts and ends with a row of walls,
//! and is not all walls.

use std::mem::replace;

use super::step::Entry;
use crate::board::Size;

/// How many rows of a series in step make a board, or 0. `None` if more rows could change that.
pub(super) fn frame(series: &[Entry], may_grow: bool) -> Option<usize> {
    let is_walls = |at: &usize| series[*at].row.is_walls;
    let is_second = |seen: &mut u32, new: u32| Some(replace(seen, *seen | new) & new != 0);
    let end = match series.iter().map(|it| it.row.marbles).scan(0, is_second).position(|it| it) {
        _ if series.is_empty() || !is_walls(&0) => 0,
        // A second marble of one colour is the next board's, and that starts with its own walls.
        Some(second) => (2..second).rfind(|at| is_walls(&(at - 1)) && is_walls(at)).unwrap_or(0),
        None if may_grow => return None,
        None => (0..series.len()).rfind(is_walls).map_or(0, |bottom| bottom + 1),
    };
    Some(if (0..end).all(|at| is_walls(&at)) { 0 } else { end })
}

/// Whether a series has too many cells for a board, and has had no row that could be its bottom.
pub(super) fn is_too_large(series: &[Entry]) -> bool {
    let walls = series.iter().take_while(|it| it.row.is_walls).count();
    let is_open = walls < series.len() && series[walls..].iter().all(|it| !it.row.is_walls);
    is_open && Size::new(series.len() + 1, series[0].row.width).is_err()
}
