//! Commits the text that no size line owns. Each of its rows is part of a board by rule 3, or is
//! *loose*: in no board. The loose rows and the text around the boards are searched for strays by
//! rule 5.
//!
//! Such a row may still have a size, if two numbers stand before it among other text, as in
//! `test("3 5 ##### #ROB# #####")`.

use super::Committer;
use crate::text::reader::rules::frame::board_of;
use crate::text::reader::rules::stray::may_hold_damaged_row;
use crate::text::reader::wait;

impl Committer {
    /// Commits all text before `end`, as if the input ended there.
    pub(super) fn commit_up_to(&mut self, end: usize) {
        self.pending.set_visible_end(Some(end));
        self.pending.find_rows();
        while !self.pending.rows().is_empty() {
            match board_of(self.pending.series()) {
                Some(rows) => self.commit_board(rows.len()),
                None => self.commit_loose_row(),
            }
        }
        self.search_notes(end, end);
        self.pending.forget_loose_row();
        self.pending.set_visible_end(None);
    }

    /// Commits the text that no later line can change. Each round looks at the *series*: the
    /// aligned rows from the first pending row on. It commits the board that they start with, or
    /// else one loose row.
    pub(super) fn commit_what_is_final(&mut self) {
        let end = self.pending.text().len();
        let final_notes_end = wait::end_of_final_notes(&self.pending);
        self.pending.find_rows();
        while let series @ [top, ..] = self.pending.series() {
            if wait::for_next_row(&self.pending, series) {
                // No later row can save such a board, so it gets its error now, and only once.
                if wait::is_already_too_large(series) {
                    self.refuse_as_too_large(top.row.start);
                }
                return;
            }
            match board_of(series) {
                Some(rows) => self.commit_board(rows.len()),
                // A loose row is final unless it is on the last line. There it may be a part of a
                // mistyped row whose typo is a line end, and which goes on in the next line.
                None if top.row.start < final_notes_end => self.commit_loose_row(),
                None => return,
            }
        }
        self.search_notes(final_notes_end, end);
        self.forget_distant_loose_row();
    }

    /// Commits the notes before the first pending row, and then a board of `height` rows.
    fn commit_board(&mut self, height: usize) {
        let top = self.pending.rows()[0].row.start;
        self.search_notes(top, top);
        self.report_board(height, self.pending.binding_size());
    }

    /// Commits the first pending row, which is in no board. If a size stands before the row, the
    /// size gets an error of its own, and that error stands for the strays after the size too.
    fn commit_loose_row(&mut self) {
        let (row, size) = (self.pending.rows()[0].row, self.pending.size_before_first_row());
        // The row's last wall may be the start of a stray, so it is left to the next search.
        let part = self.pending.take_unsearched_range(row.end - 1);
        let (text, above) = (self.pending.text(), self.pending.loose_row());
        if let Some(stray) = self.strays.first_up_to_row(text, part, above, row)
            && size.is_none_or(|size| stray.at < size.start)
        {
            self.refuse_stray(stray);
        }
        if let Some(size) = size {
            self.refuse(self.diagnose_size(size));
            self.pending.forget_size();
        }
        // Later text is compared with this row to find a mistyped row. The gap under a loose row is
        // also tested as a whole.
        self.strays.remember_row(self.pending.text(), row);
        self.pending.make_first_row_loose();
    }

    /// Refuses the first new stray that starts before `end`, and that lies wholly before `reach`.
    pub(super) fn search_notes(&mut self, end: usize, reach: usize) {
        let part = self.pending.take_unsearched_range(end);
        let text = &self.pending.text()[..reach];
        if let Some(stray) = self.strays.first_in_notes(text, part, self.pending.loose_row()) {
            self.refuse_stray(stray);
        }
    }

    /// Forgets the loose row once the gap under it has too many bytes, or too many lines, to be the
    /// remains of a row. The committer is then idle again, so the scanner can skip plain notes and
    /// use the fast parser.
    fn forget_distant_loose_row(&mut self) {
        let Some(row) = self.pending.loose_row() else { return };
        // An empty line changes nothing for `may_hold_damaged_row`. Testing the gap again for each
        // of a million empty lines would take quadratic time.
        let last_line_has_text = !self.pending.last_line().trim_ascii().is_empty();
        if wait::is_too_far(&self.pending, row.end)
            || last_line_has_text && !may_hold_damaged_row(&self.pending.text()[row.end..])
        {
            self.pending.forget_loose_row();
        }
    }
}
