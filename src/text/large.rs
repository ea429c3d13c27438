//! The fast parser for boards above 10×10, with up to 17 rows and columns. It reads two rows in
//! each 32-byte vector, and gives the board in the form that the batch kernel takes.
//!
//! A row is one load of 16 bytes from its first inner cell on, and one comparison (`pcmpeqb`) gives
//! its walls. The *seam* after the row is its right wall, its line end and the next row's left
//! wall. It is checked as one 32-bit number.
//!
//! ```text
//!   text    # . . R # . O . . . # . # ⏎ # . . …
//!   load      . . R # . O . . . # . # ⏎ # . .          the first 11 bytes are inside
//!   seam                            # ⏎ #
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, mask8x32};

use crate::board::class::{Class, Long};
use crate::board::mask::Mask;
use crate::board::{Padded, Size};

/// How many bytes are read from a row's first inner cell on: 16 for the vector, and 4 more for the
/// seam.
const WINDOW: usize = 16 + 4;

/// The rows of a board in a text.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    /// The text from the board's top left corner on. It may go on after the board.
    pub text: &'a [u8],
    /// How many bytes lie between the starts of two rows.
    pub pitch: usize,
    pub size: Size,
    /// What a seam must be as a little-endian number, and a mask of the bytes that it has.
    pub seam: (u32, u32),
}

impl Rows<'_> {
    /// The board in the batch kernel's class [`Long`]: a square of 16×16 bits, padded with walls,
    /// in which a cell's number is 16 × row + column.
    ///
    /// `None` if the board is not valid, if it has more than four holes, or if it is so narrow that
    /// the [`WINDOW`] of its last inner row would end after the text.
    #[inline(always)]
    pub fn board<S: Simd>(self, simd: S) -> Option<Padded<Long>> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns() % 16);
        // The offset of the first inner cell in the last inner row. The `+ 1` skips the left wall.
        let last_row = height * self.pitch + 1;
        let text = self.text.get(..last_row + WINDOW)?;
        let window = |start: usize| &text[start.min(last_row)..][..WINDOW];
        let seam_mismatches = |window: &[u8]| {
            u32::from_le_bytes(window[width..][..4].try_into().unwrap_or_default()) ^ self.seam.0
        };

        // In a mask of two rows of 16 bits, the bits that lie past the end of each row.
        let outside = !(((1 << width) - 1) * 0x1_0001);
        // One mask for each pair of rows. The rows that the board lacks stay all wall.
        let mut walls = [u32::MAX; 8];
        // The cells of red, of blue and of the holes.
        let mut pieces = [Bits::none(simd); 3];
        // `are_cells` stays true in the lanes that have held only `#.ORB`. `window(1)` is that of
        // the top row, whose seam the loop does not reach.
        let (mut are_cells, mut mismatches) =
            (mask8x32::splat(simd, true), seam_mismatches(window(1)));
        // The pairs go from the bottom up, because `add_pair_above` needs that order.
        for pair in (0..height.div_ceil(2)).rev() {
            // With an odd height, the last pair has the last row twice, because `window` goes no
            // further than that row.
            let start = (2 * pair + 1) * self.pitch + 1;
            let (upper, lower) = (window(start), window(start + self.pitch));
            mismatches |= seam_mismatches(upper) | seam_mismatches(lower);
            let cells = two_rows(simd, upper, lower);
            let is_wall = cells.simd_eq(b'#' as i8);
            walls[pair % 8] = is_wall.to_bitmask() as u32 | outside;
            let mut is_cell = is_wall | cells.simd_eq(b'.' as i8);
            for (pieces, &symbol) in pieces.iter_mut().zip(b"RBO") {
                let is_piece = cells.simd_eq(symbol as i8);
                pieces.add_pair_above(is_piece);
                is_cell |= is_piece;
            }
            are_cells &= is_cell;
        }
        // With an odd height, this makes the repeated row all wall. With an even height, it hits a
        // pair below the board, which is all wall already.
        walls[height / 2 % 8] |= 0xffff_0000;
        let are_rows_valid =
            mismatches & self.seam.1 == 0 && are_cells.to_bitmask() as u32 | outside == u32::MAX;
        (are_rows_valid && self.has_top_and_bottom(simd)?).then_some(())?;

        let inside = Bits::inside(simd, height, width);
        let (mut red, mut blue, mut holes) = ([0], [0], [0; Long::MOST_HOLES]);
        pieces[0].list_cells(inside, &mut red)?;
        pieces[1].list_cells(inside, &mut blue)?;
        pieces[2].list_cells(inside, &mut holes)?;
        let word =
            |index: usize| u64::from(walls[2 * index]) | u64::from(walls[2 * index + 1]) << 32;
        Some(Padded {
            walls: [word(0), word(1), word(2), word(3)],
            holes,
            red: red[0],
            blue: blue[0],
        })
    }

    /// Whether the top and the bottom row are all walls. The seams have already covered the top
    /// row's last wall, and the bottom row's first.
    #[inline(always)]
    fn has_top_and_bottom<S: Simd>(self, simd: S) -> Option<bool> {
        let walls = self.size.columns() - 1;
        let end = (self.size.rows() - 1) * self.pitch + self.size.columns();
        let (top, bottom) =
            (self.text.first_chunk::<16>()?, self.text.get(..end)?.last_chunk::<16>()?);
        let are_walls = two_rows(simd, top, bottom).simd_eq(b'#' as i8).to_bitmask() as u32;
        // The top row starts at the lowest bit, and the bottom row ends at the highest.
        Some(are_walls.trailing_ones().min(are_walls.leading_ones()) as usize >= walls)
    }
}

