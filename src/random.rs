//! Seeded random numbers, layouts and boards.
//!
//! A seed must give the same boards on every machine and in every release. So the generator is
//! written out here, where no update of a dependency can change it, and it uses no floating point.

use crate::board::mask::{Mask, nth_cell};
use crate::board::{Board, Layout, Size};

/// The SplitMix64 generator of Steele, Lea and Flood.
#[derive(Clone, Debug)]
pub struct Random(u64);

/// What each draw adds to the state, and the factor that undoes a multiplication by it.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
const INVERSE_STEP: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(STEP.wrapping_mul(INVERSE_STEP) == 1);

impl Random {
    /// Starts a sequence.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Starts sequence number `branch` of a seed.
    pub fn fork(seed: u64, branch: u64) -> Self {
        Self(Self(Self(seed).bits() ^ branch).bits())
    }

    /// A seed's sequence after `position` draws.
    pub(crate) fn at(seed: u64, position: u64) -> Self {
        Self(seed.wrapping_add(position.wrapping_mul(STEP)))
    }

    /// How many draws lie between a seed and this state.
    pub(crate) fn position(&self, seed: u64) -> u64 {
        self.0.wrapping_sub(seed).wrapping_mul(INVERSE_STEP)
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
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
        self.board_where(size, holes, |random| random.below(1000) < density)
    }

    /// The same with exactly this many walls, if they fit.
    pub(crate) fn board_with_walls(
        &mut self,
        size: Size,
        holes: usize,
        mut walls: usize,
    ) -> Option<Board> {
        let mut cells =
            size.inner_cells().checked_sub(holes + 2).filter(|&cells| cells >= walls)?;
        self.board_where(size, holes, |random| {
            let is_wall = random.below(cells) < walls;
            (cells, walls) = (cells - 1, walls - usize::from(is_wall));
            is_wall
        })
    }

    /// Places the marbles and the holes, and asks about each other cell.
    fn board_where(
        &mut self,
        size: Size,
        holes: usize,
        mut is_wall: impl FnMut(&mut Self) -> bool,
    ) -> Option<Board> {
        let mut free = size.inside();
        let mut take = || self.cell_of(free).inspect(|&cell| free &= !u128::only(cell));
        let (red, blue) = (take()?, take()?);
        let holes = (0..holes).try_fold(0, |holes, _| Some(holes | u128::only(take()?)))?;
        let walls = free.cells().fold(0, |walls, cell| walls | u128::only_if(is_wall(self), cell));
        (holes != 0).then(|| Board::new(Layout::new(size, walls, holes), red, blue))
    }

    #[inline]
    pub(crate) fn cell_of(&mut self, cells: u128) -> Option<u8> {
        let (low, high) = (cells as u64, (cells >> 64) as u64);
        let in_low = low.count_ones() as usize;
        if high == 0 {
            return nth_cell(low, self.below(in_low));
        }
        let n = self.below(in_low + high.count_ones() as usize);
        if n < in_low { nth_cell(low, n) } else { Some(64 + nth_cell(high, n - in_low)?) }
    }
}
