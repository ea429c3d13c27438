//! A set of cells, such as the walls, for each of many boards. It is stored as a structure of
//! arrays: each vector has one line (a row or a column) of all the boards, and each board has one
//! lane. A byte is shown in binary here:
//!
//! ```text
//!             board 0    board 1    board 2    …
//!   line 0    00100001   10000000   00010010
//!   line 1    00000100   01100001   00000000
//!   …
//! ```
//!
//! The class of boards, `C`, fixes the number of lines at 8, 12 or 16. With more than eight, a line
//! has two bytes, and the vector of its second byte follows the vector of its first.

use fearless_simd::prelude::*;

use super::line::Line;
use super::vector::{BoardLookup, OwnLane, Vector};
use crate::board::class::{Array, Class};

/// A byte of a line with none of its cells in the set, and a byte with all of them.
pub(crate) const NO_CELLS: i8 = 0;
pub(crate) const ALL_CELLS: i8 = -1;

/// The vectors are kept in groups of eight. A group holds eight bytes of each board, which is one
/// 64-bit *word* of the board's mask.
#[derive(Clone, Copy)]
pub(crate) struct Cells<V: Vector, C: Class>(C::Words<[V; 8]>);

impl<V: Vector, C: Class> Cells<V, C> {
    /// The number of vectors.
    pub const LEN: usize = C::LINES * C::LINE_BYTES;

