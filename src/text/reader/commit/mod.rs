//! Decides what each line is: it applies the [rules](super::rules) in their order, to as much text
//! as need not [wait](super::wait) any longer.

mod report;
mod size_line;
mod unsized_rows;

use super::diagnose::SizedBottom;
use super::pending::PendingText;
use super::results::Results;
use super::rules::size::{SizeLine, has_two_walls, last_two_numbers};
use super::rules::spelling::respell;
use super::strays::Notes;
use crate::board::Size;
use crate::text::error::ParseErrorKind as Kind;

/// Less text than this is not worth moving.
const LEAST_TO_TRIM: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Committer {
    pub results: Results,
    pub notes: Notes,
    pending: PendingText,
    owner: Owner,
    /// Only for naming a cause.
    sized_bottom: Option<SizedBottom>,
    /// The text is trimmed whenever it has doubled, which keeps the time linear.
    len_after_trim: usize,
}

/// Whose the next line is, by rule 4.
#[derive(Clone, Copy, Default)]
enum Owner {
    #[default]
    Nobody,
    /// It may yet turn out to be a note.
    SizeLine(SizeLine),
    /// The error of a size line, if the line has two walls.
    Error,
}

impl Committer {
    pub fn add_line(&mut self, bytes: &[u8]) {
        let line = respell(bytes);
        self.trim();
        let size_line = SizeLine::of(&line, self.pending.text().len());
        if size_line.is_some() {
            self.end_size_line();
        }
        self.pending.lines.push(&line);
        match (size_line, self.owner) {
            (Some(size_line), _) => self.start_size_line(size_line),
            (None, Owner::SizeLine(size_line)) => self.follow_size_line(size_line),
            (None, Owner::Error) if has_two_walls(&line) => self.cover_by_error(),
            (None, _) => {
                self.owner = Owner::Nobody;
                self.commit_what_is_final();
            }
        }
    }

    /// Refuses a line that is too long. Its error also stands for the board around it.
    pub fn add_long_line(&mut self, start: &[u8]) {
        let has_size = matches!(self.owner, Owner::SizeLine(line) if line.is_binding());
        if has_size {
            self.cover_by_error();
        }
        self.notes.memory.has_error = true;
        self.commit_all();
        self.pending.lines.push(&respell(start));
        self.refuse((0, Kind::LineTooLong));
        self.drop_text();
        self.owner = if has_size { Owner::Error } else { Owner::Nobody };
    }

    /// Counts lines that were read elsewhere. All before them must be settled.
    #[inline(always)]
    pub fn skip_lines(&mut self, lines: u64) {
        self.pending.lines.skip(lines);
    }

    /// The same for lines that end with a board in the clean form.
    pub fn skip_clean_boards(&mut self, lines: u64, last: Size, has_size_line: bool) {
        self.skip_lines(lines);
        self.notes.start_at(0);
        self.notes.memory.last_row.set_clean(last.columns());
        let bottom = SizedBottom { line: self.line_count(), width: last.columns() };
        self.sized_bottom = has_size_line.then_some(bottom);
    }

    /// Gives the results of all that waits, as a binding size line or the end of the input does.
    #[inline(always)]
    pub fn commit_all(&mut self) {
        if !self.pending.text().is_empty() {
            self.end_size_line();
            self.commit_up_to(self.pending.text().len());
            self.drop_text();
        }
        self.owner = Owner::Nobody;
    }

    pub fn line_count(&self) -> u64 {
        self.pending.lines.count()
    }

    /// Whether no row and no size line waits for more lines.
    pub fn is_idle(&self) -> bool {
        self.pending.loose_and_later_rows().is_empty() && matches!(self.owner, Owner::Nobody)
    }

    /// Whether the last line may give its size to a row of walls on the next.
    pub fn ends_in_two_numbers(&self) -> bool {
        let line = self.pending.lines.last();
        !line.is_empty() && last_two_numbers(line, 0).is_some()
    }

    /// Drops the lines that no rule looks back at. Two stay, as rule 5 compares three.
    fn trim(&mut self) {
        let text = self.pending.text();
        if text.len() < LEAST_TO_TRIM.max(2 * self.len_after_trim) {
            return;
        }
        let first_row = self.pending.loose_and_later_rows().first();
        let needed = self.notes.searched.min(first_row.map_or(usize::MAX, |entry| entry.row.start));
        let len = text[..needed].rmatch_indices('\n').nth(2).map_or(0, |(end, _)| end + 1);
        self.pending.drop_first(len);
        self.notes.searched -= len;
        if let Owner::SizeLine(size_line) = &mut self.owner {
            size_line.size.start -= len;
        }
        self.len_after_trim = self.pending.text().len();
    }

    fn drop_text(&mut self) {
        self.pending.drop_first(self.pending.text().len());
        self.notes.searched = 0;
        self.len_after_trim = 0;
    }
}
