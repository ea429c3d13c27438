//! Names the cause of an error that the rules have found. Nothing here can change a result.

use std::iter::successors;

use super::lines::{content, inner_lines};
use super::row::{Row, scrap, walls};
use super::size::StatedSize;
use super::step::{Entry, Gap, in_step};
use super::stray::{MISREAD_WALLS, is_cell_per_line};
use crate::board::{BoardError::TooLarge, Size};
use crate::text::draft::{Draft, Sign, is_cell};
use crate::text::error::{Fault, ParseErrorKind as Kind};

/// For a stray that has no top row to be judged by.
pub(super) fn of_stray(text: &str, at: usize) -> Fault {
    let (rest, cells) = (&text[at..], text[at..].split(|it| !is_cell(it)).next().unwrap_or(""));
    let is_board = cells.starts_with("####") && "ROB".chars().all(|it| cells.contains(it));
    match () {
        _ if rest.starts_with(MISREAD_WALLS) || rest.starts_with("#\0") => (at, Kind::Encoding),
        _ if is_cell_per_line(text, at) => (at, Kind::CellPerLine),
        _ => (at, if is_board { Kind::JoinedRows } else { Kind::Stray }),
    }
}

/// Goes down a board from its size or its top row, and judges what stands where each row should be.
pub(super) fn of_board(text: &str, rows: &[Entry], size: Option<StatedSize>) -> Fault {
    let start = size.map_or_else(|| rows[0].row.start, |size| size.start);
    if let Some(Err(error)) = size.map(StatedSize::check) {
        return (start, Kind::Board(error));
    }
    let (shape, series) = (Shape::of(text, rows, size), in_step(rows, size.is_some()));
    let has_own_lines = series.len() > 1 && series[1..].iter().all(|it| it.gap.line_ends > 0);
    // Walls that stand otherwise than the rows above are the top of the next board.
    let is_apart = |gap: Gap| !gap.is_alike[0] && gap.line_ends != rows[1].gap.line_ends;
    let is_next_top = |it: &Entry| it.row.is_walls && is_apart(it.gap);
    let expected = size.map_or(usize::MAX, |size| size.rows);
    let (mut draft, mut last) = (Draft::new(start, shape.width), start..start);
    for found in 0..expected {
        let gap = &text[last.end..rows.get(found).map_or(text.len(), |it| it.row.start)];
        let remains = shape.remains(gap).map(|at| last.end + at);
        let row = rows.get(found).filter(|it| found < series.len().max(2) || !is_next_top(it));
        let at = match remains.or(row.map(|it| it.row.start)) {
            Some(at) => at,
            None if size.is_some() => return (start, Kind::MissingRows { expected, found }),
            None if found == Size::LONGEST_SIDE => return (start, Kind::Board(TooLarge)),
            None => return (last.start, Kind::NoBottom),
        };
        if found > 0 && has_own_lines && !text[last.end..at].contains('\n') {
            return (at, if remains.is_some() { Kind::UnevenRows } else { Kind::SideBySide });
        }
        let added = shape.judge(text, at).and_then(|row| draft.add_row(row.into_iter()));
        match (added, series.get(found)) {
            (Err(fault), _) => return fault,
            (_, Some(Entry { row, .. })) if remains.is_none() => last = row.start..row.end,
            _ => return (at, Kind::UnevenRows),
        }
    }
    let whole = draft.finish().err().filter(|_| series[expected - 1].row.is_walls);
    whole.unwrap_or((last.start, Kind::OpenBottom))
}

/// How the rows of a board are written.
struct Shape<'a> {
    width: usize,
    separator: &'a str,
    /// The characters before and after one of them.
    edges: [Option<char>; 2],
    has_size_line: bool,
}

impl<'a> Shape<'a> {
    fn of(text: &'a str, rows: &[Entry], size: Option<StatedSize>) -> Self {
        let outvotes_top = matches!(rows, [_, a, b, ..] if !a.row.is_walls && b.gap.keeps_shape);
        let model = rows.get(usize::from(outvotes_top));
        let (width, separator) = model.map_or((0, ""), |it| (it.row.width, it.row.separator(text)));
        let edges = |row: Row| [text[..row.start].chars().last(), text[row.end..].chars().next()];
        let (width, has_size_line) = size.map_or((width, false), |it| (it.columns, !it.is_in_text));
        Self { width, separator, edges: model.map_or([None; 2], |it| edges(it.row)), has_size_line }
    }

    /// Where a gap has what is left of a row: a wall of it, but not of a raw string, or its line.
    fn remains(&self, gap: &str) -> Option<usize> {
        let len = (self.width - 1) * (self.separator.len() + 1) + 1;
        let is_walled = |row: &str| row.ends_with('#') && !row.contains('\n');
        let is_row = |rest: &str| rest.starts_with("##") || rest.get(..len).is_some_and(is_walled);
        let walled = walls(gap, 0..gap.len()).find(|&at| is_row(&gap[at..]));
        let line = inner_lines(gap).map(content).find(|it| !it.is_empty());
        let line = line.filter(|line| self.has_size_line || line.len() == len);
        let scrap = || scrap(&gap.replace("r#\"", "raw"), self.separator);
        walled.or_else(scrap).or_else(|| gap.find(line?))
    }

    /// Checks the characters around an offset that are meant as a row: its cells, and while those
    /// are too few, anything that does not end the other rows.
    fn judge(&self, text: &str, at: usize) -> Result<Vec<Sign>, Fault> {
        let read = |rest: &str| Some((text.len() - rest.len(), rest.chars().next()?));
        let left = |&(at, _): &_| text[..at].strip_suffix(self.separator)?.char_indices().last();
        let after = |(at, it): Sign| (it != '\n').then(|| &text[at + it.len_utf8()..]);
        let right = |&cell: &_| read(after(cell)?.strip_prefix(self.separator)?);
        let is_sign = |it: char| !" \n\"'".contains(it) && !self.edges.contains(&Some(it));
        let joined = |cell: &_| left(cell).filter(|it| is_cell(it.1) && is_sign(it.1));
        let first = successors(read(&text[at..]), joined).last();
        let is_walled = successors(first, right).nth(self.width - 1).is_some_and(|it| it.1 == '#');
        let is_meant = |len, it| len == 0 || len < self.width && (is_walled || is_sign(it));
        let fits = |&(len, (_, it)): &(usize, Sign)| is_cell(it) || is_meant(len, it);
        let cells = successors(first, right).enumerate().take_while(fits);
        let mut row = Vec::from_iter(cells.map(|(_, cell)| cell));
        while let Some(cell) = left(&row[0]).filter(|it| row.len() < self.width && is_sign(it.1)) {
            row.insert(0, cell);
        }
        let (expected, found) = (self.width, row.len());
        let end = row.get(expected).map_or(row[found - 1].0 + 1, |it| it.0);
        match row.iter().filter(|it| !is_cell(it.1)).min_by_key(|it| it.1 == ' ') {
            Some(&(at, unknown)) => Err((at, Kind::UnknownCell(unknown))),
            None if found != expected => Err((end, Kind::RowLength { expected, found })),
            None => Ok(row),
        }
    }
}
