//! Gathers lines into candidates, and hands each to the judge as soon as it has ended. Without a
//! size, one ends only once it shows a board or the next row is far, so none is cut into notes.

use std::collections::VecDeque;
use std::mem::take;

use super::error::{ParseError, ParseErrorKind as Kind};
use super::find::{self, Announced};
use super::frames::{shows_a_board, starts_anew};
use super::gap::{FAR_LINES, Gap};
use super::judge;
use super::line::{Line, Span};
use super::row::Row;
use crate::board::{Board, Size};

pub(super) type Found = VecDeque<Result<Board, ParseError>>;

#[derive(Default)]
pub(super) struct Gatherer {
    pub found: Found,
    /// Makes a second board an error.
    pub one_board_only: bool,
    pub found_any: bool,
    size: Option<Announced>,
    /// The columns of a board that has just had all its rows, and whether it had a size line.
    just_filled: Option<(usize, bool)>,
    rows: Vec<Row>,
    /// The text since the last row, or else the line before.
    gap: Gap,
    /// The candidate has passed a limit. Its error is out, and the rest of it is passed over.
    is_refused: bool,
    /// What may be a size, at the end of the line before.
    numbers_above: Option<Announced>,
}

impl Gatherer {
    /// Whether the fast parser may take a board with a size line now.
    pub fn takes_sized(&self) -> bool {
        self.size.is_none() && !(self.one_board_only && (self.found_any || !self.rows.is_empty()))
    }

    /// And one without.
    pub fn takes_bare(&self) -> bool {
        self.takes_sized() && self.rows.is_empty() && self.just_filled.is_none()
    }

    /// Takes a board that the fast parser read.
    #[inline(always)]
    pub fn clean_board(&mut self, board: Board) {
        if self.gap.line_ends > 0 {
            self.reset();
        }
        self.just_filled = Some((board.layout().size().columns(), true));
        self.report(Ok(board));
    }

    /// Ends what a size line or a blank line would end, unless the latter leaves something open.
    pub fn cut(&mut self) -> bool {
        self.ends_at(&[]).then(|| self.reset()).is_some()
    }

    pub fn line(&mut self, line: &Line) {
        let (content, mut above) = (line.content.clone(), self.numbers_above.take());
        if let Some(size) = find::numbers(line, content.clone()).filter(|it| it.is_line) {
            self.reset();
            return self.size = Some(size);
        }
        let mut from = 0;
        while let Some(span) = self.next_row(line, from) {
            self.gap.add(line, from..span.start);
            let (row, above) = (Row::new(line, span, take(&mut self.gap)), above.take());
            let numbers = || find::numbers(line, from..span.start).or(above);
            if let Some(size) = (row.is_walls && !row.is_bare).then(numbers).flatten() {
                self.look_for_size(&row, size);
            }
            self.add(row);
            from = span.end;
        }
        if self.is_full() || from == 0 && self.ends_at(&line.text[content.clone()]) {
            self.close();
        }
        if self.rows.is_empty() {
            self.gap = Gap::default();
        }
        self.gap.add(line, from..content.end);
        self.gap.end_line();
        self.numbers_above = find::numbers(line, from..line.text.len());
    }

    /// A line that is too long spoils the board that it is in.
    pub fn long_line(&mut self, line: &Line) {
        let is_open = self.rows.last().is_some_and(|row| !row.is_walls);
        if self.size.is_some() || is_open && shows_a_board(&self.rows) {
            self.is_refused = true;
            self.add(Row::new(line, Span::tight(0..0), Gap::default()));
        } else {
            self.reset();
        }
        self.report(Err(line.place(0).error(Kind::LineTooLong)));
    }

    pub fn finish(&mut self, last_line: &Line) {
        self.close();
        if !self.found_any {
            self.report(Err(last_line.place(0).error(Kind::NoBoard)));
        }
    }

    /// Under a size line, a line is a row whatever it holds, and only one if that is mistyped.
    fn next_row(&self, line: &Line, from: usize) -> Option<Span> {
        let (found, whole) = (find::row(line, from, &self.rows), Span::tight(line.content.clone()));
        let Some(size @ Announced { is_line: true, .. }) = &self.size else { return found };
        let fits = |len: usize| len.wrapping_sub(size.columns) <= 1;
        let is_tail = |row: Span| row.start > whole.start && line.text[whole.start] == '#';
        // Numbers that may be a note or a typo must not swallow all that follows.
        let is_note = size.may_be_note && self.rows.is_empty() || size.rows > Size::LONGEST_SIDE;
        match found {
            _ if from > 0 => found.filter(|_| self.rows.last().is_some_and(|row| fits(row.len))),
            Some(row) if fits(row.len()) || whole.len() != size.columns && !is_tail(row) => found,
            None if is_note || whole.len() == 0 => None,
            _ => Some(whole),
        }
    }

