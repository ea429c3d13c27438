//! The answer to every placement of a layout, as either search leaves it.

use crate::board::Size;
use crate::board::mask::Mask;

#[derive(Clone)]
pub(crate) struct Answers {
    /// By `red * cells + blue`; 0 for no win. Its length is a multiple of 64.
    tilts: Vec<u16>,
    cells: usize,
    pub solvable: usize,
    /// The most tilts, and the last red cell that has them.
    most: (u32, u8),
}

impl Answers {
    pub(super) fn without_wins(size: Size) -> Self {
        let cells = size.inner_rows() * size.stride();
        let tilts = vec![0; (cells * cells).next_multiple_of(64)];
        Self { tilts, cells, solvable: 0, most: (0, 0) }
    }

    /// Counts some wins of a red cell and the most tilts among them. Returns its entries by blue's
    /// cell, to be filled in.
    #[inline(always)]
    pub(super) fn record_wins(&mut self, red: u8, wins: u32, most: u32) -> &mut [u16] {
        self.solvable += wins as usize;
        self.most = self.most.max((most, red));
        &mut self.tilts[usize::from(red) * self.cells..][..self.cells]
    }

    #[inline]
    pub fn tilts(&self, (red, blue): (u8, u8)) -> Option<u32> {
        let tilts = self.tilts[usize::from(red) * self.cells + usize::from(blue)];
        (tilts != 0).then_some(tilts.into())
    }

    /// Of the placements with the most tilts, that with the last red cell and the first blue one.
    pub fn hardest(&self) -> Option<((u8, u8), u32)> {
        let (most, red) = self.most;
        let blue = (0..self.cells as u8).find(|&blue| self.tilts((red, blue)) == Some(most))?;
        Some(((red, blue), most))
    }

    /// The placements that take exactly this many tilts, which must be at least one. In rising order.
    pub fn placements_of(&self, tilts: u32) -> Vec<(u8, u8)> {
        let Ok(tilts) = u16::try_from(tilts) else { return Vec::new() };
        let mut placements = Vec::with_capacity(256);
        let cells = self.cells as u16;
        for (first, entries) in (0..).step_by(64).zip(self.tilts.as_chunks::<64>().0) {
            let found = to_bitmask(entries.map(|entry| entry == tilts));
            let indices = found.set_bits().map(|bit| first + u16::from(bit));
            placements.extend(indices.map(|index| ((index / cells) as u8, (index % cells) as u8)));
        }
        placements
    }
}

/// A bit for each flag. One multiplication moves the lowest bits of eight bytes into the top byte:
///
/// ```text
///   .......h .......g  …  .......a    →    hgfedcba ????????  …
/// ```
#[inline(always)]
fn to_bitmask(bools: [bool; 64]) -> u64 {
    let bytes = bools.map(u8::from);
    let pack_eight =
        |&bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|byte| pack_eight(&bytes.as_chunks().0[byte])))
}
