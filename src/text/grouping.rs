//! Turns lines into sizes and rows, and those into boards, as `docs/input.md` says. [`rows`] finds
//! the rows on a line, and a [`Streak`] decides whether they are a board or a note.

use std::collections::VecDeque;

use super::error::{ParseError, ParseErrorKind as Kind, Place};
use super::line::{Line, Span};
use super::rows::{self, Numbers};
use super::streak::{Announced, Gap, Row, Streak};
use crate::board::{Board, Size};

pub(super) type Found = VecDeque<Result<Board, ParseError>>;

/// Numbers this near to a row are its size, even if they differ from it. An escaped CRLF fits
/// in between.
const NEAR: usize = 4;

#[derive(Default)]
pub(super) struct Grouping {
    pub found: Found,
    /// Makes a second board an error.
    pub one_board_only: bool,
    pub found_any: bool,
    streak: Option<Streak>,
    /// The size of a board that has just had all its rows.
    just_filled: Option<Announced>,
    /// What may be a size, at the end of the line before.
    numbers_above: Option<((usize, usize), Place)>,
    /// The lines that have ended since the last row, and the characters after it on its own line.
    line_ends: u64,
    tail: usize,
}

impl Grouping {
    /// Whether the fast parser may take a board with a size line now.
    pub fn takes_sized(&self) -> bool {
        let is_second = self.one_board_only && (self.found_any || self.streak.is_some());
        !is_second && self.size().is_none()
    }

    /// And one without.
    pub fn takes_bare(&self) -> bool {
        self.takes_sized() && self.streak.is_none() && self.just_filled.is_none()
    }

    /// Takes a board that the fast parser read.
    #[inline(always)]
    pub fn clean_board(&mut self, board: Board) {
        if self.streak.is_some() || self.numbers_above.is_some() {
            self.interrupt();
        }
        let (rows, columns) = (board.layout().size().rows(), board.layout().size().columns());
        self.just_filled = Some(Announced { rows, columns, is_size_line: true });
        self.line_ends = 1;
        self.report(Ok(board));
    }

    /// Ends what the next line will end, given that it is a size line or blank. Returns false, and
    /// does nothing, if a blank line would leave something open.
    pub fn cut(&mut self) -> bool {
        let can_cut =
            self.streak.as_ref().is_none_or(|streak| streak.ends_at_pause(self.line_ends, true));
        if can_cut {
            self.interrupt();
        }
        can_cut
    }

    pub fn line(&mut self, line: &Line) {
        let (content, numbers_above) = (line.content(), self.numbers_above.take());
        if let Some((rows, columns)) = content.size() {
            self.start_sized(content.place(0), Announced { rows, columns, is_size_line: true });
            (self.line_ends, self.tail) = (0, 0);
        } else if content.is_bare_row() {
            self.row(content, true, 0, None);
            self.tail = 0;
        } else {
            let (mut from, mut size) = (0, numbers_above);
            while let Some(cells) =
                rows::find(line, from, self.streak.as_ref().and_then(Streak::shape))
            {
                self.row(cells, false, from, size.take());
                from = cells.range().end;
            }
            if from == 0 {
                self.pause(content);
            } else {
                self.tail = line.characters().len() - from;
            }
            let numbers = rows::last_numbers(line, from..line.characters().len());
            self.numbers_above = numbers.map(|numbers| (numbers.values, line.place(numbers.start)));
        }
        self.line_ends += 1;
    }

    /// A line that could not be read spoils the board that it is in.
    pub fn bad_line(&mut self, error: ParseError) {
        match &mut self.streak {
            Some(streak) if !streak.is_closed() => streak.skip_bad_line(),
            _ => self.interrupt(),
        }
        self.report(Err(error));
        self.settle();
    }

    pub fn finish(&mut self, last_line: &Line) {
        self.close(None);
        if !self.found_any {
            self.report(Err(last_line.place(0).error(Kind::NoBoard)));
        }
    }

    fn size(&self) -> Option<Announced> {
        self.streak.as_ref()?.announced()
    }

    /// A line with no row.
    fn pause(&mut self, content: Span) {
        let is_blank = content.len() == 0;
        self.just_filled = None;
        match self.size() {
            // A size that no board can have may be a typo, and must not swallow all that follows.
            Some(size) if size.is_size_line && !is_blank => match Size::new(size.rows, 3) {
                Ok(_) => self.add(Row { cells: content, is_bare: true, gap: self.gap(0) }),
                Err(_) => self.close(None),
            },
            _ if self
                .streak
                .as_ref()
                .is_some_and(|it| it.ends_at_pause(self.line_ends, is_blank)) =>
            {
                self.close(None)
            }
            _ => {}
        }
    }

