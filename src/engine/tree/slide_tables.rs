//! The kernel's slide tables, built in registers.
//!
//! The hole counts as floor here. Two neighbouring cells of a line then always have the same
//! stops, unless one is a wall and holds no marble. So one entry serves a pair of cells:
//!
//! ```text
//!   line       . . | . # | # . | . .
//!   back        0     0     5     5
//!   forward     2     2     7     7
//! ```
//!
//! That makes 32 entries, `8 * pair + line`. Each is a marble, ready for the tilt after this one.
//! That runs across, so the stop becomes its line, and the entry's own line its position.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u64x4};

use super::marbles::lane;

/// The tables for going back and for going forward, from walls that have a byte for each line.
#[inline(always)]
pub(crate) fn slide_tables<S: Simd>(simd: S, walls: u64) -> [i8x32<S>; 2] {
    let walls = u64x4::splat(simd, walls).to_bytes();
    let (low, high) = (walls & 15, walls >> 4);
    // The nearest wall in each of a line's two nibbles, and then the nearer of the two.
    let back = BACK[0].target(low).max(BACK[1].target(high));
    let forward = FORWARD[0].target(low).min(FORWARD[1].target(high));
    let as_position = u8x32::load_array(simd, LINE_AS_POSITION);
    [(back | as_position).bitcast(), (forward | as_position).bitcast()]
}

/// What four of a line's cells mean for a marble that goes one way.
struct Nibble {
    /// For each entry, those of the four cells that lie in its way.
    in_the_way: [u8; 32],
    /// For each set of walls among them, the stop.
    target: [u8; 32],
}

impl Nibble {
    #[inline(always)]
    fn target<S: Simd>(&self, walls: u8x32<S>) -> u8x32<S> {
        let in_the_way = walls & u8x32::load_array(walls.simd, self.in_the_way);
        u8x32::load_array(walls.simd, self.target).swizzle_dyn_within_blocks(in_the_way)
    }

    const fn back(first_cell: u8) -> Self {
        Self {
            in_the_way: each_lane!(|entry| 0xff >> (7 - entry / 8 * 2) >> first_cell & 15),
            target: each_lane!(|walls| 8 - ((walls % 16) << first_cell).leading_zeros() as u8),
        }
    }

    const fn forward(first_cell: u8) -> Self {
        Self {
            in_the_way: each_lane!(|entry| 0xfe << (entry / 8 * 2) >> first_cell & 15),
            target: each_lane!(
                |walls| ((walls % 16) << first_cell >> 1 | 0x80).trailing_zeros() as u8
            ),
        }
    }
}

const BACK: [Nibble; 2] = [Nibble::back(0), Nibble::back(4)];
const FORWARD: [Nibble; 2] = [Nibble::forward(0), Nibble::forward(4)];
const LINE_AS_POSITION: [u8; 32] = each_lane!(|entry| lane(0, entry % 8));

/// `std::array::from_fn` for 32 bytes, at compile time.
macro_rules! each_lane {
    (|$lane:ident| $value:expr) => {{
        let (mut lanes, mut $lane) = ([0; 32], 0u8);
        while $lane < 32 {
            lanes[$lane as usize] = $value;
            $lane += 1;
        }
        lanes
    }};
}
use each_lane;
