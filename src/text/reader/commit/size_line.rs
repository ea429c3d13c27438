//! Commits the lines under a size line, by rule 4.
//!
//! A size line is *binding* if it must give a result: one board of that size, or one error. A bare
//! `3 5` is binding at once. A line such as `// 3 5` is undecided until the next line comes. It
//! becomes binding if that line has a row, and otherwise it is a *note*, and is ignored.

use super::Committer;
use crate::text::reader::pending::LineOwner;
use crate::text::reader::rules::row::first_row;
use crate::text::reader::rules::size::SizeLine;
use crate::text::reader::wait;

impl Committer {
    /// Takes a size line that has just been pushed. No board reaches across a binding size line.
    pub(super) fn start_size_line(&mut self, size_line: SizeLine) {
        if size_line.is_binding() {
            self.commit_up_to(size_line.start());
        } else {
            self.commit_what_is_final();
        }
        self.pending.set_line_owner(LineOwner::SizeLine(size_line));
    }

    /// Takes a line that has just been pushed under `size_line`.
    pub(super) fn follow_size_line(&mut self, mut size_line: SizeLine) {
        let was_binding = size_line.is_binding();
        let line = self.pending.last_line();
        size_line.add_line(line, first_row(line, 0).is_some());
        self.pending.set_line_owner(LineOwner::SizeLine(size_line));
        if size_line.is_binding() {
            // Only now is it known that the text above ends at the size line.
            if !was_binding {
                self.commit_up_to(size_line.start());
            }
            self.pending.find_rows();
        }
        let is_full =
            size_line.is_binding() && size_line.has_all_it_owns(self.pending.rows().len());
        // A board may have at most 1 MiB of text, so that the pending text stays bounded.
        if is_full || size_line.is_note() || wait::is_too_far(&self.pending, size_line.start()) {
            self.end_size_line();
            self.commit_what_is_final();
        }
    }

    /// Ends the size line that owns the next line, if there is one. A binding one gives its result.
    pub(super) fn end_size_line(&mut self) {
        let LineOwner::SizeLine(size_line) = self.pending.line_owner() else { return };
        self.pending.set_line_owner(LineOwner::Nobody);
        if !size_line.is_binding() {
            return;
        }
        match size_line.board(self.pending.rows()) {
            Some(rows) => self.report_board(rows.len(), Some(size_line.size())),
            None => {
                self.refuse(self.diagnose_size(size_line.size()));
                self.discard_under_error();
            }
        }
    }

    /// Discards all pending text, because a size line's error stands for it. The same error covers
    /// the following lines too, until one has fewer than two walls.
    pub(super) fn discard_under_error(&mut self) {
        let end = self.pending.text().len();
        self.pending.find_rows();
        // Only a limited number of rows is pending at a time, and removing them finds the next
        // ones.
        while !self.pending.rows().is_empty() {
            self.remove_rows(self.pending.rows().len());
        }
        // Two numbers in the discarded text must not become the size of a later board.
        self.pending.ignore_numbers_before(end);
        self.resume_strays_at(end);
        self.pending.set_line_owner(LineOwner::FailedSizeLine);
    }
}
