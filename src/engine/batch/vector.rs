//! The vector operations of the batch kernel, for vectors of 16, 32 or 64 bytes.
//!
//! The central one is the byte *shuffle*, which computes `result[i] = table[indices[i]]` for all
//! lanes at once. It cannot always reach the whole vector: AVX2's `vpshufb` is two separate
//! shuffles of 16 lanes. We call the lanes that one shuffle can reach a *block*:
//!
//! ```text
//!   NEON (tbl), SIMD128 (swizzle)    [ 16 ]
//!   AVX2 (vpshufb)                   [ 16 | 16 ]
//!   AVX-512 (vpermb)                 [          64          ]
//! ```
//!
//! A state finds its board's data by a shuffle, so it must stay in the same block as its board.
//! Each block thus has its own boards, one for each lane, and its own list of states. [`Blocks`]
//! has the operations that are written once for each width, and [`Vector`] has the helpers that are
//! written once for all widths.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, i8x64, u8x16, u64x2};

use crate::board::mask::SET_BITS;

/// The operations that treat a vector as one or two blocks. An argument `[_; 2]` has a value for
/// each block, and a vector with one block ignores the second value.
pub(crate) trait Blocks: Copy {
    type Simd: Simd;
    /// The number of lanes in a block.
    const BLOCK: usize;

    /// Loads each block from its own start in `source`.
    fn load_blocks(simd: Self::Simd, source: &[i8], starts: [usize; 2]) -> Self;

    /// Stores each block at its own start in `target`. The second block is stored last, so it wins
    /// if the two overlap.
    fn store_blocks(self, target: &mut [i8], starts: [usize; 2]);

    /// Lane `i` of the result is lane `indices[i]` of its own block of `self`. This is `pshufb`,
    /// `vpermb` or `tbl`.
    fn shuffle(self, indices: Self) -> Self;

    /// The indices for a [`Self::shuffle`] that compresses a vector: it moves the lanes that have a
    /// bit in `keep` to the front of their block, in their order. If lanes 0, 3 and 5 are kept, the
    /// indices are `0 3 5 …`. AVX-512 computes them with `vpcompressb`, and the others load them
    /// from tables.
    fn compress_indices(simd: Self::Simd, keep: u64) -> Self;

    /// Puts each lane beside the same lane of `other`, within its block: `a b c d` and `w x y z`
    /// give `a w b x` and `c y d z`. This is `punpcklbw` and `punpckhbw`, or `zip1` and `zip2`.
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

