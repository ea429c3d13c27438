//! Reads a [`Layout`] back from the text that it prints.
//!
//! The general reader tells a board from other text by its marbles, so it cannot find a layout.
//! This parser is strict instead: the text must have only the two numbers of a size, if any, and
//! then the rows.

use std::str::FromStr;

use super::alphabet::{is_blue, is_cell, is_red};
use super::builder::BoardBuilder;
use super::error::{ErrorAt, ParseError, ParseErrorKind as Kind};
use crate::board::{Layout, Size};

/// Reads rows with any blanks or line ends between them, after a size or without one.
///
/// ```
/// use marble_escape::{Board, Layout};
///
/// let layout = *Board::parse("3 5 ##### #ROB# #####")?.layout();
/// assert_eq!(layout.to_string().parse(), Ok(layout));
/// assert_eq!("##### #.O.# #####".parse::<Layout>(), Ok(layout));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
impl FromStr for Layout {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // U+FEFF is the byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        layout(text).map_err(|error| locate(text, error))
    }
}

/// A part of the text between blanks, and its byte offset.
#[derive(Clone, Copy)]
struct Word<'a> {
    at: usize,
    text: &'a str,
}

/// Reads each word as a row, except for the two numbers of a size. Without a size, the first row
/// gives the width.
fn layout(text: &str) -> Result<Layout, ErrorAt> {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let words = text.split_whitespace().map(|text| Word { at: offset(text), text });
    let first = words.clone().next().ok_or((0, Kind::NoBoard))?;
    let size = announced_size(words.clone())?;
    let columns = size.map_or_else(|| first.text.chars().count(), Size::columns);

    let mut builder = BoardBuilder::new(first.at, columns);
    let (mut rows, mut last) = (0, first);
    for row in words.skip(if size.is_some() { 2 } else { 0 }) {
        if size.is_some_and(|size| size.rows() == rows) {
            return Err((row.at, Kind::ExtraRows));
        }
        check_cells(row, columns)?;
        builder.add_row((row.at..).zip(row.text.chars()))?;
        (rows, last) = (rows + 1, row);
    }
    if let Some(size) = size
        && rows < size.rows()
    {
        return Err((first.at, Kind::MissingRows { expected: size.rows(), found: rows }));
    }
    // The builder checks the border except for the bottom row, as it cannot know which row is last.
    match last.text.find(|cell| cell != '#') {
        Some(opening) => Err((last.at + opening, Kind::OpenBorder)),
        None => builder.finish_layout(),
    }
}

/// The size, if the text starts with two numbers.
fn announced_size<'a>(mut words: impl Iterator<Item = Word<'a>>) -> Result<Option<Size>, ErrorAt> {
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return Ok(None) };
    let (Ok(rows), Ok(columns)) = (first.text.parse(), second.text.parse()) else {
        return Ok(None);
    };
    Size::new(rows, columns).map(Some).map_err(|error| (first.at, Kind::Board(error)))
}

fn check_cells(row: Word, columns: usize) -> Result<(), ErrorAt> {
    for (at, cell) in row.text.char_indices() {
        if is_red(cell) || is_blue(cell) {
            return Err((row.at + at, Kind::MarbleInLayout));
        } else if !is_cell(cell) {
            return Err((row.at + at, Kind::UnknownCell(cell)));
        }
    }
    // All cells are ASCII, so the length in bytes is the number of cells.
    match row.text.len() {
        found if found == columns => Ok(()),
        found => Err((row.at, Kind::RowLength { expected: columns, found })),
    }
}

fn locate(text: &str, (at, kind): ErrorAt) -> ParseError {
    let (before, after) = text.split_at(at);
    let left = before.rsplit('\n').next().unwrap_or_default();
    let line = 1 + before.matches('\n').count() as u64;
    let right = after.lines().next().unwrap_or_default();
    ParseError::new(kind, line, 1 + left.chars().count(), [left, right])
}
