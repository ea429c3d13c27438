//! Questions about whole layouts: every placement at once, puzzles to order, the hardest board.

mod anneal;
mod backward;
mod exhaustive;
mod generate;
mod hardest;
mod prepared;
pub(crate) mod random;

pub use generate::Generator;
pub use hardest::{HardestSearch, Progress, Record};
pub use prepared::PreparedLayout;
