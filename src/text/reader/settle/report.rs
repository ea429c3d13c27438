//! Turns what is settled into a board, or into an error with its cause and place.

use super::Settler;
use crate::board::{Board, BoardError};
use crate::text::draft::Draft;
use crate::text::error::{Fault, ParseError, ParseErrorKind as Kind};
use crate::text::reader::cause::{self, SizedBottom};
use crate::text::reader::rules::size::StatedSize;
use crate::text::reader::rules::step::Step;
use crate::text::reader::rules::stray::{Stray, StrayKind};

impl Settler {
    /// Takes the next `height` rows for a board, which is answered as it is written, or refused.
    pub(super) fn answer(&mut self, height: usize, size: Option<StatedSize>) {
        let rows = &self.backlog.rows()[..height];
        let (top, bottom) = (rows[0].row, rows[height - 1].row);
        let start = size.map_or(top.start, |size| size.start);
        let board = match size {
            Some(size) if (size.rows, size.columns) != (height, top.width) => {
                Err(self.cause_of_size(size))
            }
            _ => as_written(self.backlog.text(), rows, start),
        };
        match board {
            Ok(_) if self.results.wants_one && self.results.has_had_any => {
                self.refuse((start, Kind::SecondBoard));
            }
            Ok(board) => self.results.push(Ok(board)),
            Err((at, Kind::Board(BoardError::TooLarge))) if size.is_none() => {
                self.refuse_as_too_large(at);
            }
            Err(fault) => self.refuse(fault),
        }
        self.sized_bottom = size.map(|size| SizedBottom {
            line: self.backlog.lines.line_of(bottom.end),
            width: size.columns,
        });
        self.take_rows(height);
        self.notes.start_at(bottom.end);
    }

    pub(super) fn take_rows(&mut self, count: usize) {
        self.notes.memory.last_row.set(self.backlog.text(), self.backlog.rows()[count - 1].row);
        self.backlog.take_rows(count);
    }

    /// Such rows may or may not get a bottom, so they share their one error with the strays before them.
    pub(super) fn refuse_as_too_large(&mut self, top: usize) {
        self.search_notes(top, top);
        if !self.notes.memory.has_error {
            self.refuse((top, Kind::Board(BoardError::TooLarge)));
        }
    }

    pub(super) fn refuse_stray(&mut self, stray: Stray) {
        let line = self.backlog.lines.line_of(stray.at);
        let bottom = self.sized_bottom.filter(|bottom| bottom.line + 1 == line);
        let fault = cause::of_stray(&self.backlog, stray, &self.notes.memory.last_row, bottom);
        let mut error = self.backlog.lines.locate(fault);
        if stray.kind == StrayKind::NearRow {
            error.mark_as_near_row();
        }
        self.report(error);
    }

    pub(super) fn cause_of_size(&self, size: StatedSize) -> Fault {
        cause::of_board(self.backlog.text(), self.backlog.rows(), Some(size))
    }

    pub(super) fn refuse(&mut self, fault: Fault) {
        let error = self.backlog.lines.locate(fault);
        self.report(error);
    }

    fn report(&mut self, error: ParseError) {
        self.results.push(Err(error));
        self.notes.memory.has_error = true;
    }
}

fn as_written(text: &str, rows: &[Step], start: usize) -> Result<Board, Fault> {
    let mut draft = Draft::new(start, rows[0].row.width);
    for step in rows {
        draft.add_row(step.row.cells(text))?;
    }
    draft.finish()
}
