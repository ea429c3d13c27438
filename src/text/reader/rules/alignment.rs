//! Rule 2: rows are *aligned*, and so may belong to one board, if they have the same format and the
//! gaps between them are alike. A row's *format* is its width and its separator, and a *gap* is the
//! text between two rows. Consecutive aligned rows are a *series*.
//!
//! ```text
//!   row1 = "#####"   // top
//!   row2 = "#ROB#"
//!   row3 = "#####"
//! ```
//!
//! These rows are aligned. The end of a row's line, here `"   // top`, is its *remark*, and remarks
//! may differ. After its remark, each gap is `row = "` but for blanks and digits.
//!
//! No gap may look as if it held a damaged row. Otherwise a typo could remove a row from a board,
//! and give a wrong answer in place of an error. If the board has a size, a missing row shows
//! anyway, so some of these tests are skipped. The tests look for cells that [`touch`]: that stand
//! side by side, or with the rows' separator between them.

use super::row::{Row, walls};
use super::spelling::{count_line_ends, is_blank_or_comment_marks};
use super::touch;
use crate::text::error::MAX_BOARD_BYTES;

/// A row, and the facts about the gap above it. Those are computed once, because a row may be tried
/// in many series.
#[derive(Clone, Copy)]
pub struct RowWithGap {
    pub row: Row,
    pub gap: Gap,
}

/// What rule 2 needs to know about a gap. For rows of different formats, only `line_ends` is filled
/// in.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub line_ends: usize,
    /// Whether the rows above and below the gap have the same width and separator.
    pub keeps_format: bool,
    /// The whole gap, which counts if rows share a line.
    pub whole: GapText,
    /// The gap from its first line end on, which counts if each row has its own line.
    after_remark: GapText,
    /// Whether the remark looks like a part of a row.
    has_bad_remark: bool,
    /// Whether the gap has more than blanks and digits.
    has_significant_bytes: bool,
}

/// The facts about a gap's text, or about a part of that text.
#[derive(Clone, Copy, Default)]
pub struct GapText {
    pub is_like_the_gap_above: bool,
    may_hide_a_row: bool,
}

/// The format of the rows at both ends of a gap, which a row that is hidden in the gap would have
/// too.
#[derive(Clone, Copy)]
struct Format<'a> {
    width: usize,
    separator: &'a str,
}

impl RowWithGap {
    /// Looks at the gap between the last of the `earlier` rows and this `row`.
    pub fn after(text: &str, earlier: &[RowWithGap], row: Row) -> Self {
        let Some((above, higher)) = earlier.split_last() else {
            return Self { row, gap: Gap::default() };
        };
        let own = &text[above.row.end..row.start];
        if !have_one_format(text, above.row, row) {
            return Self { row, gap: Gap { line_ends: count_line_ends(own), ..Gap::default() } };
        }
        let gap_above = higher.last().map_or("", |higher| &text[higher.row.end..above.row.start]);
        // Most gaps are exactly the same text as the gap above, and then its facts can be copied.
        // That gap must exist, and must have had its facts filled in.
        let is_same = above.gap.keeps_format && !higher.is_empty() && own == gap_above;
        let format = Format { width: row.width, separator: row.separator(text) };
        let gap = if is_same { above.gap.repeated() } else { Gap::of(own, gap_above, format) };
        Self { row, gap }
    }
}

