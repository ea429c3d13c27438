//! The text that is not settled yet, and the next rows in it.

use super::lines::Lines;
use super::rules::alignment::{RowWithGap, aligned_rows};
use super::rules::row::{Row, first_row};
use super::rules::size::{Numbers, StatedSize, is_digit};
use crate::board::Size;

/// One more than a board can have. A long line may hold far more, which are found as they are needed.
const MOST_ROWS: usize = Size::LONGEST_SIDE + 1;

#[derive(Default)]
pub(super) struct PendingText {
    pub lines: Lines,
    /// While the text before a size line is settled, no rule sees past this offset.
    visible_end: Option<usize>,
    /// The rows that are found and not settled, after the loose one if there is one.
    rows_with_gaps: Vec<RowWithGap>,
    /// Whether the first of `rows_with_gaps` is settled, but *loose*: it is in no board.
    has_loose_row: bool,
    /// Those before the next row, or while there is none, before the loose one.
    numbers: Option<Numbers>,
    /// Where the last settled row ends, if it is still in the text.
    committed_end: usize,
    /// No further row starts before this offset.
    scanned: usize,
    /// The count of lines when the last row was found.
    lines_at_last_row: u64,
}

impl PendingText {
    pub fn text(&self) -> &str {
        let all = self.lines.text();
        &all[..self.visible_end.unwrap_or(all.len())]
    }

    pub fn set_visible_end(&mut self, visible_end: Option<usize>) {
        self.visible_end = visible_end;
    }

    /// Those that are not settled.
    pub fn rows(&self) -> &[RowWithGap] {
        &self.rows_with_gaps[usize::from(self.has_loose_row)..]
    }

    pub fn loose_row(&self) -> Option<Row> {
        self.has_loose_row.then(|| self.rows_with_gaps[0].row)
    }

    pub fn loose_and_later_rows(&self) -> &[RowWithGap] {
        &self.rows_with_gaps
    }

    /// The size among other text that the next row has, if it is a board's top.
    pub fn size(&self) -> Option<StatedSize> {
        self.size_of_loose_row().filter(|size| size.start >= self.committed_end)
    }

    /// A row that is no top is a stray even if loose rows stand between it and its size.
    pub fn size_of_loose_row(&self) -> Option<StatedSize> {
        self.numbers?.size_of(self.rows().first()?.row)
    }

    /// The size has had its error.
    pub fn forget_size(&mut self) {
        self.numbers = None;
    }

    /// The most rows that a board can have that starts with the next row.
    pub fn most_rows(&self) -> usize {
        self.size().map_or(Size::LONGEST_SIDE, |size| size.rows)
    }

    /// The rows that are in step with the next, as far as such a board could go.
    pub fn series(&self) -> &[RowWithGap] {
        let rows = self.rows();
        aligned_rows(&rows[..rows.len().min(self.most_rows())], self.size().is_some())
    }

    /// The lines that have come since the last row was found.
    pub fn lines_since_last_row(&self) -> u64 {
        self.lines.count() - self.lines_at_last_row
    }

    pub fn find_rows(&mut self) {
        let end = self.text().len();
        while self.scanned < end && self.rows().len() < MOST_ROWS {
            let text = &self.lines.text()[..end];
            let Some(row) = first_row(text, self.scanned) else {
                self.scanned = end;
                break;
            };
            self.scanned = row.end;
            self.lines_at_last_row = self.lines.count();
            self.rows_with_gaps.push(RowWithGap::after(text, &self.rows_with_gaps, row));
            if self.rows().len() == 1 {
                self.find_numbers();
            }
        }
    }

    /// Settles the next `count` rows, which are a board or have an error of their own.
    pub fn take_rows(&mut self, count: usize) {
        self.committed_end = self.rows()[count - 1].row.end;
        self.rows_with_gaps.drain(..usize::from(self.has_loose_row) + count);
        self.has_loose_row = false;
        self.find_numbers();
        self.find_rows();
    }

    /// Settles the next row, which is in no board.
    pub fn leave_row_loose(&mut self) {
        self.forget_loose_row();
        self.committed_end = self.rows_with_gaps[0].row.end;
        self.has_loose_row = true;
        self.find_numbers();
        self.find_rows();
    }

    pub fn forget_loose_row(&mut self) {
        if self.has_loose_row {
            self.rows_with_gaps.remove(0);
            self.has_loose_row = false;
        }
    }

    /// No number before `at` can be a later row's size.
    pub fn ignore_numbers_before(&mut self, at: usize) {
        self.committed_end = at;
    }

    /// Drops whole lines of so many bytes, in which no row is kept.
    pub fn drop_first(&mut self, len: usize) {
        self.lines.drop_first(len);
        for RowWithGap { row, .. } in &mut self.rows_with_gaps {
            row.start -= len;
            row.end -= len;
        }
        self.numbers = self.numbers.filter(|numbers| numbers.size.start >= len);
        if let Some(Numbers { size, .. }) = &mut self.numbers {
            size.start -= len;
        }
        self.committed_end = self.committed_end.saturating_sub(len);
        self.scanned = self.scanned.saturating_sub(len);
    }

    /// Each gap is searched once, and one without digits keeps the loose row's numbers.
    fn find_numbers(&mut self) {
        let Some(&RowWithGap { row, gap }) = self.rows().first() else { return };
        if !row.is_walls {
            self.numbers = None;
        } else if self.has_loose_row
            && !self.text()[self.committed_end..row.start].contains(is_digit)
        {
            self.numbers.iter_mut().for_each(|numbers| numbers.line_ends += gap.line_ends);
        } else {
            self.numbers = Numbers::before(self.text(), self.committed_end, row);
        }
    }
}
