//! Boards and moves for serde, as their text.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Direction, Moves};

/// A string in the clean form.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Any string that [`Board::parse`] reads.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// A string such as `"LDRDL"`.
impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Refuses letters that can be no shortest solution: none at all, or two in a row on one axis.
impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let direction = |letter| {
            let no_tilt = || D::Error::custom(format!("{letter:?} is not a tilt (L R U D)"));
            Direction::from_letter(letter).ok_or_else(no_tilt)
        };
        let letters = String::deserialize(deserializer)?;
        let directions = letters.chars().map(direction).collect::<Result<Vec<_>, _>>()?;
        let turns = directions.array_windows().all(|[a, b]| a.is_vertical() != b.is_vertical());
        match u32::try_from(directions.len()) {
            Ok(tilts @ 1..) if turns => Ok(Self::collect(tilts, (0..tilts).zip(directions))),
            _ => Err(D::Error::custom(
                "a shortest solution has at least one tilt, and changes axis after each",
            )),
        }
    }
}
