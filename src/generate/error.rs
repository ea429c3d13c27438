//! The error for a generator that gave fewer boards than the caller asked for.

use std::collections::TryReserveError;
use std::fmt;

use super::GeneratorOptions;

/// The reason why [`Generator::try_fill_grids`](crate::Generator::try_fill_grids) did not fill
/// every grid. The generator gave up its search for a new board, was told to stop, or ran out of
/// memory.
#[derive(Clone, Debug)]
pub struct GenerateError {
    found: usize,
    cause: Cause,
}

#[derive(Clone, Debug)]
pub(super) enum Cause {
    /// The generator found no new board with these options.
    GaveUp(GeneratorOptions),
    Stopped,
    OutOfMemory(TryReserveError),
}

impl GenerateError {
    pub(super) fn new(found: usize, cause: Cause) -> Self {
        Self { found, cause }
    }

    /// The total number of boards that the generator has given, including those of earlier calls.
    pub fn found(&self) -> usize {
        self.found
    }

    /// Whether there was no memory to remember more boards.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.cause, Cause::OutOfMemory(_))
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::GaveUp(wanted) => write!(f, "found no new {wanted}; there may be none"),
            Cause::Stopped => f.write_str("the generator was told to stop"),
            Cause::OutOfMemory(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for GenerateError {}
