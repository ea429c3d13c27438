//! A size's [template](super) for AVX-512. Two vectors of 64 bytes hold a board's whole text. One
//! comparison checks its *fixed* bytes, which are all but the inner cells. One shuffle over both
//! vectors (`vpermi2b`) gathers the inner cells into an 8×8 grid.
//!
//! ```text
//!   text    3 5 ⏎ # # # # # ⏎ # R O B # ⏎ # # # # #
//!   fixed   3 5 ⏎ # # # # # ⏎ # _ _ _ # ⏎ # # # # #        _: anything
//!   cells   R O B # # # # #  # # # # # # # #  …            a wall fills them up to 8×8
//! ```

use std::arch::x86_64::{_bzhi_u64, _mm512_maskz_loadu_epi8};

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, u8x64};

use super::skeleton::Skeleton;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Avx512Template {
    /// What each byte of the text must be. 0 stands for any byte.
    fixed: [[u8; 64]; 2],
    /// The offset in the text of each cell of the 8×8 grid. A cell that the board lacks gets the
    /// offset of a wall.
    cells: [u8; 64],
}

impl Avx512Template {
    pub const fn new(&Skeleton { ref text, size, first, pitch, .. }: &Skeleton) -> Self {
        let (mut template, mut at) = (Self { fixed: [[0; 64]; 2], cells: [0; 64] }, 0);
        // `at` is both a lane of `fixed` and a cell of the 8×8 grid. `first` is the offset of the
        // first inner cell, so `first - 1` is a wall. Rows start `pitch` bytes apart.
        while at < 64 {
            (template.fixed[0][at], template.fixed[1][at]) = (text[at], text[64 + at]);
            let (is_inside, cell) = (size.inside() >> at & 1 == 1, first + at / 8 * pitch + at % 8);
            template.cells[at] = if is_inside { cell } else { first - 1 } as u8;
            at += 1;
        }
        template
    }

    /// The inner cells in the top left corner of an 8×8 grid, or `None` if a fixed byte is wrong.
    #[inline(always)]
    pub fn cells(&self, simd: Avx512, text: &[u8]) -> Option<u8x64<Avx512>> {
        let [low, high] = load(simd, text);
        let [fixed_low, fixed_high] = self.fixed.map(|bytes| u8x64::load_array(simd, bytes));
        // The XOR is above 0 in each byte that differs. Its `min` with the template is 0 where the
        // template allows any byte, and stays above 0 elsewhere.
        let mismatches = (low ^ fixed_low).min(fixed_low) | (high ^ fixed_high).min(fixed_high);
        mismatches.simd_eq(0).all_true().then(|| low.concat_swizzle_dyn(high, self.cells))
    }
}

/// The text's first 128 bytes, with zeros after its end, by two masked loads. A masked load reads
/// only the bytes that have a bit in its mask, and `bzhi` makes a mask of the lowest `len` bits.
/// Compared with safe loads, this saves a tenth of a batch's time on boards of one size, and a
/// fifth on mixed sizes.
#[inline(always)]
#[expect(unsafe_code, reason = "safe loads need a branch on the length, or eight pieces")]
fn load(simd: Avx512, text: &[u8]) -> [u8x64<Avx512>; 2] {
    [0, 64].map(|start| {
        let (len, from) =
            (text.len().min(128).saturating_sub(start), text.as_ptr().wrapping_add(start));
        // SAFETY: `simd` proves the instructions. The load touches only the bytes that have a bit
        // in its mask, which are at most the `len` that the text has left.
        unsafe { _mm512_maskz_loadu_epi8(_bzhi_u64(u64::MAX, len as u32), from.cast()) }
            .simd_into(simd)
    })
}
