//! The five rules of `docs/input.md`, with a function for each clause. They see text that is all
//! there, in [one spelling](spelling), and keep no state.

pub(super) mod alignment;
pub(super) mod frame;
pub(super) mod mistyped_row;
pub(super) mod row;
pub(super) mod size;
pub(super) mod spelling;
pub(super) mod stray;
pub(super) mod touch;
