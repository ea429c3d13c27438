//! Turns cell characters into masks, many at a time. Only the clean spelling `#.ORB` passes.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::backend::Cpu;
use crate::board::mask::{FIRST_COLUMN, Mask, transpose};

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
}

impl Kinds<u128> {
    pub const NONE: Self = Self { walls: 0, floor: 0, holes: 0, red: 0, blue: 0 };

    /// Adds 64 cells, from cell `first` on.
    #[inline(always)]
    pub fn add(&mut self, part: Kinds<u64>, first: usize) {
        self.walls |= u128::from(part.walls) << first;
        self.floor |= u128::from(part.floor) << first;
        self.holes |= u128::from(part.holes) << first;
        self.red |= u128::from(part.red) << first;
        self.blue |= u128::from(part.blue) << first;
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
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Cpu::Narrow(simd) => in_vectors(simd, rows),
    }
}

/// Eight cells at a time, in an ordinary register. That finds walls and floor, and the few other
/// cells are looked at one by one.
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
    let mut kinds = Kinds { walls: odd & !other, floor: !odd & !other, holes: 0, red: 0, blue: 0 };
    let characters = rows.map(u64::to_le_bytes);
    for cell in (other & inside).cells() {
        let character = characters.as_flattened()[usize::from(cell)];
        kinds.holes |= u64::only_if(character == b'O', cell);
        kinds.red |= u64::only_if(character == b'R', cell);
        kinds.blue |= u64::only_if(character == b'B', cell);
    }
    kinds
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
