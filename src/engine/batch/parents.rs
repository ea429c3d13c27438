//! Parent pointers, from which the graph search finds the moves of a win.
//!
//! A *round* of that search takes the whole frontier one tilt further. The frontier has a list of
//! states for each block of a vector. The state with index `p` in its list has two children: number
//! `2p` went back, and number `2p + 1` went forward. The live children become the next round's
//! list, and each of them records its number as its *origin*. One number thus gives both the parent
//! and the tilt. A dash is a dead child here:
//!
//! ```text
//!   parent's index     0     1     2     3
//!   live children     0 -   - -   4 5   - 7        The new state 2 has the origin 5. So its parent
//!   new index         0           1 2     3        is state 5 / 2 = 2, and the tilt went forward.
//! ```

use super::frontier::Compressed;
use super::vector::Vector;

pub(crate) struct ParentPointers {
    /// For each block, the origins of its states, round after round.
    origins: [Vec<u16>; 2],
    /// For each round, where its origins start in each block's `Vec`.
    rounds: Vec<[usize; 2]>,
    /// How many children each block has had so far in this round, dead ones included. The
    /// frontier's capacity keeps that far below 2¹⁶.
    children: u16,
}

impl ParentPointers {
    /// Reserves as much room as most boards need: 128 states for each board, and 32 rounds. `lanes`
    /// has a bit for each board.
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

    /// Records the origins of the states that the frontier has kept from its next vector of
    /// children. The children must arrive in the order of their numbers, so that a child's number
    /// is its lane in the block plus the number of children before this vector.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, compressed: &Compressed<V>) {
        let first = self.children;
        for (block, origins) in self.origins[..V::BLOCKS].iter_mut().enumerate() {
            let len = origins.len() + compressed.counts[block];
            // Appending a whole block and then cutting it back takes a few vector instructions, and
            // no branch on the count.
            let indices = &compressed.indices.as_slice()[V::BLOCK * block..][..V::BLOCK];
            origins.extend(indices.iter().map(|&lane| first + lane as u16));
            origins.truncate(len);
        }
        self.children += V::BLOCK as u16;
    }

    /// The last `tilts` tilts that led to a `state` of the current frontier, which is an index in
    /// its block's list. Each tilt is a bit, with the last tilt lowest: 1 for forward.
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
