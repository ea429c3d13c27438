//! Adds results to the queue: a board from its rows, or an error with its cause, line and column.
//!
//! To *refuse* text is to add its error. Each error *mutes* the search for strays, so that the rest
//! of a damaged board gives no further errors.

use super::Committer;
use crate::board::{Board, BoardError};
use crate::text::builder::BoardBuilder;
use crate::text::error::{ErrorAt, ParseError, ParseErrorKind as Kind};
use crate::text::reader::diagnose::{self, SizedBottom};
use crate::text::reader::rules::alignment::RowWithGap;
use crate::text::reader::rules::size::StatedSize;
use crate::text::reader::rules::stray::{Stray, StrayKind};

impl Committer {
    /// Reports the first `height` pending rows as one board, and removes them. If they are no valid
    /// board, or do not have the stated `size`, the result is an error.
    pub(super) fn report_board(&mut self, height: usize, size: Option<StatedSize>) {
        let rows = &self.pending.rows()[..height];
        let (top, bottom) = (rows[0].row, rows[height - 1].row);
        let start = size.map_or(top.start, |size| size.start);
        let board = match size {
            Some(size) if (size.rows, size.columns) != (height, top.width) => {
                Err(self.diagnose_size(size))
            }
            _ => build_board(self.pending.text(), rows, start),
        };
        match board {
            Ok(_) if self.wants_one_board && self.results.has_had_any() => {
                self.refuse((start, Kind::SecondBoard));
            }
            Ok(board) => self.results.push(Ok(board)),
            Err((at, Kind::Board(BoardError::TooLarge))) if size.is_none() => {
                self.refuse_as_too_large(at);
            }
            Err(error) => self.refuse(error),
        }
        self.sized_bottom = size.map(|size| SizedBottom {
            line: self.pending.line_number_at(bottom.end),
            width: size.columns,
        });
        self.remove_rows(height);
        self.resume_strays_at(bottom.end);
    }

    /// Removes the first `count` pending rows, and remembers the last of them for rule 5.
    pub(super) fn remove_rows(&mut self, count: usize) {
        self.strays.remember_row(self.pending.text(), self.pending.rows()[count - 1].row);
        self.pending.remove_rows(count);
    }

    /// Refuses rows without a size that have too many cells, from the offset `top` on. This may
    /// happen before it is known whether they get a bottom row, and so whether they are a board or
    /// strays. For the result to be the same either way, they share one error with the strays
    /// before them.
    pub(super) fn refuse_as_too_large(&mut self, top: usize) {
        // A stray before `top` gets its error first, and mutes this one. So does an earlier call
        // for the same rows, since each new line may bring another call.
        self.search_notes(top, top);
        if !self.strays.is_muted() {
            self.refuse((top, Kind::Board(BoardError::TooLarge)));
        }
    }

    pub(super) fn refuse_stray(&mut self, stray: Stray) {
        let line = self.pending.line_number_at(stray.at);
        let bottom_above = self.sized_bottom.filter(|bottom| bottom.line + 1 == line);
        let error = diagnose::of_stray(&self.pending, stray, self.strays.last_row(), bottom_above);
        let mut error = self.pending.locate(error);
        if stray.kind == StrayKind::MistypedRow {
            error.mark_as_mistyped_row();
        }
        self.report_error(error);
    }

    /// Why the pending rows are no board of this size.
    pub(super) fn diagnose_size(&self, size: StatedSize) -> ErrorAt {
        diagnose::of_board(self.pending.text(), self.pending.rows(), Some(size))
    }

    pub(super) fn refuse(&mut self, error: ErrorAt) {
        let error = self.pending.locate(error);
        self.report_error(error);
    }

    fn report_error(&mut self, error: ParseError) {
        self.results.push(Err(error));
        self.strays.mute();
    }
}

/// An error about the whole board, such as a missing marble, gets the offset `start`.
fn build_board(text: &str, rows: &[RowWithGap], start: usize) -> Result<Board, ErrorAt> {
    let mut builder = BoardBuilder::new(start, rows[0].row.width);
    for RowWithGap { row, .. } in rows {
        builder.add_row(row.cells(text))?;
    }
    builder.finish()
}
