//! Goes down a damaged board from its size or its top row, and judges what stands where each row
//! should be.

use std::ops::Range;

use super::format::RowFormat;
use crate::board::{BoardError, Size};
use crate::text::builder::BoardBuilder;
use crate::text::error::{ErrorAt, ParseErrorKind as Kind};
use crate::text::reader::rules::alignment::{RowWithGap, aligned_rows};
use crate::text::reader::rules::size::StatedSize;

/// `rows` are those from the size or the top on, whether or not they are the board's.
pub fn of_board(text: &str, rows: &[RowWithGap], size: Option<StatedSize>) -> ErrorAt {
    let start = size.map_or_else(|| rows[0].row.start, |size| size.start);
    let format = RowFormat::of_rows(text, rows, size);
    let checked = size.map_or(Size::new(3, format.width), StatedSize::check);
    if let Err(error) = checked {
        return (start, Kind::Board(error));
    }
    let series = aligned_rows(rows, size.is_some());
    let board = Damaged { text, rows, series, format, size, start };
    let mut builder = BoardBuilder::new(start, board.format.width);
    let mut above = start..start;
    for number in 0..size.map_or(usize::MAX, |size| size.rows) {
        match board.check_row(number, above, &mut builder) {
            Ok(row) => above = row,
            Err(error) => return error,
        }
    }
    // All the rows that the size announces are there.
    let is_closed =
        text[above.clone()].bytes().step_by(series[0].row.stride).all(|cell| cell == b'#');
    match builder.finish() {
        Err(error) if is_closed => error,
        _ => (above.start, Kind::OpenBottom),
    }
}

struct Damaged<'a> {
    text: &'a str,
    rows: &'a [RowWithGap],
    /// The first of them, which are in step.
    series: &'a [RowWithGap],
    format: RowFormat<'a>,
    size: Option<StatedSize>,
    start: usize,
}

impl Damaged<'_> {
    /// Adds the row with that number to the draft and returns its place, if it is sound.
    fn check_row(
        &self,
        number: usize,
        above: Range<usize>,
        builder: &mut BoardBuilder,
    ) -> Result<Range<usize>, ErrorAt> {
        let next = self.rows.get(number);
        let gap = &self.text[above.end..next.map_or(self.text.len(), |next| next.row.start)];
        let remains = self.format.remains_of_a_row(gap).map(|at| above.end + at);
        let own_row = next.filter(|_| !self.is_next_boards_top(number));
        let Some(at) = remains.or(own_row.map(|own| own.row.start)) else {
            return Err(self.early_end(number, above.start));
        };
        if number > 0 && self.has_a_line_for_each_row() && !self.text[above.end..at].contains('\n')
        {
            return Err((at, if remains.is_some() { Kind::UnevenRows } else { Kind::SideBySide }));
        }
        builder.add_row(self.format.cells_around(self.text, at)?.into_iter())?;
        match self.series.get(number) {
            Some(RowWithGap { row, .. }) if remains.is_none() => Ok(row.start..row.end),
            _ => Err((at, Kind::UnevenRows)),
        }
    }

    /// Whether that row is all walls, and stands otherwise than the rows above it.
    fn is_next_boards_top(&self, number: usize) -> bool {
        let RowWithGap { row, gap } = self.rows[number];
        number >= self.series.len().max(2)
            && row.is_walls
            && !gap.whole.is_like_the_gap_above
            && gap.line_ends != self.rows[1].gap.line_ends
    }

    fn has_a_line_for_each_row(&self) -> bool {
        self.series.len() > 1 && self.series[1..].iter().all(|entry| entry.gap.line_ends > 0)
    }

    fn early_end(&self, found: usize, last_row: usize) -> ErrorAt {
        match self.size {
            Some(size) => (self.start, Kind::MissingRows { expected: size.rows, found }),
            None if found == Size::LONGEST_SIDE => (self.start, Kind::Board(BoardError::TooLarge)),
            None => (last_row, Kind::NoBottom),
        }
    }
}
