//! Measures a group's cases in turns, and prints and saves the resulting tables.
//!
//! Criterion times one case after the other, so a minute in which the machine is slow would distort
//! the ratios between its figures. The tables therefore come from a separate measurement, in which
//! the cases alternate in short slices of time (see `src/timing/stopwatch.rs`).

pub mod change;
pub mod json;
mod machine;
mod text;

use marble_escape::Limit;
use marble_escape::internals::bench::{self, Case, Estimate, NAIVE, Timing, Workload};

use self::json::SavedCases;
use self::machine::Machine;
use crate::arguments::Baseline;
use crate::group::Group;

/// The number of rounds in a measurement. In a round, each case runs for one slice of time. The
/// number is about twice that of `ladder::race`, because a comparison with a baseline has the noise
/// of two runs.
const ROUNDS: u32 = 31;

/// The results of a run.
pub struct Report<'a> {
    machine: Machine,
    workloads: Vec<&'a Workload>,
    /// The saved results that `--baseline` compares this run with.
    baseline: Option<SavedCases>,
    /// The name under which the results become a baseline.
    save_as: Option<String>,
    tables: Vec<Table>,
}

/// The results of one group.
struct Table {
    group: &'static str,
    legend: String,
    timings: Vec<Timing>,
    /// The timing of `naive` on the first workload, from the same rounds. It is measured only if
    /// some column has no `naive` row, and lets a comparison with a baseline cancel the machine's
    /// drift in that column too.
    reference: Option<Timing>,
}

impl<'a> Report<'a> {
    /// Starts an empty report. The baseline is loaded now, so that a wrong name is reported before
    /// the slow measuring and not after it.
    pub fn new(baseline: &Baseline, workloads: Vec<&'a Workload>) -> Result<Self, String> {
        let (baseline, save_as) = match baseline {
            Baseline::Save(name) => (None, Some(name.clone())),
            Baseline::Compare(name) => (Some(SavedCases::load(name)?), None),
            Baseline::CompareIfSaved(name) => (SavedCases::load(name).ok(), None),
            Baseline::Discard => (None, None),
        };
        Ok(Self { machine: Machine::this_one(), workloads, baseline, save_as, tables: Vec::new() })
    }

    /// Measures the `selected` cases of a group, together with the `naive` case of each of their
    /// columns. Adds the table to the report, and returns its timings.
    pub fn measure(&mut self, group: &Group, selected: &[&Case]) -> &[Timing] {
        let is_wanted = |case: &&Case| {
            let mut in_column = selected.iter().filter(|other| other.column == case.column);
            in_column.any(|other| case.row == other.row || case.row == NAIVE)
        };
        let mut cases: Vec<_> = group.cases.iter().filter(is_wanted).collect();
        let has_naive = |case: &&Case| {
            group.cases.iter().any(|other| other.row == NAIVE && other.column == case.column)
        };
        let reference = (!cases.iter().all(has_naive)).then(|| self.reference());
        cases.extend(&reference);
        let mut timings = bench::measure(&cases, ROUNDS);
        // The reference case, if there is one, was added last, and is no cell of the table.
        let reference = reference.as_ref().and_then(|_| timings.pop());
        self.tables.push(Table {
            group: group.name,
            legend: group.legend.clone(),
            timings,
            reference,
        });
        &self.tables[self.tables.len() - 1].timings
    }

    /// Prints the tables, and writes them to `speed-ups.json` and to the baseline, if the run saves
    /// one.
    pub fn finish(&self) -> Result<(), String> {
        print!("{}", text::of(self));
        json::save(self).map_err(|error| format!("cannot save the results: {error}"))
    }

    /// The case for [`Table::reference`].
    fn reference(&self) -> Case<'a> {
        let mut ladder = Case::of_ladder(self.workloads[0], Limit::JUDGE).into_iter();
        let naive = ladder.find(|case| case.row == NAIVE).expect("`naive` takes every board");
        Case { column: "reference".into(), ..naive }
    }

    /// The workload that a column such as `deep, no limit` names.
    fn workload_of(&self, column: &str) -> Option<&'a Workload> {
        let name = column.split(',').next()?;
        self.workloads.iter().copied().find(|workload| workload.name == name)
    }
}

impl Table {
    /// A case's speed relative to the naive solver in the same rounds. If the case's column has no
    /// `naive` row, this compares with the table's `reference`, even though that does different
    /// work.
    fn speed_over_naive(&self, timing: &Timing) -> Estimate {
        let over_reference = || Some(timing.speed_over(self.reference.as_ref()?));
        timing.speed_up.or_else(over_reference).expect("a column without `naive` has a reference")
    }
}
