//! Builds the tree kernel's slide tables, which say where a lone marble stops. All entries of a
//! table are computed at once, one in each lane.
//!
//! An AVX2 shuffle looks up only 16 entries, so a table for 64 cells would take four shuffles for
//! each lookup. But if the hole counts as floor, two neighbouring cells of a line always have the
//! same slide targets, unless one of them is a wall, and no marble stands on a wall. So one entry
//! can serve a *pair* of cells:
//!
//! ```text
//!   position     0 1 | 2 3 | 4 5 | 6 7
//!   line         . . | . # | # . | . .
//!   going back    0     0     5     5
//!   forward       2     2     7     7
//! ```
//!
//! That makes 32 entries, which take only two shuffles. An entry's index is `8 * pair + line`. Each
//! entry is an [encoded marble](super::marbles), ready for the next tilt. That tilt runs along the
//! other axis, so the target becomes the marble's line, and the entry's own line becomes its
//! position.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u64x4};

use super::marbles::encode;

/// The tables for going back and for going forward. `walls` has one byte for each line, and the
/// cells beyond a small board are walls.
#[inline(always)]
pub(crate) fn slide_tables<S: Simd>(simd: S, walls: u64) -> [i8x32<S>; 2] {
    // Lane `8 * pair + line` gets the walls of its line.
    let walls = u64x4::splat(simd, walls).to_bytes();
    let (low, high) = (walls & 15, walls >> 4);
    // A target is found by a shuffle too: the wall bits index a constant table. An index has only
    // four bits, so each nibble of the line gives a target by itself. The target nearer to the
    // marble counts: the higher going back, and the lower going forward.
    let back = BACK[0].target(low).max(BACK[1].target(high));
    let forward = FORWARD[0].target(low).min(FORWARD[1].target(high));
    // A target is the encoded marble's line, in its lowest bits. The OR adds its position.
    let as_position = u8x32::load_array(simd, LINE_AS_POSITION);
    [(back | as_position).bitcast(), (forward | as_position).bitcast()]
}

/// Two constant tables, for four of a line's cells and for one way of rolling.
struct Nibble {
    /// For each entry of the slide table, a mask of those of the four cells that lie in the
    /// marble's way. The marble is taken to start on the pair's second cell going back, and on its
    /// first cell going forward, so the pair's other cell is in the way too.
    in_the_way: [u8; 32],
    /// For each of the 16 sets of walls among the four cells, where those walls stop the marble.
    /// Both halves of the vector have the same 16 entries.
    target: [u8; 32],
}

impl Nibble {
    /// Where the `walls` of these four cells stop each entry's marble.
    #[inline(always)]
    fn target<S: Simd>(&self, walls: u8x32<S>) -> u8x32<S> {
        let in_the_way = walls & u8x32::load_array(walls.simd, self.in_the_way);
        u8x32::load_array(walls.simd, self.target).swizzle_dyn_within_blocks(in_the_way)
    }

    /// For the nibble from `first_cell` on. The target is the position after the highest wall in
    /// the way, or 0.
    const fn back(first_cell: u8) -> Self {
        Self {
            // `entry / 8 * 2` is the pair's first position. The mask has it and all lower
            // positions.
            in_the_way: each_lane!(|entry| 0xff >> (7 - entry / 8 * 2) >> first_cell & 15),
            target: each_lane!(|walls| 8 - ((walls % 16) << first_cell).leading_zeros() as u8),
        }
    }

    /// For the nibble from `first_cell` on. The target is the position before the lowest wall in
    /// the way, or 7.
    const fn forward(first_cell: u8) -> Self {
        Self {
            // The mask has all positions above the pair's first.
            in_the_way: each_lane!(|entry| 0xfe << (entry / 8 * 2) >> first_cell & 15),
            target: each_lane!(
                // `>> 1` gives the cell before each wall, and 0x80 is the line's last cell.
                |walls| ((walls % 16) << first_cell >> 1 | 0x80).trailing_zeros() as u8
            ),
        }
    }
}

const BACK: [Nibble; 2] = [Nibble::back(0), Nibble::back(4)];
const FORWARD: [Nibble; 2] = [Nibble::forward(0), Nibble::forward(4)];
/// For each entry, an encoded marble whose position is the entry's line. Its own line is still 0.
const LINE_AS_POSITION: [u8; 32] = each_lane!(|entry| encode(0, entry % 8));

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
