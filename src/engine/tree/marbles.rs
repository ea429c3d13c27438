//! How the tree kernel encodes a marble in one byte lane. No other file knows these bits, except
//! that [`super::slide_tables`] ORs a line into the lowest three.
//!
//! A *line* is a row or a column, whichever the next tilt runs along, and a *position* is the
//! marble's cell on that line. Both are from 0 to 7. The encoding is chosen so that a tilt is one
//! table lookup, whose result is ready to be the index of the next lookup.
//!
//! A slide table has only 32 entries, because positions 0 and 1 share an entry, as do 2 and 3, and
//! so on ([`super::slide_tables`] says why). A marble's entry is `8 * (position / 2) + line`. If
//! the position's bits are `p2 p1 p0`, the entry's five bits are `p2 p1 line`. The lane has them
//! like this:
//!
//! ```text
//!   bit            7    6  5  4    3    2 1 0
//!   holds          0    p2 p1 p0   p1   line
//!   the entry           ^          ^    ^ ^ ^
//! ```
//!
//! - The shuffle `pshufb` indexes by bits 0 to 3. A second copy of `p1` is in bit 3, so a lookup
//!   needs no shift.
//! - The whole position is in the high bits, so two marbles on one line compare as their positions
//!   do.
//! - The line is in the low bits, so moving a marble to the next line adds or subtracts 1.
//!
//! For example, a marble is in row 3 and column 6, and a tilt to the left stops it in column 2. The
//! next tilt is vertical, so the table's entry has the column as its line, and the row as its
//! position:
//!
//! ```text
//!   before    line 3, position 6    0 110 1 011    entry 1 1 011 in binary, which is 27
//!   after     line 2, position 3    0 011 1 010    the byte in entry 27 of the table
//! ```
//!
//! If the other marble is in column 2 already, this marble must stop in column 3. That is its line
//! now, so the correction adds 1 to the byte.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32};

/// One marble in each lane. Other files may move these bytes between lanes, but only this file
/// reads their bits.
#[derive(Clone, Copy)]
pub(crate) struct Marbles<S: Simd>(pub i8x32<S>);

/// A yes or no for each lane: -1, which has all bits set, or 0.
pub(crate) type LaneMask<S> = i8x32<S>;

/// Encodes one marble.
pub(super) const fn encode(line: u8, position: u8) -> u8 {
    position << 4 | (position & 2) << 2 | line
}

impl<S: Simd> Marbles<S> {
    /// A marble on the same cell in every lane. Each half of a vector has one of the board's two
    /// search trees, and those tilt along different axes. So the first half is encoded for a tilt
    /// along `axis`, where 0 is horizontal, and the second half for the other axis.
    #[inline(always)]
    pub fn on_cell(simd: S, cell: u8, axis: usize) -> Self {
        static BY_AXIS: [[i8; 2]; 64] = {
            let (mut lanes, mut cell) = ([[0; 2]; 64], 0);
            while cell < 64 {
                let (row, column) = (cell / 8, cell % 8);
                lanes[cell as usize] = [encode(row, column) as i8, encode(column, row) as i8];
                cell += 1;
            }
            lanes
        };
        let lanes = BY_AXIS[usize::from(cell % 64)];
        Self(i8x16::splat(simd, lanes[axis]).combine(i8x16::splat(simd, lanes[1 - axis])))
    }

    /// Each marble's entry in a slide table, as a number from 0 to 31: bits 0 to 3, with `p2` moved
    /// from bit 6 to bit 4. `GenericShuffles` uses this.
    #[cfg(any(feature = "ladder", target_arch = "aarch64"))]
    #[inline(always)]
    pub fn entries(self) -> i8x32<S> {
        self.0 & 15 | self.0 >> 2 & 16
    }

    /// The indices for a lookup by two `vpshufb`, which reads an index's low four bits, and gives 0
    /// for a negative index. The first vector has no negative lane, so its shuffle gives entry
    /// `i % 16` for every entry `i`. In the second, subtracting 64 makes a lane negative unless
    /// `p2` is set. So the second shuffle gives a correction for entries 16 to 31 only, which
    /// `avx2.rs` XORs into the first result.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn entries_in_two_steps(self) -> [i8x32<S>; 2] {
        [self.0, self.0 - 64]
    }

    /// The lanes in which both marbles are on the same cell.
    #[inline(always)]
    pub fn is_on(self, other: Self) -> LaneMask<S> {
        self.0.simd_eq(other.0).to_vector()
    }

    /// The lanes in which this marble has the higher position. The result means something only
    /// where both marbles are on one line.
    #[inline(always)]
    pub fn is_past(self, other: Self) -> LaneMask<S> {
        self.0.simd_gt(other.0).to_vector()
    }

    /// Moves the marbles in the masked lanes one cell left or up, along the tilt that has just
    /// stopped them. After that tilt's lookup, this is a step to the line before. A true lane of
    /// the mask is -1, so adding the mask makes the step.
    #[inline(always)]
    pub fn step_back_if(self, mask: LaneMask<S>) -> Self {
        Self(self.0 + mask)
    }

    /// Like [`Self::step_back_if`], but one cell right or down.
    #[inline(always)]
    pub fn step_forward_if(self, mask: LaneMask<S>) -> Self {
        Self(self.0 - mask)
    }

    /// The lanes in which a tilt moved neither marble. The lookup has swapped line and position, so
    /// a marble has not moved if its new line, in the lowest three bits, is its old position.
    #[inline(always)]
    pub fn both_stayed([red, blue]: [Self; 2], [old_red, old_blue]: [Self; 2]) -> LaneMask<S> {
        let changed = (old_red.positions() ^ red.0) | (old_blue.positions() ^ blue.0);
        (changed & 7).simd_eq(0).to_vector()
    }

    #[inline(always)]
    fn positions(self) -> i8x32<S> {
        (self.0.cast_unsigned() >> 4).cast_signed()
    }

    /// Decodes one lane.
    pub fn line_and_position(self, lane: usize) -> [u8; 2] {
        [self.0[lane] as u8 & 7, self.positions()[lane] as u8]
    }
}
