//! Applies the five rules to a stream of lines, and reports each result as soon as no later line
//! can change it.

use std::collections::VecDeque;
use std::mem::{replace, take};

use super::cause;
use super::frame::{frame, is_too_large};
use super::lines::{Lines, content, inner_lines, respell};
use super::row::rows;
use super::size::{StatedSize, size_before, size_line};
use super::step::{Entry, gap, in_step, may_go_on};
use super::stray::{hides_a_row, stray};
use crate::board::{Board, BoardError, Size};
use crate::text::draft::Draft;
use crate::text::error::{Fault, MAX_TEXT_BYTES, ParseError, ParseErrorKind as Kind};

pub type Found = VecDeque<Result<Board, ParseError>>;

/// Whose the next line is.
#[derive(Clone, Copy, Default)]
enum Owner {
    #[default]
    Nobody,
    /// A size line, with the lines so far that are not blank.
    Size(StatedSize, usize),
    /// The error of a size line, if the line has two walls.
    Error,
}

#[derive(Default)]
pub(super) struct Rules {
    pub found: Found,
    pub found_any: bool,
    /// Makes a second board an error.
    pub wants_one: bool,
    pub window: Lines,
    /// The last line and the width of the latest board that had a size.
    pub bottom: (u64, usize),
    /// The strays between two boards make one error, and that is out.
    has_stray: bool,
    owner: Owner,
    /// The first `settled` have had their result. The last few stay, for a damaged board's top.
    rows: Vec<Entry>,
    settled: usize,
    /// Beside a board, only a gap of about this many bytes can be one row in step with it.
    room: Option<usize>,
    /// The text before this offset has had its result.
    done: usize,
    /// The next error is out already, because its board had grown too large.
    is_error_out: bool,
}

