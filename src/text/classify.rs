//! Turns 64 characters into one mask for each kind of cell, with SWAR or with vectors. Only the
//! clean spelling `#.ORB` is recognised.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::alphabet::CLEAN_CELLS;
use crate::backend::Cpu;
use crate::board::mask::{FIRST_COLUMN, Mask, transpose};

/// The masks of walls, floor, holes, red and blue. A character that is no cell is in none of them.
pub(super) type Kinds<M> = [M; 5];

/// Classifies an 8×8 grid of characters that has one row in each word. The bits of cells that are
/// not `inside` may have any value. This must be called inside [`Cpu::enter`].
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

/// Finds walls and floor with SWAR, eight characters at a time. The few other cells are then looked
/// at one by one.
///
/// ```text
///   '#'  0010 0011       The lowest bit tells which of the two a byte can be.
///   '.'  0010 1110       One comparison then tells whether it is.
/// ```
#[inline(always)]
fn in_words(rows: [u64; 8], inside: u64) -> Kinds<u64> {
    // `FIRST_COLUMN` has a 1 in each byte, so multiplying a byte by it fills a word with that byte.
    const LOW_SEVEN: u64 = 0x7f * FIRST_COLUMN;
    // Each row gives one bit in each byte, which is added in below the bits of the later rows. So a
    // byte collects a column, and the masks come out transposed. `odd` has the characters with an
    // odd code, and `other` those that are neither wall nor floor.
    let (mut odd, mut other) = (0, 0);
    for word in rows.into_iter().rev() {
        let lowest = word & FIRST_COLUMN;
        // Compares each odd character with `#`, and each even one with `.`. A match gives the byte
        // 0.
        let difference =
            word ^ (u64::from(b'.') * FIRST_COLUMN) ^ (lowest * u64::from(b'.' ^ b'#'));
        // A 1 in each byte whose difference is not 0. Adding 0x7f to a byte's low seven bits
        // carries into its top bit unless they are all 0.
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

/// Compares all 64 characters with each kind (`pcmpeqb`), and gathers a bit from each lane
/// (`pmovmskb`).
#[inline(always)]
fn in_vectors<S: Simd>(simd: S, rows: [u64; 8]) -> Kinds<u64> {
    let cells = u64x8::load_array(simd, rows).to_bytes();
    let mut kinds = [0; 5];
    for (mask, &kind) in kinds.iter_mut().zip(&CLEAN_CELLS) {
        *mask = cells.simd_eq(kind).to_bitmask();
    }
    kinds
}
