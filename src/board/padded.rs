//! A board as the batch kernel takes it: padded with walls to the square of its [`Class`].
//!
//! A [`Board`] of more than 10×10 numbers its cells without gaps, so its rows can start at any bit.
//! The kernel needs each row in whole bytes. This file converts between the two numberings.

use super::class::{Array, Class, Common, Large, Long, SeveralHoles};
use super::mask::Mask;
use super::{Board, Layout, Size};

/// A cell's number is [`Class::STRIDE`] × row + column, and is also its bit in `walls`.
#[derive(Clone, Copy)]
pub(crate) struct Padded<C: Class> {
    pub walls: C::Words<u64>,
    /// A board with fewer holes than its class has room for repeats its last hole.
    pub holes: C::Holes<u8>,
    pub red: u8,
    pub blue: u8,
}

/// A board of up to 10×10 with one hole.
pub(crate) type CommonBoard = Padded<Common>;

/// A board of any class but the common one.
pub(crate) enum UncommonBoard {
    SeveralHoles(Padded<SeveralHoles>),
    /// A board of more than 10×10. [`Padded::as_large`] tells which of the two classes it belongs
    /// to.
    LargeOrLong(Padded<Long>),
}

impl UncommonBoard {
    /// `None` if no class takes the board. A common board would give `SeveralHoles`.
    #[inline(always)]
    pub fn of(board: &Board) -> Option<Self> {
        match board.layout().size().fits_8x8() {
            true => Padded::of(board).map(Self::SeveralHoles),
            false => Padded::of(board).map(Self::LargeOrLong),
        }
    }
}

impl<C: Class> Padded<C> {
    /// `None` if the board is too large for the class, or has too many holes.
    #[inline(always)]
    pub fn of(board: &Board) -> Option<Self> {
        let (layout, size) = (board.layout(), board.layout().size());
        if size.inner_rows().max(size.inner_columns()) > C::LONGEST_SIDE {
            return None;
        }
        // With one byte for a line, the layout's walls are the padded square already. Every other
        // value here is overwritten below.
        let mut padded = Self {
            walls: Array::repeat(layout.walls() as u64),
            holes: Array::repeat(0),
            red: 0,
            blue: 0,
        };
        let has_room = if const { C::LINE_BYTES == 1 } {
            padded.set_holes(layout.holes() as u64, size)
        } else {
            // A word has four rows of 16 bits. The open cells are shifted down and spread, not the
            // walls, so that the zeros that come in become walls.
            for (index, walls) in padded.walls.items_mut().iter_mut().enumerate() {
                let open = (!layout.walls()).shift_lower((4 * index * size.stride()) as u32);
                *walls = !spread_four_rows(open as u64, size.stride());
            }
            padded.set_holes(layout.holes(), size)
        };
        has_room.then_some(padded.with_marbles_of(board))
    }

    /// This layout, with the marbles where another board of the same layout has them.
    #[inline(always)]
    pub fn with_marbles_of(self, board: &Board) -> Self {
        let (size, (red, blue)) = (board.layout().size(), board.marbles());
        Self { red: Self::number_of(red, size), blue: Self::number_of(blue, size), ..self }
    }

    /// Converts back to a [`Board`] with the same solutions. The original size is not stored, so
    /// the result may have more or fewer rows and columns of walls at its bottom and its right.
    #[inline(always)]
    pub fn board(self) -> Board {
        if const { C::LINE_BYTES == 2 } {
            return self.board_of_size(self.smallest_size());
        }
        let holes = self.holes.items().iter().fold(0, |holes, &hole| holes | u64::only(hole));
        let layout = Layout::new(Size::TEN_BY_TEN, self.walls.items()[0].into(), holes.into());
        // The remainders change nothing, but let the compiler drop the range checks of later
        // shifts.
        Board::new(layout, self.red % 64, self.blue % 64)
    }

