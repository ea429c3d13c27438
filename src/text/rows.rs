//! Finds the rows of a board among whatever else a line holds. It knows no programming language:
//! a row is a stretch of cells from a wall to a wall, and everything around it is dropped.
//!
//! ```text
//!   level(3, "#.R.#".into());      ["#", ".", "R", ".", "#"],
//!             └───┘                  └────┴────┴────┴────┘
//! ```

use super::line::{Line, Span, cell, is_blank};
use crate::board::Size;

/// Cells may stand this far apart, as in `Tile::from('#'), ` or `<td>#</td>`.
const LONGEST_STEP: usize = 40;

/// What the rows so far tell about the next one.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: usize,
    /// The distance from one cell to the next.
    pub step: usize,
    /// The character after the first cell.
    pub second: Option<char>,
}

/// The first row that starts at `from` or later.
pub(super) fn find(line: &Line, mut from: usize, shape: Option<Shape>) -> Option<Span<'_>> {
    let text = line.characters();
    let is_cell = |character: &&char| cell(**character).is_some();
    loop {
        let wall = from + text.get(from..)?.iter().position(|&character| character == '#')?;
        let start = wall - text[from..wall].iter().rev().take_while(is_cell).count();
        let end = wall + text[wall..].iter().take_while(is_cell).count();
        let (run, walled) = (line.span(start..end, 1), line.span(wall..end, 1).to_last_wall());

        let width = shape.filter(|shape| shape.step == 1).map(|shape| shape.width);
        let found = if walled.len() >= 3 && (walled.is_all_wall() || Some(walled.len()) == width) {
            Some(walled)
        } else {
            // The width tells a mistyped row from other text.
            Some(run)
                .filter(|run| run.len() >= 3 && Some(run.len()) == width)
                .or_else(|| with_typo(line, wall, width?))
                .or(Some(walled).filter(|walled| walled.len() >= 3))
                .or_else(|| spaced(line, walled.range().end - 1, shape))
        };
        if found.is_some() {
            return found;
        }
        from = end;
    }
}

/// Text from a wall to a wall that is as wide as the board and mostly cells, unlike `# Bob #`.
fn with_typo(line: &Line, wall: usize, width: usize) -> Option<Span<'_>> {
    let text = line.characters();
    let window = text[wall..].get(..width).filter(|_| width <= Size::LONGEST_SIDE)?;
    let ends_here = window.ends_with(&['#']) && !goes_on_to_a_wall(&text[wall + width..]);
    let first = window.iter().position(|&character| character != '#')?;
    let inside = &window[first..=window.iter().rposition(|&character| character != '#')?];
    let is_padded = is_blank(inside[0]) && is_blank(inside[inside.len() - 1]);
    let cells = inside.iter().copied().filter_map(cell).count();
    (ends_here && !is_padded && 2 * cells > inside.len()).then(|| line.span(wall..wall + width, 1))
}

/// Single cells with the same text between each two. The rows above, or else two walls side by side,
/// show how long that text is.
fn spaced(line: &Line, wall: usize, shape: Option<Shape>) -> Option<Span<'_>> {
    let mut ahead = line.characters()[wall + 1..].iter().take(LONGEST_STEP);
    let to_next_wall = ahead.position(|&character| character == '#').map(|between| between + 1);
    let shape = shape.filter(|shape| shape.second.as_ref() == line.characters().get(wall + 1));
    let as_above = shape.and_then(|Shape { width, step, .. }| {
        let exact = with_step(line, wall, step, 0);
        // One typo is believable only among several good cells.
        let mistyped = || with_step(line, wall, step, 1).filter(|row| row.len() >= 5);
        exact.filter(|row| row.len() == width).or_else(mistyped).or(exact)
    });
    as_above.or_else(|| with_step(line, wall, to_next_wall?, 0))
}

/// Goes on while the separator repeats, over so many mistyped cells.
fn with_step(line: &Line, wall: usize, step: usize, mut typos: usize) -> Option<Span<'_>> {
    let text = line.characters();
    let separator = text.get(wall + 1..wall + step).filter(|separator| !separator.is_empty())?;
    let mut last = wall;
    while let Some([between @ .., next]) = text.get(last + 1..=last + step) {
        // In `# # ####`, the marks are no row.
        let starts_a_row = goes_on_to_a_wall(&text[last + step + 1..]);
        if between != separator || starts_a_row || cell(*next).is_none() && typos == 0 {
            break;
        }
        typos -= usize::from(cell(*next).is_none());
        last += step;
    }
    Some(line.span(wall..last + 1, step).to_last_wall()).filter(|row| row.len() >= 3)
}

/// Whether the cells at the start of `text` reach a wall, so that no row ends before them.
fn goes_on_to_a_wall(text: &[char]) -> bool {
    text.iter()
        .map_while(|&character| cell(character))
        .take(Size::LONGEST_SIDE)
        .any(|cell| cell == '#')
}

/// Two whole numbers with only blanks between them.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub values: (usize, usize),
    pub start: usize,
    pub end: usize,
}

/// The last two such numbers in a part of a line, which may be the size of a board that follows.
pub(super) fn last_numbers(line: &Line, part: std::ops::Range<usize>) -> Option<Numbers> {
    let text = line.characters();
    let back_over = |end: usize, is_skipped: fn(char) -> bool| {
        end - text[part.start..end]
            .iter()
            .rev()
            .take_while(|&&character| is_skipped(character))
            .count()
    };
    let mut end = part.end;
    while end > part.start {
        end = back_over(end, |character| !character.is_ascii_digit());
        let second = back_over(end, |character| character.is_ascii_digit());
        let start = back_over(back_over(second, is_blank), |character| character.is_ascii_digit());
        if let Some(values) = line.span(start..end, 1).size() {
            return Some(Numbers { values, start, end });
        }
        end = second;
    }
    None
}
