//! What the batch kernel needs from a vector of bytes, at any width.
//!
//! A *block* is as many lanes as a byte shuffle can reach. Each block has its own boards, one for
//! each lane, and its states never leave it. Only that differs between instruction sets:
//!
//! ```text
//!   NEON, SIMD128   [ 16 ]
//!   AVX2            [ 16 | 16 ]
//!   AVX-512         [          64          ]
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, i8x64, u8x16, u64x2};

use crate::board::mask::SET_BITS;

/// A vector as its one or two blocks. Of a pair, the second is ignored if there is only one.
pub(crate) trait Blocks: Copy {
    type Simd: Simd;
    /// The lanes of a block.
    const BLOCK: usize;

    fn load_blocks(simd: Self::Simd, source: &[i8], starts: [usize; 2]) -> Self;

    /// Stores the first block before the second.
    fn store_blocks(self, target: &mut [i8], starts: [usize; 2]);

    /// For each lane, the lane of its own block that `indices` names.
    fn shuffle(self, indices: Self) -> Self;

    /// The places of the lanes that have a bit in `keep`, at the front of each block.
    fn compress_indices(simd: Self::Simd, keep: u64) -> Self;

    /// Each lane beside the same lane of `other`, within its block: `a b c d` and `w x y z` give
    /// `a w b x` and `c y d z`.
    fn interleave_blocks(self, other: Self) -> [Self; 2];
}

impl<S: Simd> Blocks for i8x16<S> {
    type Simd = S;
    const BLOCK: usize = 16;

    #[inline(always)]
    fn load_blocks(simd: S, source: &[i8], [start, _]: [usize; 2]) -> Self {
        Self::from_slice(simd, &source[start..][..16])
    }

    #[inline(always)]
    fn store_blocks(self, target: &mut [i8], [start, _]: [usize; 2]) {
        self.store_slice(&mut target[start..][..16]);
    }

    #[inline(always)]
    fn shuffle(self, indices: Self) -> Self {
        self.swizzle_dyn_within_blocks(indices.to_bytes())
    }

    /// A table for all 16 lanes would take a megabyte, so this joins the places of two halves. The
    /// second are loaded from so far into their zeros that they start where the first end:
    ///
    /// ```text
    ///   keep     1 0 0 1 0 1 0 0   0 1 1 0 0 0 0 0
    ///   first              0 3 5 0  0 0 …
    ///   second   0 0 0 0 0 0 0 0 9 10 0 …
    ///   OR                 0 3 5 9 10 0 …
    /// ```
    #[inline(always)]
    fn compress_indices(simd: S, keep: u64) -> Self {
        static SECOND: [[[u8; 8]; 2]; 257] = {
            let (mut rows, mut keep) = ([[[0; 8]; 2]; 257], 0);
            while keep < 256 {
                rows[keep][1] = (SET_BITS[keep] | 0x0808_0808_0808_0808).to_le_bytes();
                keep += 1;
            }
            rows
        };
        let (low, high) = (usize::from(keep as u8), usize::from((keep >> 8) as u8));
        let first = u64x2::load_array(simd, [SET_BITS[low], 0]).to_bytes();
        let start = 16 * high + 8 - low.count_ones() as usize;
        let second = u8x16::from_slice(simd, &SECOND.as_flattened().as_flattened()[start..][..16]);
        (first | second).bitcast()
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> [Self; 2] {
        self.interleave(other).into()
    }
}

impl<S: Simd> Blocks for i8x32<S> {
    type Simd = S;
    const BLOCK: usize = 16;

    #[inline(always)]
    fn load_blocks(simd: S, source: &[i8], [first, second]: [usize; 2]) -> Self {
        let first = i8x16::from_slice(simd, &source[first..][..16]);
        first.combine(i8x16::from_slice(simd, &source[second..][..16]))
    }

    #[inline(always)]
    fn store_blocks(self, target: &mut [i8], [first, second]: [usize; 2]) {
        self.split().0.store_slice(&mut target[first..][..16]);
        self.split().1.store_slice(&mut target[second..][..16]);
    }

    #[inline(always)]
    fn shuffle(self, indices: Self) -> Self {
        self.swizzle_dyn_within_blocks(indices.to_bytes())
    }

    #[inline(always)]
    fn compress_indices(simd: S, keep: u64) -> Self {
        i8x16::compress_indices(simd, keep).combine(i8x16::compress_indices(simd, keep >> 16))
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> [Self; 2] {
        let (first, second) = self.interleave(other);
        [first.split().0.combine(second.split().0), first.split().1.combine(second.split().1)]
    }
}

impl<S: Simd> Blocks for i8x64<S> {
    type Simd = S;
    const BLOCK: usize = 64;

    #[inline(always)]
    fn load_blocks(simd: S, source: &[i8], [start, _]: [usize; 2]) -> Self {
        Self::from_slice(simd, &source[start..][..64])
    }

    #[inline(always)]
    fn store_blocks(self, target: &mut [i8], [start, _]: [usize; 2]) {
        self.store_slice(&mut target[start..][..64]);
    }

    #[inline(always)]
    fn shuffle(self, indices: Self) -> Self {
        self.swizzle_dyn(indices.to_bytes())
    }

