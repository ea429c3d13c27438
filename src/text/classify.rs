//! Turns cell characters into masks, many at a time. Only the clean spelling `#.ORB` passes.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::alphabet::CLEAN_CELLS;
use crate::backend::Cpu;
use crate::board::mask::{FIRST_COLUMN, Mask, transpose};

/// The cells of each kind, in the order of `#.ORB`. A character that is no cell is in no mask.
pub(super) type Kinds<M> = [M; 5];

/// Classifies the cells of an 8×8 grid that has a row in each word. Cells that are not `inside`
/// may come out as anything. Call it inside [`Cpu::enter`].
#[inline(always)]
pub(super) fn classify(cpu: Cpu, rows: [u64; 8], inside: u64) -> Kinds<u64> {
    match cpu {
        Cpu::Portable => in_words(rows, inside),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) => in_vectors(simd, rows),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx512(_, simd) => in_vectors(simd, rows),
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Cpu::Narrow(simd) => in_vectors(simd, rows),
    }
}

/// SWAR: eight cells at a time in an ordinary register, for walls and floor. The rest go one by one.
///
/// ```text
///   '#'  0010 0011       The lowest bit tells which of the two a byte can be.
///   '.'  0010 1110       One comparison then tells whether it is.
/// ```
#[inline(always)]
fn in_words(rows: [u64; 8], inside: u64) -> Kinds<u64> {
    const LOW_SEVEN: u64 = 0x7f * FIRST_COLUMN;
    // A row's results are one bit in each byte, so the masks come out transposed.
    let (mut odd, mut other) = (0, 0);
    for word in rows.into_iter().rev() {
        let lowest = word & FIRST_COLUMN;
        let difference =
            word ^ (u64::from(b'.') * FIRST_COLUMN) ^ (lowest * u64::from(b'.' ^ b'#'));
        // Adding 0x7f carries into a byte's top bit unless its other bits are all 0.
        let differs = (((difference & LOW_SEVEN) + LOW_SEVEN) | difference) >> 7 & FIRST_COLUMN;
        (odd, other) = (2 * odd + lowest, 2 * other + differs);
    }
    let (odd, other) = (transpose(odd), transpose(other));
    let (characters, [mut holes, mut red, mut blue]) = (rows.map(u64::to_le_bytes), [0; 3]);
    for cell in (other & inside).set_bits() {
        let character = characters.as_flattened()[usize::from(cell)];
        holes |= u64::only_if(character == b'O', cell);
        red |= u64::only_if(character == b'R', cell);
        blue |= u64::only_if(character == b'B', cell);
    }
    [odd & !other, !odd & !other, holes, red, blue]
}

/// All 64 cells at once, with one vector comparison for each kind.
#[inline(always)]
fn in_vectors<S: Simd>(simd: S, rows: [u64; 8]) -> Kinds<u64> {
    let cells = u64x8::load_array(simd, rows).to_bytes();
    let mut kinds = [0; 5];
    for (mask, &kind) in kinds.iter_mut().zip(&CLEAN_CELLS) {
        *mask = cells.simd_eq(kind).to_bitmask();
    }
    kinds
}