    #[inline(always)]
    pub fn none(simd: V::Simd) -> Self {
        Self(Array::repeat([V::splat(simd, 0); 8]))
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[V] {
        self.0.items().as_flattened()
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut [V] {
        self.0.items_mut().as_flattened_mut()
    }

    /// Adds one cell to each board's set. Each lane of `line` and `position` is for that lane's
    /// board.
    #[inline(always)]
    pub fn add(&mut self, line: V, position: V) {
        let Line(cell) = Line::only(position);
        for (number, bytes) in (0..).zip(self.bytes_mut().chunks_exact_mut(C::LINE_BYTES)) {
            let is_its_line = line.simd_eq(number).to_vector();
            for (byte, cell) in bytes.iter_mut().zip(cell) {
                *byte |= cell & is_its_line;
            }
        }
    }

    /// Sets eight vectors from one 64-bit word of each board. In `words`, the eight bytes of a
    /// board lie together, but here byte `k` of every board must go to vector `k`. In each round,
    /// `deinterleave` moves the bytes at even indices before those at odd indices, so three rounds
    /// sort all bytes by the three bits of `k`. Here are eight vectors of two lanes, end to end,
    /// for the boards `a` and `b`:
    ///
    /// ```text
    ///   words      a0 a1 a2 a3 a4 a5 a6 a7 b0 b1 b2 b3 b4 b5 b6 b7
    ///   round 1    a0 a2 a4 a6 b0 b2 b4 b6 a1 a3 a5 a7 b1 b3 b5 b7
    ///   round 2    a0 a4 b0 b4 a1 a5 b1 b5 a2 a6 b2 b6 a3 a7 b3 b7
    ///   round 3    a0 b0 a1 b1 a2 b2 a3 b3 a4 b4 a5 b5 a6 b6 a7 b7
    /// ```
    #[inline(always)]
    pub fn set_word(&mut self, simd: V::Simd, word: usize, words: &[i8]) {
        let vectors = &mut self.0.items_mut()[word];
        for (index, vector) in vectors.iter_mut().enumerate() {
            *vector = V::from_slice(simd, &words[index * V::LEN..][..V::LEN]);
        }
        for _round in 0..3 {
            let before = *vectors;
            for pair in 0..4 {
                (vectors[pair], vectors[pair + 4]) =
                    before[2 * pair].deinterleave(before[2 * pair + 1]);
            }
        }
    }

    /// Turns rows into columns, or columns into rows. A square of more than 8×8 cells is four
    /// tiles. Each tile is transposed by itself, and two of the tiles change places:
    ///
    /// ```text
    ///   a b        aᵀ cᵀ
    ///   c d        bᵀ dᵀ
    /// ```
    ///
    /// With 12 lines, the lower tiles have only four lines. Their missing lines count as the byte
    /// `BEYOND`, which is [`ALL_CELLS`] for a set of walls, and [`NO_CELLS`] for any other set.
    #[inline(always)]
    pub fn transposed<const BEYOND: i8>(&self) -> Self {
        let mut transposed = *self;
        self.transpose_tile::<0, 0, BEYOND>(&mut transposed);
        if const { C::LINE_BYTES == 2 } {
            self.transpose_tile::<0, 1, BEYOND>(&mut transposed);
            self.transpose_tile::<1, 0, BEYOND>(&mut transposed);
            self.transpose_tile::<1, 1, BEYOND>(&mut transposed);
        }
        transposed
    }

    /// Transposes one tile of 8×8 cells into `target`, with the method of
    /// [`crate::board::mask::transpose`]. `ROW` and `COLUMN` say which of the four tiles it is.
    #[inline(always)]
    fn transpose_tile<const ROW: usize, const COLUMN: usize, const BEYOND: i8>(
        &self,
        target: &mut Self,
    ) {
        let mut tile = [V::splat(self.bytes()[0].token(), BEYOND); 8];
        for (line, byte) in (8 * ROW..C::LINES).zip(&mut tile) {
            *byte = self.bytes()[line * C::LINE_BYTES + COLUMN];
        }
        // The rounds may come in any order. With 12 lines, half of a right-hand tile's result is
        // dropped, and this order lets the compiler drop most of the work for that half too.
        tile = match COLUMN {
            0 => swap::<V, 4>(swap::<V, 2>(swap::<V, 1>(tile))),
            _ => swap::<V, 1>(swap::<V, 2>(swap::<V, 4>(tile))),
        };
        for (line, byte) in (8 * COLUMN..C::LINES).zip(tile) {
            target.bytes_mut()[line * C::LINE_BYTES + ROW] = byte;
        }
    }

    /// The boards for which both sets are the same.
    #[inline(always)]
    pub fn equals(&self, other: &Self) -> V::Mask {
        let mut differing = self.bytes()[0] ^ other.bytes()[0];
        for index in 1..Self::LEN {
            differing |= self.bytes()[index] ^ other.bytes()[index];
        }
        differing.simd_eq(0)
    }

    /// In each lane, the line with that number on the lane's own board.
    #[inline(always)]
    pub fn line(&self, number: V) -> Line<V> {
        self.lines(OwnLane, [number], C::LINES)[0]
    }

    /// For each vector of `numbers`, fetches into each lane the line with that lane's number, from
    /// the board that `lookup` finds for the lane. In live lanes, the numbers must be below
    /// `line_count`.
    ///
    /// Each line is in another vector, and no instruction picks a different vector for each lane.
    /// So all lines of the lane's board are fetched, and a tree of selects (`pblendvb`) chooses
    /// among them. The two low bits of the number choose one line of every four. That line replaces
    /// the result so far, unless the number belongs to an earlier four:
    ///
    /// ```text
    ///   lines     0 1   2 3     4 5   6 7
    ///   bit 0      └┤    └┤      └┤    └┤     For line 5, which is 101 in binary, 1 3 5 7 remain,
    ///   bit 1       ├─────┘       ├─────┘     then 1 and 5,
    ///   above 3?    └─────────────┤           and then 5.
    /// ```
    #[inline(always)]
    pub fn lines<const N: usize>(
        &self,
        lookup: impl BoardLookup<V>,
        numbers: [V; N],
        line_count: usize,
    ) -> [Line<V>; N] {
        // `line_count` is a multiple of four, and at least four. So the first four lines always
        // replace the placeholder in `lines`.
        let mut fours = self.bytes()[..line_count * C::LINE_BYTES].chunks_exact(4 * C::LINE_BYTES);
        let mut lines = [Line([numbers[0]; 2]); N];
        if let Some(first) = fours.next() {
            lines = Self::one_of_four(first, lookup, numbers);
        }
        let mut last_line_so_far = V::splat(numbers[0].token(), 3);
        for four in fours {
            let chosen = Self::one_of_four(four, lookup, numbers);
            for index in 0..N {
                let is_here_or_later = numbers[index].simd_gt(last_line_so_far);
                for byte in 0..C::LINE_BYTES {
                    lines[index].0[byte] =
                        is_here_or_later.select(chosen[index].0[byte], lines[index].0[byte]);
                }
            }
            last_line_so_far += 4;
        }
        lines
    }

    /// For each vector of numbers, chooses one of `four` lines by the number's two low bits.
    #[inline(always)]
    fn one_of_four<const N: usize>(
        four: &[V],
        lookup: impl BoardLookup<V>,
        numbers: [V; N],
    ) -> [Line<V>; N] {
        let mut lines = [Line([numbers[0]; 2]); N];
        for byte in 0..C::LINE_BYTES {
            // `numbers[0]` is only a placeholder, here and above.
            let mut fetched = [numbers[0]; 4];
            for (line, fetched) in fetched.iter_mut().enumerate() {
                *fetched = lookup.get(four[line * C::LINE_BYTES + byte]);
            }
            for (line, &number) in lines.iter_mut().zip(&numbers) {
                let (is_odd, [a, b, c, d]) = (is_set(number, 0), fetched);
                line.0[byte] = is_set(number, 1).select(is_odd.select(d, c), is_odd.select(b, a));
            }
        }
        lines
    }

    /// The most lines that any board in `lanes` really has, rounded up to a multiple of four. This
    /// set must be the boards' walls, which also fill the lines that a smaller board lacks.
    #[inline(always)]
    pub fn lines_in_use(&self, lanes: u64) -> usize {
        let mut count = C::LINES;
        while count > 4 {
            let mut walls = V::splat(self.bytes()[0].token(), ALL_CELLS);
            for &byte in &self.bytes()[(count - 4) * C::LINE_BYTES..count * C::LINE_BYTES] {
                walls &= byte;
            }
            // Stop if any board has a cell in these four lines that is not a wall. The `!` inverts
            // the bits of the `u64`.
            if !walls.simd_eq(ALL_CELLS).to_bitmask() & lanes != 0 {
                break;
            }
            count -= 4;
        }
        count
    }
}

/// One of the three rounds of transposing 8×8 cells, with a `DISTANCE` of 1, 2 or 4. The round cuts
/// the cells into squares whose side is 2 × `DISTANCE`. In each square, the upper right and the
/// lower left quarter change places. A line's left end is its lowest bit. The quarters are swapped
/// by flipping, in both, the bits in which they differ.
#[inline(always)]
fn swap<V: Vector, const DISTANCE: usize>(mut lines: [V; 8]) -> [V; 8] {
    let left_quarters = [0x55, 0x33, 0x0f][DISTANCE / 2];
    for pair in 0..4 {
        // The lines in the upper halves of the squares: 0 2 4 6, or 0 1 4 5, or 0 1 2 3.
        let upper = pair + pair / DISTANCE * DISTANCE;
        let moved = lines[upper].shift_right_logical(DISTANCE as u32);
        let differing = (moved ^ lines[upper + DISTANCE]) & left_quarters;
        lines[upper + DISTANCE] ^= differing;
        lines[upper] ^= differing << DISTANCE as u32;
    }
    lines
}

/// The lanes in which this bit is set. AVX-512 tests any bit in one instruction. On the other
/// instruction sets, the bit is shifted into the lane's sign, which is what AVX2's select reads.
#[inline(always)]
fn is_set<V: Vector>(numbers: V, bit: u32) -> V::Mask {
    if const { V::IS_512_BITS } {
        !(numbers & 1 << bit).simd_eq(0)
    } else {
        (numbers << (7 - bit)).simd_lt(0)
    }
}
