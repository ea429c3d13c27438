//! Whether it is too early to commit some text, because lines that have not come yet could change
//! what it is. After `#####⏎#ROB#⏎#####⏎`, for example, the next line could be a further row of the
//! same board.
//!
//! These functions decide only when a result is given, and never which result. The reader answers
//! as early as it can, so that another program can hold a conversation with it over a pipe.

use super::pending::PendingText;
use super::rules::alignment::RowWithGap;
use super::rules::frame::repeated_marble;
use crate::board::Size;
use crate::text::error::MAX_BOARD_BYTES;

/// Whether a later row could join `series`, the aligned rows at the start of the pending text, and
/// so change the board that they start with.
pub(super) fn for_next_row(pending: &PendingText, series: &[RowWithGap]) -> bool {
    let (top, last) = (series[0], series[series.len() - 1]);
    // A pending row that is not in the series has already ended it.
    let has_room = series.len() == pending.rows().len()
        && series.len() < pending.most_rows()
        && !is_too_far(pending, top.row.start);
    // Without a size, every gap must have as many line ends as the first gap.
    let is_any_gap_allowed = series.len() == 1 || pending.binding_size().is_some();
    // A second red or a second blue marble shows that the first board has ended.
    top.row.is_walls
        && has_room
        && repeated_marble(series).is_none()
        && (is_any_gap_allowed || !is_overdue(pending, last))
}

/// Whether it is too late for another row after `last`. If the gap above `last` has `n` line ends,
/// the next row must come `n` lines after `last`. If it has none, the rows are a list on one line,
/// which may still wrap to the next line.
fn is_overdue(pending: &PendingText, last: RowWithGap) -> bool {
    pending.lines_since_last_row() >= last.gap.line_ends.max(1) as u64
}

/// Whether the text from `start` on is already longer than a board can be.
pub(super) fn is_too_far(pending: &PendingText, start: usize) -> bool {
    pending.text().len() - start > MAX_BOARD_BYTES
}

/// Strays can be looked for only before this offset, which is the start of the last line. The typo
/// in a mistyped row may be a line end, and then the row goes on in a line that has not come yet.
pub(super) fn end_of_final_notes(pending: &PendingText) -> usize {
    pending.last_line_start()
}

/// Whether a series that still waits for its bottom row has too many cells already. It will be
/// refused whatever follows, so its error need not wait.
pub(super) fn is_already_too_large(series: &[RowWithGap]) -> bool {
    // The series has no bottom if no row of walls follows those at its top.
    let walls = series.iter().take_while(|entry| entry.row.is_walls).count();
    let has_no_bottom =
        walls < series.len() && series[walls..].iter().all(|entry| !entry.row.is_walls);
    // The `+ 1` is the bottom row, which the board still needs.
    has_no_bottom && Size::new(series.len() + 1, series[0].row.width).is_err()
}
