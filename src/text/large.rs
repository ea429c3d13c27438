//! Reads the inner cells of a board of up to 17×17 in vectors, four rows at a time.
//!
//! Each row is one load of the 16 bytes that end with its last inner cell. Two comparisons find the
//! walls and the floor. The few other cells must be the marbles and the holes, and are read one by one.
//!
//! ```text
//!   text       … # # ⏎ # . . R # . O . . . # .      one row of 11 inner cells, in 16 bytes
//!   open                 1 1 1 0 1 1 1 1 1 0 1
//!   pieces               0 0 1 0 0 1 0 0 0 0 0
//! ```

use std::hint::select_unpredictable as select;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use crate::board::class::{Class, Long};
use crate::board::mask::Mask;
use crate::board::{Padded, Size};

/// Two marbles, and the holes.
const MOST_PIECES: usize = 2 + Long::MOST_HOLES;

/// Where the rows of a board lie in a text. The border is not checked here.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub text: &'a [u8],
    /// The offset of the first inner cell.
    pub first: usize,
    /// The distance between a cell and the cell below it.
    pub pitch: usize,
    pub size: Size,
}

impl Rows<'_> {
    /// `None` if a cell is wrong, if the board has too many holes for the class, or if it is so narrow
    /// that the load for its first row would start before the text.
    #[inline(always)]
    pub fn board<S: Simd>(self, simd: S) -> Option<Padded<Long>> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns());
        let inside = ((1 << width) - 1) * 0x0001_0001_0001_0001;
        let (mut walls, mut pieces) = ([u64::MAX; 4], Pieces::default());
        for (word, walls) in walls.iter_mut().enumerate() {
            if 4 * word >= height {
                break;
            }
            let cells = self.four_rows(simd, 4 * word)?;
            let is_wall = cells.simd_eq(b'#');
            let is_wall_or_floor = is_wall | cells.simd_eq(b'.');
            *walls = is_wall.to_bitmask() >> (16 - width) | !inside;
            pieces.add(64 * word as u8, !is_wall_or_floor.to_bitmask() >> (16 - width) & inside)?;
        }
        self.with_pieces(walls, pieces.cells.get(..pieces.len)?)
    }

    /// The rows past the last inner one are the bottom wall again.
    #[inline(always)]
    fn four_rows<S: Simd>(self, simd: S, first_row: usize) -> Option<u8x64<S>> {
        let top = (self.first + self.size.inner_columns()).checked_sub(16)?;
        let bottom = top + self.size.inner_rows() * self.pitch;
        let text = self.text.get(..bottom + 16)?;
        let mut rows = [u8x16::splat(simd, 0); 4];
        for (row, cells) in (first_row..).zip(&mut rows) {
            let start = bottom.min(top + row * self.pitch);
            *cells = u8x16::from_slice(simd, &text[start..start + 16]);
        }
        Some(rows[0].combine(rows[1]).combine(rows[2].combine(rows[3])))
    }

    /// Sorts the pieces by their characters. No branch depends on a character, as it would mispredict.
    #[inline(always)]
    fn with_pieces(self, walls: [u64; 4], pieces: &[u8]) -> Option<Padded<Long>> {
        const MISSING: u8 = u8::MAX;
        let (mut red, mut blue, mut holes, mut hole_count) = (MISSING, MISSING, 0u32, 0);
        for &cell in pieces {
            let (row, column) =
                (usize::from(cell / Long::STRIDE), usize::from(cell % Long::STRIDE));
            let character = *self.text.get(self.first + row * self.pitch + column)?;
            red = select(character == b'R', cell, red);
            blue = select(character == b'B', cell, blue);
            holes = select(character == b'O', holes << 8 | u32::from(cell), holes);
            hole_count += usize::from(character == b'O');
        }
        if red == MISSING || blue == MISSING || hole_count == 0 || hole_count + 2 != pieces.len() {
            return None;
        }
        let holes = [0, 1, 2, 3].map(|index| (holes >> (8 * index.min(hole_count - 1))) as u8);
        Some(Padded { walls, holes, red, blue })
    }
}

/// The cells that are neither wall nor floor.
#[derive(Default)]
struct Pieces {
    /// With room for the cells that [`Self::add`] writes past the end.
    cells: [u8; 2 * MOST_PIECES],
    len: usize,
}

impl Pieces {
    /// Adds the cells of a mask, whose bit 0 is the cell `first`. `None` if that makes too many.
    #[inline(always)]
    fn add(&mut self, first: u8, mut mask: u64) -> Option<()> {
        /// A loop over just the set bits would mispredict its end. So this many cells are always
        /// written, and the length then says how many of them count.
        const AT_ONCE: usize = 3;
        let (start, count) = (self.len, mask.count_ones() as usize);
        self.len = Some(start + count).filter(|&len| len <= MOST_PIECES)?;
        for cells in self.cells[start..][..MOST_PIECES].as_chunks_mut::<AT_ONCE>().0 {
            for cell in cells {
                *cell = first.wrapping_add(mask.lowest());
                mask = mask.without_lowest();
            }
            if mask == 0 {
                break;
            }
        }
        Some(())
    }
}
