//! What the kernel needs from an instruction set, beyond lane-wise arithmetic.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64};

/// A vector of bytes in two halves, which tilt along different axes.
pub(crate) trait Lanes: Copy {
    type Simd: Simd;
    type Vector: SimdInt<
            Self::Simd,
            Element = i8,
            Signed = Self::Vector,
            Mask: SimdMask<Self::Simd, Ints = Self::Vector>,
        >;
    /// Thirty-two entries for each half.
    type Table: Copy;

    /// The number of lanes in a half: 16 or 32.
    const HALF: usize = Self::Vector::LEN / 2;

    fn simd(self) -> Self::Simd;

    fn table(self, halves: [i8x32<Self::Simd>; 2]) -> Self::Table;

    /// Each marble's entry in its half's table. See [`super::stops`] for a lane's bits.
    fn look_up(self, table: &Self::Table, marbles: Self::Vector) -> Self::Vector;

    /// Interleaves two vectors within each half.
    ///
    /// ```text
    ///   a b | c d           a A | c C
    ///   A B | C D     →     b B | d D
    /// ```
    fn zip(self, even: Self::Vector, odd: Self::Vector) -> [Self::Vector; 2];
}

type LaneMask<L> = <<L as Lanes>::Vector as SimdBase<<L as Lanes>::Simd>>::Mask;

/// One bit for each lane of a vector whose lanes are all ones or 0.
#[inline(always)]
pub(crate) fn bits<L: Lanes>(flags: L::Vector) -> u64 {
    LaneMask::<L>::from_vector(flags).to_bitmask()
}

/// One value in all lanes of the first half, and another in the second.
#[inline(always)]
pub(crate) fn fill_halves<L: Lanes>(lanes: L, [first, second]: [i8; 2]) -> L::Vector {
    let simd = lanes.simd();
    let first_half = LaneMask::<L>::from_bitmask(simd, (1 << L::HALF) - 1);
    first_half.select(L::Vector::splat(simd, first), L::Vector::splat(simd, second))
}

/// The table entries of marbles, as numbers from 0 to 31.
#[inline(always)]
fn entries<S: Simd, V: SimdInt<S, Element = i8>>(marbles: V) -> V {
    marbles & 15 | marbles >> 2 & 16
}

/// Halves of 16 lanes, for NEON, whose `tbl` looks up 32 entries at once.
#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy)]
pub(crate) struct Lanes32<S>(pub S);

#[cfg(target_arch = "aarch64")]
impl<S: Simd> Lanes for Lanes32<S> {
    type Simd = S;
    type Vector = i8x32<S>;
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

/// Halves of 32 lanes, for AVX-512, where both halves' tables fit one register and one `vpermb`.
/// It names no instruction, so the tests run it on any CPU.
#[derive(Clone, Copy)]
pub(crate) struct Lanes64<S>(pub S);

impl<S: Simd> Lanes for Lanes64<S> {
    type Simd = S;
    type Vector = i8x64<S>;
    type Table = i8x64<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn table(self, [first, second]: [i8x32<S>; 2]) -> i8x64<S> {
        first.combine(second)
    }

    #[inline(always)]
    fn look_up(self, table: &i8x64<S>, marbles: i8x64<S>) -> i8x64<S> {
        let table_start = i8x32::splat(self.0, 0).combine(i8x32::splat(self.0, 32));
        table.swizzle_dyn((table_start | entries(marbles)).to_bytes())
    }

    #[inline(always)]
    fn zip(self, even: i8x64<S>, odd: i8x64<S>) -> [i8x64<S>; 2] {
        let (low, high) = even.interleave(odd);
        let (first, second) = (low.split(), high.split());
        [first.0.combine(second.0), first.1.combine(second.1)]
    }
}
