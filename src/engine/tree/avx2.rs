//! The tree kernel's table lookup and interleaving for AVX2.
//!
//! AVX2's byte shuffle, `vpshufb`, treats each half of a vector as a table of only 16 entries,
//! which serves only that half's lanes. That suits the kernel, whose two halves tilt along
//! different axes. But each half's slide table has 32 entries, so a lookup takes two shuffles.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, i8x32, kernel};

use super::marbles::Marbles;
use super::shuffles::Shuffles;

type Vector = i8x32<Avx2>;

impl Shuffles for Avx2 {
    type Simd = Self;
    /// The *low* table has entries 0 to 15, for each half of the lanes. The *correction* table has
    /// those entries XORed with entries 16 to 31.
    type Table = [Vector; 2];

    #[inline(always)]
    fn simd(self) -> Self {
        self
    }

    #[inline(always)]
    fn table(self, [first, second]: [Vector; 2]) -> Self::Table {
        let (first, second) = (first.split(), second.split());
        // `low` gets entries 0 to 15 of both halves' tables, and `high` gets entries 16 to 31.
        let (low, high) = (first.0.combine(second.0), first.1.combine(second.1));
        [low, low ^ high]
    }

    /// `vpshufb` takes each index modulo 16, and gives 0 for a negative index. Each marble gives
    /// one index for each shuffle, and the second is negative exactly for entries 0 to 15
    /// ([`Marbles::entries_in_two_steps`]). So the correction applies only to entries 16 to 31, and
    /// one XOR combines the results. Here `low` is the right result for an entry from 0 to 15, and
    /// `high` for the entry that is 16 higher:
    ///
    /// ```text
    ///   entry        first shuffle   second shuffle    XOR of both
    ///   0 to 15      low             0                 low
    ///   16 to 31     low             low ^ high        high
    /// ```
    #[inline(always)]
    fn look_up(self, table: &Self::Table, marbles: Marbles<Self>) -> Marbles<Self> {
        let [all, high_only] = marbles.entries_in_two_steps();
        Marbles(shuffle(self, table[0], all) ^ shuffle(self, table[1], high_only))
    }

    #[inline(always)]
    fn interleave(self, even: Vector, odd: Vector) -> [Vector; 2] {
        unpack(self, even.into(), odd.into())
    }
}

kernel!(
    // `kernel!` makes an intrinsic safe to call, because the token `avx2` proves that the CPU has
    // it.
    #[inline(always)]
    fn shuffle(avx2: Avx2, table: Vector, indices: Vector) -> Vector {
        _mm256_shuffle_epi8(table.into(), indices.into()).simd_into(avx2)
    }
);

kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, even: __m256i, odd: __m256i) -> [Vector; 2] {
        [
            // These interleave the first eight lanes of each half, and the last eight.
            _mm256_unpacklo_epi8(even, odd).simd_into(avx2),
            _mm256_unpackhi_epi8(even, odd).simd_into(avx2),
        ]
    }
);
