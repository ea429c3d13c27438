//! Decides which lines are notes and which are the rows of a board, as `docs/input.md` says:
//! notes are skipped, but what looks like a board and is not a valid one is an error.

use std::collections::VecDeque;
use std::mem;

use super::draft::Draft;
use super::error::{ParseError, ParseErrorKind as Kind, Place};
use super::line::{Line, Span};
use crate::board::{Board, Size};

pub(super) type Found = VecDeque<Result<Board, ParseError>>;

/// A `draft` of `None` belongs to a board whose error is reported, and whose rows are skipped.
#[derive(Default)]
enum State {
    #[default]
    Outside,
    /// Among the rows that a size line announced.
    Sized { draft: Option<Draft>, rows: usize, rows_left: usize, columns: usize },
    /// On the line after them.
    AfterSized { columns: usize },
    /// After a row of walls. That is a note unless another row follows, so its error waits too.
    Banner(Result<Draft, ParseError>),
    /// Among the rows of a board without a size line.
    Unsized { draft: Option<Draft>, after_walls: bool },
}

#[derive(Default)]
pub(super) struct Grouping {
    pub found: Found,
    /// Makes a second board an error.
    pub one_board_only: bool,
    pub found_any: bool,
    state: State,
}

impl Grouping {
    /// Whether a size line would start a board now, with nothing left to report before it.
    pub fn is_between_boards(&self) -> bool {
        matches!(self.state, State::Outside | State::AfterSized { .. })
            && !(self.one_board_only && self.found_any)
    }

    /// Takes a board that the clean parser read.
    #[inline(always)]
    pub fn clean_board(&mut self, board: Board) {
        self.state = State::AfterSized { columns: board.layout().size().columns() };
        self.report(Ok(board));
    }

    /// Whether a row would start a board without a size line now.
    pub fn is_outside(&self) -> bool {
        matches!(self.state, State::Outside)
    }

    /// Ends what a size line or a blank line would end. Returns false, and does nothing, among the
    /// rows that a size line announced.
    pub fn cut(&mut self) -> bool {
        let can_cut = !matches!(self.state, State::Sized { .. });
        if can_cut {
            self.close();
        }
        can_cut
    }

    pub fn line(&mut self, content: Span) {
        if content.len() == 0 {
            self.cut();
        } else if self.wants_row(content) {
            self.sized_row(content);
        } else if let Some(size) = content.size() {
            self.start_sized(size, content.place(0));
        } else if is_board_on_one_line(content) {
            self.words(content);
        } else {
            self.other_line(content);
        }
    }

    /// A line that could not be read spoils the board that it is in.
    pub fn bad_line(&mut self, error: ParseError) {
        match &mut self.state {
            State::Sized { draft, .. } | State::Unsized { draft, after_walls: false } => {
                *draft = None
            }
            _ => self.close(),
        }
        self.report(Err(error));
        self.count_row();
    }

    pub fn finish(&mut self, last_line: &Line) {
        self.close();
        if !self.found_any {
            self.report(Err(last_line.place(0).error(Kind::NoBoard)));
        }
    }

    fn wants_row(&self, content: Span) -> bool {
        // A size that no board can have may be a typo, and must not swallow all that follows.
        let believable = |rows| Size::new(rows, 3).is_ok();
        matches!(self.state, State::Sized { rows, .. } if believable(rows) || content.holds_wall())
    }

    fn start_sized(&mut self, (rows, columns): (usize, usize), start: Place) {
        self.close();
        let draft = match Size::new(rows, columns) {
            Ok(_) => Ok(Draft::new(start, columns)),
            Err(error) => Err(start.error(Kind::Board(error))),
        };
        let draft = self.or_report(draft);
        if rows > 0 {
            self.state = State::Sized { draft, rows, rows_left: rows, columns };
        }
    }

    fn sized_row(&mut self, row: Span) {
        if let State::Sized { draft, rows, .. } = &mut self.state
            && let Some(so_far) = draft.take()
        {
            let with_row = match row.size() {
                Some(_) => Err(row
                    .place(0)
                    .error(Kind::MissingRows { expected: *rows, found: so_far.rows })),
                None => so_far.with_row(row),
            };
            match with_row {
                Ok(with_row) => *draft = Some(with_row),
                Err(error) => self.report(Err(error)),
            }
        }
        self.count_row();
    }

