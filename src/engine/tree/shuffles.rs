//! The two operations of the tree kernel that depend on the instruction set. [`GenericShuffles`]
//! has them for NEON, and `avx2.rs` for AVX2.
//!
//! One is the lookup in a slide table, which tilts 32 marbles. Such a table has only 32 bytes for
//! 64 cells, because two neighbouring cells share their slide targets ([`super::slide_tables`]).
//! The other is interleaving, which puts each state's two children side by side.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::marbles::{LaneMask, Marbles};

/// The number of lanes in half of a vector.
pub(crate) const HALF: usize = 16;

/// A vector of 32 bytes. Each half has one of the board's two trees. Those tilt along different
/// axes, so each half has its own tables. `L` stands for a type of [`Shuffles`] throughout the
/// kernel.
pub(crate) type Vector<L> = i8x32<<L as Shuffles>::Simd>;

/// A back end's token, with the kernel's table lookup and interleaving for its instructions.
pub(crate) trait Shuffles: Copy {
    type Simd: Simd;
    /// A table of 32 entries for each half, in the form that the instruction set looks up fastest.
    type Table: Copy;

    fn simd(self) -> Self::Simd;

    /// Prepares two tables of 32 bytes for [`Self::look_up`]: one for the first half's lanes, and
    /// one for the second half's.
    fn table(self, halves: [i8x32<Self::Simd>; 2]) -> Self::Table;

    /// Moves each marble to its slide target, by looking it up in its half's table.
    fn look_up(self, table: &Self::Table, marbles: Marbles<Self::Simd>) -> Marbles<Self::Simd>;

    /// Interleaves two vectors within each half. The lanes of `even` get the even indices. With two
    /// lanes in a half, not 16:
    ///
    /// ```text
    ///   a b | c d           a A | c C
    ///   A B | C D     →     b B | d D
    /// ```
    fn interleave(self, even: Vector<Self>, odd: Vector<Self>) -> [Vector<Self>; 2];
}

/// One bit for each lane of the mask, with lane 0 lowest. On x86 this is `vpmovmskb`.
#[inline(always)]
pub(crate) fn movemask<S: Simd>(mask: LaneMask<S>) -> u64 {
    mask8x32::from_vector(mask).to_bitmask()
}

/// For NEON, whose `tbl` looks up 32 entries at once. This code names no instruction, so with the
/// feature `ladder` the tests can run it on x86 too.
#[cfg(any(feature = "ladder", target_arch = "aarch64"))]
#[derive(Clone, Copy)]
pub(crate) struct GenericShuffles<S>(pub S);

#[cfg(any(feature = "ladder", target_arch = "aarch64"))]
impl<S: Simd> Shuffles for GenericShuffles<S> {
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
    fn look_up(self, table: &Self::Table, marbles: Marbles<S>) -> Marbles<S> {
        let entries = marbles.entries().to_bytes();
        // Each table serves only its own half of the lanes, so the other half of each result is
        // dropped.
        let (first, _) = table[0].swizzle_dyn(entries).split();
        let (_, second) = table[1].swizzle_dyn(entries).split();
        Marbles(first.combine(second))
    }

    #[inline(always)]
    fn interleave(self, even: i8x32<S>, odd: i8x32<S>) -> [i8x32<S>; 2] {
        let (even, odd) = (even.split(), odd.split());
        let (first, second) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        [first.0.combine(second.0), first.1.combine(second.1)]
    }
}
