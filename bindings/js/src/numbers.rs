//! The numbers that stand for directions and answers in typed arrays.

use marble_escape::Direction;

/// `arguments.ts` has already refused any number above 3.
pub fn direction(number: u8) -> Direction {
    Direction::ALL[usize::from(number % 4)]
}

/// The tilts, or -1 for no win.
pub fn tilts_or_no_win(tilts: Option<u32>) -> i32 {
    tilts.map_or(-1, u32::cast_signed)
}
