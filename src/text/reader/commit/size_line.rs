//! Rule 4 on a stream: the lines under a size line.

use super::{Committer, Owner};
use crate::text::reader::rules::row::first_row;
use crate::text::reader::rules::size::SizeLine;
use crate::text::reader::wait;

impl Committer {
    pub(super) fn start_size_line(&mut self, size_line: SizeLine) {
        if size_line.is_binding() {
            self.commit_up_to(size_line.size.start);
        } else {
            self.commit_what_is_final();
        }
        self.owner = Owner::SizeLine(size_line);
    }

    pub(super) fn follow_size_line(&mut self, mut size_line: SizeLine) {
        let was_binding = size_line.is_binding();
        let line = self.pending.lines.last();
        size_line.add_line(line, first_row(line, 0).is_some());
        self.owner = Owner::SizeLine(size_line);
        if size_line.is_binding() {
            if !was_binding {
                self.commit_up_to(size_line.size.start);
            }
            self.pending.find_rows();
        }
        let is_full =
            size_line.is_binding() && size_line.has_all_it_owns(self.pending.rows().len());
        if is_full || size_line.is_note() || wait::is_too_far(&self.pending, size_line.size.start) {
            self.end_size_line();
            self.commit_what_is_final();
        }
    }

    /// Gives a binding size line its one result.
    pub(super) fn end_size_line(&mut self) {
        let Owner::SizeLine(size_line) = self.owner else { return };
        self.owner = Owner::Nobody;
        if !size_line.is_binding() {
            return;
        }
        match size_line.board(self.pending.rows()) {
            Some(rows) => self.answer(rows.len(), Some(size_line.size)),
            None => {
                self.refuse(self.diagnose_size(size_line.size));
                self.cover_by_error();
            }
        }
    }

    /// Settles all the text with no further result.
    pub(super) fn cover_by_error(&mut self) {
        let end = self.pending.text().len();
        self.pending.find_rows();
        while !self.pending.rows().is_empty() {
            self.take_rows(self.pending.rows().len());
        }
        self.pending.ignore_numbers_before(end);
        self.notes.start_at(end);
        self.owner = Owner::Error;
    }
}
