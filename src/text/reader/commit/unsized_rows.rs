//! Rules 3 and 5 on a stream: the rows that no size line owns are boards or loose, and the rest is notes.

use super::Committer;
use crate::text::reader::rules::frame::board_of;
use crate::text::reader::rules::stray::may_be_between_walls;
use crate::text::reader::wait;

impl Committer {
    /// No board and no stray reaches past `end`.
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

    pub(super) fn commit_what_is_final(&mut self) {
        let end = self.pending.text().len();
        let open_notes = wait::start_of_open_notes(&self.pending);
        self.pending.find_rows();
        while let series @ [top, ..] = self.pending.series() {
            if wait::for_next_row(&self.pending, series) {
                if wait::is_hopeless(series) {
                    self.refuse_as_too_large(top.row.start);
                }
                return;
            }
            match board_of(series) {
                Some(rows) => self.commit_board(rows.len()),
                None if top.row.start < open_notes => self.commit_loose_row(),
                None => return,
            }
        }
        self.search_notes(open_notes, end);
        self.forget_distant_loose_row();
    }

    fn commit_board(&mut self, height: usize) {
        let top = self.pending.rows()[0].row.start;
        self.search_notes(top, top);
        self.answer(height, self.pending.size());
    }

    /// A size before the row makes an error of its own, which stands for the strays after it.
    fn commit_loose_row(&mut self) {
        let size = self.pending.size_of_loose_row();
        if let Some(stray) = self.notes.search_through(&self.pending)
            && size.is_none_or(|size| stray.at < size.start)
        {
            self.refuse_stray(stray);
        }
        if let Some(size) = size {
            self.refuse(self.diagnose_size(size));
            self.pending.forget_size();
        }
        self.notes.memory.last_row.set(self.pending.text(), self.pending.rows()[0].row);
        self.pending.leave_row_loose();
    }

    /// For strays that start before `end`, and reach to `reach` at most.
    pub(super) fn search_notes(&mut self, end: usize, reach: usize) {
        let text = &self.pending.text()[..reach];
        if let Some(stray) = self.notes.search_up_to(text, end, self.pending.loose_row()) {
            self.refuse_stray(stray);
        }
    }

    /// Once the gap under it is too long to be what is left of a row, notes can be skipped again.
    fn forget_distant_loose_row(&mut self) {
        let Some(row) = self.pending.loose_row() else { return };
        // An empty line changes nothing, and there may be a million of them.
        let has_grown = !self.pending.lines.last().trim_ascii().is_empty();
        if wait::is_too_far(&self.pending, row.end)
            || has_grown && !may_be_between_walls(&self.pending.text()[row.end..])
        {
            self.pending.forget_loose_row();
        }
    }
}