    #[inline(always)]
    fn compress_indices(simd: S, keep: u64) -> Self {
        Self::lane_indices(simd).compress(SimdMask::from_bitmask(simd, keep))
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> [Self; 2] {
        self.interleave(other).into()
    }
}

/// Lane-wise arithmetic, and a few steps that are built from it.
pub(crate) trait Vector:
    Blocks
    + SimdInt<
        Self::Simd,
        Element = i8,
        Signed = Self,
        Block = i8x16<Self::Simd>,
        Mask: SimdMask<Self::Simd, Ints = Self> + Select<Self>,
    >
{
    const BLOCKS: usize = Self::LEN / Self::BLOCK;
    /// A bit for each lane.
    const ALL_LANES: u64 = u64::MAX >> (64 - Self::LEN);

    /// A bit for each of so many lanes at the front of each block.
    #[inline(always)]
    fn first_lanes([first, second]: [usize; 2]) -> u64 {
        let (first, second) = (u64::MAX.unbounded_shl(first as u32), u64::MAX << second);
        !first | (!second).unbounded_shl(Self::BLOCK as u32)
    }

    /// How many lanes of each block have a bit.
    #[inline(always)]
    fn count_by_block(lanes: u64) -> [usize; 2] {
        let first = lanes & u64::MAX >> (64 - Self::BLOCK);
        let second = lanes.unbounded_shr(Self::BLOCK as u32);
        [first.count_ones() as usize, second.count_ones() as usize]
    }

    /// One number for all lanes of each block.
    #[inline(always)]
    fn by_block(simd: Self::Simd, [first, second]: [usize; 2]) -> Self {
        let in_first = Self::Mask::from_bitmask(simd, u64::MAX >> (64 - Self::BLOCK));
        in_first.select(Self::splat(simd, first as i8), Self::splat(simd, second as i8))
    }

    /// Each lane's place in its block.
    #[inline(always)]
    fn lane_indices(simd: Self::Simd) -> Self {
        Self::from_fn(simd, |lane| (lane % Self::BLOCK) as i8)
    }

    /// Replaces each lane, from 0 to 15, with its entry in a table.
    #[inline(always)]
    fn table_lookup(self, table: [u8; 16]) -> Self {
        let table = Self::block_splat(u8x16::load_array(self.token(), table).bitcast());
        table.swizzle_dyn_within_blocks(self.to_bytes())
    }

    /// The same from 0 to 127, if a block has 64 lanes.
    #[inline(always)]
    fn table_lookup_128(self, table: [u8; 128]) -> Self {
        let half = |half: usize| Self::from_fn(self.token(), |lane| table[64 * half + lane] as i8);
        half(0).concat_swizzle_dyn(half(1), self.to_bytes())
    }

    /// `1 << (lane % 8)`, for lanes from 0 to 15.
    #[inline(always)]
    fn bit(self) -> Self {
        self.table_lookup(table!(|number| 1 << (number % 8)))
    }

    /// The lanes that have the bit `number % 8`, for numbers from 0 to 15.
    #[inline(always)]
    fn has_bit(self, number: Self) -> Self::Mask {
        let bit = number.bit();
        if Self::BLOCK == 64 { !(self & bit).simd_eq(0) } else { (self & bit).simd_eq(bit) }
    }

    /// A shift that brings in zeros.
    #[inline(always)]
    fn shift_right_logical(self, distance: u32) -> Self {
        (self.cast_unsigned() >> distance).cast_signed()
    }

    /// The lanes that lie in `first..=last`.
    #[inline(always)]
    fn is_within(self, [first, last]: [Self; 2]) -> Self::Mask {
        self.max(first).min(last).simd_eq(self)
    }
}

impl<S: Simd> Vector for i8x16<S> {}
impl<S: Simd> Vector for i8x32<S> {}
impl<S: Simd> Vector for i8x64<S> {}

/// How each lane finds its own board in a vector that has a lane for each board.
pub(crate) trait BoardLookup<V>: Copy {
    fn get(self, by_board: V) -> V;
}

/// Each lane works on the board in that same lane, so there is nothing to look up.
#[derive(Clone, Copy)]
pub(crate) struct OwnLane;

impl<V> BoardLookup<V> for OwnLane {
    #[inline(always)]
    fn get(self, by_board: V) -> V {
        by_board
    }
}

/// Each lane has the number of its board within its block, and a byte shuffle fetches that board's lane.
#[derive(Clone, Copy)]
pub(crate) struct ByNumber<V>(pub V);

impl<V: Vector> BoardLookup<V> for ByNumber<V> {
    #[inline(always)]
    fn get(self, by_board: V) -> V {
        by_board.shuffle(self.0)
    }
}

/// A constant for [`Vector::table_lookup`], from a rule for its entries.
macro_rules! table {
    (|$index:ident| $value:expr) => {
        table!(16, |$index| $value)
    };
    ($len:literal, |$index:ident| $value:expr) => {
        const {
            let (mut values, mut $index) = ([0u8; $len], 0u8);
            while $index < $len {
                values[$index as usize] = $value;
                $index += 1;
            }
            values
        }
    };
}
pub(crate) use table;