    /// Converts back to a [`Board`] of a known size, for a class with two bytes for a line. All
    /// cells beyond `size` must be walls.
    #[inline(always)]
    pub fn board_of_size(self, size: Size) -> Board {
        let stride = size.stride();
        let index_of = |cell: u8| (cell / C::STRIDE * stride as u8 + cell % C::STRIDE) % 128;
        let (mut open, mut holes) = (0, 0);
        for (index, &walls) in self.walls.items().iter().enumerate() {
            let rows = u128::from(gather_four_rows(!walls, stride));
            open |= rows.shift_higher((4 * index * stride) as u32);
        }
        for &hole in self.holes.items() {
            holes |= u128::only(index_of(hole));
        }
        Board::new(Layout::new(size, !open, holes), index_of(self.red), index_of(self.blue))
    }

    /// The size that leaves out the rows and columns of walls at the bottom and the right. Each
    /// word of `walls` must have four rows of 16 bits.
    #[inline(always)]
    fn smallest_size(&self) -> Size {
        let (mut rows, mut open_columns) = (0, 0);
        for (index, &walls) in self.walls.items().iter().enumerate() {
            if walls != u64::MAX {
                // Every 16 leading ones are a row of walls at the end of this word.
                rows = 4 * index + 4 - walls.leading_ones() as usize / 16;
            }
            open_columns |= !walls;
        }
        // OR the four rows into one, whose highest bit is the last open column.
        open_columns |= open_columns >> 32;
        let columns = 16 - ((open_columns | open_columns >> 16) as u16).leading_zeros() as usize;
        Size::new(rows + 2, columns + 2).expect("it is no larger than the board that was padded")
    }

    /// Sets the holes from a mask that is numbered as a [`Board`] of that size numbers its cells.
    /// Returns whether the class has room for all of them.
    #[inline(always)]
    pub fn set_holes<M: Mask>(&mut self, mut holes: M, size: Size) -> bool {
        let mut hole = holes.lowest();
        for slot in self.holes.items_mut() {
            hole = if holes == M::EMPTY { hole } else { holes.lowest() };
            *slot = Self::number_of(hole, size);
            holes = holes.without_lowest();
        }
        holes == M::EMPTY
    }

    /// Converts a cell's number from the numbering of a [`Board`] of that size to this class's
    /// numbering.
    #[inline(always)]
    fn number_of(index: u8, size: Size) -> u8 {
        if const { C::LINE_BYTES == 1 } {
            return index;
        }
        let cell = size.cell(index);
        // A `Cell` counts the border, and the square has none.
        (cell.row() - 1) as u8 * C::STRIDE + (cell.column() - 1) as u8
    }
}

impl Padded<Long> {
    /// The same board in the next smaller class, if everything beyond that class's square is wall.
    #[inline(always)]
    pub fn as_large(self) -> Option<Padded<Large>> {
        const BEYOND_12_COLUMNS: u64 = 0xf000_f000_f000_f000;
        let Self { walls: [first, second, third, last], holes, red, blue } = self;
        // The last word has rows 12 to 15, and each of the other words has four rows of 16 bits.
        let fits = last & (first & second & third | !BEYOND_12_COLUMNS) == u64::MAX;
        fits.then_some(Padded { walls: [first, second, third], holes, red, blue })
    }
}

/// Gives each of the first four rows of a mask 16 bits of its own. The rows start `stride` bits
/// apart. In miniature, with rows of three cells that get four bits each:
///
/// ```text
///   aaabbbcccddd----  →  aaabbb--cccddd--  →  aaa-bbb-ccc-ddd-
/// ```
#[inline(always)]
fn spread_four_rows(rows: u64, stride: usize) -> u64 {
    let (two_rows, one_row_in_each_half) =
        ((1 << (2 * stride)) - 1, ((1 << stride) - 1) * 0x1_0000_0001);
    let halves = rows & two_rows | (rows >> (2 * stride) & two_rows) << 32;
    halves & one_row_in_each_half | (halves >> stride & one_row_in_each_half) << 16
}

/// Undoes [`spread_four_rows`].
#[inline(always)]
fn gather_four_rows(rows: u64, stride: usize) -> u64 {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    let halves = rows & EVEN_ROWS | (rows >> 16 & EVEN_ROWS) << stride;
    halves & 0xffff_ffff | halves >> 32 << (2 * stride)
}