/// One vector with the first 16 bytes of each row.
#[inline(always)]
fn two_rows<S: Simd>(simd: S, upper: &[u8], lower: &[u8]) -> i8x32<S> {
    let upper = fearless_simd::u8x16::from_slice(simd, &upper[..16]);
    upper.combine(fearless_simd::u8x16::from_slice(simd, &lower[..16])).bitcast()
}

/// A set of cells that stays in a vector while the rows are read, because moving a mask out of a
/// vector for each row would be slower. Lanes 0 to 15 are the columns of the even rows, and lanes
/// 16 to 31 those of the odd rows. Bit `p` of a lane is for the pair of rows `2p` and `2p + 1`. So
/// the cell in lane `l` and bit `p` has the number 32 × `p` + `l`.
#[derive(Clone, Copy)]
struct Bits<S: Simd>(i8x32<S>);

impl<S: Simd> Bits<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self(i8x32::splat(simd, 0))
    }

    /// The cells of a board with so many inner rows and columns.
    #[inline(always)]
    fn inside(simd: S, height: usize, width: usize) -> Self {
        let first_pairs = |count: usize| i8x16::splat(simd, ((1 << (count % 16)) - 1) as i8);
        // With an odd height, there is one more even row than there are odd rows.
        let rows = first_pairs(height.div_ceil(2)).combine(first_pairs(height / 2));
        let columns = i8x32::from_fn(simd, |lane| (lane % 16) as i8).simd_lt(width as i8);
        Self(rows & columns.to_vector())
    }

    /// Adds the cells of the pair of rows above those so far. Doubling a lane shifts it up by one
    /// bit. A true comparison is -1, so subtracting it sets the lowest bit.
    #[inline(always)]
    fn add_pair_above(&mut self, cells: mask8x32<S>) {
        self.0 = self.0 + self.0 - cells.to_vector();
    }

    /// Fills `list` with the numbers of this set's cells that are `inside` the board. If there are
    /// fewer cells than slots, the last cell is repeated. Returns `None` if there is no cell, or if
    /// there are too many.
    #[inline(always)]
    fn list_cells<const MOST: usize>(self, inside: Self, list: &mut [u8; MOST]) -> Option<()> {
        let cells = self.0 & inside.0;
        // `lanes` has a bit for each lane with cells left to list, and `pairs` has the bits left in
        // the lowest such lane.
        let mut lanes = u64::from(!cells.simd_eq(0).to_bitmask() as u32);
        let (mut pairs, mut cell) = (0, 0);
        (lanes != 0).then_some(())?;
        for slot in list {
            if lanes != 0 {
                let lane = lanes.lowest() % 32;
                // Reads the lane if it is a new one, with no branch to mispredict.
                pairs = std::hint::select_unpredictable(
                    pairs == 0,
                    u64::from(cells[lane.into()] as u8),
                    pairs,
                );
                cell = pairs.lowest() << 5 | lane;
                pairs = pairs.without_lowest();
                // Removes the lane once all its cells are listed.
                lanes ^= u64::only_if(pairs == 0, lane);
            }
            *slot = cell;
        }
        (lanes == 0).then_some(())
    }
}
