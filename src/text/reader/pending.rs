//! The text that is not committed yet, with the rows and the sizes that have been found in it.
//!
//! Rows and sizes are known by their byte offsets in this text. The input may be endless, so old
//! lines are dropped from time to time, and then every offset must move. For that reason all
//! offsets that outlive a call are kept here, and [`PendingText::drop_prefix`] alone moves them.
//!
//! ```text
//!   … notes  #####  notes  #####⏎#ROB#⏎
//!            └───┘         └───┘ └───┘
//!        the loose row     the pending rows, which wait for more lines
//! ```
//!
//! The *loose row* is the last committed row, if it was in no board. It is kept because rule 5
//! looks at the gap between two such rows.

use std::ops::Range;

use super::lines::Lines;
use super::rules::alignment::{RowWithGap, aligned_rows};
use super::rules::row::{Row, first_row};
use super::rules::size::{Numbers, SizeLine, StatedSize, is_digit};
use crate::board::Size;
use crate::text::error::{ErrorAt, ParseError};

/// The most pending rows: one more than a board can have. A long line may hold far more rows, and
/// those are found as the earlier ones are committed.
const MOST_ROWS: usize = Size::LONGEST_SIDE + 1;

/// Dropping old lines from a shorter text is not worth the time.
const SHORTEST_TO_DROP_FROM: usize = 1 << 10;

/// Which earlier size line, if any, the next line belongs to by rule 4.
#[derive(Clone, Copy, Default)]
pub(super) enum LineOwner {
    #[default]
    Nobody,
    /// This size line still waits for its rows. It may yet turn out to be a note.
    SizeLine(SizeLine),
    /// A size line has had an error, which also covers the next line if that line has two walls.
    FailedSizeLine,
}

#[derive(Default)]
pub(super) struct PendingText {
    lines: Lines,
    /// While the text before a size line is being committed, the rules must not see past this
    /// offset.
    visible_end: Option<usize>,
    line_owner: LineOwner,
    /// The loose row, if there is one, and then the pending rows.
    rows: Vec<RowWithGap>,
    has_loose_row: bool,
    /// The last two numbers before the first pending row, which may be its board's size. While no
    /// row is pending, these are still the numbers before the loose row.
    numbers: Option<Numbers>,
    /// Where the last committed row ends, or the text that a size line's error has discarded. It is
    /// 0 if that text has been dropped. The search for the next row's size starts here.
    committed_end: usize,
    /// The search for rows goes on from this offset.
    rows_searched_end: usize,
    /// The search for strays goes on from this offset.
    strays_searched_end: usize,
    /// How many lines the input had had when the last row was found.
    lines_at_last_row: u64,
    /// The text's length when lines were last dropped.
    len_after_last_drop: usize,
}

/// The lines.
impl PendingText {
    /// The text that the rules may see. Each of its lines ends in an LF.
    pub fn text(&self) -> &str {
        let all = self.lines.text();
        &all[..self.visible_end.unwrap_or(all.len())]
    }

    pub fn set_visible_end(&mut self, end: Option<usize>) {
        self.visible_end = end;
    }

    pub fn push_line(&mut self, line: &str) {
        self.lines.push(line);
    }

    /// Counts lines that were read elsewhere. The text must be empty.
    pub fn skip_lines(&mut self, count: u64) {
        self.lines.skip(count);
    }

    /// The lines of the input so far, dropped and skipped ones included.
    pub fn line_count(&self) -> u64 {
        self.lines.count()
    }

    pub fn last_line(&self) -> &str {
        &self.lines.text()[self.last_line_start()..]
    }

    pub fn last_line_start(&self) -> usize {
        self.lines.last_start()
    }

    pub fn line_number_at(&mut self, offset: usize) -> u64 {
        self.lines.line_of(offset)
    }

    /// Gives an error its line and column.
    pub fn locate(&mut self, error: ErrorAt) -> ParseError {
        self.lines.locate(error)
    }

    pub fn line_owner(&self) -> LineOwner {
        self.line_owner
    }

    pub fn set_line_owner(&mut self, owner: LineOwner) {
        self.line_owner = owner;
    }

    /// The part before `end` that has not been searched for strays. From now on it counts as
    /// searched. If the search is past `end` already, the range runs backwards, and so is empty.
    pub fn take_unsearched_range(&mut self, end: usize) -> Range<usize> {
        let part = self.strays_searched_end..end;
        self.strays_searched_end = self.strays_searched_end.max(end);
        part
    }

    pub fn resume_search_for_strays_at(&mut self, offset: usize) {
        self.strays_searched_end = offset;
    }
}

/// The rows, and the size that they may have among other text.
impl PendingText {
    /// The pending rows.
    pub fn rows(&self) -> &[RowWithGap] {
        &self.rows[usize::from(self.has_loose_row)..]
    }

    pub fn loose_row(&self) -> Option<Row> {
        self.has_loose_row.then(|| self.rows[0].row)
    }

    pub fn loose_and_pending_rows(&self) -> &[RowWithGap] {
        &self.rows
    }

