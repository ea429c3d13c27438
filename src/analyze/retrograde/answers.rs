//! The table of the fewest tilts for every placement of a layout. Both retrograde searches write
//! this table, so their callers need not know which search ran.

use crate::board::Size;
use crate::board::mask::Mask;

#[derive(Clone)]
pub(crate) struct Answers {
    /// The fewest tilts of each placement, at index `red * cells + blue`, or 0 if it has no win.
    /// The length is padded to a multiple of 64, so that [`Self::placements_of`] can compare 64
    /// entries at a time.
    tilts: Vec<u16>,
    /// An upper bound on the layout's cell numbers. It can exceed the number of inner cells,
    /// because boards of up to 10×10 are numbered with eight cells to a row.
    cells: usize,
    /// The number of placements that can be won.
    pub solvable: usize,
    /// The most tilts of any placement, and the highest red cell that has such a placement.
    most: (u32, u8),
}

impl Answers {
    pub(super) fn without_wins(size: Size) -> Self {
        let cells = size.inner_rows() * size.stride();
        let tilts = vec![0; (cells * cells).next_multiple_of(64)];
        Self { tilts, cells, solvable: 0, most: (0, 0) }
    }

    /// Counts `wins` more solvable placements with red on the cell `red`, of which the hardest
    /// needs `most` tilts. Returns that red cell's entries, indexed by blue's cell, for the caller
    /// to fill in.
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

    /// The `(red, blue)` cells of a placement that needs the most tilts, and that number of tilts.
    /// Ties go to the highest red cell, and then to the lowest blue cell.
    pub fn hardest(&self) -> Option<((u8, u8), u32)> {
        // If no placement can be won, `most` is 0, which `Self::tilts` never returns.
        let (most, red) = self.most;
        let blue = (0..self.cells as u8).find(|&blue| self.tilts((red, blue)) == Some(most))?;
        Some(((red, blue), most))
    }

    /// The `(red, blue)` cells of every placement whose answer is exactly `tilts`, in ascending
    /// order. `tilts` must be at least 1, because an entry of 0 means no win.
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

/// Packs 64 booleans into an integer, in which bit `i` is `bools[i]`.
///
/// Eight booleans, `a` to `h`, are read as the bytes of one `u64`. Multiplying by the constant adds
/// up eight shifted copies of that number. Each copy puts one of the booleans into the top byte,
/// and no two set bits meet, so nothing carries:
///
/// ```text
///   .......h .......g  …  .......a    →    hgfedcba ????????  …
///   byte 7   byte 6       byte 0           byte 7   discarded
/// ```
#[inline(always)]
fn to_bitmask(bools: [bool; 64]) -> u64 {
    let bytes = bools.map(u8::from);
    let pack_eight =
        |&bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(|byte| pack_eight(&bytes.as_chunks().0[byte])))
}
