//! serde support for the types that a saved game needs: boards, layouts, moves, sizes, directions
//! and cells. Deserializing goes through the usual parsers, so it cannot create an invalid value.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Cell, Direction, Layout, Moves, MovesError, Size};

/// Implements `Serialize` through a type's `Display` text, and `Deserialize` through `str::parse`.
macro_rules! as_text {
    ($type:ty, $documentation:literal) => {
        #[doc = $documentation]
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        /// Deserializes from any string that `str::parse` accepts.
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    };
}

as_text!(Board, "Serializes as a string in the clean form.");
as_text!(Layout, "Serializes as a string in the clean form, without marbles.");
as_text!(Moves, "Serializes as a string such as `\"LDRDL\"`.");
as_text!(Size, "Serializes as a string such as `\"8x10\"`.");

/// Serializes as the direction's letter, such as `"L"`.
impl Serialize for Direction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.letter().serialize(serializer)
    }
}

/// Deserializes from the direction's letter, in upper or lower case.
impl<'de> Deserialize<'de> for Direction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let letter = char::deserialize(deserializer)?;
        Self::from_letter(letter).ok_or_else(|| D::Error::custom(MovesError::Letter(letter)))
    }
}

/// Serializes as the pair `[row, column]`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row(), self.column()).serialize(serializer)
    }
}

/// Deserializes from the pair `[row, column]`.
impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (row, column) = Deserialize::deserialize(deserializer)?;
        Ok(Self::new(row, column))
    }
}
