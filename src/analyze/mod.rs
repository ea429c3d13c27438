//! Analysis of whole layouts, where the solver looks at one placement of the marbles at a time.
//!
//! [`retrograde`] solves every placement of a layout at once, and [`prepared`] is its public
//! interface. [`hardest`] uses that search to look for the board that needs the most tilts, among
//! the layouts that [`anneal`] or [`exhaustive`] proposes.

pub(crate) mod anneal;
mod exhaustive;
mod hardest;
mod prepared;
pub(crate) mod retrograde;

pub use hardest::{HardestSearch, Progress, Record};
pub use prepared::PreparedLayout;