impl Rules {
    /// Whether no row and no size waits for more lines.
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty() && matches!(self.owner, Owner::Nobody)
    }

    pub fn line(&mut self, bytes: &[u8]) {
        let line = respell(bytes);
        if let Some(size) = size_line(&line) {
            self.end();
            self.owner = Owner::Size(size, 0);
            return self.window.push(&line);
        }
        self.trim();
        self.window.push(&line);
        let (text, old) = (&self.window.text, self.rows.len());
        if matches!(self.owner, Owner::Error) && line.matches('#').nth(1).is_some() {
            return self.done = text.len();
        }
        rows(text, self.window.last_line, |row| {
            let size = size_before(text, self.rows.last().map_or(self.done, |it| it.row.end), row);
            let gap = gap(text, &self.rows, row);
            self.rows.push(Entry { row, line: self.window.lines, size, gap });
        });
        let Owner::Size(size, lines) = take(&mut self.owner) else { return self.settle(false) };
        let lines = lines + usize::from(self.rows.len() > old || !content(&line).is_empty());
        self.owner = Owner::Size(size, lines);
        let is_full = lines.max(self.rows.len()) >= size.check().map_or(1, Size::rows);
        let is_note = lines > 0 && self.rows.is_empty() && size.is_in_text;
        if is_full || is_note || text.len() > MAX_TEXT_BYTES {
            self.end_size();
            self.settle(false);
        }
    }

    /// Refuses a line that is too long. Its error also stands for the board around it.
    pub fn long_line(&mut self, start: &[u8]) {
        let has_size = matches!(take(&mut self.owner), Owner::Size(..));
        self.rows.retain(|_| !has_size);
        self.has_stray = true;
        self.end();
        self.window.push(&respell(start));
        self.refuse((0, Kind::LineTooLong));
        self.end();
        self.owner = if has_size { Owner::Error } else { Owner::Nobody };
    }

    /// Gives the results of all that waits, as a size line or the end of the input does.
    pub fn end(&mut self) {
        self.end_size();
        self.settle(true);
        self.window.text.clear();
        (self.owner, self.done, self.window.last_line) = Default::default();
    }

    /// Passes over lines that end all that waits: notes, or boards that were read elsewhere.
    #[inline(always)]
    pub fn skip(&mut self, lines: u64, has_boards: bool) {
        if !self.window.text.is_empty() {
            self.end();
        }
        self.window.lines += lines;
        self.found_any |= has_boards;
        self.has_stray &= !has_boards;
    }

    fn refuse(&mut self, fault: Fault) {
        if !take(&mut self.is_error_out) {
            self.found.push_back(Err(self.window.locate(fault)));
        }
        (self.found_any, self.has_stray) = (true, true);
    }

    /// Gives a size line its one result.
    fn end_size(&mut self) {
        let Owner::Size(size, _) = take(&mut self.owner) else { return };
        let (text, under) = (&self.window.text, &self.rows[..self.rows.len().min(size.rows)]);
        if self.rows.is_empty() && (size.is_in_text || size.check().is_err()) {
            return;
        }
        let before = |top: &Entry| inner_lines(&text[..top.row.start]).map(content);
        let is_next = under.first().is_some_and(|top| before(top).all(str::is_empty));
        if is_next && frame(in_step(under, true), false) == Some(under.len()) {
            return self.answer(under.len(), Some(size));
        }
        self.refuse(cause::of_board(text, &self.rows, Some(size)));
        self.rows.clear();
        (self.owner, self.done, self.has_stray) = (Owner::Error, self.window.text.len(), false);
    }

    /// Divides the rows that no size line owns into boards and strays.
    fn settle(&mut self, is_end: bool) {
        while let rows @ &[top, ..] = &self.rows[self.settled..] {
            let height = top.size.map_or(Size::LONGEST_SIDE, |size| size.rows);
            let series = in_step(&rows[..rows.len().min(height)], top.size.is_some());
            let is_open = !is_end && series.len() == rows.len() && rows.len() < height;
            match frame(series, is_open && may_go_on(series, &self.window)) {
                None if self.has_stray || self.is_error_out || !is_too_large(series) => break,
                None => {
                    self.refuse((top.row.start, Kind::Board(BoardError::TooLarge)));
                    (self.is_error_out, self.has_stray) = (true, false);
                }
                // The line under a stray helps to name its cause.
                Some(0) if is_open && top.line == self.window.lines => break,
                Some(0) => self.pass_over_row(),
                Some(height) => self.answer(height, top.size),
            }
        }
        let (is_waiting, last_line) = (self.settled < self.rows.len(), self.window.last_line);
        if !is_waiting {
            // The last line may yet be needed, for a size.
            self.search(if is_end { self.window.text.len() } else { last_line });
        }
        let may_be_top = is_waiting || !is_end && self.window.text[last_line..].contains('#');
        let kept = self.settled.min(if may_be_top { 3 } else { 0 });
        self.rows.drain(..replace(&mut self.settled, kept) - kept);
    }

    /// Takes the next `height` rows for a board, which is answered as it is written, or refused.
    fn answer(&mut self, height: usize, size: Option<StatedSize>) {
        let frame = &self.rows[self.settled..][..height];
        let (top, second, bottom) = (frame[0].row, frame[1].row, frame[height - 1]);
        // A second row of walls at its edge may be the edge of a mistyped board that touches it.
        let spare = usize::from(size.is_none() && frame[height - 2].row.is_walls);
        self.room = Some(2 * second.start - top.start - top.end);
        if size.is_none() && second.is_walls {
            self.refuse_strays();
        }
        self.search(top.start);
        let (text, rows) = (&self.window.text, &self.rows[self.settled..]);
        let start = size.map_or(top.start, |size| size.start);
        let mut draft = Draft::new(start, top.width);
        let drafted = match size.filter(|size| (size.rows, size.columns) != (height, top.width)) {
            Some(_) => Err(cause::of_board(text, rows, size)),
            None => rows[..height].iter().try_for_each(|it| draft.add_row(it.row.cells(text))),
        };
        match drafted.and_then(|()| draft.finish()) {
            Ok(_) if self.wants_one && self.found_any => self.refuse((start, Kind::SecondBoard)),
            Ok(board) => self.found.push_back(Ok(board)),
            Err(fault) => self.refuse(fault),
        }
        self.bottom = (bottom.line, size.map_or(0, |size| size.columns));
        self.rows.drain(..replace(&mut self.settled, spare) + height - spare);
        (self.done, self.found_any, self.has_stray) = (bottom.row.end, true, false);
    }

    /// The next row starts no board. That is an error of its own if it has a size.
    fn pass_over_row(&mut self) {
        self.refuse_strays();
        let Entry { row, size, .. } = self.rows[self.settled];
        if size.is_some() {
            self.refuse(cause::of_board(&self.window.text, &self.rows[self.settled..], size));
        }
        (self.settled, self.done, self.room) = (self.settled + 1, row.end - 1, None);
    }

    /// Refuses the first stray up to the end of the next row.
    fn refuse_strays(&mut self) {
        let (text, Entry { row, line, gap, .. }) = (&self.window.text, self.rows[self.settled]);
        let above = |top: &usize| self.rows[*top].row;
        // A typo can cut two narrower rows of walls out of the row between a top and a bottom.
        let mut tops = (self.settled.saturating_sub(3)..self.settled).rev();
        let tops = [tops.clone().find(|top| above(top).width >= row.width), tops.next()];
        let is_hiding = |top: &usize| hides_a_row(text, above(top), row, self.room);
        let hiding = tops.into_iter().flatten().find(is_hiding);
        let sign = stray(text, self.done..row.end);
        if !self.has_stray && (sign.is_some() || !row.is_walls || hiding.is_some()) {
            let at = sign.map_or(row.start, |sign| sign.min(row.start));
            let is_near = |top: &_| inner_lines(&text[above(top).start..at]).count() <= 1;
            self.refuse(match hiding.or(tops[1].filter(|top| gap.keeps_shape || is_near(top))) {
                Some(top) => cause::of_board(text, &self.rows[top..], None),
                None if self.bottom == (line - 1, row.width) => (row.start, Kind::ExtraRows),
                None => cause::of_stray(text, at),
            });
        }
    }

    /// Refuses a stray in the text up to `end`, which has no row.
    fn search(&mut self, end: usize) {
        let (text, from) = (&self.window.text, self.done.min(end));
        if let Some(at) = stray(text, from..end).filter(|_| !self.has_stray) {
            self.refuse(cause::of_stray(text, at));
        }
        self.done = self.done.max(end);
    }

    /// Drops the lines that no rule looks back at, once they are most of the window.
    fn trim(&mut self) {
        let needed = self.rows.first().map_or(self.done, |it| it.row.start.min(self.done));
        if needed > (self.window.text.len() / 2).max(MAX_TEXT_BYTES / 16) {
            let ends = self.window.text[..needed].rmatch_indices('\n');
            let len = ends.map(|(end, _)| end + 1).nth(2).unwrap_or(0);
            self.window.text.drain(..len);
            self.done -= len;
            for Entry { row, size, .. } in &mut self.rows {
                (row.start, row.end) = (row.start - len, row.end - len);
                size.iter_mut().for_each(|size| size.start -= len);
            }
        }
    }
}
