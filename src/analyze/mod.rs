//! Questions about whole layouts: every placement at once, and the hardest board.

pub(crate) mod anneal;
mod exhaustive;
mod hardest;
mod prepared;
pub(crate) mod retrograde;

pub use hardest::{HardestSearch, Progress, Record};
pub use prepared::PreparedLayout;
