//! The error for a generator that gave fewer boards than the caller asked for.

use std::fmt;

use super::GeneratorOptions;

/// The reason why [`Generator::try_fill_grids`](crate::Generator::try_fill_grids) did not fill
/// every grid. Either the generator ran out of memory, or it found no new board before it gave up
/// or was told to stop.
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

    /// The total number of boards that the generator has given, including those of earlier calls.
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
