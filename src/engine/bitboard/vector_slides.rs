//! Builds the slide tables of a board that is larger than 10×10, with one 16-byte vector for each
//! row. A slide table says where a lone marble stops from each cell.
//!
//! For left and right, each cell first points at the neighbour that a marble rolls to, or at itself
//! if the marble cannot roll. Using those pointers as both the table and the indices of a byte
//! shuffle (`pshufb`) follows them twice as far, which is called *pointer jumping*. Four shuffles
//! cross a row of 16 cells.
//!
//! ```text
//!   row            . . . . # . .
//!   one step left  0 0 1 2 4 5 5
//!   two steps      0 0 0 1 4 5 5
//!   four steps     0 0 0 0 4 5 5
//! ```
//!
//! For up and down, each cell from which a marble can roll copies its target from the neighbouring
//! row.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i8x32, mask8x16, mask8x32};

use super::slides::Slides;
use crate::backend::Cpu;
use crate::board::{Direction, Layout};

/// The most inner rows and columns that this file can handle.
const SIDE: usize = 16;

/// Fills the tables of a board whose cells are numbered without gaps between the rows, and returns
/// true. Returns false on the portable back end, for a side longer than 16, or if the last row's
/// vector would end past a table. Call it inside [`Cpu::enter`].
#[inline(always)]
pub(super) fn fill<const CELLS: usize>(
    cpu: Cpu,
    layout: &Layout,
    slides: &mut Slides<CELLS>,
) -> bool {
    let (height, width) = (layout.size().inner_rows(), layout.size().inner_columns());
    if height.max(width) > SIDE || (height - 1) * width + SIDE > CELLS {
        return false;
    }
    match cpu {
        Cpu::Portable => return false,
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => fill_by_rows(simd, layout, slides),
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Cpu::Narrow(simd) => fill_by_rows(simd, layout, slides),
    }
    true
}

/// Cuts the board's masks into rows, computes the targets for down from the bottom row upwards, and
/// then those of the other three directions from the top row downwards.
#[inline(always)]
fn fill_by_rows<S: Simd, const CELLS: usize>(simd: S, layout: &Layout, slides: &mut Slides<CELLS>) {
    // `fill` has checked the size, so `% 32` and each `min` here change nothing. They tell the
    // compiler that the indices and shifts are in range.
    let (height, width) =
        (layout.size().inner_rows().min(SIDE), layout.size().inner_columns() % 32);
    // For each row, a mask of the cells that are no wall, and a mask of the floor cells. A marble
    // rolls on only from floor, so it stops in a hole. The rows beyond the board stay empty,
    // because `walls` has all the bits past the last cell set. `floor` keeps bits of later rows
    // past its row's end, but those affect only lanes that are no cell of the row.
    let (mut open, mut floor) = ([0; SIDE + 1], [0; SIDE + 1]);
    for four_rows in 0..height.div_ceil(4) {
        // Shifting 128 bits is slow, so that is done once for four rows.
        let first_cell = (4 * four_rows * width) as u32;
        let mut open_cells = (!layout.walls()).wrapping_shr(first_cell) as u64;
        let mut floor_cells = layout.floor().wrapping_shr(first_cell) as u64;
        for row in 4 * four_rows..4 * four_rows + 4 {
            (open[row], floor[row]) = (open_cells & ((1 << width) - 1), floor_cells);
            (open_cells, floor_cells) = (open_cells >> width, floor_cells >> width);
        }
    }

    // `cells` always has the cell numbers of the current row. It starts below the last row, where
    // the numbers may wrap around, and the first subtraction brings them back.
    let (columns, next_row) = (i8x16::from_fn(simd, |lane| lane as i8), width as i8);
    let mut cells = columns + (height * width) as i8;
    let mut down = [cells; SIDE + 1];
    for row in (0..height).rev() {
        cells -= next_row;
        let rolls = mask8x16::from_bitmask(simd, floor[row] & open[row + 1]);
        down[row] = rolls.select(down[row + 1], cells);
    }

    // A vector is wider than most rows, so the rows are stored in rising order: each overwrites
    // what the row before has written past its end.
    let (mut up, mut open_above) = (cells, 0);
    for row in 0..height {
        let (left, right) = horizontal_targets(columns, floor[row], open[row]);
        up = mask8x16::from_bitmask(simd, floor[row] & open_above).select(up, cells);
        let first_cell = cells - columns;
        let targets = [left + first_cell, right + first_cell, up, down[row]];
        for (direction, targets) in Direction::ALL.into_iter().zip(targets) {
            let start = (row * width).min(CELLS - SIDE);
            targets.cast_unsigned().store_slice(&mut slides[direction as usize][start..][..SIDE]);
        }
        (cells, open_above) = (cells + next_row, open[row]);
    }
}

/// For each of a row's `columns`, the column where a marble stops going left, and going right. The
/// two directions are the two halves of one 32-byte vector.
#[inline(always)]
fn horizontal_targets<S: Simd>(columns: i8x16<S>, floor: u64, open: u64) -> (i8x16<S>, i8x16<S>) {
    // A marble rolls if it is on floor and its neighbour is no wall. `& 0xffff` keeps the left mask
    // out of the right mask's half.
    let (rolls_left, rolls_right) = (floor & open << 1 & 0xffff, floor & open >> 1);
    let rolls = mask8x32::from_bitmask(columns.token(), rolls_left | rolls_right << 16);
    let mut targets: i8x32<S> =
        rolls.select((columns - 1).combine(columns + 1), columns.combine(columns));
    // Each half is looked up in itself, so the two directions do not mix.
    for _doubling in 0..SIDE.ilog2() {
        targets = targets.swizzle_dyn_within_blocks(targets.to_bytes());
    }
    targets.split()
}
