//! Seeded random numbers, layouts and boards.
//!
//! A seed must give the same boards on every machine and in every release. So the generator is
//! written out here, where no update of a dependency can change it, and it uses no floating point.

use crate::board::mask::Mask;
use crate::board::{Board, Layout, Size};

/// The SplitMix64 generator of Steele, Lea and Flood.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts a sequence.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Starts sequence number `branch` of a seed.
    pub fn fork(seed: u64, branch: u64) -> Self {
        Self(Self(Self(seed).bits() ^ branch).bits())
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from 0 to `bound - 1`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A board with its own wall density between 5% and 40%. `None` if the marbles and the holes
    /// do not fit, or there is no hole.
    pub fn board(&mut self, size: Size, holes: usize) -> Option<Board> {
        let density = 50 + self.below(351);
        self.board_with_density(size, holes, density)
    }

    /// The same with `density` walls in a thousand cells.
    pub fn board_with_density(
        &mut self,
        size: Size,
        holes: usize,
        density: usize,
    ) -> Option<Board> {
        let mut free = size.inside();
        let mut take = || self.cell_of(free).inspect(|&cell| free &= !u128::only(cell));
        let (red, blue) = (take()?, take()?);
        let holes = (0..holes).try_fold(0, |holes, _| Some(holes | u128::only(take()?)))?;
        let walls = free
            .cells()
            .fold(0, |walls, cell| walls | u128::only_if(self.below(1000) < density, cell));
        (holes != 0).then(|| Board::new(Layout::new(size, walls, holes), red, blue))
    }

    #[inline]
    pub(super) fn cell_of(&mut self, cells: u128) -> Option<u8> {
        cells.cells().nth(self.below(cells.count_ones() as usize))
    }
}
