//! States as 16-bit numbers, and the flat bitset that they index.

use bitvec::array::BitArray;

/// Both marbles' cells as one number: `red * CELLS + blue`, where `CELLS` is 64 or 128.
pub(crate) type State = u16;

/// One bit for each state. Each red cell has a row of bits, which is a mask of blue cells.
pub(crate) struct Visited<const CELLS: usize, const WORDS: usize>(BitArray<[u32; WORDS]>);

impl<const CELLS: usize, const WORDS: usize> Visited<CELLS, WORDS> {
    /// Starts with every lost state marked, so that the search needs no test for blue's fall.
    ///
    /// ```text
    ///   blue      . . O . . .
    ///   red = 0   0 0 1 0 0 0      Filling the rows with the mask of
    ///   red = 1   0 0 1 0 0 0      holes costs the same as clearing them.
    /// ```
    #[inline(always)]
    pub fn with_blue_in(holes: u128) -> Self {
        const { assert!(WORDS * 32 == CELLS * CELLS) };
        let row: [u32; 4] = std::array::from_fn(|word| (holes >> (32 * word)) as u32);
        let mut words = [0; WORDS];
        for target in words.chunks_exact_mut(CELLS / 32) {
            target.copy_from_slice(&row[..CELLS / 32]);
        }
        Self(BitArray::new(words))
    }

    /// Marks a state, and tells whether it was new.
    #[inline(always)]
    pub fn insert(&mut self, state: State) -> bool {
        !self.0.replace(usize::from(state) % (CELLS * CELLS), true)
    }
}