    /// Numbers among other text are a size on two of three signs: they name the width of the walls,
    /// they stand right before those, and a board can start there.
    fn look_for_size(&mut self, top: &Row, size: Announced) {
        let is_open = matches!(&self.rows[..], [top, .., last] if top.is_walls && !last.is_walls);
        let signs = [size.columns == top.len, size.is_near, !is_open || top.gap.line_ends > 1];
        if signs.iter().filter(|&&sign| sign).count() >= 2 && !size.may_be_note {
            self.close();
            self.size = Some(size);
        }
    }

    fn add(&mut self, row: Row) {
        if self.size.is_none() && !self.rows.is_empty() && starts_anew(&self.rows, &row) {
            self.close();
        }
        let is_flat = row.is_a_whole_board() && self.rows.last().is_none_or(|it| it.len != row.len);
        let (is_walls, is_line) = (row.is_walls, self.size.as_ref().is_some_and(|it| it.is_line));
        self.rows.push(row);
        if is_walls && self.is_full() || is_flat && !is_line {
            self.close();
        }
        self.hold_to_limits();
    }

    /// Judges a board as soon as it is too large, for its end may never come.
    fn hold_to_limits(&mut self) {
        let (rows, half) = (&self.rows, Size::LONGEST_SIDE / 2);
        let inner = rows.iter().rev().take_while(|row| !row.is_walls);
        let cells: usize = inner.map(|row| row.len.saturating_sub(3)).sum();
        let is_too_long = rows.len() > Size::LONGEST_SIDE;
        let is_too_large = match &self.size {
            Some(size) => Size::new(size.rows, size.columns).is_err(),
            None if is_too_long => shows_a_board(&rows[..half]),
            None => cells > Size::MAX_INNER_CELLS && shows_a_board(rows),
        };
        if is_too_large {
            self.judge();
            self.is_refused = true;
        }
        self.rows.drain(..if is_too_long { half } else { 0 });
    }

    fn is_full(&self) -> bool {
        self.size.as_ref().is_some_and(|size| self.rows.len() >= size.rows)
    }

    /// Whether the candidate ends at a line with no row, whose content is `text`.
    fn ends_at(&self, text: &[char]) -> bool {
        let lines = self.gap.line_ends;
        match (&self.size, &self.rows[..]) {
            (Some(size), _) => !text.is_empty() && (size.is_line || self.gap.is_far()),
            (None, []) => true,
            (None, rows @ [.., last]) => {
                let is_late = rows[1..].iter().rev().take(2).all(|it| it.gap.line_ends <= lines);
                let may_end = text.is_empty() || last.is_walls && !text.contains(&'#');
                lines > FAR_LINES || is_late && may_end && shows_a_board(rows)
            }
        }
    }

    fn judge(&mut self) {
        let verdicts = match (&self.size, &self.rows[..]) {
            _ if self.is_refused => return,
            (None, rows) => judge::without_size(rows, self.just_filled),
            (Some(size), []) if size.may_be_note => return,
            (Some(size), [row]) if !size.is_line && row.is_walls => return,
            (Some(size), rows) => vec![judge::read(rows, Some(size))],
        };
        for verdict in verdicts {
            match (verdict, self.one_board_only && self.found_any) {
                (Ok((_, start)), true) => self.report(Err(start.error(Kind::SecondBoard))),
                (verdict, _) => self.report(verdict.map(|(board, _)| board)),
            }
        }
    }

    fn close(&mut self) {
        self.judge();
        let (is_full, size) = (self.is_full(), self.size.take());
        self.just_filled = size.filter(|_| is_full).map(|size| (size.columns, size.is_line));
        (self.rows, self.is_refused) = Default::default();
    }

    /// Closes the candidate, and forgets the text before.
    #[cold]
    fn reset(&mut self) {
        self.close();
        (self.gap, self.numbers_above, self.just_filled) = Default::default();
    }

    #[inline(always)]
    fn report(&mut self, result: Result<Board, ParseError>) {
        self.found_any = true;
        self.found.push_back(result);
    }
}
