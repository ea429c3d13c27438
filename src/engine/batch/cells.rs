//! A set of cells for each of many boards: a vector for each byte of each [`Line`], and a lane for
//! each board.
//!
//! ```text
//!             board 0    board 1    board 2    …
//!   line 0    00100001   10000000   00010010
//!   line 1    00000100   01100001   00000000
//!   …
//! ```
//!
//! Where a line has two bytes, the vector of its second byte follows the vector of its first.

use fearless_simd::prelude::*;

use super::line::Line;
use super::vector::{BoardLookup, OwnLane, Vector};
use crate::board::class::{Array, Class};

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

    /// Adds one cell on each board.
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

    /// Sets eight vectors from one 64-bit word of each board. The `words` lie board after board, and
    /// each round sorts their bytes by one bit of the byte's number within its word.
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

    /// The same cells by the lines of the other axis. A larger square is four tiles of 8×8 cells, each
    /// of which is transposed by itself, and two of which then change places.
    ///
    /// ```text
    ///   a b        aᵀ cᵀ
    ///   c d        bᵀ dᵀ
    /// ```
    ///
    /// With 12 lines, the lower tiles lack four. Those count as the byte `BEYOND`: full or empty.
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

    /// [`crate::board::mask::transpose`] in each lane, for the tile in that row and column of tiles.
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

    /// In each lane, the lines with those `numbers` on the board that `lookup` finds for the lane.
    /// In the lanes that matter, the numbers must be below `line_count`.
    ///
    /// Every line of that board is fetched, four at a time. The two low bits of a number choose one of
    /// each four, and that one replaces the result so far if the number is high enough:
    ///
    /// ```text
    ///   lines     0 1   2 3     4 5   6 7
    ///   bit 0      └┤    └┤      └┤    └┤         line 5 is 101 in binary
    ///   bit 1       ├─────┘       ├─────┘
    ///   above 3?    └─────────────┤
    /// ```
    #[inline(always)]
    pub fn lines<const N: usize>(
        &self,
        lookup: impl BoardLookup<V>,
        numbers: [V; N],
        line_count: usize,
    ) -> [Line<V>; N] {
        let mut fours = self.bytes()[..line_count * C::LINE_BYTES].chunks_exact(4 * C::LINE_BYTES);
        let mut lines = [Line([numbers[0]; 2]); N];
        if let Some(first) = fours.next() {
            lines = Self::one_of_four(first, lookup, numbers);
        }
        let mut before = V::splat(numbers[0].token(), 3);
        for four in fours {
            let chosen = Self::one_of_four(four, lookup, numbers);
            for index in 0..N {
                let is_here_or_later = numbers[index].simd_gt(before);
                for byte in 0..C::LINE_BYTES {
                    lines[index].0[byte] =
                        is_here_or_later.select(chosen[index].0[byte], lines[index].0[byte]);
                }
            }
            before += 4;
        }
        lines
    }

    /// For each number, the one of `four` lines that its two low bits name.
    #[inline(always)]
    fn one_of_four<const N: usize>(
        four: &[V],
        lookup: impl BoardLookup<V>,
        numbers: [V; N],
    ) -> [Line<V>; N] {
        let mut lines = [Line([numbers[0]; 2]); N];
        for byte in 0..C::LINE_BYTES {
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

    /// The number of lines, rounded up to whole fours, after which the boards in `lanes` are all wall.
    #[inline(always)]
    pub fn lines_in_use(&self, lanes: u64) -> usize {
        let mut count = C::LINES;
        while count > 4 {
            let mut walls = V::splat(self.bytes()[0].token(), -1);
            for &byte in &self.bytes()[(count - 4) * C::LINE_BYTES..count * C::LINE_BYTES] {
                walls &= byte;
            }
            if !walls.simd_eq(-1).to_bitmask() & lanes != 0 {
                break;
            }
            count -= 4;
        }
        count
    }
}

/// One round of transposing 8×8 cells: in each square of 2 × `DISTANCE` cells, the upper right and
/// the lower left quarter change places.
#[inline(always)]
fn swap<V: Vector, const DISTANCE: usize>(mut lines: [V; 8]) -> [V; 8] {
    let left_quarters = [0x55, 0x33, 0x0f][DISTANCE / 2];
    for pair in 0..4 {
        let upper = pair + pair / DISTANCE * DISTANCE;
        let moved = lines[upper].shift_right_logical(DISTANCE as u32);
        let differing = (moved ^ lines[upper + DISTANCE]) & left_quarters;
        lines[upper + DISTANCE] ^= differing;
        lines[upper] ^= differing << DISTANCE as u32;
    }
    lines
}

/// AVX-512 tests any bit in one instruction. The other instruction sets select by a lane's highest bit.
#[inline(always)]
fn is_set<V: Vector>(numbers: V, bit: u32) -> V::Mask {
    if const { V::BLOCK == 64 } {
        !(numbers & 1 << bit).simd_eq(0)
    } else {
        (numbers << (7 - bit)).simd_lt(0)
    }
}
