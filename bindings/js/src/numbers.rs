//! Converts directions and answers between the library's types and the numbers in JavaScript's
//! typed arrays.

use marble_escape::Direction;

/// Decodes 0, 1, 2, 3 as L, R, U, D. `arguments.ts` has already rejected any number above 3.
pub fn direction(number: u8) -> Direction {
    Direction::ALL[usize::from(number % 4)]
}

/// Encodes an answer: the number of tilts, or -1 for no win.
pub fn tilts_or_no_win(tilts: Option<u32>) -> i32 {
    tilts.map_or(-1, u32::cast_signed)
}
