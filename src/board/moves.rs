//! [`Moves`]: the tilts of a shortest solution, stored as one bit for each tilt.

use std::fmt::{self, Write};
use std::ops::Range;
use std::str::FromStr;

use super::{Direction, MovesError};

/// The tilts of a shortest solution. It prints as letters, such as `LDRDL`.
///
/// A shortest solution alternates between the axes. A player's moves need not, so keep those in a
/// `Vec<Direction>`. Up to 128 tilts take no heap allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Moves {
    tilts: u32,
    /// The first tilt's axis. The axes alternate, so only one more bit is needed for each tilt.
    starts_vertical: bool,
    /// Bit `i` says that tilt `i` goes forward: right or down.
    forward: u128,
    /// Whether each tilt after the first 128 goes forward.
    forward_later: Vec<bool>,
}

const INLINE_TILTS: u32 = u128::BITS;

impl Moves {
    /// `path` has a bit for each of 1 to 64 tilts, with the last tilt lowest: 1 for forward. Its
    /// higher bits are ignored. The bits are reversed, because `Moves` has the first tilt lowest.
    #[inline]
    pub(crate) fn from_path(tilts: u32, starts_vertical: bool, path: u64) -> Self {
        let forward = path.reverse_bits() >> (u64::BITS - tilts);
        Self::from_bits(tilts, starts_vertical, forward.into())
    }

    #[inline]
    fn from_bits(tilts: u32, starts_vertical: bool, forward: u128) -> Self {
        let forward_later = vec![false; tilts.saturating_sub(INLINE_TILTS) as usize];
        Self { tilts, starts_vertical, forward, forward_later }
    }

    /// Builds the moves from directions that alternate axes. Each comes with its index in the
    /// solution, so they may come in any order.
    #[inline]
    pub(crate) fn collect(tilts: u32, directions: impl Iterator<Item = (u32, Direction)>) -> Self {
        let mut moves = Self::from_bits(tilts, false, 0);
        for (index, direction) in directions {
            // The axes alternate, so every direction gives the same first axis.
            moves.starts_vertical = direction.is_vertical() ^ (index % 2 == 1);
            match index.checked_sub(INLINE_TILTS) {
                None => moves.forward |= u128::from(direction.is_forward()) << index,
                Some(later) => moves.forward_later[later as usize] = direction.is_forward(),
            }
        }
        moves
    }

    /// How many tilts the solution takes: at least 1.
    pub fn tilts(&self) -> u32 {
        self.tilts
    }

    /// The directions, first tilt first.
    pub fn iter(&self) -> MovesIter<'_> {
        MovesIter { moves: self, indices: 0..self.tilts }
    }

    #[inline]
    fn at(&self, index: u32) -> Direction {
        let forward = match index.checked_sub(INLINE_TILTS) {
            None => self.forward >> index & 1 == 1,
            Some(later) => self.forward_later[later as usize],
        };
        Direction::along(self.starts_vertical ^ (index % 2 == 1), forward)
    }
}

/// The directions of [`Moves`].
#[derive(Clone, Debug)]
pub struct MovesIter<'a> {
    moves: &'a Moves,
    indices: Range<u32>,
}

impl Iterator for MovesIter<'_> {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        self.indices.next().map(|index| self.moves.at(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl DoubleEndedIterator for MovesIter<'_> {
    fn next_back(&mut self) -> Option<Direction> {
        self.indices.next_back().map(|index| self.moves.at(index))
    }
}

impl ExactSizeIterator for MovesIter<'_> {}

impl<'a> IntoIterator for &'a Moves {
    type Item = Direction;
    type IntoIter = MovesIter<'a>;

    fn into_iter(self) -> MovesIter<'a> {
        self.iter()
    }
}

/// Reads letters such as `LDRDL`. It refuses letters that cannot be a shortest solution: none at
/// all, or two in a row on one axis. [`Direction::from_letters`] reads any tilts.
impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(letters: &str) -> Result<Self, MovesError> {
        let directions = Direction::from_letters(letters)?;
        let alternates =
            directions.array_windows().all(|[a, b]| a.is_vertical() != b.is_vertical());
        match u32::try_from(directions.len()) {
            Ok(tilts @ 1..) if alternates => Ok(Self::collect(tilts, (0..tilts).zip(directions))),
            _ => Err(MovesError::NotShortest),
        }
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|direction| f.write_char(direction.letter()))
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_longer_than_the_inline_bits_keeps_every_tilt() {
        let directions: Vec<_> =
            (0..300).map(|i| Direction::along(i % 2 == 0, i % 3 == 0)).collect();
        let moves = Moves::collect(300, (0..300).zip(directions.iter().copied()).rev());
        assert_eq!(moves.iter().collect::<Vec<_>>(), directions);
    }
}
