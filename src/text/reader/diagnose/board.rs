//! Finds out what is wrong with a damaged board. It walks down from the board's size or its top
//! row, looks at what stands where each row should be, and reports the first problem. A row with no
//! problem is *sound*.

use std::ops::Range;

use super::format::RowFormat;
use crate::board::{BoardError, Size};
use crate::text::builder::BoardBuilder;
use crate::text::error::{ErrorAt, ParseErrorKind as Kind};
use crate::text::reader::rules::alignment::{RowWithGap, aligned_rows};
use crate::text::reader::rules::size::StatedSize;

/// The error for the board that should start at `size`, or else at the first of the `rows`. Those
/// are all the rows that were found from there on, and later ones may belong to other boards. The
/// rules have already refused this text. Without a size, that means that its rows form no closed
/// board.
pub fn of_board(text: &str, rows: &[RowWithGap], size: Option<StatedSize>) -> ErrorAt {
    let start = size.map_or_else(|| rows[0].row.start, |size| size.start);
    let format = RowFormat::of_rows(text, rows, size);
    // Without a size the height is unknown, so only the width is checked.
    let fewest_rows = 3;
    let checked = size.map_or(Size::new(fewest_rows, format.width), StatedSize::check);
    if let Err(error) = checked {
        return (start, Kind::Board(error));
    }
    let series = aligned_rows(rows, size.is_some());
    let board = Damaged { text, rows, series, format, size, start };
    let mut builder = BoardBuilder::new(start, board.format.width);
    // The bytes of the row above, which the top row lacks. Without a size, the loop ends only with
    // an error, at the latest when the rows run out.
    let mut above = start..start;
    for number in 0..size.map_or(usize::MAX, |size| size.rows) {
        match board.check_row(number, above, &mut builder) {
            Ok(row) => above = row,
            Err(error) => return error,
        }
    }
    // Every row that the size announces is there and sound. So either the last row is not all
    // walls, or the whole board lacks something, such as a marble.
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
    /// The aligned rows at the start of `rows`.
    series: &'a [RowWithGap],
    format: RowFormat<'a>,
    size: Option<StatedSize>,
    /// Where an error about the whole board points.
    start: usize,
}

impl Damaged<'_> {
    /// Checks the board's row with this `number`, which should follow the row at the bytes `above`.
    /// If the row is sound, adds it to the builder and returns its bytes.
    fn check_row(
        &self,
        number: usize,
        above: Range<usize>,
        builder: &mut BoardBuilder,
    ) -> Result<Range<usize>, ErrorAt> {
        let next = self.rows.get(number);
        let gap = &self.text[above.end..next.map_or(self.text.len(), |next| next.row.start)];
        // A row that is too damaged to have been found is still in the gap.
        let remains = self.format.remains_of_a_row(gap).map(|at| above.end + at);
        let own_row = next.filter(|_| !self.is_next_boards_top(number));
        let Some(at) = remains.or(own_row.map(|own| own.row.start)) else {
            return Err(self.early_end(number, above.start));
        };
        // The other rows have a line each, but this one shares the line of the row above. A sound
        // row there probably belongs to a second board beside this one.
        if number > 0 && self.has_a_line_for_each_row() && !self.text[above.end..at].contains('\n')
        {
            return Err((at, if remains.is_some() { Kind::UnevenRows } else { Kind::SideBySide }));
        }
        builder.add_row(self.format.cells_around(self.text, at)?.into_iter())?;
        // The cells are right. If the row is still not among the aligned rows, its gap is to blame.
        match self.series.get(number) {
            Some(RowWithGap { row, .. }) if remains.is_none() => Ok(row.start..row.end),
            _ => Err((at, Kind::UnevenRows)),
        }
    }

    /// Whether the row with this number is probably the top of the next board. It must be all
    /// walls, and not among this board's aligned rows. The gap above it must differ from the
    /// previous gap in its text, and from the first gap in its line ends.
    fn is_next_boards_top(&self, number: usize) -> bool {
        let RowWithGap { row, gap } = self.rows[number];
        // The gap above row 1 is the model, so only later rows can differ from it.
        number >= self.series.len().max(2)
            && row.is_walls
            && !gap.whole.is_like_the_gap_above
            && gap.line_ends != self.rows[1].gap.line_ends
    }

    fn has_a_line_for_each_row(&self) -> bool {
        self.series.len() > 1 && self.series[1..].iter().all(|entry| entry.gap.line_ends > 0)
    }

    /// The error for a board that ends after only `found` rows. `last_row` is the offset of the
    /// last of them.
    fn early_end(&self, found: usize, last_row: usize) -> ErrorAt {
        match self.size {
            Some(size) => (self.start, Kind::MissingRows { expected: size.rows, found }),
            // The missing bottom would be one row more than any board has.
            None if found == Size::LONGEST_SIDE => (self.start, Kind::Board(BoardError::TooLarge)),
            None => (last_row, Kind::NoBottom),
        }
    }
}
