//! What a game or a learning agent needs, for one board or a batch: a tilt, and a hint.

mod step;
mod values;

pub use values::MoveValues;
#[cfg(feature = "capi")]
pub(crate) use values::value_all;
