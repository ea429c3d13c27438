//! [`Group`], a set of cases that are timed together and printed as one table. Only cases of the
//! same group can be compared, because the machine's speed drifts between groups. The word is
//! criterion's, and has nothing to do with the batch kernel's groups of boards.

use marble_escape::Limit;
use marble_escape::internals::bench::{Case, Workload, with_limit};

/// The name of the main group, which compares the rungs of the ladder.
pub const LADDER: &str = "ladder";
/// The name of the one rung that takes milliseconds for a board, and so needs special handling.
pub const BRUTE_FORCE: &str = "brute-force";

/// A named set of cases. The benchmark of each case is named `GROUP/ROW/COLUMN`.
pub struct Group<'a> {
    pub name: &'static str,
    /// A description of what the group times, which is printed above the group's table.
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

    /// The group of every rung on each workload. Brute force comes last, so that the first figure
    /// that a run prints is for `naive`.
    pub fn ladder(workloads: &'a [Workload], limit: Limit) -> Self {
        let mut cases = Vec::new();
        for boards in workloads {
            // The column's name loses any suffix such as `, no limit`, because the legend gives the
            // limit.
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
