//! Rule 2: rows are in step if they have one shape, and the gaps between them are alike and hold no
//! piece of a row.

use super::row::{Row, walls};
use super::spelling::{count_line_ends, is_blank_line};
use super::touch;
use crate::text::error::MAX_BOARD_BYTES;

/// A row, with what the rule asks about the gap above it. That is worked out once, because a row may
/// be tried in many series.
#[derive(Clone, Copy)]
pub struct RowWithGap {
    pub row: Row,
    pub gap: Gap,
}

#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub line_ends: usize,
    /// The rows at its ends have one width and one separator.
    pub keeps_format: bool,
    pub whole: GapText,
    /// From its first line end on. What stands before that is the *remark*.
    after_remark: GapText,
    has_bad_remark: bool,
    has_significant_bytes: bool,
}

#[derive(Clone, Copy, Default)]
pub struct GapText {
    pub is_like_the_gap_above: bool,
    may_hide_a_row: bool,
}

/// The shape that the rows at both ends of a gap share, and that a row hidden in it would have.
#[derive(Clone, Copy)]
struct Format<'a> {
    width: usize,
    separator: &'a str,
}

impl RowWithGap {
    /// For the row that follows the `earlier` ones.
    pub fn after(text: &str, earlier: &[RowWithGap], row: Row) -> Self {
        let Some((above, higher)) = earlier.split_last() else {
            return Self { row, gap: Gap::default() };
        };
        let own = &text[above.row.end..row.start];
        if !have_one_format(text, above.row, row) {
            return Self { row, gap: Gap { line_ends: count_line_ends(own), ..Gap::default() } };
        }
        let other = higher.last().map_or("", |higher| &text[higher.row.end..above.row.start]);
        // Most gaps are the very same as the one above, and then so is all that is known of them.
        let is_same = above.gap.keeps_format && !higher.is_empty() && own == other;
        let format = Format { width: row.width, separator: row.separator(text) };
        let gap = if is_same { above.gap.repeated() } else { Gap::of(own, other, format) };
        Self { row, gap }
    }
}

impl Gap {
    fn of(own: &str, above: &str, format: Format) -> Self {
        let (remark, after_remark) = split_remark(own);
        Self {
            line_ends: count_line_ends(own),
            keeps_format: true,
            whole: GapText::of(own, above, format),
            after_remark: GapText::of(after_remark, split_remark(above).1, format),
            has_bad_remark: !is_remark(remark, format.separator),
            has_significant_bytes: significant_bytes(own).next().is_some(),
        }
    }

    fn repeated(mut self) -> Self {
        self.whole.is_like_the_gap_above = true;
        self.after_remark.is_like_the_gap_above = true;
        self
    }
}

impl GapText {
    fn of(own: &str, above: &str, format: Format) -> Self {
        Self {
            is_like_the_gap_above: significant_bytes(own).eq(significant_bytes(above)),
            may_hide_a_row: has_two_runs_of_walls(own) || has_floor_of_a_row(own, format),
        }
    }

    fn fits(self, is_first: bool, has_size: bool) -> bool {
        (is_first || self.is_like_the_gap_above) && (has_size || !self.may_hide_a_row)
    }
}

/// The longest series in step at the start of `rows_with_gaps`.
pub fn aligned_rows(rows_with_gaps: &[RowWithGap], has_size: bool) -> &[RowWithGap] {
    let mut line_ends = LineEnds { fewest: usize::MAX, most: 0 };
    let mut fits_whole = true;
    let mut fits_with_remarks = true;
    for (at, RowWithGap { row, gap }) in rows_with_gaps.iter().enumerate().skip(1) {
        line_ends.add(gap.line_ends);
        fits_whole &= gap.whole.fits(at == 1, has_size);
        fits_with_remarks &= gap.after_remark.fits(at == 1, has_size) && !gap.has_bad_remark;
        let fits = if line_ends.give_each_row_a_line() { fits_with_remarks } else { fits_whole };
        let is_even = has_size || line_ends.are_as_many() || line_ends.wrap_a_list(gap);
        let is_near = row.end - rows_with_gaps[0].row.start <= MAX_BOARD_BYTES;
        if !(gap.keeps_format && fits && is_even && is_near) {
            return &rows_with_gaps[..at];
        }
    }
    rows_with_gaps
}

