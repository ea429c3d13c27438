//! Searches the text outside the boards for strays, by rule 5.
//!
//! The text comes a part at a time, and earlier parts may be gone. [`StrayFinder`] holds what rule
//! 5 must still know about the text that has been committed.

use std::ops::Range;

use super::rules::mistyped_row::RowPattern;
use super::rules::row::Row;
use super::rules::stray::{self, Stray, StrayKind};

#[derive(Clone, Default, PartialEq)]
pub(super) struct StrayFinder {
    /// The last committed row. Later text that almost fits its pattern is a mistyped row.
    last_row: RowPattern,
    /// A damaged board usually leaves several strays, so all the strays between two boards make one
    /// error. Once an error has been reported, the finder is muted until after the next board or
    /// size line.
    is_muted: bool,
}

impl StrayFinder {
    /// The first stray that starts in `part`, which must hold no row. The stray may reach to the
    /// end of `text`. `row_above` is the last row before `part`, if that row is in no board.
    pub fn first_in_notes(
        &self,
        text: &str,
        part: Range<usize>,
        row_above: Option<Row>,
    ) -> Option<Stray> {
        if self.is_muted || part.is_empty() {
            return None;
        }
        let mistyped_row = self.first_mistyped_row(text, part.clone(), row_above);
        mistyped_row.into_iter().chain(stray::among_notes(text, part)).min()
    }

    /// The first stray that starts in `part`, which ends with a `row` that is in no board. That row
    /// may itself be the stray. `row_above` is the row before it, if that is in no board either.
    pub fn first_up_to_row(
        &self,
        text: &str,
        part: Range<usize>,
        row_above: Option<Row>,
        row: Row,
    ) -> Option<Stray> {
        if self.is_muted {
            return None;
        }
        let strays = [
            stray::loose_row(row),
            // A mistyped row may look like a shorter row, so it may start where `row` does.
            self.first_mistyped_row(text, part.start..row.start + 1, row_above),
            // Two loose rows of walls may be the top and the bottom of a board whose middle is
            // damaged.
            row_above.and_then(|above| stray::between_wall_rows(text, above, row)),
            stray::among_notes(text, part),
        ];
        strays.into_iter().flatten().min()
    }

    pub fn last_row(&self) -> &RowPattern {
        &self.last_row
    }

    pub fn remember_row(&mut self, text: &str, row: Row) {
        self.last_row.set(text, row);
    }

    /// Remembers the bottom row of a board that the fast parser has read.
    pub fn remember_clean_row(&mut self, width: usize) {
        self.last_row.set_clean(width);
    }

    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Call this when an error is reported. That error also stands for the strays that follow it.
    pub fn mute(&mut self) {
        self.is_muted = true;
    }

    /// Call this after a board, or after the lines that a size line's error covers.
    pub fn unmute(&mut self) {
        self.is_muted = false;
    }

    fn first_mistyped_row(
        &self,
        text: &str,
        starts: Range<usize>,
        row_above: Option<Row>,
    ) -> Option<Stray> {
        // `starts` may include the last wall of the row above, which cannot start another row.
        let from = row_above.map_or(starts.start, |above| starts.start.max(above.end));
        let found = self.last_row.first_mistyped_row(text, from..starts.end);
        found.map(|at| StrayKind::MistypedRow.at(at))
    }
}
