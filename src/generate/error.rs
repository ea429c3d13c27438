//! Why a generator gave fewer boards than were asked for.

use std::fmt;

use super::GeneratorOptions;

/// Why [`Generator::try_fill_grids`](crate::Generator::try_fill_grids) stopped short: it ran out of
/// memory, or it found no new board before it gave up or was told to stop.
#[derive(Clone, Debug)]
pub struct GenerateError {
    found: usize,
    /// What the generator was looking for, or `None` if it ran out of memory.
    wanted: Option<GeneratorOptions>,
}

impl GenerateError {
    pub(super) fn gave_up(found: usize, wanted: &GeneratorOptions) -> Self {
        Self { found, wanted: Some(wanted.clone()) }
    }

    pub(super) fn out_of_memory(found: usize) -> Self {
        Self { found, wanted: None }
    }

    /// How many boards the generator has given in all, those of earlier calls included.
    pub fn found(&self) -> usize {
        self.found
    }

    /// Whether there was no memory to remember more boards.
    pub fn is_out_of_memory(&self) -> bool {
        self.wanted.is_none()
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.wanted {
            Some(wanted) => write!(f, "found no new {wanted}; there may be none"),
            None => f.write_str("there is no memory for more boards"),
        }
    }
}

impl std::error::Error for GenerateError {}