/// Those in each gap of a series.
struct LineEnds {
    fewest: usize,
    most: usize,
}

impl LineEnds {
    fn add(&mut self, count: usize) {
        self.fewest = self.fewest.min(count);
        self.most = self.most.max(count);
    }

    fn give_each_row_a_line(&self) -> bool {
        self.fewest > 0
    }

    /// Not so in `#####⏎#ROB#⏎⏎#####`.
    fn are_as_many(&self) -> bool {
        self.fewest == self.most
    }

    /// `"#####", "#ROB#",⏎"#####"`. Blanks alone make no list.
    fn wrap_a_list(&self, gap: &Gap) -> bool {
        self.most == 1 && gap.has_significant_bytes
    }
}

/// One width and one separator: not `#ROB#` and `#,R,O,B,#`.
fn have_one_format(text: &str, above: Row, below: Row) -> bool {
    above.width == below.width && above.separator(text) == below.separator(text)
}

/// A gap without its blanks, digits and blank lines: `";⏎ //⏎ row2 = "` gives `";row="`.
fn significant_bytes(gap: &str) -> impl Iterator<Item = u8> {
    let lines = gap.split_inclusive('\n').enumerate();
    let lines =
        lines.filter(|&(at, line)| at == 0 || !line.ends_with('\n') || !is_blank_line(line));
    let bytes = lines.flat_map(|(_, line)| line.bytes());
    bytes.filter(|byte| !matches!(byte, b' ' | b'\n' | b'0'..=b'9'))
}

fn split_remark(gap: &str) -> (&str, &str) {
    gap.split_at(gap.find('\n').unwrap_or(gap.len()))
}

/// A remark, such as ` # row 1`, starts with no cell. No wall in it touches a cell or a wall, as the
/// walls do in ` #row 1` and ` ## top`.
fn is_remark(text: &str, separator: &str) -> bool {
    let has_touching_wall = |text: &str| {
        touch::wall_and_open_cell(text, separator).is_some() || touch::two_walls(text, separator)
    };
    // Masking takes an allocation, and most remarks pass without it.
    let holds_a_row = has_touching_wall(text) && has_touching_wall(&with_words_masked(text));
    !touch::starts_with_cell(text) && !holds_a_row
}

/// Puts an `x` for each word of three or more letters after a blank. Such a word holds no cell, so
/// beside rows of spaced cells, the `r` of `# red` is no marble that touches a wall.
fn with_words_masked(remark: &str) -> String {
    let mut parts = remark.split(' ');
    let mut masked = String::from(parts.next().unwrap_or(""));
    for part in parts {
        let after_letters = part.trim_start_matches(char::is_alphabetic);
        let letters = part[..part.len() - after_letters.len()].chars().count();
        masked.extend(if letters >= 3 { [" x", after_letters] } else { [" ", part] });
    }
    masked
}

/// `⏎#___#⏎`
fn has_two_runs_of_walls(gap: &str) -> bool {
    let mut run_starts = walls(gap, 0..gap.len()).filter(|&wall| !gap[..wall].ends_with('#'));
    run_starts.nth(1).is_some()
}

/// Floor that touches a wall, as in `⏎#...⏎`, or that is as long as a row's inside, as in `⏎|...|⏎`
/// between rows of five cells. The two dots of `../` are too few for that, and one dot always is.
fn has_floor_of_a_row(gap: &str, Format { width, separator }: Format) -> bool {
    let inside = (width - 2).max(2);
    let has_floor = |line: &str| {
        touch::wall_and_floor(line, separator)
            || touch::longest_run_of_floor(line, separator) >= inside
    };
    let lines = gap.split('\n').enumerate();
    let mut lines = lines.map(|(at, line)| if at == 0 { line } else { after_prompt(line) });
    gap.contains('.') && lines.any(has_floor)
}

/// Python continues a statement behind `... `, and IPython behind `...:`.
fn after_prompt(line: &str) -> &str {
    let after_dots = line.trim_ascii_start().strip_prefix("...");
    after_dots.and_then(|rest| rest.strip_prefix([' ', ':'])).unwrap_or(line)
}
