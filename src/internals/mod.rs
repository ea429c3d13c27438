//! What this repository's own programs need from the library's inside.
//!
//! **Not part of the API.** Anything here may change or go in any release.

#[cfg(feature = "ladder")]
mod ablation;
#[cfg(feature = "ladder")]
pub mod bench;
#[cfg(feature = "ladder")]
pub mod probes;
#[cfg(feature = "ladder")]
mod trace;

/// The private parts of the library that the command-line program uses.
pub mod front_ends {
    pub use crate::board::svg;
    pub use crate::generate::{MOST_THREADS, try_take};
    pub use crate::random::Random;
    pub use crate::text::is_unprintable;
    pub use crate::text::reader::chunks::Interior;
    pub use crate::text::reader::decoded;
    pub use crate::text::reader::scanner::Scanner;
}
