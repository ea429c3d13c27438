//! Whether it is too early to commit some text, because lines that have not come yet could change
//! what it is. After `#####⏎#ROB#⏎#####⏎`, for example, the next line could be a further row of the
//! same board.
//!
//! These functions decide only when a result is given, and never which result. The reader answers as
//! early as it can, so that another program can hold a conversation with it over a pipe.

use super::pending::PendingText;
use super::rules::alignment::RowWithGap;
use super::rules::frame::second_marble;
use crate::board::Size;
use crate::text::error::MAX_BOARD_BYTES;

/// Whether a later row could join `series`, the aligned rows at the start of the pending text, and
/// so change the board that they start with.
pub(super) fn for_next_row(pending: &PendingText, series: &[RowWithGap]) -> bool {
    let (top, last) = (series[0], series[series.len() - 1]);
    let has_room = series.len() == pending.rows().len()
        && series.len() < pending.most_rows()
        && !is_too_far(pending, top.row.start);
    // Without a size, every gap must have as many line ends as the first gap.
    let is_any_gap_allowed = series.len() == 1 || pending.binding_size().is_some();
    top.row.is_walls
        && has_room
        && second_marble(series).is_none()
        && (is_any_gap_allowed || !is_overdue(pending, last))
}

/// Whether the line on which the row after `last` would stand has passed. Rows that share one line
/// get one more line, because such a list may wrap.
fn is_overdue(pending: &PendingText, last: RowWithGap) -> bool {
    pending.lines_since_last_row() >= last.gap.line_ends.max(1) as u64
}

/// Whether the text from `start` on is already longer than a board can be.
pub(super) fn is_too_far(pending: &PendingText, start: usize) -> bool {
    pending.text().len() - start > MAX_BOARD_BYTES
}

/// The offset from which the text cannot be searched for strays yet. That is the start of the last
/// line, because the typo in a mistyped row may be a line end, and then the row goes on in the next line.
pub(super) fn start_of_open_notes(pending: &PendingText) -> usize {
    pending.last_line_start()
}

/// Whether a series that still waits for its bottom row has too many cells already. It will be refused
/// whatever follows, so its error need not wait.
pub(super) fn is_already_too_large(series: &[RowWithGap]) -> bool {
    let walls = series.iter().take_while(|entry| entry.row.is_walls).count();
    let has_no_bottom =
        walls < series.len() && series[walls..].iter().all(|entry| !entry.row.is_walls);
    has_no_bottom && Size::new(series.len() + 1, series[0].row.width).is_err()
}
