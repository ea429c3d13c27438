//! Draws a game tilt by tilt, for `show` and for the report of `check`.
//!
//! A [`Replay`] says what to draw, whatever the format. [`text`] renders it for a terminal, and
//! [`svg`] as a picture.

mod replay;
pub mod svg;
pub mod text;

pub use replay::Replay;
// Outside this module, only `check` needs the names, and `check` is compiled only on Unix.
#[cfg(unix)]
pub use replay::direction_name;
