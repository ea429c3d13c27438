//! The set of boards that a generator has given, which keeps it from repeating a board. To save
//! memory, the set holds only a *fingerprint* of each board: a 64-bit hash.

use std::collections::{HashSet, TryReserveError};
use std::hash::{BuildHasherDefault, Hasher};

use crate::board::Board;
use crate::random::Random;

#[derive(Clone, Debug, Default)]
pub(super) struct Fingerprints(HashSet<u64, BuildHasherDefault<IdentityHasher>>);

impl Fingerprints {
    /// Adds a board, and returns whether it is new. Two different boards have the same fingerprint
    /// with a probability of 1 in 2⁶⁴, and the only harm is that the second board is skipped.
    pub fn insert(&mut self, board: &Board) -> bool {
        let (layout, (red, blue)) = (board.layout(), board.marbles());
        // `Random` serves as a hash function that is the same on every machine. The size is left
        // out, because all boards of a generator have the same size.
        let mix = |hash, word: u128| Random::fork(hash ^ word as u64, (word >> 64) as u64).bits();
        let marbles = Random::new(u16::from_le_bytes([red, blue]).into()).bits();
        self.0.insert(mix(mix(marbles, layout.walls()), layout.holes()))
    }

    pub fn len(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn try_reserve(&mut self, boards: usize) -> Result<(), TryReserveError> {
        self.0.try_reserve(boards)
    }
}

/// A hasher that returns its `u64` unchanged, because a fingerprint is already a hash.
#[derive(Default)]
struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |bytes| u64::from_ne_bytes(*bytes));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
