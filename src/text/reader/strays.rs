//! Searches the text outside the boards for strays, a stretch at a time, by rule 5.

use super::pending::PendingText;
use super::rules::mistyped_row::RowPattern;
use super::rules::row::Row;
use super::rules::stray::{self, Stray, StrayKind};

#[derive(Default)]
pub(super) struct Notes {
    /// The text before this offset is settled.
    pub searched: usize,
    pub memory: Memory,
}

/// All that settled text still means for later text.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Memory {
    pub last_row: RowPattern,
    /// The strays between two boards make one error, and that is out.
    pub has_error: bool,
}

impl Notes {
    /// The first stray that starts before `end`, where no row does. It may reach to `text`'s end.
    pub fn search_up_to(
        &mut self,
        text: &str,
        end: usize,
        loose_row: Option<Row>,
    ) -> Option<Stray> {
        let part = self.searched..end;
        self.searched = self.searched.max(end);
        if self.memory.has_error || part.is_empty() {
            return None;
        }
        let mistyped_row = self.first_mistyped_row(text, part.start, end, loose_row);
        mistyped_row.into_iter().chain(stray::among_notes(text, part)).min()
    }

    /// The same up to the end of the backlog's next row, which is in no board.
    pub fn search_through(&mut self, pending: &PendingText) -> Option<Stray> {
        let (text, above, row) = (pending.text(), pending.loose_row(), pending.rows()[0].row);
        // The row's last wall may start a stray, which the next search finds.
        let part = self.searched..row.end - 1;
        self.searched = part.end;
        if self.memory.has_error {
            return None;
        }
        let strays = [
            stray::loose_row(row),
            self.first_mistyped_row(text, part.start, row.start + 1, above),
            above.and_then(|above| stray::between_walls(text, above, row)),
            stray::among_notes(text, part),
        ];
        strays.into_iter().flatten().min()
    }

    /// Goes on after a board, or after a size line's error.
    pub fn start_at(&mut self, start: usize) {
        self.searched = start;
        self.memory.has_error = false;
    }

    fn first_mistyped_row(
        &self,
        text: &str,
        from: usize,
        end: usize,
        above: Option<Row>,
    ) -> Option<Stray> {
        let from = above.map_or(from, |above| from.max(above.end));
        self.memory
            .last_row
            .first_mistyped_row(text, from..end)
            .map(|at| StrayKind::MistypedRow.at(at))
    }
}
