//! A size's [template](super) for CPUs whose byte shuffle (`pshufb`, `tbl`) reaches 16 bytes. It
//! checks the *fixed* bytes of a clean text, which are all but the inner cells, and gathers the
//! inner cells into an 8×8 grid.
//!
//! Ten loads of 16 bytes cover any board of up to 10×10: one for the text's *head*, one for its
//! *tail*, and one around each of eight inner rows. All the rows' loads must fit one pattern. A
//! board of 4×6 has two inner rows, so its row 1 is loaded seven times:
//!
//! ```text
//!   text   4 ␣ 6 ⏎ # # # # # # ⏎ # . B . R # ⏎ # # O # # # ⏎ # # # # # #
//!   head   4 ␣ 6 ⏎ # # # # # # ⏎ # _ _ _ _
//!   row 0                  _ # ⏎ # c c c c # ⏎ # _ _ _ _ _
//!   row 1                                _ # ⏎ # c c c c # ⏎ # _ _ _ _ _
//!   tail                                 _ # ⏎ # _ _ _ _ # ⏎ # # # # # #
//!
//!   c: a cell to gather    _: anything    ␣: a space
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u64x4};

use super::skeleton::Skeleton;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct RowsTemplate {
    /// What the 16 bytes of the head and the 16 of the tail must be. 0 stands for any byte.
    ends: [u8; 32],
    /// What the bytes of each row's load must be. 0 stands for any byte.
    around_row: [u8; 16],
    /// Shuffle indices that gather a row's cells from its load, into each half of 16 bytes. A row
    /// of fewer than eight cells is filled up with its right wall.
    cells: [u8; 16],
    /// The offset of each row's load. A board with fewer than eight inner rows repeats its last.
    rows: [u8; 8],
    tail: u8,
}

impl RowsTemplate {
    pub const fn new(&Skeleton { ref text, len, size, first, pitch }: &Skeleton) -> Self {
        // `first` and `last` are the offsets of the cells of the first and the last inner row.
        // `seam` is the length of a *seam*: the bytes between the inner cells of two rows.
        let (seam, last) = (pitch - size.inner_columns(), first + (size.inner_rows() - 1) * pitch);
        // A row's load starts `before` bytes before its cells. That is at the seam, or earlier if
        // the last row's load would otherwise pass the text's end, but never before the text's
        // start.
        let before = min(first, 16 - min(16 - seam, len - last));
        let (ends, around_row, cells, rows) = ([0; 32], [0; 16], [0; 16], [0; 8]);
        let (tail, mut at) = (len.saturating_sub(16), 0);
        let mut template = Self { ends, around_row, cells, rows, tail: tail as u8 };
        while at < 16 {
            (template.ends[at], template.ends[16 + at]) = (text[at], text[tail + at]);
            // Of a row's load, only the two seams are fixed. The skeleton has 0 for the cells.
            if before - seam <= at && at < before + size.inner_columns() + seam {
                template.around_row[at] = text[first - before + at];
            }
            template.cells[at] = (before + min(at % 8, size.inner_columns())) as u8;
            template.rows[at % 8] = (min(first + at % 8 * pitch, last) - before) as u8;
            at += 1;
        }
        template
    }

    /// The inner cells in the top left corner of an 8×8 grid, or `None` if a fixed byte is wrong.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cells<S: Simd>(&self, simd: S, text: &[u8]) -> Option<u8x64<S>> {
        let [a, b, c, d, e, f, g, h] = self.rows;
        // This checks the length once: no load of 16 bytes ends later than the last row's or the
        // tail's.
        text.get(usize::from(h.max(self.tail)) + 15)?;
        // Each vector gets two rows that are two apart, as `four_rows` needs them.
        let upper = [load(simd, text, a, c)?, load(simd, text, b, d)?];
        let lower = [load(simd, text, e, g)?, load(simd, text, f, h)?];
        let (ends, row) = (u8x32::load_array(simd, self.ends), twice(simd, self.around_row));
        let differing = (upper[0] ^ row) | (upper[1] ^ row) | (lower[0] ^ row) | (lower[1] ^ row);
        // An XOR is above 0 in each byte that differs. Its `min` with the template is 0 where the
        // template allows any byte, and stays above 0 elsewhere. The head is at offset 0.
        let mismatches = differing.min(row) | (load(simd, text, 0, self.tail)? ^ ends).min(ends);
        mismatches.simd_eq(0).all_true().then_some(())?;
        Some(self.four_rows(upper).combine(self.four_rows(lower)))
    }

    /// Gathers four rows of eight cells. `even` has the loads of rows 0 and 2, and `odd` those of
    /// rows 1 and 3. A shuffle cannot move a byte to the other half of a vector. So it puts each
    /// row twice into its own half, which gives the rows `0 0 2 2` and `1 1 3 3`. A select makes
    /// `0 1 2 3` of those.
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

/// Loads 16 bytes from each of two offsets. The caller has checked that the text has them.
#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], low: u8, high: u8) -> Option<u8x32<S>> {
    // The `min` changes nothing, but lets the compiler drop the bounds check of each load.
    let last = text.len().checked_sub(16)?;
    let low = &text[usize::from(low).min(last)..][..16];
    let high = &text[usize::from(high).min(last)..][..16];
    Some(u8x16::from_slice(simd, low).combine(u8x16::from_slice(simd, high)))
}

const fn min(one: usize, other: usize) -> usize {
    if one < other { one } else { other }
}
