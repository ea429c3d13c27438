//! Turns cell characters into masks, many at a time. Only the clean spelling `#.ORB` passes.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::backend::Cpu;
use crate::board::mask::{FIRST_COLUMN, Mask};

/// The cells of each kind. A character that is no cell is in no mask.
#[derive(Clone, Copy)]
pub(super) struct Kinds<M> {
    pub walls: M,
    pub floor: M,
    pub holes: M,
    pub red: M,
    pub blue: M,
}

impl<M: Mask> Kinds<M> {
    #[inline(always)]
    pub fn map(self, f: impl Fn(M) -> M) -> Self {
        let Self { walls, floor, holes, red, blue } = self;
        Self { walls: f(walls), floor: f(floor), holes: f(holes), red: f(red), blue: f(blue) }
    }

    /// Completes the masks of walls and floor by looking at each of the few other cells.
    #[inline(always)]
    pub fn with_rest(walls: M, floor: M, inside: M, character: impl Fn(u8) -> u8) -> Self {
        let mut kinds = Self { walls, floor, holes: M::EMPTY, red: M::EMPTY, blue: M::EMPTY };
        for cell in (inside & !(walls | floor)).cells() {
            let character = character(cell);
            kinds.holes |= M::only_if(character == b'O', cell);
            kinds.red |= M::only_if(character == b'R', cell);
            kinds.blue |= M::only_if(character == b'B', cell);
        }
        kinds
    }
}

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
        #[cfg(target_arch = "aarch64")]
        Cpu::Neon(simd) => in_vectors(simd, rows),
    }
}

/// Eight cells at a time, in an ordinary register.
#[inline(always)]
fn in_words(rows: [u64; 8], inside: u64) -> Kinds<u64> {
    let (mut walls, mut floor) = (0, 0);
    for (row, &word) in rows.iter().enumerate() {
        let (row_walls, row_floor) = walls_and_floor(word);
        walls |= u64::from(row_walls) << (8 * row);
        floor |= u64::from(row_floor) << (8 * row);
    }
    let characters = rows.map(u64::to_le_bytes);
    Kinds::with_rest(walls, floor, inside, |cell| characters.as_flattened()[usize::from(cell)])
}

/// A bit for each `#` among eight characters, and a bit for each `.`.
///
/// ```text
///   '#'  0010 0011       The lowest bit tells which of the two a byte can be.
///   '.'  0010 1110       One comparison then tells whether it is.
/// ```
#[inline(always)]
pub(super) fn walls_and_floor(word: u64) -> (u8, u8) {
    const LOW_SEVEN: u64 = 0x7f * FIRST_COLUMN;
    let odd = word & FIRST_COLUMN;
    let difference = word ^ (u64::from(b'.') * FIRST_COLUMN) ^ (odd * u64::from(b'.' ^ b'#'));
    // Adding 0x7f carries into a byte's top bit unless its other bits are all 0.
    let equal = !(((difference & LOW_SEVEN) + LOW_SEVEN) | difference) >> 7 & FIRST_COLUMN;
    (gather(equal & odd), gather(equal & !odd))
}

/// Collects the lowest bit of each byte: the product has bit `8 * i` at bit `56 + i`.
#[inline(always)]
fn gather(bits: u64) -> u8 {
    (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// All 64 cells at once, with one vector comparison for each kind.
#[inline(always)]
fn in_vectors<S: Simd>(simd: S, rows: [u64; 8]) -> Kinds<u64> {
    let cells = u64x8::load_array(simd, rows).to_bytes();
    Kinds {
        walls: cells.simd_eq(b'#').to_bitmask(),
        floor: cells.simd_eq(b'.').to_bitmask(),
        holes: cells.simd_eq(b'O').to_bitmask(),
        red: cells.simd_eq(b'R').to_bitmask(),
        blue: cells.simd_eq(b'B').to_bitmask(),
    }
}
