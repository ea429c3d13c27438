//! Seeded random numbers, layouts and boards.
//!
//! A seed must give the same boards on every machine, year after year. So the random number
//! generator is written out here, where no update of a dependency can change it, and it uses no
//! floating point.

use std::ops::BitOr;

use crate::board::mask::{Mask, nth_cell};
use crate::board::{Board, Layout, Size};

/// The SplitMix64 generator of Steele, Lea and Flood.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts the sequence of random numbers for a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Starts one of many independent sequences for a seed. `branch` says which, and can be the
    /// number of a thread or of an attempt.
    pub fn fork(seed: u64, branch: u64) -> Self {
        // `Self(x).bits()` is a hash of `x`. The seed is hashed before the XOR, so that the pairs
        // (1, 2) and (2, 1) give different sequences.
        Self(Self(Self(seed).bits() ^ branch).bits())
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A random number from 0 to `bound - 1`. It reads 64 random bits as a fraction below 1, and
    /// multiplies by `bound`, which needs no division.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A random board, with a wall density that is drawn from 5% to 40%. Returns `None` if `holes`
    /// is 0, or if the marbles and the holes do not fit.
    pub fn board(&mut self, size: Size, holes: usize) -> Option<Board> {
        // 50 to 400 thousandths.
        let density = 50 + self.below(351);
        self.board_with_density(size, holes, density)
    }

    /// Like [`Self::board`], but each cell without a marble or a hole is a wall with probability
    /// `density / 1000`.
    pub fn board_with_density(
        &mut self,
        size: Size,
        holes: usize,
        density: usize,
    ) -> Option<Board> {
        self.board_with(size, holes, |random, free| {
            let wall = |cell| u128::only_if(random.below(1000) < density, cell);
            Some(free.set_bits().map(wall).fold(0, BitOr::bitor))
        })
    }

    /// A board with nearly the same distribution as [`Self::board`], from fewer random numbers:
    /// eight for every 64 cells, instead of one for each cell.
    ///
    /// Each bit of a random `u64` is a coin toss for one cell. ANDing the walls with a new random
    /// word halves the probability of a wall. ORing halves the probability and then adds 1/2. So
    /// any density in 256ths can be built from its eight binary digits, lowest first, with OR for a
    /// 1 and AND for a 0. For example, 3/8 is 0.011 in binary. With the random words `a`, `b` and
    /// `c`:
    ///
    /// ```text
    ///   digit                    1      1        0
    ///   walls                    a      a | b    (a | b) & c
    ///   probability of a wall    1/2    3/4      3/8
    /// ```
    pub(crate) fn board_bit_sliced(&mut self, size: Size, holes: usize) -> Option<Board> {
        // 13 to 102 of 256 is about 5% to 40%.
        let in_256ths = 13 + self.below(90);
        let wall_word = |random: &mut Self| {
            (0..8).fold(0, |walls, bit| {
                let (coins, is_one) = (random.bits(), (in_256ths as u64 >> bit & 1).wrapping_neg());
                // `is_one` is all ones or all zeros, so this chooses OR or AND without a branch.
                walls & coins | (walls | coins) & is_one
            })
        };
        self.board_with(size, holes, |random, free| {
            let high = if size.fits_8x8() { 0 } else { wall_word(random) };
            Some((u128::from(high) << 64 | u128::from(wall_word(random))) & free)
        })
    }

    /// A random board with exactly this many inner walls, or `None` if they do not fit.
    pub(crate) fn board_with_walls(
        &mut self,
        size: Size,
        holes: usize,
        walls: usize,
    ) -> Option<Board> {
        self.board_with(size, holes, |random, free| random.choose_cells(free, walls))
    }

    /// Places the marbles and the holes at random. The callback `walls` then gets the mask of the
    /// remaining cells, and returns the cells that become walls.
    #[inline]
    fn board_with(
        &mut self,
        size: Size,
        holes: usize,
        walls: impl FnOnce(&mut Self, u128) -> Option<u128>,
    ) -> Option<Board> {
        let mut free = size.inside();
        let mut take = || self.choose_cell(free).inspect(|&cell| free &= !u128::only(cell));
        let (red, blue) = (take()?, take()?);
        let holes = self.choose_cells(free, holes).filter(|&holes| holes != 0)?;
        Some(Board::new(Layout::new(size, walls(self, free & !holes)?, holes), red, blue))
    }

    /// A mask of `count` different cells, chosen at random from `cells`, or `None` if there are too
    /// few.
    fn choose_cells(&mut self, cells: u128, count: usize) -> Option<u128> {
        (0..count)
            .try_fold(0, |chosen, _| Some(chosen | u128::only(self.choose_cell(cells & !chosen)?)))
    }

    /// One cell, chosen at random from `cells`, or `None` if the mask is empty.
    #[inline]
    pub(crate) fn choose_cell(&mut self, cells: u128) -> Option<u8> {
        let (low, high) = (cells as u64, (cells >> 64) as u64);
        let in_low = low.count_ones() as usize;
        // A shortcut, which every board of up to 10×10 takes. `nth_cell` finds the `n`th set bit of
        // a `u64`.
        if high == 0 {
            return nth_cell(low, self.below(in_low));
        }
        let n = self.below(in_low + high.count_ones() as usize);
        if n < in_low { nth_cell(low, n) } else { Some(64 + nth_cell(high, n - in_low)?) }
    }
}
