//! Rows that follow each other, and so may be a board. A streak is a note until it shows that it is
//! meant as a board, and only then is anything wrong with it an error.

use super::draft::Draft;
use super::error::{ParseError, ParseErrorKind as Kind, Place};
use super::line::Span;
use super::rows::Shape;
use crate::board::{Board, Size};

/// So many lines without a row end any streak that has no size line.
const LONGEST_PAUSE: u64 = 8;

/// A row, and how it stands in the text.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub cells: Span<'a>,
    /// Whether its line holds nothing else, but for blanks and comment marks.
    pub is_bare: bool,
    pub gap: Gap,
}

/// How far a row is from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gap {
    pub line_ends: u64,
    pub characters: usize,
}

/// The size that stands before a streak.
#[derive(Clone, Copy)]
pub(super) struct Announced {
    pub rows: usize,
    pub columns: usize,
    /// A line of its own says beyond doubt that a board follows.
    pub is_size_line: bool,
}

pub(super) struct Streak {
    /// An error is `None` once it has been reported.
    draft: Result<Draft, Option<ParseError>>,
    /// The same rows without their first wall, while that may be a `#` comment mark.
    unmarked: Option<Draft>,
    announced: Option<Announced>,
    shape: Option<Shape>,
    first_gap: Option<Gap>,
    rows: usize,
    is_certain: bool,
    is_all_bare: bool,
    ends_bare: bool,
    starts_with_walls: bool,
    ends_with_walls: bool,
    has_inner_row: bool,
    has_marbles: [bool; 2],
}

impl Streak {
    pub fn new(start: Place, columns: usize) -> Self {
        Self {
            unmarked: Some(Draft::new(start.clone(), columns.saturating_sub(1))),
            draft: Ok(Draft::new(start, columns)),
            announced: None,
            shape: None,
            first_gap: None,
            rows: 0,
            is_certain: false,
            is_all_bare: true,
            ends_bare: false,
            starts_with_walls: false,
            ends_with_walls: false,
            has_inner_row: false,
            has_marbles: [false; 2],
        }
    }

    pub fn with_size(start: Place, size: Announced) -> Self {
        let error = Size::new(size.rows, size.columns).err();
        let error = error.map(|error| start.clone().error(Kind::Board(error)));
        let mut streak = Self {
            unmarked: None,
            announced: Some(size),
            shape: Some(Shape { width: size.columns, step: 1, second: None }),
            is_certain: size.is_size_line,
            ..Self::new(start, size.columns)
        };
        error.into_iter().for_each(|error| streak.spoil(error));
        streak
    }

    /// Only a size or a row of walls can be trusted to show it.
    pub fn shape(&self) -> Option<Shape> {
        self.shape.filter(|_| self.announced.is_some() || self.starts_with_walls)
    }

    pub fn announced(&self) -> Option<Announced> {
        self.announced
    }

    /// Whether it has all the rows that its size announced.
    pub fn is_full(&self) -> bool {
        self.announced.is_some_and(|size| self.rows >= size.rows)
    }

    /// Whether its rows so far could be all of a board.
    pub fn is_closed(&self) -> bool {
        self.announced.is_none() && self.ends_with_walls
    }

    /// Whether it waits for its bottom row, so that a row of walls is hardly a new top.
    pub fn is_open_below(&self) -> bool {
        self.has_inner_row && !self.ends_with_walls && self.starts_with_walls
    }

    /// Whether a row goes on with this streak, and does not start another.
    pub fn takes(&self, row: Row) -> bool {
        let Some(Shape { width, .. }) = self.shape.filter(|_| self.rows > 0) else { return true };
        if self.announced.is_some_and(|size| size.is_size_line) {
            true
        } else if row.cells.is_all_wall() {
            self.takes_walls(row, row.cells.len() == width)
        } else if self.is_closed() && self.has_both_marbles() {
            row.cells.len() == width
        } else {
            // The more it looks like a row of this board, the further away it may be.
            let is_near = row.gap.line_ends <= 1 + u64::from(row.cells.holds('R'))
                || row.cells.len().abs_diff(width) < width / 2 + 2;
            is_near || self.is_certain || self.announced.is_some()
        }
    }

    fn takes_walls(&self, row: Row, is_as_wide: bool) -> bool {
        if !self.has_inner_row {
            // A dividing line is no part of the board under it.
            is_as_wide && (row.gap.line_ends <= 1 || self.announced.is_some())
        } else if !self.ends_with_walls {
            let is_in_step = row.gap.line_ends <= 1 || is_as_wide && !row.is_bare;
            let is_bottom = self.is_certain
                || is_in_step && (self.starts_with_walls || self.has_both_marbles());
            is_bottom && (is_as_wide || !row.is_bare || self.ends_bare)
        } else {
            // Walls under walls: the next board, unless they stand just as the rows so far do.
            let is_alike = if row.is_bare {
                self.ends_bare
            } else {
                self.first_gap == Some(row.gap) || self.announced.is_some()
            };
            is_as_wide && (is_alike || !self.has_both_marbles() && !row.is_bare)
        }
    }

