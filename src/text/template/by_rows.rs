//! A template for shuffles that reach 16 bytes. Ten loads cover a board: its head, its tail, and one
//! around each inner row.
//!
//! ```text
//!   4 6 ⏎ # # # # # # ⏎ # . B . R # ⏎ # # O # # # ⏎ # # # # # # ⏎
//!   4 6 ⏎ # # # # # # ⏎ # _ _ _ _                                     the head must be this
//!             _ _ _ # ⏎ # c c c c # ⏎ # _ _ _                         and each row this
//!                           _ _ _ # ⏎ # c c c c # ⏎ # _ _ _           c: a cell    _: anything
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u64x4};

use super::skeleton::Skeleton;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct RowsTemplate {
    /// What the head's and the tail's bytes must be, and those around a row. 0 stands for anything.
    ends: [u8; 32],
    around_row: [u8; 16],
    /// Where a row's cells are among those bytes, twice over. Its right wall fills them up to 8.
    cells: [u8; 16],
    /// Where the loads start. A short board repeats its last row.
    rows: [u8; 8],
    tail: u8,
}

impl RowsTemplate {
    pub const fn new(&Skeleton { ref text, len, size, first, pitch }: &Skeleton) -> Self {
        let (seam, last) = (pitch - size.inner_columns(), first + (size.inner_rows() - 1) * pitch);
        // A load starts at the seam before its row, or earlier if it would pass the text's end.
        let before = min(first, 16 - min(16 - seam, len - last));
        let (ends, around_row, cells, rows) = ([0; 32], [0; 16], [0; 16], [0; 8]);
        let (tail, mut at) = (len.saturating_sub(16), 0);
        let mut template = Self { ends, around_row, cells, rows, tail: tail as u8 };
        while at < 16 {
            (template.ends[at], template.ends[16 + at]) = (text[at], text[tail + at]);
            if before - seam <= at && at < before + size.inner_columns() + seam {
                template.around_row[at] = text[first - before + at];
            }
            template.cells[at] = (before + min(at % 8, size.inner_columns())) as u8;
            template.rows[at % 8] = (min(first + at % 8 * pitch, last) - before) as u8;
            at += 1;
        }
        template
    }

    /// The inner cells, as a corner of 8×8, if all the other bytes are right.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cells<S: Simd>(&self, simd: S, text: &[u8]) -> Option<u8x64<S>> {
        let [a, b, c, d, e, f, g, h] = self.rows;
        // No load ends later than these two.
        text.get(usize::from(h.max(self.tail)) + 15)?;
        let upper = [load(simd, text, a, c)?, load(simd, text, b, d)?];
        let lower = [load(simd, text, e, g)?, load(simd, text, f, h)?];
        let (ends, row) = (u8x32::load_array(simd, self.ends), twice(simd, self.around_row));
        let differing = (upper[0] ^ row) | (upper[1] ^ row) | (lower[0] ^ row) | (lower[1] ^ row);
        // The lesser of a difference and a fixed byte is 0 only if one of them is.
        let mismatches = differing.min(row) | (load(simd, text, 0, self.tail)? ^ ends).min(ends);
        mismatches.simd_eq(0).all_true().then_some(())?;
        Some(self.four_rows(upper).combine(self.four_rows(lower)))
    }

    #[inline(always)]
    fn four_rows<S: Simd>(&self, [even, odd]: [u8x32<S>; 2]) -> u8x32<S> {
        let (simd, indices) = (even.token(), twice(even.token(), self.cells));
        let even: u64x4<S> = even.swizzle_dyn_within_blocks(indices).bitcast();
        let odd = odd.swizzle_dyn_within_blocks(indices).bitcast();
        u64x4::load_array(simd, [1, 0, 1, 0]).simd_eq(1).select(even, odd).to_bytes()
    }
}

#[inline(always)]
fn twice<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(simd, bytes))
}

/// 16 bytes from each of two places, which the text must have.
#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], low: u8, high: u8) -> Option<u8x32<S>> {
    // The `min` changes nothing, but spares each load its bounds check.
    let last = text.len().checked_sub(16)?;
    let low = &text[usize::from(low).min(last)..][..16];
    let high = &text[usize::from(high).min(last)..][..16];
    Some(u8x16::from_slice(simd, low).combine(u8x16::from_slice(simd, high)))
}

const fn min(one: usize, other: usize) -> usize {
    if one < other { one } else { other }
}
