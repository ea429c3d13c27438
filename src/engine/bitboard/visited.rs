//! States as 16-bit numbers, and the flat bitset that they index.

use bitvec::array::BitArray;

use crate::board::mask::Mask;

/// Both marbles' cells as one number: `red * CELLS + blue`, where `CELLS` is 64 or 128.
pub(crate) type State = u16;

/// One bit for each state. Each red cell has a row of bits, which is a mask of blue cells.
/// A byte for each would be eight times as much to clear, which costs more than it saves.
pub(crate) struct Visited<const CELLS: usize, const WORDS: usize>(BitArray<[u32; WORDS]>);

impl<const CELLS: usize, const WORDS: usize> Visited<CELLS, WORDS> {
    pub const EMPTY: Self = Self(BitArray::ZERO);

    /// Marks every state in which a marble is in a hole, so that the search needs no
    /// test for a lost game.
    ///
    /// ```text
    ///   blue      . . O . . .
    ///   red = 0   0 0 1 0 0 0      Filling the rows with the mask of
    ///   red = 1   0 0 1 0 0 0      holes costs the same as clearing them.
    ///   red = 2   1 1 1 1 1 1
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
