//! Turns what is settled into a board, or into an error with its cause and place.

use super::Committer;
use crate::board::{Board, BoardError};
use crate::text::builder::BoardBuilder;
use crate::text::error::{ErrorAt, ParseError, ParseErrorKind as Kind};
use crate::text::reader::diagnose::{self, SizedBottom};
use crate::text::reader::rules::alignment::RowWithGap;
use crate::text::reader::rules::size::StatedSize;
use crate::text::reader::rules::stray::{Stray, StrayKind};

impl Committer {
    /// Takes the next `height` rows for a board, which is answered as it is written, or refused.
    pub(super) fn answer(&mut self, height: usize, size: Option<StatedSize>) {
        let rows = &self.pending.rows()[..height];
        let (top, bottom) = (rows[0].row, rows[height - 1].row);
        let start = size.map_or(top.start, |size| size.start);
        let board = match size {
            Some(size) if (size.rows, size.columns) != (height, top.width) => {
                Err(self.diagnose_size(size))
            }
            _ => as_written(self.pending.text(), rows, start),
        };
        match board {
            Ok(_) if self.results.wants_one && self.results.has_had_any => {
                self.refuse((start, Kind::SecondBoard));
            }
            Ok(board) => self.results.push(Ok(board)),
            Err((at, Kind::Board(BoardError::TooLarge))) if size.is_none() => {
                self.refuse_as_too_large(at);
            }
            Err(error) => self.refuse(error),
        }
        self.sized_bottom = size.map(|size| SizedBottom {
            line: self.pending.lines.line_of(bottom.end),
            width: size.columns,
        });
        self.take_rows(height);
        self.notes.start_at(bottom.end);
    }

    pub(super) fn take_rows(&mut self, count: usize) {
        self.notes.memory.last_row.set(self.pending.text(), self.pending.rows()[count - 1].row);
        self.pending.take_rows(count);
    }

    /// Such rows may or may not get a bottom, so they share their one error with the strays before them.
    pub(super) fn refuse_as_too_large(&mut self, top: usize) {
        self.search_notes(top, top);
        if !self.notes.memory.has_error {
            self.refuse((top, Kind::Board(BoardError::TooLarge)));
        }
    }

    pub(super) fn refuse_stray(&mut self, stray: Stray) {
        let line = self.pending.lines.line_of(stray.at);
        let bottom = self.sized_bottom.filter(|bottom| bottom.line + 1 == line);
        let error = diagnose::of_stray(&self.pending, stray, &self.notes.memory.last_row, bottom);
        let mut error = self.pending.lines.locate(error);
        if stray.kind == StrayKind::MistypedRow {
            error.mark_as_mistyped_row();
        }
        self.report(error);
    }

    pub(super) fn diagnose_size(&self, size: StatedSize) -> ErrorAt {
        diagnose::of_board(self.pending.text(), self.pending.rows(), Some(size))
    }

    pub(super) fn refuse(&mut self, error: ErrorAt) {
        let error = self.pending.lines.locate(error);
        self.report(error);
    }

    fn report(&mut self, error: ParseError) {
        self.results.push(Err(error));
        self.notes.memory.has_error = true;
    }
}

fn as_written(text: &str, rows: &[RowWithGap], start: usize) -> Result<Board, ErrorAt> {
    let mut builder = BoardBuilder::new(start, rows[0].row.width);
    for entry in rows {
        builder.add_row(entry.row.cells(text))?;
    }
    builder.finish()
}
