//! Chooses the message and the position for an error that the rules have found.
//!
//! The rules know only that some text is wrong: for example, that a row is in no board. The user
//! needs to hear why, such as "'Q' is not a cell" on the line above that row. These functions make
//! that guess. They cannot change whether there is an error, or which boards are found.

mod board;
mod format;

pub(super) use self::board::of_board;
use self::format::RowFormat;
use super::pending::PendingText;
use super::rules::mistyped_row::RowPattern;
use super::rules::row::Row;
use super::rules::spelling::inner_lines;
use super::rules::stray::{Stray, StrayKind};
use crate::text::alphabet::is_cell;
use crate::text::error::{ErrorAt, ParseErrorKind as Kind};

/// The line and the width of the bottom row of a board that had a size.
#[derive(Clone, Copy)]
pub(super) struct SizedBottom {
    pub line: u64,
    pub width: usize,
}

/// Diagnoses a stray. `last_row` is the last row before it. `bottom` is given if a board with a
/// size ends on the line above the stray.
pub(super) fn of_stray(
    pending: &PendingText,
    stray: Stray,
    last_row: &RowPattern,
    bottom: Option<SizedBottom>,
) -> ErrorAt {
    let text = pending.text();
    let rest = &text[stray.at..];
    // The first pending row, if the stray starts there.
    let stray_row = pending.rows().first().filter(|it| it.row.start == stray.at);
    let is_in_format = stray_row.is_some_and(|it| it.gap.keeps_format);
    // If a loose row stands close above the stray, both are probably parts of one damaged board.
    let is_under_top = pending.loose_row().is_some_and(|top| {
        is_in_format
            || stray.kind == StrayKind::BetweenWallRows
            || is_close_under(text, top, stray.at)
    });
    // A row as wide as the board on the line above is one more than that board's size announces.
    let is_extra = bottom.zip(stray_row).is_some_and(|(bottom, it)| bottom.width == it.row.width);
    match stray.kind {
        StrayKind::MisreadWalls => (stray.at, Kind::Encoding),
        StrayKind::LineForEachWall => (stray.at, Kind::CellPerLine),
        // In UTF-16 that is read as UTF-8, a NUL follows each wall.
        _ if rest.starts_with("#\0") => (stray.at, Kind::Encoding),
        _ if is_under_top => of_board(text, pending.loose_and_pending_rows(), None),
        _ if is_extra => (stray.at, Kind::ExtraRows),
        StrayKind::MistypedRow => of_mistyped_row(text, stray.at, last_row),
        _ if is_board_in_one_piece(rest) => (stray.at, Kind::JoinedRows),
        _ => (stray.at, Kind::Stray),
    }
}

/// Whether at most one line lies between a row and an offset.
fn is_close_under(text: &str, top: Row, at: usize) -> bool {
    inner_lines(&text[top.start..at]).nth(1).is_none()
}

/// Finds the typo in a mistyped row: a wrong character, a wrong length, or an end that is no wall.
fn of_mistyped_row(text: &str, at: usize, last_row: &RowPattern) -> ErrorAt {
    let cells = match RowFormat::of_pattern(last_row).cells_around(text, at) {
        Ok(cells) => cells,
        Err(error) => return error,
    };
    let open_end = [cells[0], cells[cells.len() - 1]].into_iter().find(|&(_, cell)| cell != '#');
    open_end.map_or((at, Kind::Stray), |(at, _)| (at, Kind::OpenBorder))
}

/// Whether the text starts with a whole board that has nothing between its rows, as in
/// `######ROB######`.
fn is_board_in_one_piece(text: &str) -> bool {
    let cells = text.split(|character| !is_cell(character)).next().unwrap_or("");
    // Four walls are the narrowest top row and the next row's left wall.
    cells.starts_with("####") && "ROB".chars().all(|piece| cells.contains(piece))
}
