//! The quickest way to time an edit: `cargo run --release --example rung -- bitboard`.
//!
//! This program times one row of the ladder against `naive`, with the same table and baselines as
//! `cargo bench`. The library gets the same optimisations, but the build is faster, because it
//! leaves out criterion, the other benchmarks and the `marble-escape` program.

mod arguments;
mod group;
mod report;
mod workloads;

use std::process::ExitCode;

use self::arguments::Arguments;
use self::group::Group;
use self::report::Report;
use self::workloads::MainWorkloads;

const USAGE: &str = "usage: rung ROW [--save-baseline NAME | --baseline NAME]";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

fn run() -> Result<(), String> {
    let arguments = Arguments::parse().map_err(|error| format!("{error}\n{USAGE}"))?;
    // What criterion takes as a filter is here the exact name of a row. `flags` has the long
    // options that are not about baselines, and this program accepts none of those.
    let row = arguments.filter.filter(|_| arguments.flags.is_empty()).ok_or(USAGE)?;
    let MainWorkloads { workloads, limit } = MainWorkloads::from_environment()?;
    let ladder = Group::ladder(&workloads, limit);
    let selected: Vec<_> = ladder.cases.iter().filter(|case| case.row == row).collect();
    if selected.is_empty() {
        let first_column = ladder.cases.iter().filter(|case| case.column == workloads[0].name);
        let rows: Vec<_> = first_column.map(|case| &*case.row).collect();
        return Err(format!("{row:?} is none of the rows for these boards: {}", rows.join(", ")));
    }
    let mut report = Report::new(&arguments.baseline, workloads.iter().collect())?;
    selected.iter().for_each(|case| group::verify(&ladder, case));
    report.measure(&ladder, &selected);
    report.finish()
}