    fn count_row(&mut self) {
        if let State::Sized { draft, rows_left, columns, .. } = &mut self.state {
            *rows_left -= 1;
            if *rows_left == 0 {
                let draft = draft.take();
                self.state = State::AfterSized { columns: *columns };
                self.finish_board(draft);
            }
        }
    }

    /// A line whose line ends were lost: sizes, rows and notes, word by word.
    fn words(&mut self, content: Span) {
        let mut words = content.words();
        self.close();
        while let Some(word) = words.next() {
            if self.wants_row(word) {
                self.sized_row(word);
            } else if let Some(size) = size_before_row(word, words.clone()) {
                self.start_sized(size, word.place(0));
                words.next();
            } else if word.looks_like_row() {
                self.other_line(word);
            } else {
                self.close();
            }
        }
    }

    /// A line that is neither a size line nor announced by one.
    fn other_line(&mut self, line: Span) {
        match mem::take(&mut self.state) {
            State::Unsized { draft, after_walls: true } if !line.holds_wall() => {
                self.finish_board(draft)
            }
            State::Unsized { draft, .. } => self.unsized_row(draft, line),
            State::Banner(top) if line.holds_wall() => {
                let draft = self.or_report(top);
                self.unsized_row(draft, line);
            }
            _ if !line.looks_like_row() => {}
            State::AfterSized { columns } => {
                // Walls as wide as the board above are one row too many, not a dividing line.
                let may_be_note = line.is_all_wall() && line.len() != columns;
                self.start_unsized(Err(line.place(0).error(Kind::ExtraRows)), line, may_be_note);
            }
            _ => {
                let top = Draft::new(line.place(0), line.len()).with_row(line);
                self.start_unsized(top, line, line.is_all_wall());
            }
        }
    }

    fn start_unsized(&mut self, top: Result<Draft, ParseError>, row: Span, may_be_note: bool) {
        self.state = if may_be_note {
            State::Banner(top)
        } else {
            State::Unsized { draft: self.or_report(top), after_walls: row.is_all_wall() }
        };
    }

    fn unsized_row(&mut self, draft: Option<Draft>, row: Span) {
        let draft = draft.and_then(|draft| self.or_report(draft.with_row(row)));
        self.state = State::Unsized { draft, after_walls: row.is_all_wall() };
    }

    /// Ends the board in progress, if there is one.
    fn close(&mut self) {
        match mem::take(&mut self.state) {
            State::Sized { draft: Some(draft), rows, .. } => {
                let kind = Kind::MissingRows { expected: rows, found: draft.rows };
                self.report(Err(draft.start.error(kind)));
            }
            State::Unsized { draft, .. } => self.finish_board(draft),
            _ => {}
        }
    }

    fn finish_board(&mut self, draft: Option<Draft>) {
        match draft {
            Some(draft) if self.one_board_only && self.found_any => {
                self.report(Err(draft.start.error(Kind::SecondBoard)));
            }
            Some(draft) => self.report(draft.finish()),
            None => {}
        }
    }

    fn or_report(&mut self, draft: Result<Draft, ParseError>) -> Option<Draft> {
        draft.map_err(|error| self.report(Err(error))).ok()
    }

    #[inline(always)]
    fn report(&mut self, result: Result<Board, ParseError>) {
        self.found_any = true;
        self.found.push_back(result);
    }
}

/// Whether a line starts with numbers, of which the last two are a size, and goes on with a row.
fn is_board_on_one_line(content: Span) -> bool {
    let numbers = content.words().take_while(|word| word.number().is_some()).count();
    numbers >= 2 && content.words().nth(numbers).is_some_and(Span::looks_like_row)
}

fn size_before_row<'a>(
    first: Span,
    mut rest: impl Iterator<Item = Span<'a>>,
) -> Option<(usize, usize)> {
    let size = (first.number()?, rest.next()?.number()?);
    rest.next()?.looks_like_row().then_some(size)
}
