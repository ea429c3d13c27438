//! The visited set: each state is a 16-bit number, which indexes a flat bitset.

use bitvec::array::BitArray;

use crate::board::mask::Mask;

/// Both marbles' cells as one number: `red * CELLS + blue`, where `CELLS` is 64 or 128.
pub(crate) type State = u16;

/// One bit for each state, in `WORDS` words of 32 bits. Each red cell has a row of `CELLS` bits,
/// which is a mask of blue cells. A byte for each state would make the look-up quicker, but would
/// be eight times as much to clear for each board, and that costs more.
pub(crate) struct Visited<const CELLS: usize, const WORDS: usize>(BitArray<[u32; WORDS]>);

impl<const CELLS: usize, const WORDS: usize> Visited<CELLS, WORDS> {
    pub const EMPTY: Self = Self(BitArray::ZERO);

    /// Overwrites the whole set with the states in which a marble is in a hole. The search then
    /// never queues a lost game, and needs no test for one. It tests for a win before it looks a
    /// state up. Filling each row with the mask of holes takes no longer than clearing it.
    ///
    /// ```text
    ///   blue's cell     0 1 2 3 4 5        the hole is cell 2
    ///   red on 0        0 0 1 0 0 0
    ///   red on 1        0 0 1 0 0 0
    ///   red on 2        1 1 1 1 1 1
    /// ```
    #[inline(always)]
    pub fn insert_games_over(&mut self, holes: impl Mask) {
        const { assert!(WORDS * 32 == CELLS * CELLS) };
        let row: [u32; 4] = std::array::from_fn(|word| (holes.into() >> (32 * word)) as u32);
        let words = self.0.as_raw_mut_slice();
        for target in words.chunks_exact_mut(CELLS / 32) {
            target.copy_from_slice(&row[..CELLS / 32]);
        }
        for red in holes.set_bits().map(usize::from) {
            words[red % CELLS * (CELLS / 32)..][..CELLS / 32].fill(u32::MAX);
        }
    }

    #[inline(always)]
    pub fn contains(&self, state: State) -> bool {
        self.0[usize::from(state) % (CELLS * CELLS)]
    }

    #[inline(always)]
    pub fn insert(&mut self, state: State) {
        // `set` would be plainer, but the WebAssembly build does not inline its bounds check.
        if let Some(bit) = self.0.get_mut(usize::from(state) % (CELLS * CELLS)) {
            bit.commit(true);
        }
    }
}
