//! Turns lines into boards and errors. It applies the [rules](super::rules) to as much of the
//! pending text as need not [wait](super::wait) for more lines.
//!
//! [`Committer::add_line`] is the way in. A line under a size line goes to [`size_line`], and any
//! other line to [`unsized_rows`]. Both hand what they find to [`report`]. Once a size line has
//! given an error, the remaining lines of its board are discarded.

mod report;
mod size_line;
mod unsized_rows;

use super::diagnose::SizedBottom;
use super::pending::{LineOwner, PendingText};
use super::results::Results;
use super::rules::size::{SizeLine, has_two_walls, last_two_numbers};
use super::rules::spelling::respell;
use super::strays::StrayFinder;
use crate::board::Size;
use crate::text::error::ParseErrorKind as Kind;

#[derive(Default)]
pub(super) struct Committer {
    pending: PendingText,
    strays: StrayFinder,
    results: Results,
    /// Whether a second board is an error.
    wants_one_board: bool,
    /// Where the last board ended, if it had a size. A row right under that board gets the message
    /// that the board has too many rows.
    sized_bottom: Option<SizedBottom>,
}

impl Committer {
    /// A committer for a text that must hold exactly one board.
    pub fn for_one_board() -> Self {
        Self { wants_one_board: true, ..Self::default() }
    }

    pub fn wants_one_board(&self) -> bool {
        self.wants_one_board
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn results_mut(&mut self) -> &mut Results {
        &mut self.results
    }

    /// Takes the next line, without its line end.
    pub fn add_line(&mut self, bytes: &[u8]) {
        // The rules see each blank as a space, and each full-width cell as ASCII.
        let line = respell(bytes);
        self.pending.drop_old_lines();
        let size_line = SizeLine::of(&line, self.pending.text().len());
        // A size line owns the lines under it only up to the next size line.
        if size_line.is_some() {
            self.end_size_line();
        }
        self.pending.push_line(&line);
        match (size_line, self.pending.line_owner()) {
            (Some(size_line), _) => self.start_size_line(size_line),
            (None, LineOwner::SizeLine(size_line)) => self.follow_size_line(size_line),
            (None, LineOwner::FailedSizeLine) if has_two_walls(&line) => self.discard_under_error(),
            (None, _) => {
                self.pending.set_line_owner(LineOwner::Nobody);
                self.commit_what_is_final();
            }
        }
    }

    /// Refuses a line that is too long, and shows its `start` in the error. That one error also
    /// stands for the board around the line.
    pub fn add_long_line(&mut self, start: &[u8]) {
        let has_size =
            matches!(self.pending.line_owner(), LineOwner::SizeLine(line) if line.is_binding());
        if has_size {
            self.discard_under_error();
        }
        // The rows above may be a board that this line cuts off. Muting keeps them from being
        // reported as strays.
        self.strays.mute();
        self.commit_all();
        self.pending.push_line(&respell(start));
        // The pending text is now only this line, so the line starts at offset 0.
        self.refuse((0, Kind::LineTooLong));
        self.pending.clear();
        if has_size {
            self.pending.set_line_owner(LineOwner::FailedSizeLine);
        }
    }

    /// Gives the results of all pending text. Call this only when no later line can change them, as
    /// at a binding size line or at the end of the input.
    #[inline(always)]
    pub fn commit_all(&mut self) {
        if !self.pending.text().is_empty() {
            self.end_size_line();
            self.commit_up_to(self.pending.text().len());
            self.pending.clear();
        }
        self.pending.set_line_owner(LineOwner::Nobody);
    }

    /// Counts lines that the rules need not see. All earlier text must be committed.
    #[inline(always)]
    pub fn skip_lines(&mut self, lines: u64) {
        self.pending.skip_lines(lines);
    }

    /// Counts lines of clean boards that the fast parser has read. `last` is the size of the last
    /// of those boards. All earlier text must be committed.
    pub fn skip_clean_boards(&mut self, lines: u64, last: Size, has_size_line: bool) {
        self.skip_lines(lines);
        // The pending text is empty, so the notes after the boards will start at offset 0.
        self.resume_strays_at(0);
        self.strays.remember_clean_row(last.columns());
        let bottom = SizedBottom { line: self.line_count(), width: last.columns() };
        self.sized_bottom = has_size_line.then_some(bottom);
    }

    /// Counts lines in which another thread has found boards, and takes over that thread's state.
    /// All earlier text must be committed.
    pub fn skip_lines_of_other_thread(&mut self, lines: u64, strays_after: &StrayFinder) {
        self.skip_lines(lines);
        self.strays.clone_from(strays_after);
        self.results.mark_boards_found_elsewhere();
    }

    /// What rule 5 must know about the committed text, to find the strays in later text.
    pub fn strays(&self) -> &StrayFinder {
        &self.strays
    }

    pub fn line_count(&self) -> u64 {
        self.pending.line_count()
    }

    /// Whether no row and no size line is waiting for more lines. A loose row counts as waiting,
    /// because the gap under it may yet hold a stray.
    pub fn is_idle(&self) -> bool {
        self.pending.loose_and_pending_rows().is_empty()
            && matches!(self.pending.line_owner(), LineOwner::Nobody)
    }

    /// Whether the last two numbers of the last line have only blanks between them, and so could be
    /// the size of a board on the next line. Other text may follow them, as in `3 5: easy`. The
    /// fast parser would miss such a size, so it must not take that board.
    pub fn may_end_with_a_size(&self) -> bool {
        let (line, from) = (self.pending.last_line(), 0);
        !line.is_empty() && last_two_numbers(line, from).is_some()
    }

    /// Goes on with the search for strays at `offset`. After an error the search is *muted*, so
    /// that one damaged board gives one error. From here on, a stray gets an error again.
    fn resume_strays_at(&mut self, offset: usize) {
        self.pending.resume_search_for_strays_at(offset);
        self.strays.unmute();
    }
}