    /// The size that binds a board whose top is the first pending row, as in `test("3 5 ##### …`.
    pub fn binding_size(&self) -> Option<StatedSize> {
        self.size_before_first_row().filter(|size| size.binds_board(self.committed_end))
    }

    /// The size before the first pending row, even if loose rows stand between the two.
    pub fn size_before_first_row(&self) -> Option<StatedSize> {
        self.numbers?.size_of(self.rows().first()?.row)
    }

    /// Call this when the size before the first row has had its error, so that it gets no second
    /// one.
    pub fn forget_size(&mut self) {
        self.numbers = None;
    }

    /// Keeps the numbers before `offset` from being the size of a later row.
    pub fn ignore_numbers_before(&mut self, offset: usize) {
        self.committed_end = offset;
    }

    /// The most rows of a board that starts with the first pending row.
    pub fn most_rows(&self) -> usize {
        self.binding_size().map_or(Size::LONGEST_SIDE, |size| size.rows)
    }

    /// The aligned rows from the first pending row on, as far as one board could reach.
    pub fn series(&self) -> &[RowWithGap] {
        let rows = self.rows();
        aligned_rows(&rows[..rows.len().min(self.most_rows())], self.binding_size().is_some())
    }

    pub fn lines_since_last_row(&self) -> u64 {
        self.lines.count() - self.lines_at_last_row
    }

    /// Adds the rows of the text that has not been searched yet.
    pub fn find_rows(&mut self) {
        let end = self.text().len();
        while self.rows_searched_end < end && self.rows().len() < MOST_ROWS {
            let text = &self.lines.text()[..end];
            let Some(row) = first_row(text, self.rows_searched_end) else {
                self.rows_searched_end = end;
                break;
            };
            self.rows_searched_end = row.end;
            self.lines_at_last_row = self.lines.count();
            self.rows.push(RowWithGap::after(text, &self.rows, row));
            if self.rows().len() == 1 {
                self.find_numbers();
            }
        }
    }

    /// Removes the first `count` pending rows, which have given a board or an error.
    pub fn remove_rows(&mut self, count: usize) {
        self.committed_end = self.rows()[count - 1].row.end;
        self.rows.drain(..usize::from(self.has_loose_row) + count);
        self.has_loose_row = false;
        self.find_numbers();
        self.find_rows();
    }

    /// Makes the first pending row, which is in no board, the loose row.
    pub fn make_first_row_loose(&mut self) {
        self.forget_loose_row();
        self.committed_end = self.rows[0].row.end;
        self.has_loose_row = true;
        self.find_numbers();
        self.find_rows();
    }

    pub fn forget_loose_row(&mut self) {
        if self.has_loose_row {
            self.rows.remove(0);
            self.has_loose_row = false;
        }
    }

    /// Updates `numbers` for a new first pending row. Only the gap before that row is searched,
    /// which keeps the time linear. If the gap has no digit, the numbers before the loose row still
    /// count.
    fn find_numbers(&mut self) {
        let Some(&RowWithGap { row, gap }) = self.rows().first() else { return };
        let has_digit = || self.text()[self.committed_end..row.start].contains(is_digit);
        // Only a row of walls can be the top of a board, and so have a size.
        if !row.is_walls {
            self.numbers = None;
        } else if self.has_loose_row && !has_digit() {
            self.numbers = self.numbers.map(|numbers| numbers.further_up(gap.line_ends));
        } else {
            self.numbers = Numbers::before(self.text(), self.committed_end, row);
        }
    }
}

/// Dropping old text.
impl PendingText {
    /// Drops the lines that no rule will look at again. Two more lines stay, because rule 5
    /// compares a line with the two above it. Dropping only when the text has doubled keeps the
    /// time linear.
    pub fn drop_old_lines(&mut self) {
        let text = self.text();
        if text.len() < SHORTEST_TO_DROP_FROM.max(2 * self.len_after_last_drop) {
            return;
        }
        let first_row = self.rows.first().map_or(usize::MAX, |first| first.row.start);
        let needed = self.strays_searched_end.min(first_row);
        // Going back from `needed`, the first two line ends close the two lines that stay. The
        // third closes the last line to drop.
        let len = text[..needed].rmatch_indices('\n').nth(2).map_or(0, |(end, _)| end + 1);
        self.drop_prefix(len);
    }

    /// Drops all the text. No row and no size line may be pending.
    pub fn clear(&mut self) {
        self.drop_prefix(self.text().len());
    }

    /// Drops `len` bytes of whole lines, and moves every offset back by as much.
    fn drop_prefix(&mut self, len: usize) {
        self.lines.drop_prefix(len);
        for RowWithGap { row, .. } in &mut self.rows {
            *row = row.moved_back(len);
        }
        self.numbers = self.numbers.and_then(|numbers| numbers.moved_back(len));
        if let LineOwner::SizeLine(size_line) = &mut self.line_owner {
            *size_line = size_line.moved_back(len);
        }
        for offset in
            [&mut self.committed_end, &mut self.rows_searched_end, &mut self.strays_searched_end]
        {
            *offset = offset.saturating_sub(len);
        }
        self.len_after_last_drop = self.lines.text().len();
    }
}
