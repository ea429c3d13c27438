//! What the kernel needs from an instruction set, beyond lane-wise arithmetic.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, mask8x32};

/// The lanes in a half of a vector.
pub(crate) const HALF: usize = 16;

/// Bytes in two halves, which tilt along different axes.
pub(crate) type Vector<L> = i8x32<<L as Lanes>::Simd>;

pub(crate) trait Lanes: Copy {
    type Simd: Simd;
    /// Thirty-two entries for each half.
    type Table: Copy;

    fn simd(self) -> Self::Simd;

    fn table(self, halves: [i8x32<Self::Simd>; 2]) -> Self::Table;

    /// Each marble's entry in its half's table. See [`super::stops`] for a lane's bits.
    fn look_up(self, table: &Self::Table, marbles: Vector<Self>) -> Vector<Self>;

    /// Interleaves two vectors within each half.
    ///
    /// ```text
    ///   a b | c d           a A | c C
    ///   A B | C D     →     b B | d D
    /// ```
    fn zip(self, even: Vector<Self>, odd: Vector<Self>) -> [Vector<Self>; 2];
}

/// One bit for each lane of a vector whose lanes are all ones or 0.
#[inline(always)]
pub(crate) fn bits<S: Simd>(flags: i8x32<S>) -> u64 {
    mask8x32::from_vector(flags).to_bitmask()
}

/// One value in all lanes of the first half, and another in the second.
#[inline(always)]
pub(crate) fn fill_halves<L: Lanes>(lanes: L, [first, second]: [i8; 2]) -> Vector<L> {
    i8x16::splat(lanes.simd(), first).combine(i8x16::splat(lanes.simd(), second))
}

/// The table entries of marbles, as numbers from 0 to 31.
#[inline(always)]
fn entries<S: Simd>(marbles: i8x32<S>) -> i8x32<S> {
    marbles & 15 | marbles >> 2 & 16
}

/// For NEON, whose `tbl` looks up 32 entries at once. It names no instruction, so the tests run it
/// on any CPU.
#[derive(Clone, Copy)]
pub(crate) struct Lanes32<S>(pub S);

impl<S: Simd> Lanes for Lanes32<S> {
    type Simd = S;
    type Table = [i8x32<S>; 2];

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn table(self, halves: [i8x32<S>; 2]) -> Self::Table {
        halves
    }

    #[inline(always)]
    fn look_up(self, table: &Self::Table, marbles: i8x32<S>) -> i8x32<S> {
        let entries = entries(marbles).to_bytes();
        let (first, _) = table[0].swizzle_dyn(entries).split();
        let (_, second) = table[1].swizzle_dyn(entries).split();
        first.combine(second)
    }

    #[inline(always)]
    fn zip(self, even: i8x32<S>, odd: i8x32<S>) -> [i8x32<S>; 2] {
        let (even, odd) = (even.split(), odd.split());
        let (first, second) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        [first.0.combine(second.0), first.1.combine(second.1)]
    }
}
