//! How the *sound* (undamaged) rows of a board are written: their width, their separator, and what
//! stands around them. From that, this file guesses which characters were meant as a damaged row.
//! Among rows such as `"#,#,#,#,#"`, the text `"#,R,x,B,#"` was meant as a row, and its `x` is the
//! typo.

use std::iter::successors;

use crate::text::alphabet::is_cell;
use crate::text::builder::CharAt;
use crate::text::error::{ErrorAt, ParseErrorKind as Kind};
use crate::text::reader::rules::alignment::RowWithGap;
use crate::text::reader::rules::mistyped_row::RowPattern;
use crate::text::reader::rules::row::walls;
use crate::text::reader::rules::size::StatedSize;
use crate::text::reader::rules::spelling::{after_comment_marks, inner_lines};
use crate::text::reader::rules::touch;

#[derive(Default)]
pub struct RowFormat<'a> {
    /// The cells in a row. Callers check that it is at least 3 before they call a method.
    pub width: usize,
    separator: &'a str,
    /// The characters just before and just after a sound row, such as quotes.
    before_row: Option<char>,
    after_row: Option<char>,
    /// Whether the board has a bare size line, with no comment marks.
    has_size_line: bool,
}

impl<'a> RowFormat<'a> {
    pub fn of_rows(text: &'a str, rows: &[RowWithGap], size: Option<StatedSize>) -> Self {
        // The top row is the model, unless the second row is an inner row, and the gap above the
        // third row shows that those two have one width and separator. Then the top may be the
        // damaged row.
        let model = match rows {
            [_, second, third, ..] if !second.row.is_walls && third.gap.keeps_format => {
                Some(second)
            }
            _ => rows.first(),
        };
        let mut format = model.map_or_else(Self::default, |&RowWithGap { row, .. }| Self {
            width: row.width,
            separator: row.separator(text),
            before_row: text[..row.start].chars().next_back(),
            after_row: text[row.end..].chars().next(),
            has_size_line: false,
        });
        if let Some(size) = size {
            format.width = size.columns;
            format.has_size_line = !size.is_in_text;
        }
        format
    }

    /// The format of the single row that the pattern was copied from.
    pub fn of_pattern(pattern: &'a RowPattern) -> Self {
        Self {
            width: pattern.width(),
            separator: pattern.separator(),
            after_row: Some(pattern.character_after()),
            ..Self::default()
        }
    }

    /// If a gap holds a damaged row, the offset of one of that row's walls, or else of its line.
    pub fn remains_of_a_row(&self, gap: &str) -> Option<usize> {
        // The `r#"` that starts a Rust raw string is not a red marble beside a wall. It is replaced
        // by as many other bytes, so that the offsets stay right.
        walls(gap, 0..gap.len())
            .find(|&wall| self.may_start_a_row(&gap[wall..]))
            .or_else(|| touch::wall_and_open_cell(&gap.replace("r#\"", "raw"), self.separator))
            .or_else(|| self.line_in_place_of_a_row(gap))
    }

    /// The cells of the row that has the offset `at`, or an error if one is no cell or if their
    /// number is wrong.
    pub fn cells_around(&self, text: &str, at: usize) -> Result<Vec<CharAt>, ErrorAt> {
        let row = self.meant_as_a_row(text, at);
        // Of several characters that are no cell, a space is the least likely to be the typo.
        let unknown = row
            .iter()
            .filter(|(_, character)| !is_cell(*character))
            .min_by_key(|(_, character)| *character == ' ');
        if let Some(&(at, character)) = unknown {
            return Err((at, Kind::UnknownCell(character)));
        }
        let (expected, found) = (self.width, row.len());
        if found != expected {
            // The error points at the first extra cell, or just past the last cell of a short row.
            let end = row.get(expected).map_or(row[found - 1].0 + 1, |&(extra, _)| extra);
            return Err((end, Kind::RowLength { expected, found }));
        }
        Ok(row)
    }

    /// The length of a sound row in bytes.
    fn row_len(&self) -> usize {
        (self.width - 1) * (self.separator.len() + 1) + 1
    }

    /// Whether the text starts with two walls, or has another wall on its line where a row would
    /// end.
    fn may_start_a_row(&self, from_wall: &str) -> bool {
        let whole_row = from_wall.get(..self.row_len());
        from_wall.starts_with("##")
            || whole_row.is_some_and(|row| row.ends_with('#') && !row.contains('\n'))
    }

    /// The offset of the gap's first whole line that is not blank, if it was probably meant as a
    /// row. Under a bare size line, any such line was. Elsewhere, the line must be as long as a
    /// row.
    fn line_in_place_of_a_row(&self, gap: &str) -> Option<usize> {
        let line = inner_lines(gap).map(after_comment_marks).find(|line| !line.is_empty())?;
        // The upper row's remark may have the same text, so the search starts after that remark.
        let (remark, rest) = gap.split_once('\n')?;
        let offset = remark.len() + 1 + rest.find(line)?;
        (self.has_size_line || line.len() == self.row_len()).then_some(offset)
    }

    /// The characters that were meant as the row around the offset `at`. They are the cells on both
    /// sides of it. While those are too few for the board's width, neighbouring characters that are
    /// no cells count too, unless they look like the end of a row.
    fn meant_as_a_row(&self, text: &str, at: usize) -> Vec<CharAt> {
        let character = (at, text[at..].chars().next().unwrap_or('\n'));
        // The character before a sound row may itself be a cell, as the `.` is in `1.#####`.
        let cells_to_the_left = self
            .leftwards(text, character)
            .take_while(|&(_, it)| is_cell(it) && self.is_inside(it));
        let first = cells_to_the_left.last().unwrap_or(character);
        // If a wall stands where the last cell should be, everything before it belongs to the row.
        // `rightwards` starts at the second cell, so the last one has the index `width - 2`.
        let ends_in_a_wall =
            self.rightwards(text, first).nth(self.width - 2).is_some_and(|(_, it)| it == '#');

        let mut row = vec![first];
        for (at, character) in self.rightwards(text, first) {
            let fills_a_lack =
                row.len() < self.width && (ends_in_a_wall || self.is_inside(character));
            if !is_cell(character) && !fills_a_lack {
                break;
            }
            row.push((at, character));
        }
        // If the row is still too short, the typo may be to the left of `first`.
        let lack = self.width.saturating_sub(row.len());
        for character in
            self.leftwards(text, first).take_while(|&(_, it)| self.is_inside(it)).take(lack)
        {
            row.insert(0, character);
        }
        row
    }

    /// Whether a character could stand in a damaged row, because it does not look like the edge of
    /// a row.
    fn is_inside(&self, character: char) -> bool {
        !matches!(character, ' ' | '\n' | '"' | '\'')
            && ![self.before_row, self.after_row].contains(&Some(character))
    }

    /// The characters that stand where the cells before `from` should be, going left for as long as
    /// the separator fits.
    fn leftwards(&self, text: &str, from: CharAt) -> impl Iterator<Item = CharAt> {
        let characters = successors(Some(from), |&(at, _)| {
            text[..at].strip_suffix(self.separator)?.char_indices().next_back()
        });
        characters.skip(1)
    }

    /// Like [`Self::leftwards`], going right, up to and including the line end.
    fn rightwards(&self, text: &str, from: CharAt) -> impl Iterator<Item = CharAt> {
        let characters = successors(Some(from), |&(at, character)| {
            let rest = text[at + character.len_utf8()..].strip_prefix(self.separator)?;
            Some((text.len() - rest.len(), rest.chars().next()?)).filter(|_| character != '\n')
        });
        characters.skip(1)
    }
}
