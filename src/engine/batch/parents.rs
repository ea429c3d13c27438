//! The way back from any state of a search to its start.
//!
//! In a block's list, state `p` has the children `2p`, going back, and `2p + 1`, going forward. A
//! state's *origin* is which child of the round before it was:
//!
//! ```text
//!   parent     0     1     2     3
//!   child     0 -   - -   4 5   - 7        State 2 has the origin 5. So it came
//!   state     0           1 2     3        from parent 5 / 2 = 2, and went forward.
//! ```

use super::frontier::Compressed;
use super::vector::Vector;

pub(crate) struct ParentPointers {
    /// For each block, round after round.
    origins: [Vec<u16>; 2],
    /// Where each round starts among those.
    rounds: Vec<[usize; 2]>,
    /// The children that each block has had in this round, dead ones too.
    children: u16,
}

impl ParentPointers {
    /// With room for as many states and rounds as most of these boards have.
    #[inline(always)]
    pub fn new<V: Vector>(lanes: u64) -> Self {
        let origins = V::count_by_block(lanes).map(|boards| Vec::with_capacity(128 * boards));
        Self { origins, rounds: Vec::with_capacity(32), children: 0 }
    }

    #[inline(always)]
    pub fn start_round(&mut self) {
        self.rounds.push([self.origins[0].len(), self.origins[1].len()]);
        self.children = 0;
    }

    /// Adds the states that were kept of the next vector of children.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, compressed: &Compressed<V>) {
        let first = self.children;
        for (block, origins) in self.origins[..V::BLOCKS].iter_mut().enumerate() {
            let len = origins.len() + compressed.counts[block];
            // A whole block takes a few vector instructions, and no branch on its count.
            let indices = &compressed.indices.as_slice()[V::BLOCK * block..][..V::BLOCK];
            origins.extend(indices.iter().map(|&lane| first + lane as u16));
            origins.truncate(len);
        }
        self.children += V::BLOCK as u16;
    }

    /// The last `tilts` tilts that led to a state of the latest round: a bit for each, the last
    /// lowest, and 1 for forward.
    pub fn path_to(&self, block: usize, mut state: usize, tilts: u32) -> u64 {
        let mut path = 0;
        for (tilt, starts) in (0..tilts).zip(self.rounds.iter().rev()) {
            let origin = self.origins[block][starts[block] + state];
            path |= u64::from(origin % 2) << tilt;
            state = usize::from(origin / 2);
        }
        path
    }
}
