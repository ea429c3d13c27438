//! Tests for cells that stand together in text that is no row, and so may be left over from a
//! damaged row. Rules 2 and 5 use them.
//!
//! Two cells *touch* if they stand side by side, or have exactly the rows' separator between them.

use super::row::offsets_of;
use crate::text::alphabet::is_piece_letter;

/// Whether a byte is a cell other than a wall: floor, or `R`, `B` or `O` in either case. Inside a
/// row, the digit `0` is also a spelling of the hole. It does not count here, because in other text
/// it is more often a number.
fn is_open_cell(byte: u8) -> bool {
    byte == b'.' || is_piece_letter(byte.into())
}

fn is_wall(byte: u8) -> bool {
    byte == b'#'
}

/// The offset of the first wall that touches a cell of another kind, as in `#R`, or in `#,R` for
/// CSV.
pub fn wall_and_open_cell(text: &str, separator: &str) -> Option<usize> {
    first_touching(text, b'#', is_open_cell, separator)
}

/// Whether two walls touch, as in `##`.
pub fn two_walls(text: &str, separator: &str) -> bool {
    first_touching(text, b'#', is_wall, separator).is_some()
}

/// Whether floor touches a wall, as in `#.`.
pub fn wall_and_floor(text: &str, separator: &str) -> bool {
    first_touching(text, b'.', is_wall, separator).is_some()
}

/// The length of the longest chain of floor cells in which each touches the next. With the
/// separator `,`, the text `.,.,. and ..` has 3.
pub fn longest_chain_of_floor(text: &str, separator: &str) -> usize {
    let (mut longest, mut chain, mut end_of_chain) = (0, 0, 0);
    for floor in offsets_of(b'.', text, 0..text.len()) {
        let between = &text[end_of_chain..floor];
        chain = if between.is_empty() || between == separator { chain + 1 } else { 1 };
        longest = longest.max(chain);
        end_of_chain = floor + 1;
    }
    longest
}

/// Whether a text starts with a cell. After a row, such a cell would touch the row's last wall.
pub fn starts_with_cell(text: &str) -> bool {
    text.bytes().next().is_some_and(|first| is_wall(first) || is_open_cell(first))
}

/// The offset of the first `cell` that touches a byte for which `is_other` holds.
fn first_touching(
    text: &str,
    cell: u8,
    is_other: impl Fn(u8) -> bool,
    separator: &str,
) -> Option<usize> {
    offsets_of(cell, text, 0..text.len()).find(|&at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let neighbours = [
            before.bytes().next_back(),
            after.bytes().next(),
            before.strip_suffix(separator).and_then(|rest| rest.bytes().next_back()),
            after.strip_prefix(separator).and_then(|rest| rest.bytes().next()),
        ];
        neighbours.into_iter().flatten().any(&is_other)
    })
}
