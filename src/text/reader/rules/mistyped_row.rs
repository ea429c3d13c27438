//! Rule 5's *mistyped row*: text that is one typo away from a row with one red marble, one blue
//! marble and a hole. That row must have the width and the separator of the row of walls before the
//! text.
//!
//! A board of three rows has only one row with marbles. If a typo kept that row from being a row,
//! only two rows of walls would be left, and the board would vanish without an error. Requiring all
//! three pieces keeps ordinary text, such as the colour `#b0b0b0`, from being taken for a mistyped
//! row. These are the typos, which the code calls *slips*:
//!
//! ```text
//!   the row before                   #,#,#,#,#
//!   a wrong character                #,R;O,B,#
//!   a missing character              #,R,,B,#
//!   an extra character               #,R,xO,B,#
//!   a missing cell and separator     #,R,O,B
//!   an extra cell and separator      #,R,x,O,B,#
//! ```

use std::ops::{Range, RangeInclusive};

use super::row::{Row, walls};
use crate::board::Size;
use crate::text::alphabet::{clean_cell, is_blue, is_cell, is_red};

/// The widths that a board of three rows can have. A taller board needs no such check, because one
/// typo leaves it another inner row, which is a stray.
const WIDTHS: RangeInclusive<usize> = 5..=Size::LONGEST_SIDE;

/// A copy of the last row that was read, as the *pattern* that later text is compared with. Each of
/// its inner walls stands for any cell. It is a copy because the row's own text may be dropped.
#[derive(Clone, Default, PartialEq)]
pub struct RowPattern {
    /// The row as it was written. Empty unless it is all walls, and has one of the [`WIDTHS`].
    row: String,
    /// The character after the row.
    next: char,
}

impl RowPattern {
    pub fn set(&mut self, text: &str, row: Row) {
        self.row.clear();
        if row.is_walls && WIDTHS.contains(&row.width) {
            self.row.push_str(&text[row.start..row.end]);
        }
        self.next = text[row.end..].chars().next().unwrap_or('\n');
    }

    /// Like [`Self::set`], for the bottom row of a board in the clean form.
    pub fn set_clean(&mut self, width: usize) {
        self.row.clear();
        if WIDTHS.contains(&width) {
            self.row.extend(std::iter::repeat_n('#', width));
        }
        self.next = '\n';
    }

    pub fn width(&self) -> usize {
        self.row.matches('#').count()
    }

    pub fn separator(&self) -> &str {
        let after_wall = self.row.get(1..).unwrap_or("");
        &after_wall[..after_wall.bytes().position(|byte| byte == b'#').unwrap_or(0)]
    }

    pub fn character_after(&self) -> char {
        self.next
    }

    /// The offset of the first mistyped row that starts within `starts`. One slip leaves at least
    /// one of a row's two outer walls intact, so only the text around each wall needs a look. A row
    /// that has lost its first wall counts as starting at its second cell.
    pub fn first_mistyped_row(&self, text: &str, starts: Range<usize>) -> Option<usize> {
        // The pattern after its first wall. With an empty pattern, no text is a mistyped row.
        let after_wall = self.row.get(1..)?;
        let with_first_wall = walls(text, starts.clone())
            .find(|&wall| self.fits_after_one_slip(Comparison::new(after_wall, &text[wall + 1..])));
        // If the slip has hit the first wall, or that wall and its separator, then the rest of the
        // row fits exactly. So each wall is tried as the last one, and the second cell must then be
        // `to_last_wall` bytes before it.
        let other_cells = &after_wall[self.separator().len()..];
        let to_last_wall = other_cells.len() - 1;
        let last_walls = walls(text, starts.start + to_last_wall..starts.end + to_last_wall);
        let without_first_wall = last_walls.map(|wall| wall - to_last_wall).find(|&at| {
            text.get(at..).is_some_and(|it| self.fits(Comparison::new(other_cells, it)))
        });
        with_first_wall.into_iter().chain(without_first_wall).min()
    }

    /// Compares up to the first mismatch, and tries each slip that could have caused the mismatch.
    fn fits_after_one_slip(&self, mut at_mismatch: Comparison) -> bool {
        // An extra cell matches the pattern where it stands, so its mismatch comes only after it,
        // as in `#,R,.O,B,#`. That is why the last matched cell is remembered too.
        let mut at_last_cell = at_mismatch;
        while let Some(next) = at_mismatch.after_match() {
            if at_mismatch.wants_inner_cell() {
                at_last_cell = at_mismatch;
            }
            at_mismatch = next;
        }
        if !at_mismatch.may_reach_last_wall(self.separator()) {
            return false;
        }
        let fits_after_missing_or_extra = |characters| {
            self.fits(at_mismatch.after_missing(characters))
                || self.fits(at_mismatch.after_extra(characters))
                || self.fits(at_last_cell.after_extra(characters))
        };
        let cell_and_separator = 1 + self.separator().chars().count();
        // A wrong character is a missing one together with an extra one.
        self.fits(at_mismatch.after_missing(1).after_extra(1))
            || fits_after_missing_or_extra(1)
            || cell_and_separator > 1 && fits_after_missing_or_extra(cell_and_separator)
    }