    fn has_both_marbles(&self) -> bool {
        self.has_marbles == [true; 2]
    }

    /// Whether the streak is over after `lines` lines without a row.
    pub fn ends_at_pause(&self, lines: u64, is_blank: bool) -> bool {
        if self.announced.is_some() {
            return !is_blank && lines > LONGEST_PAUSE;
        }
        let is_late = self.first_gap.is_some_and(|first| lines >= first.line_ends);
        lines > LONGEST_PAUSE || is_late && (self.ends_with_walls || is_blank && self.is_certain)
    }

    pub fn add(&mut self, row: Row) {
        let mut cells = row.cells;
        if let Some(size) = self.announced {
            cells = cells.without_mark().filter(|rest| rest.len() == size.columns).unwrap_or(cells);
        } else if self.rows > 0 && self.has_lost_a_row(row) {
            self.spoil(cells.place(0).error(Kind::UnevenRows));
        }
        let unmarked = self.unmarked.take().zip(cells.without_mark());
        self.unmarked = unmarked.and_then(|(draft, cells)| draft.with_row(cells).ok());
        let draft = std::mem::replace(&mut self.draft, Err(None));
        self.draft = draft.and_then(|draft| draft.with_row(cells).map_err(Some));
        self.weigh(row);
    }

    /// A row that is mistyped beyond recognition must not drop out of its board. With no size to
    /// miss it, only the gap that it leaves gives it away.
    fn has_lost_a_row(&mut self, Row { cells, gap, .. }: Row) -> bool {
        let first = *self.first_gap.get_or_insert(gap);
        match (first.line_ends, gap.line_ends) {
            (0, 0) => first.characters.abs_diff(gap.characters) >= cells.len(),
            (0, line_ends) => line_ends > 1,
            (expected, line_ends) => line_ends != expected,
        }
    }

    /// Decides whether the rows so far are meant as a board.
    fn weigh(&mut self, Row { cells, is_bare, .. }: Row) {
        self.ends_with_walls = cells.is_all_wall();
        if self.rows == 0 {
            self.starts_with_walls = self.ends_with_walls;
            let width = self.announced.map_or(cells.len(), |size| size.columns);
            let second = cells.line().characters().get(cells.range().start + 1).copied();
            self.shape = Some(Shape { width, step: cells.step(), second });
        }
        self.rows += 1;
        (self.is_all_bare, self.ends_bare) = (self.is_all_bare && is_bare, is_bare);
        self.has_inner_row |= !self.ends_with_walls;
        self.has_marbles[0] |= cells.holds('R');
        self.has_marbles[1] |= cells.holds('B');

        let has_frame = self.starts_with_walls && self.ends_with_walls;
        let shows_itself =
            has_frame || self.announced.is_some() || self.is_all_bare || self.has_both_marbles();
        self.is_certain |= self.rows > 1 && self.has_inner_row && shows_itself;
        // More rows than any board has are no note either, and may never end.
        self.is_certain |= self.rows > Size::LONGEST_SIDE;
    }

    /// Makes it a bad board, unless it is one already.
    pub fn spoil(&mut self, error: ParseError) {
        self.unmarked = None;
        if self.draft.is_ok() {
            self.draft = Err(Some(error));
        }
    }

    /// The same for an error that stands even if no frame follows.
    pub fn refuse(&mut self, error: ParseError) {
        self.spoil(error);
        self.is_certain = true;
    }

    /// Counts a line that could not be read, and whose error has been reported.
    pub fn skip_bad_line(&mut self) {
        (self.draft, self.unmarked) = (Err(None), None);
        self.rows += 1;
    }

    /// An error that is sure to stand. It is given only once, and as early as it can be: the board's
    /// end may never come.
    pub fn take_error(&mut self) -> Option<ParseError> {
        let error =
            self.draft.as_mut().err().filter(|_| self.is_certain && self.unmarked.is_none());
        error?.take()
    }

    /// The board and where it starts, or its error. `None` for a note, or if the error was given.
    /// `cause` is the size line that ends it early, if one does.
    pub fn finish(self, cause: Option<Place>) -> Option<Result<(Board, Place), ParseError>> {
        let finish = |draft: Draft| {
            let start = draft.start.clone();
            match self.announced {
                Some(size) if draft.rows < size.rows => {
                    let kind = Kind::MissingRows { expected: size.rows, found: draft.rows };
                    Err(cause.clone().unwrap_or(start).error(kind))
                }
                _ => Ok((draft.finish()?, start)),
            }
        };
        let unmarked = self.unmarked.map(finish).filter(Result::is_ok);
        let found = unmarked
            .or(self.draft.map_or_else(|error| error.map(Err), |draft| Some(finish(draft))));
        found.filter(|_| self.is_certain)
    }
}
