//! How a lane holds a marble. No other file knows these bits.
//!
//! A *line* is a row or a column, whichever the next tilt runs along, and a *position* is a place
//! on that line. A slide table has an entry for each pair of positions ([`super::stops`]), so a
//! marble's entry is `8 * (position / 2) + line`: the bits `p2 p1 line`.
//!
//! ```text
//!   bit        0 1 2   3    4  5  6    7
//!              line    p1   p0 p1 p2   0        p: the position
//!   entry      ^ ^ ^   ^          ^
//! ```
//!
//! A shuffle reads bits 0 to 3, so `p1` has a second copy there, and a look-up needs no shift. The
//! whole position lies on top, so that marbles on one line compare like their positions. The line
//! lies lowest, so that a step of one line is ±1.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32};

/// A marble in each lane. Its bytes may be moved between lanes, but only this file reads them.
#[derive(Clone, Copy)]
pub(crate) struct Marbles<S: Simd>(pub i8x32<S>);

/// All ones in a lane for yes, and 0 for no.
pub(crate) type LaneMask<S> = i8x32<S>;

/// One lane of [`Marbles`].
pub(super) const fn lane(line: u8, position: u8) -> u8 {
    position << 4 | (position & 2) << 2 | line
}

impl<S: Simd> Marbles<S> {
    /// One cell in every lane. The first half is about to tilt along `axis`, where 0 is sideways,
    /// and the second half along the other.
    #[inline(always)]
    pub fn on_cell(simd: S, cell: u8, axis: usize) -> Self {
        static BY_AXIS: [[i8; 2]; 64] = {
            let (mut lanes, mut cell) = ([[0; 2]; 64], 0);
            while cell < 64 {
                let (row, column) = (cell / 8, cell % 8);
                lanes[cell as usize] = [lane(row, column) as i8, lane(column, row) as i8];
                cell += 1;
            }
            lanes
        };
        let lanes = BY_AXIS[usize::from(cell % 64)];
        Self(i8x16::splat(simd, lanes[axis]).combine(i8x16::splat(simd, lanes[1 - axis])))
    }

    /// The table entries, as numbers from 0 to 31.
    #[cfg(any(feature = "ladder", target_arch = "aarch64"))]
    #[inline(always)]
    pub fn entries(self) -> i8x32<S> {
        self.0 & 15 | self.0 >> 2 & 16
    }

    /// The entries for two shuffles that read four bits and skip negative lanes. The first takes
    /// every lane, and the second only those of entries 16 to 31.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn entries_in_two_steps(self) -> [i8x32<S>; 2] {
        [self.0, self.0 - 64]
    }

    #[inline(always)]
    pub fn is_on(self, other: Self) -> LaneMask<S> {
        self.0.simd_eq(other.0).to_vector()
    }

    /// For marbles on one line.
    #[inline(always)]
    pub fn is_past(self, other: Self) -> LaneMask<S> {
        self.0.simd_gt(other.0).to_vector()
    }

    /// For marbles that a tilt has just stopped: its way runs across their new lines. A flag is
    /// −1, so it is the step.
    #[inline(always)]
    pub fn step_back_if(self, mask: LaneMask<S>) -> Self {
        Self(self.0 + mask)
    }

    #[inline(always)]
    pub fn step_forward_if(self, mask: LaneMask<S>) -> Self {
        Self(self.0 - mask)
    }

    /// Whether a tilt left both of two marbles where they were: each one's new line is its old
    /// position.
    #[inline(always)]
    pub fn both_stayed([red, blue]: [Self; 2], [old_red, old_blue]: [Self; 2]) -> LaneMask<S> {
        let changed = (old_red.positions() ^ red.0) | (old_blue.positions() ^ blue.0);
        (changed & 7).simd_eq(0).to_vector()
    }

    #[inline(always)]
    fn positions(self) -> i8x32<S> {
        (self.0.cast_unsigned() >> 4).cast_signed()
    }

    /// One lane, read out.
    pub fn line_and_position(self, lane: usize) -> [u8; 2] {
        [self.0[lane] as u8 & 7, self.positions()[lane] as u8]
    }
}
