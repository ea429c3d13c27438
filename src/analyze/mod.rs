//! Questions about whole layouts: every placement at once, and the hardest board.

pub(crate) mod anneal;
pub(crate) mod backward;
mod exhaustive;
mod hardest;
mod prepared;

pub use hardest::{HardestSearch, Progress, Record};
pub use prepared::PreparedLayout;