    /// Whether the rest of the text matches the rest of the pattern, with no further slip.
    fn fits(&self, mut comparison: Comparison) -> bool {
        while let Some(next) = comparison.after_match() {
            comparison = next;
        }
        comparison.pattern.is_empty()
            && comparison.pieces.could_make_a_board()
            && self.may_end_before(comparison.text)
    }

    /// Whether a row may end before `rest`. It may not if a cell, a letter or a digit follows, as
    /// in `#Robin`, unless the same character followed the pattern's row. Any two digits count as
    /// the same.
    fn may_end_before(&self, rest: &str) -> bool {
        let Some(next) = rest.chars().next() else { return true };
        let is_same = next == self.next || next.is_ascii_digit() && self.next.is_ascii_digit();
        is_same || !(next == '#' || next == '.' || next.is_alphanumeric())
    }
}

/// What is left of a pattern and of a text, while they are compared from the left.
#[derive(Clone, Copy)]
struct Comparison<'a> {
    pattern: &'a str,
    text: &'a str,
    pieces: Pieces,
}

impl<'a> Comparison<'a> {
    fn new(pattern: &'a str, text: &'a str) -> Self {
        Self { pattern, text, pieces: Pieces::default() }
    }

    /// Any cell may stand where the pattern has a wall, except at the pattern's last wall.
    fn wants_inner_cell(&self) -> bool {
        self.pattern.starts_with('#') && self.pattern.len() > 1
    }

    /// A quick test that spares most comments the search for a slip. A slip is possible only if the
    /// mismatch is at the pattern's last wall or its separator, or if that wall is still to come in
    /// the text. It must come within the rest of the pattern, plus the most bytes that a slip can
    /// add.
    fn may_reach_last_wall(&self, separator: &str) -> bool {
        let cell_and_separator = separator.len() + 1;
        let reach = self.pattern.len() + cell_and_separator * char::MAX_LEN_UTF8;
        self.pattern.len() <= cell_and_separator || walls(self.text, 0..reach).next().is_some()
    }

    /// Moves past one character of both, or gives `None` at a mismatch or at the end of either.
    #[inline]
    fn after_match(mut self) -> Option<Self> {
        let (mut pattern, mut text) = (self.pattern.chars(), self.text.chars());
        let (wanted, found) = (pattern.next()?, text.next()?);
        if self.wants_inner_cell() && is_cell(found) {
            self.pieces.add(found);
        } else if found != wanted {
            return None;
        }
        Some(Self { pattern: pattern.as_str(), text: text.as_str(), ..self })
    }

    /// Moves past characters of the pattern that the text lacks.
    fn after_missing(mut self, characters: usize) -> Self {
        for _ in 0..characters {
            self.pieces.has_lost_cell |= self.wants_inner_cell();
            self.pattern = without_first(self.pattern);
        }
        self
    }

    /// Moves past characters of the text that the pattern lacks.
    fn after_extra(self, characters: usize) -> Self {
        Self { text: (0..characters).fold(self.text, |text, _| without_first(text)), ..self }
    }
}

fn without_first(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.as_str()
}

/// The marbles and holes among the cells that have been compared.
#[derive(Clone, Copy, Default)]
struct Pieces {
    reds: u8,
    blues: u8,
    has_hole: bool,
    /// Whether the slip has hit an inner cell. That cell may have been any one of the three pieces.
    has_lost_cell: bool,
}

impl Pieces {
    fn add(&mut self, cell: char) {
        self.reds += u8::from(is_red(cell));
        self.blues += u8::from(is_blue(cell));
        self.has_hole |= clean_cell(cell) == Some(b'O');
    }

    /// Whether the row could have had one red marble, one blue marble and a hole, counting the lost
    /// cell as any of them.
    fn could_make_a_board(self) -> bool {
        let kinds = self.reds + self.blues + u8::from(self.has_hole);
        self.reds <= 1 && self.blues <= 1 && kinds + u8::from(self.has_lost_cell) >= 3
    }
}
