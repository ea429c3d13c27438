//! One line of cells in each lane, and the slide targets of a marble on that line.
//!
//! A *line* is a row or a column, whichever a tilt runs along. It is a set of cells, such as the
//! walls, with a bit for each *position*. Boards are padded to a square, so a line has `C::LINES`
//! positions. A lane has only one byte, so a line of more than eight positions takes two vectors.
//!
//! `table!(|index| …)` computes a shuffle's table at compile time. It has 16 entries, unless
//! another length is given.

use fearless_simd::prelude::*;

use super::vector::{Vector, table};
use crate::board::class::Class;

/// The bits of positions 0 to 7, and of positions 8 to 15. A class whose lines have one byte never
/// reads the second vector.
#[derive(Clone, Copy)]
pub(crate) struct Line<V>(pub [V; 2]);

impl<V: Vector> Line<V> {
    /// The line in which only the bit of this position is set.
    #[inline(always)]
    pub fn only(position: V) -> Self {
        let low = position.table_lookup(table!(|at| (1u16 << at) as u8));
        Self([low, position.table_lookup(table!(|at| ((1u16 << at) >> 8) as u8))])
    }

    /// The lanes in which the bit of this position is set.
    #[inline(always)]
    pub fn has<C: Class>(self, position: V) -> V::Mask {
        let Self([low, high]) = self;
        let byte = if C::LINE_BYTES == 1 { low } else { position.simd_gt(7).select(high, low) };
        byte.has_bit(position)
    }

    /// Where a lone marble at `position` stops among these walls, going back and going forward.
    /// Holes count as floor.
    ///
    /// A target is beside the nearest wall, which scalar code finds by counting leading or trailing
    /// zeros. AVX2 cannot count those in a byte. But a byte shuffle (`pshufb`) is a table of 16
    /// entries, so it can do that for a *nibble* of four bits. Each nibble of the line thus gives a
    /// target, from those of its walls that are in the marble's way, and the nearest of the targets
    /// counts:
    ///
    /// ```text
    ///   position              0 1 2 3     4 5 6 7
    ///   walls                 . # . .     . R # .
    ///                         low nibble  high nibble
    ///   target going back     2           0 (no wall)     the greater counts: 2
    ///   target going forward  7 (no wall) 5               the lesser counts: 5
    /// ```
    #[inline(always)]
    pub fn slide_targets<C: Class>(self, position: V) -> [V; 2] {
        if const { V::IS_512_BITS && C::LINE_BYTES == 1 } {
            return targets_by_whole_bytes(self.0[0], position);
        }
        let [mut back, mut forward] = self.targets_of_nibble::<C>(0, position);
        for nibble in 1..C::LINES / 4 {
            let slide_targets = self.targets_of_nibble::<C>(nibble, position);
            (back, forward) = (back.max(slide_targets[0]), forward.min(slide_targets[1]));
        }
        [back, forward]
    }

    /// The targets if the line had only the walls of this nibble.
    #[inline(always)]
    fn targets_of_nibble<C: Class>(self, nibble: usize, position: V) -> [V; 2] {
        let tables = &const { NibbleTables::for_each_nibble(C::LINES) }[nibble];
        let byte = self.0[nibble / 2];
        let walls = if nibble.is_multiple_of(2) { byte & 15 } else { byte.shift_right_logical(4) };
        let behind = walls & position.table_lookup(tables.behind);
        // The marble's own cell is not a wall, so the walls that are not behind it are ahead of it.
        [behind.table_lookup(tables.back), (walls ^ behind).table_lookup(tables.forward)]
    }
}

/// The shuffle tables for four positions of a line.
#[derive(Clone, Copy)]
struct NibbleTables {
    /// For each position of the marble, a mask of those of the four positions that are lower than
    /// it.
    behind: [u8; 16],
    /// For each set of walls among the four, where they stop a marble that goes back, and forward.
    back: [u8; 16],
    forward: [u8; 16],
}

impl NibbleTables {
    /// The tables of all four nibbles, for a line of so many `positions`. An `entry` stands for the
    /// marble's position in `behind`, and for a set of walls in the other two tables.
    const fn for_each_nibble(positions: usize) -> [Self; 4] {
        let mut all = [Self { behind: [0; 16], back: [0; 16], forward: [0; 16] }; 4];
        let mut index = 0;
        while index < 4 * 16 {
            let (nibble, entry) = (index / 16, index % 16);
            let walls = (entry as u16) << (4 * nibble);
            all[nibble].behind[entry] = (((1u16 << entry) - 1) >> (4 * nibble)) as u8 & 15;
            all[nibble].back[entry] = after_last_wall(walls);
            all[nibble].forward[entry] = before_first_wall(walls, positions);
            index += 1;
        }
        all
    }
}

/// AVX-512's `vpermi2b` is a table of 128 entries, so it can look up seven bits at once. That is
/// enough for a line of one byte, because at most seven cells lie on either side of the marble.
#[inline(always)]
fn targets_by_whole_bytes<V: Vector>(walls: V, position: V) -> [V; 2] {
    // A position is below 8 here. The remainder keeps the shift in range for the unused entries.
    let behind = walls & position.table_lookup(table!(|at| (1 << (at % 8)) - 1));
    let back = behind.table_lookup_128(table!(128, |walls| after_last_wall(walls as u16)));
    // Position 0 is never ahead of a marble. Dropping its bit makes the index fit into seven bits,
    // and the table shifts it back.
    let ahead = (walls ^ behind).shift_right_logical(1);
    [back, ahead.table_lookup_128(table!(128, |walls| before_first_wall((walls as u16) << 1, 8)))]
}

/// The position after the highest wall, or 0 if there is no wall.
const fn after_last_wall(walls: u16) -> u8 {
    16 - walls.leading_zeros() as u8
}

/// The position before the lowest wall. Without a wall, it is the last of the line's `positions`.
const fn before_first_wall(walls: u16, positions: usize) -> u8 {
    // The shift moves each wall to the position before it. The added bit stands for the border.
    (walls >> 1 | 1 << (positions - 1)).trailing_zeros() as u8
}
