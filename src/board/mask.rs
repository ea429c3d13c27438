//! Masks, also called bitboards: sets of cells as the bits of an integer. Bit `n` stands for the
//! cell that [`Size`](super::Size) numbers `n`.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// The first column of an 8×8 grid. It is also a 1 in each byte, so multiplying a byte by it copies
/// that byte eight times.
pub(crate) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The lowest `count` bits, for a `count` from 1 to 128.
pub(crate) const fn low_bits(count: usize) -> u128 {
    u128::MAX >> (128 - count)
}

/// The first column of a grid whose rows are `stride` bits apart.
#[inline]
pub(crate) fn first_column(stride: usize) -> u128 {
    static BY_STRIDE: [u128; 129] = {
        let mut columns = [0; 129];
        let mut stride = 1;
        while stride <= 128 {
            let mut cell = 0;
            while cell < 128 {
                columns[stride] |= 1 << cell;
                cell += stride;
            }
            stride += 1;
        }
        columns
    };
    BY_STRIDE[stride]
}

/// For each value of a byte, the positions of its set bits, lowest first, in one byte each. The
/// entry for `0b10_1001` has the bytes 0, 3 and 5. As the indices of a shuffle, an entry compresses
/// eight lanes.
pub(crate) static SET_BITS: [u64; 256] = {
    let mut positions = [0; 256];
    let mut bits: usize = 1;
    while bits < 256 {
        // The entry is the lowest set bit's position, followed by the entry for the other bits.
        positions[bits] = positions[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    positions
};

/// The set bit number `n` of a mask, counted from 0 at the lowest, or `None` if there are too few.
/// `n` must be below 64. Prefix sums of the bytes' population counts find the byte with no loop,
/// and [`SET_BITS`] finds the bit in that byte. For `n` = 4, with four of the eight bytes:
///
/// ```text
///   set bits in each byte, lowest first 3  0  5  2
///   sum up to that byte                 3  3  8 10      the first sum above 4 is in the third byte
/// ```
#[inline]
pub(crate) fn nth_cell(cells: u64, n: usize) -> Option<u8> {
    // Count the set bits of each pair of bits, each nibble and each byte. The multiplication then
    // adds each byte's count to all higher bytes.
    let pairs = cells - (cells >> 1 & (0x55 * FIRST_COLUMN));
    let nibbles = (pairs & (0x33 * FIRST_COLUMN)) + (pairs >> 2 & (0x33 * FIRST_COLUMN));
    let sums = ((nibbles + (nibbles >> 4)) & (0x0f * FIRST_COLUMN)).wrapping_mul(FIRST_COLUMN);
    // Adding 127 − `n` sets a byte's top bit exactly if its sum is above `n`. `first` is the lowest
    // bit of the first such byte, and `sums << 8` has the sum of the bytes before each byte.
    let above = (sums + (127 - n as u64) * FIRST_COLUMN) & (0x80 * FIRST_COLUMN);
    let first = (above != 0).then(|| above.trailing_zeros() - 7)?;
    let in_byte = n - usize::from((sums << 8 >> first) as u8);
    Some(first as u8 + (SET_BITS[usize::from((cells >> first) as u8)] >> (8 * in_byte)) as u8)
}

/// Mirrors an 8×8 grid in its diagonal, so that its columns become bytes.
///
/// ```text
///   a B        Swapping B and C transposes a square of single cells. The three
///   C d        rounds do so with blocks of 1×1, 2×2 and 4×4 cells.
/// ```
#[inline(always)]
pub(crate) fn transpose(mut grid: u64) -> u64 {
    for (distance, b_blocks) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let differing = (grid ^ grid >> distance) & b_blocks;
        grid ^= differing | differing << distance;
    }
    grid
}

/// A set of cells: `u64` for a board of up to 64 inner cells, and `u128` for any board. The batch
/// kernel uses `u64` for sets of lanes too.
pub(crate) trait Mask:
    Copy
    + Ord
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Into<u128>
{
    const EMPTY: Self;

    /// Drops the cells that do not fit.
    fn truncate(mask: u128) -> Self;
    fn only(cell: u8) -> Self;
    /// Only that cell if the condition holds, and otherwise no cell. It does not branch.
    fn only_if(condition: bool, cell: u8) -> Self;
    /// Moves every cell towards higher or lower numbers, by any distance.
    fn shift(self, higher: bool, distance: u32) -> Self;
    #[inline(always)]
    fn shift_higher(self, distance: u32) -> Self {
        self.shift(true, distance)
    }
    #[inline(always)]
    fn shift_lower(self, distance: u32) -> Self {
        self.shift(false, distance)
    }
    /// Whether the cell's bit is set. The cell is taken modulo the mask's width.
    fn has(self, cell: u8) -> bool;
    /// The lowest and the highest set bit. For an empty mask, both give a number that no cell has.
    fn lowest(self) -> u8;
    fn highest(self) -> u8;
    fn without_lowest(self) -> Self;
    /// The numbers of the set bits, in rising order.
    fn set_bits(self) -> impl Iterator<Item = u8>;
}

macro_rules! impl_mask {
    ($($integer:ty),*) => {$(
        impl Mask for $integer {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn truncate(mask: u128) -> Self {
                mask as Self
            }

            #[inline(always)]
            fn only(cell: u8) -> Self {
                Self::wrapping_shl(1, cell.into())
            }

            #[inline(always)]
            fn only_if(condition: bool, cell: u8) -> Self {
                Self::from(condition).wrapping_shl(cell.into())
            }

            #[inline(always)]
            fn shift(self, higher: bool, distance: u32) -> Self {
                if higher { self.unbounded_shl(distance) } else { self.unbounded_shr(distance) }
            }

            #[inline(always)]
            fn has(self, cell: u8) -> bool {
                self.wrapping_shr(cell.into()) & 1 == 1
            }

            #[inline(always)]
            fn lowest(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline(always)]
            fn highest(self) -> u8 {
                (Self::BITS - 1).wrapping_sub(self.leading_zeros()) as u8
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn set_bits(mut self) -> impl Iterator<Item = u8> {
                std::iter::from_fn(move || {
                    let lowest = (self != 0).then(|| self.trailing_zeros() as u8)?;
                    self = self.without_lowest();
                    Some(lowest)
                })
            }
        }
    )*};
}

impl_mask!(u64, u128);