    /// `from` is where the row before it on this line ended, or else 0.
    fn row(
        &mut self,
        cells: Span,
        is_bare: bool,
        from: usize,
        above: Option<((usize, usize), Place)>,
    ) {
        let row = Row { cells, is_bare, gap: self.gap(cells.range().start - from) };
        if !is_bare
            && cells.is_all_wall()
            && let Some((start, size)) = self.size_before(cells, from, above)
        {
            self.start_sized(start, size);
        }
        if self.streak.as_ref().is_some_and(|streak| !streak.takes(row)) {
            self.close(None);
        }
        let just_filled = self.just_filled.take();
        self.streak.get_or_insert_with(|| start_without_size(row, just_filled));
        self.add(row);
    }

    /// Numbers among other text are a size only where a board can start, and only if they stand
    /// right before its top row or agree with its width.
    fn size_before(
        &self,
        cells: Span,
        from: usize,
        above: Option<((usize, usize), Place)>,
    ) -> Option<(Place, Announced)> {
        let (line, row_start) = (cells.line(), cells.range().start);
        let beside = rows::last_numbers(line, from..row_start);
        let is_near = beside.is_some_and(|numbers| row_start - numbers.end <= NEAR);
        let beside = beside.map(|Numbers { values, start, .. }| (values, line.place(start)));
        let ((rows, columns), start) = beside.or(above)?;
        let can_start = self.streak.as_ref().is_none_or(Streak::is_closed);
        let is_bottom = self.streak.as_ref().is_some_and(Streak::is_open_below);
        let is_size =
            if columns == cells.len() { is_near || can_start } else { is_near && !is_bottom };
        (is_size && Size::new(rows, columns).is_ok())
            .then_some((start, Announced { rows, columns, is_size_line: false }))
    }

    fn gap(&self, before: usize) -> Gap {
        let tail = if self.line_ends == 0 { 0 } else { self.tail };
        Gap { line_ends: self.line_ends, characters: tail + before }
    }

    fn start_sized(&mut self, start: Place, size: Announced) {
        self.close(Some(start.clone()));
        self.streak = Some(Streak::with_size(start, size));
        self.settle();
        self.just_filled = None;
    }

    fn add(&mut self, row: Row) {
        self.streak.iter_mut().for_each(|streak| streak.add(row));
        self.line_ends = 0;
        self.settle();
    }

    /// Reports whatever is known by now.
    fn settle(&mut self) {
        let Some(streak) = &mut self.streak else { return };
        let (error, is_full) = (streak.take_error(), streak.is_full());
        error.into_iter().for_each(|error| self.report(Err(error)));
        if is_full {
            self.just_filled = self.size();
            self.close(None);
        }
    }

    #[cold]
    fn interrupt(&mut self) {
        self.close(None);
        (self.just_filled, self.numbers_above) = (None, None);
    }

    /// Ends the streak, if there is one. `cause` is a size that ends it.
    fn close(&mut self, cause: Option<Place>) {
        match self.streak.take().and_then(|streak| streak.finish(cause)) {
            Some(Ok((_, start))) if self.one_board_only && self.found_any => {
                self.report(Err(start.error(Kind::SecondBoard)));
            }
            Some(found) => self.report(found.map(|(board, _)| board)),
            None => {}
        }
    }

    #[inline(always)]
    fn report(&mut self, result: Result<Board, ParseError>) {
        self.found_any = true;
        self.found.push_back(result);
    }
}

/// `just_filled` has the size of a board that ended right before this row.
fn start_without_size(Row { cells, is_bare, gap }: Row, just_filled: Option<Announced>) -> Streak {
    let (start, is_walls) = (cells.place(0), cells.is_all_wall());
    let mut streak = Streak::new(start.clone(), cells.len());
    let is_as_wide = just_filled.is_some_and(|size| size.columns == cells.len());
    if cells.is_a_whole_board() {
        streak.refuse(start.error(Kind::JoinedRows));
    } else if is_bare && just_filled.is_some_and(|size| size.is_size_line) {
        // Walls of another width are a dividing line, unless more rows follow them.
        let error = start.error(Kind::ExtraRows);
        if is_as_wide || !is_walls { streak.refuse(error) } else { streak.spoil(error) }
    } else if is_as_wide && !is_walls && gap.line_ends <= 1 {
        streak.refuse(start.error(Kind::ExtraRows));
    }
    streak
}