    /// A table for all 2¹⁶ values of `keep` would take a megabyte, so each half of `keep` has a
    /// table of 256 entries. The first is [`SET_BITS`], which lists the set bits of each byte. The
    /// second half's indices must start where the first half's end. Each entry of the second table
    /// has eight zeros before it, so loading it from an earlier address shifts it by any number of
    /// lanes. Here the first half keeps three lanes:
    ///
    /// ```text
    ///   keep            1 0 0 1 0 1 0 0   0 1 1 0 0 0 0 0
    ///   first half                    0 3 5 0  0 …
    ///   second table        0 0 0 0 0 0 0 0 9 10 …     loaded from three bytes before the 9
    ///   both, ORed                    0 3 5 9 10 …
    /// ```
    #[inline(always)]
    fn compress_indices(simd: S, keep: u64) -> Self {
        // The OR adds 8 to each index, for lanes 8 to 15. The 257th entry is padding, because a
        // load reaches into the zeros of the next entry.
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
        // `interleave` ignores blocks: `first` comes from the first blocks of both vectors, and
        // `second` from their second blocks. So the halves are regrouped, to keep each lane in its
        // block.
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

/// A vector of signed bytes with `fearless_simd`'s lane-wise arithmetic, and the helpers that the
/// kernel builds from it. In this kernel, a `u64` named `lanes` has one bit for each lane.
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
    /// Whether this is AVX-512's vector, for which some steps have a shorter form.
    const IS_512_BITS: bool = Self::BLOCK == 64;
    const BLOCKS: usize = Self::LEN / Self::BLOCK;
    /// A bit set for every lane.
    const ALL_LANES: u64 = u64::MAX >> (64 - Self::LEN);

    /// The bits of the first lanes of each block, given their number in each block.
    #[inline(always)]
    fn first_lanes([first, second]: [usize; 2]) -> u64 {
        // `!(u64::MAX << n)` is the lowest `n` bits. A block of 64 lanes needs `unbounded_shl`,
        // because `<<` cannot shift by 64.
        let (first, second) = (u64::MAX.unbounded_shl(first as u32), u64::MAX << second);
        !first | (!second).unbounded_shl(Self::BLOCK as u32)
    }

    /// How many bits of `lanes` are set in each block.
    #[inline(always)]
    fn count_by_block(lanes: u64) -> [usize; 2] {
        let first = lanes & u64::MAX >> (64 - Self::BLOCK);
        let second = lanes.unbounded_shr(Self::BLOCK as u32);
        [first.count_ones() as usize, second.count_ones() as usize]
    }

    /// A vector with one given number in all lanes of the first block, and another in the second
    /// block.
    #[inline(always)]
    fn by_block(simd: Self::Simd, [first, second]: [usize; 2]) -> Self {
        let in_first = Self::Mask::from_bitmask(simd, u64::MAX >> (64 - Self::BLOCK));
        in_first.select(Self::splat(simd, first as i8), Self::splat(simd, second as i8))
    }

    /// Each lane's index in its block: `0 1 2 3 …`.
    #[inline(always)]
    fn lane_indices(simd: Self::Simd) -> Self {
        Self::from_fn(simd, |lane| (lane % Self::BLOCK) as i8)
    }

    /// Replaces each lane, which must be from 0 to 15, with that entry of a constant table. This is
    /// one `pshufb` or `tbl`.
    #[inline(always)]
    fn table_lookup(self, table: [u8; 16]) -> Self {
        // To `fearless_simd` a block is always 16 bytes, even with AVX-512. Each gets a copy of the
        // table.
        let table = Self::block_splat(u8x16::load_array(self.token(), table).bitcast());
        table.swizzle_dyn_within_blocks(self.to_bytes())
    }

    /// A table lookup for lanes from 0 to 127, with AVX-512's `vpermi2b`. The vector must have 64
    /// lanes.
    #[inline(always)]
    fn table_lookup_128(self, table: [u8; 128]) -> Self {
        let half = |half: usize| Self::from_fn(self.token(), |lane| table[64 * half + lane] as i8);
        half(0).concat_swizzle_dyn(half(1), self.to_bytes())
    }

    /// Replaces each value `n`, from 0 to 15, with `1 << (n % 8)`. x86 has no shift by a different
    /// count in each byte, so this is a table lookup.
    #[inline(always)]
    fn bit(self) -> Self {
        self.table_lookup(table!(|number| 1 << (number % 8)))
    }

    /// The lanes in which bit `number % 8` is set, for numbers from 0 to 15.
    #[inline(always)]
    fn has_bit(self, number: Self) -> Self::Mask {
        let bit = number.bit();
        // AVX-512 tests for "not zero" in one instruction. AVX2 can only compare for equality, so
        // there the second form saves an inversion.
        if Self::IS_512_BITS { !(self & bit).simd_eq(0) } else { (self & bit).simd_eq(bit) }
    }

    /// Shifts each lane right, and fills it with zeros. `>>` on signed lanes would copy the sign
    /// bit.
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

/// How each lane gets a byte of its state's board. `by_board` has that byte for every board, with
/// one board in each lane.
pub(crate) trait BoardLookup<V>: Copy {
    fn get(self, by_board: V) -> V;
}

/// Each state is in the same lane as its board, so nothing needs to move.
#[derive(Clone, Copy)]
pub(crate) struct OwnLane;

impl<V> BoardLookup<V> for OwnLane {
    #[inline(always)]
    fn get(self, by_board: V) -> V {
        by_board
    }
}

/// Each lane has its board's index within the block, and a shuffle fetches the byte from that lane.
#[derive(Clone, Copy)]
pub(crate) struct ByBoardIndex<V>(pub V);

impl<V: Vector> ByBoardIndex<V> {
    /// Like [`BoardLookup::get`], for a lane mask with a yes or a no for each board. A shuffle takes
    /// no mask, so the mask goes through it as bytes of -1 and 0.
    #[inline(always)]
    pub fn get_mask(self, by_board: V::Mask) -> V::Mask {
        self.get(by_board.to_vector()).simd_lt(0)
    }
}

impl<V: Vector> BoardLookup<V> for ByBoardIndex<V> {
    #[inline(always)]
    fn get(self, by_board: V) -> V {
        by_board.shuffle(self.0)
    }
}

/// Computes a table for [`Vector::table_lookup`] at compile time, from a closure-like formula for
/// its entries.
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
