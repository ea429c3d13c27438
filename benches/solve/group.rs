//! Cases that are timed together, and only compared with each other.

use marble_escape::Limit;
use marble_escape::internals::bench::{Case, Workload, with_limit};

/// The name of the main comparison.
pub const LADDER: &str = "ladder";
/// The one rung that takes milliseconds for a board.
pub const BRUTE_FORCE: &str = "brute-force";

/// A case's benchmark is named `GROUP/ROW/COLUMN`.
pub struct Group<'a> {
    pub name: &'static str,
    /// What the group times. It stands above the group's table.
    pub legend: String,
    pub cases: Vec<Case<'a>>,
}

impl<'a> Group<'a> {
    pub fn new(
        name: &'static str,
        legend: &str,
        cases: impl IntoIterator<Item = Case<'a>>,
    ) -> Self {
        Self { name, legend: legend.into(), cases: cases.into_iter().collect() }
    }

    /// Every rung on each workload. Brute force comes last, so that the first figure is `naive`'s.
    pub fn ladder(workloads: &'a [Workload], limit: Limit) -> Self {
        let mut cases = Vec::new();
        for boards in workloads {
            let in_column = |case| Case { column: boards.name.into(), ..case };
            cases.extend(Case::of_ladder(boards, limit).into_iter().map(in_column));
        }
        cases.sort_by_key(|case| case.row == BRUTE_FORCE);
        let legend = format!("each rung, from a board's text to its answer, {}", with_limit(limit));
        Self::new(LADDER, &legend, cases)
    }
}

/// Panics unless the case gives the right result for all its items.
pub fn verify(group: &Group, case: &Case) {
    if let Some(item) = (case.first_wrong_item)() {
        panic!("{}/{}/{} is wrong on item {item}", group.name, case.row, case.column);
    }
}
