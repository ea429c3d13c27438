//! A board as the batch kernel takes it.

use super::mask::Mask;
use super::{Board, Layout, Size};

/// A board of up to 10×10 with one hole, filled up with walls to that size.
#[derive(Clone, Copy)]
pub(crate) struct Compact {
    pub walls: u64,
    pub hole: u8,
    pub red: u8,
    pub blue: u8,
}

impl Compact {
    #[inline(always)]
    pub fn of(board: &Board) -> Option<Self> {
        let (layout, (red, blue)) = (board.layout(), board.marbles());
        let (walls, holes) = (layout.walls() as u64, layout.holes() as u64);
        let compact = Self { walls, hole: holes.trailing_zeros() as u8, red, blue };
        (layout.size().is_compact() && holes.is_power_of_two()).then_some(compact)
    }

    #[inline(always)]
    pub fn board(self) -> Board {
        let layout =
            Layout::new(Size::LARGEST_COMPACT, self.walls.into(), u64::only(self.hole).into());
        // The remainders change nothing, but spare each later shift its range check.
        Board::new(layout, self.red % 64, self.blue % 64)
    }
}
