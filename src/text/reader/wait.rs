//! Whether it is too early to settle something, because lines that have not come yet could change it.
//! This decides when a result is given, and never which.

use super::pending::PendingText;
use super::rules::alignment::RowWithGap;
use super::rules::frame::second_marble;
use crate::board::Size;
use crate::text::error::MAX_BOARD_BYTES;

/// Whether a later row could join the backlog's `series`, and change the board that it starts with.
pub(super) fn for_next_row(pending: &PendingText, series: &[RowWithGap]) -> bool {
    let (top, last) = (series[0], series[series.len() - 1]);
    let has_room = series.len() == pending.rows().len()
        && series.len() < pending.most_rows()
        && !is_too_far(pending, top.row.start);
    // Without a size, the first gap sets how many lines the others have.
    let is_any_gap_allowed = series.len() == 1 || pending.size().is_some();
    top.row.is_walls
        && has_room
        && second_marble(series).is_none()
        && (is_any_gap_allowed || !is_overdue(pending, last))
}

/// Whether the line for the row after `last` has passed. A list that is on one line may still wrap.
fn is_overdue(pending: &PendingText, last: RowWithGap) -> bool {
    pending.lines_since_last_row() >= last.gap.line_ends.max(1) as u64
}

/// Whether text from `start` on is longer than a board can be.
pub(super) fn is_too_far(pending: &PendingText, start: usize) -> bool {
    pending.text().len() - start > MAX_BOARD_BYTES
}

/// Where the text starts that cannot be searched for strays yet: the last line, because a near row
/// may go on over one line end.
pub(super) fn start_of_open_notes(pending: &PendingText) -> usize {
    pending.lines.last_start()
}

/// Whether a series that waits for its bottom row has too many cells already. It will be refused
/// whatever follows, so its error need not wait.
pub(super) fn is_hopeless(series: &[RowWithGap]) -> bool {
    let walls = series.iter().take_while(|entry| entry.row.is_walls).count();
    let has_no_bottom =
        walls < series.len() && series[walls..].iter().all(|entry| !entry.row.is_walls);
    has_no_bottom && Size::new(series.len() + 1, series[0].row.width).is_err()
}