impl Gap {
    fn of(own: &str, gap_above: &str, format: Format) -> Self {
        let (remark, after_remark) = split_remark(own);
        Self {
            line_ends: count_line_ends(own),
            keeps_format: true,
            whole: GapText::of(own, gap_above, format),
            after_remark: GapText::of(after_remark, split_remark(gap_above).1, format),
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
    fn of(own: &str, gap_above: &str, format: Format) -> Self {
        Self {
            is_like_the_gap_above: significant_bytes(own).eq(significant_bytes(gap_above)),
            may_hide_a_row: has_two_runs_of_walls(own) || has_floor_of_a_row(own, format),
        }
    }

    /// Whether this gap may be part of a series. The first gap has no gap above it to be compared
    /// with.
    fn fits(self, is_first: bool, has_size: bool) -> bool {
        (is_first || self.is_like_the_gap_above) && (has_size || !self.may_hide_a_row)
    }
}

/// The longest series of aligned rows at the start of the slice.
///
/// Remarks are allowed only if every row of the series has its own line, and a later row can still
/// show that this is not so. The loop therefore judges each gap both ways: as a whole, and without
/// its remark. The first row is skipped, because the gap above it is no part of the series.
pub fn aligned_rows(rows_with_gaps: &[RowWithGap], has_size: bool) -> &[RowWithGap] {
    let mut line_ends = LineEnds { fewest: usize::MAX, most: 0 };
    let mut fits_whole = true;
    let mut fits_with_remarks = true;
    for (at, RowWithGap { row, gap }) in rows_with_gaps.iter().enumerate().skip(1) {
        line_ends.add(gap.line_ends);
        fits_whole &= gap.whole.fits(at == 1, has_size);
        fits_with_remarks &= gap.after_remark.fits(at == 1, has_size) && !gap.has_bad_remark;
        let fits = if line_ends.give_each_row_a_line() { fits_with_remarks } else { fits_whole };
        let is_evenly_spaced = has_size || line_ends.are_all_equal() || line_ends.wrap_a_list(gap);
        // A board's text is limited, so that the reader needs only bounded memory.
        let is_near = row.end - rows_with_gaps[0].row.start <= MAX_BOARD_BYTES;
        if !(gap.keeps_format && fits && is_evenly_spaced && is_near) {
            return &rows_with_gaps[..at];
        }
    }
    rows_with_gaps
}

/// The fewest and the most line ends that any gap of a series has.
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

    /// Whether all gaps have equally many line ends. That is not so in `#####⏎#ROB#⏎⏎#####`.
    fn are_all_equal(&self) -> bool {
        self.fewest == self.most
    }

    /// Whether the rows may be a list that wraps, as in `"#####", "#ROB#",⏎"#####"`. Rows with only
    /// blanks and digits between them are not a list.
    fn wrap_a_list(&self, gap: &Gap) -> bool {
        self.most == 1 && gap.has_significant_bytes
    }
}

/// Whether two rows have the same width and separator. `#ROB#` and `#,R,O,B,#` do not.
fn have_one_format(text: &str, above: Row, below: Row) -> bool {
    above.width == below.width && above.separator(text) == below.separator(text)
}

/// The bytes by which gaps are compared: all but blanks, digits, and lines that have only comment
/// marks. `";⏎ //⏎ row2 = "` gives `";row="`.
fn significant_bytes(gap: &str) -> impl Iterator<Item = u8> {
    let lines = gap.split_inclusive('\n').enumerate();
    let lines =
        // The first and the last line of a gap are shared with a row, so they always count.
        lines.filter(|&(at, line)| at == 0 || !line.ends_with('\n') || !is_blank_or_comment_marks(line));
    let bytes = lines.flat_map(|(_, line)| line.bytes());
    bytes.filter(|byte| !matches!(byte, b' ' | b'\n' | b'0'..=b'9'))
}

fn split_remark(gap: &str) -> (&str, &str) {
    gap.split_at(gap.find('\n').unwrap_or(gap.len()))
}

/// Whether the text after a row is a harmless remark, such as ` # row 1`. It must not start with a
/// cell. And no wall in it may touch another cell, as the walls do in ` #row 1` and ` ## top`.
fn is_remark(text: &str, separator: &str) -> bool {
    let has_touching_wall = |text: &str| {
        touch::wall_and_open_cell(text, separator).is_some() || touch::two_walls(text, separator)
    };
    // Masking takes an allocation, and most remarks pass without it.
    let holds_a_row = has_touching_wall(text) && has_touching_wall(&with_words_masked(text));
    !touch::starts_with_cell(text) && !holds_a_row
}

/// Puts an `x` for each word of three or more letters after a blank. Such a word is taken to hold
/// no cell, so beside rows of spaced cells, the `r` of `# red` is no marble that touches a wall.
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

/// Whether a gap has walls in two places, as the damaged row in `⏎#___#⏎` does.
fn has_two_runs_of_walls(gap: &str) -> bool {
    let mut run_starts = walls(gap, 0..gap.len()).filter(|&wall| !gap[..wall].ends_with('#'));
    run_starts.nth(1).is_some()
}

/// Whether a gap has floor that could be left over from a row. That is floor which touches a wall,
/// as in `⏎#...⏎`, or which is as long as a row's inside, as in `⏎|...|⏎` between rows of five
/// cells. The two dots of `../` are too few for such rows, and a single dot is always too few.
fn has_floor_of_a_row(gap: &str, Format { width, separator }: Format) -> bool {
    let inside = (width - 2).max(2);
    let has_floor = |line: &str| {
        touch::wall_and_floor(line, separator)
            || touch::longest_chain_of_floor(line, separator) >= inside
    };
    let lines = gap.split('\n').enumerate();
    let mut lines = lines.map(|(at, line)| if at == 0 { line } else { after_prompt(line) });
    gap.contains('.') && lines.any(has_floor)
}

/// The line without a prompt of dots, which is not floor. Python's prompt for a continued statement
/// is `... `, and IPython's is `...:`.
fn after_prompt(line: &str) -> &str {
    let after_dots = line.trim_ascii_start().strip_prefix("...");
    after_dots.and_then(|rest| rest.strip_prefix([' ', ':'])).unwrap_or(line)
}
