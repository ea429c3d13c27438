//! Pictures of a game, tilt by tilt.

mod replay;
pub mod svg;
pub mod text;

pub use replay::Replay;
#[cfg(unix)]
pub use replay::direction_name;
