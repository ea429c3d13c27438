//! The program behind `cargo bench`. It times the rungs of the ladder under criterion, and then
//! prints tables of their speed-ups. The tables come from a second measurement of the same cases,
//! for the reason that [`report`] gives. A [`Group`] is the cases of one table. A filter selects
//! from all the benchmarks, as in `cargo bench -- batch-lengths`. `docs/benchmarks.md` is the
//! manual.

mod arguments;
mod batch_kernel;
mod cases;
mod chart;
mod counting;
mod data_sets;
mod figures;
mod group;
mod report;
mod under_criterion;
mod workloads;

use std::process::ExitCode;

use marble_escape::internals::bench::Workload;

use self::arguments::{Arguments, Baseline};
use self::group::{BRUTE_FORCE, Group, LADDER};
use self::report::Report;
use self::workloads::{MainWorkloads, read_boards};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // The first four modes are for the scripts in `tools`.
    let done = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--print-boards", workload, count] => counting::print_boards(workload, count),
        ["--print-facts"] => {
            figures::print_facts();
            Ok(())
        }
        ["--tour", limit, file] => {
            read_boards(file.as_ref()).and_then(|boards| figures::print_trace(&boards, limit))
        }
        ["--count-instructions", row, limit, file] => {
            read_boards(file.as_ref()).and_then(|boards| counting::run(row, limit, boards))
        }
        _ => run_benchmarks(),
    };
    done.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

fn run_benchmarks() -> Result<(), String> {
    // Our own parsing error is held back until criterion has seen the arguments, because criterion
    // refuses wrong arguments with its usage message.
    let arguments = Arguments::parse().map_err(|error| error.to_string());
    let has_filter = arguments.as_ref().is_ok_and(|it| it.filter.is_some());
    let mut criterion = under_criterion::criterion(has_filter);
    let arguments = arguments?;
    let has = |flag: &str| arguments.flags.iter().any(|given| given == flag);
    // Criterion goes through the cases without timing them under `--test` and `--list`, and when
    // `--bench` is missing, as in `cargo test --benches`. `is_measuring` says whether our own
    // tables are measured too.
    let is_timing = has("bench") && !has("test") && !has("list");
    let is_measuring = is_timing && !has("profile-time") && !has("load-baseline");

    let MainWorkloads { workloads, limit } = MainWorkloads::from_environment()?;
    // This is declared before `groups`, because the groups borrow it.
    let other_sizes;
    let mut groups = vec![Group::ladder(&workloads, limit)];
    let mut all_workloads = Vec::from_iter(&workloads);
    // The other groups need the three seeded workloads, which `first_chunk` returns as an array. A
    // user's own boards are a single workload, so they go only through the ladder.
    if let Some(seeded) = workloads.first_chunk() {
        other_sizes = [Workload::mixed(), Workload::thirteen_by_thirteen(), Workload::large()];
        all_workloads.extend(&other_sizes);
        groups.push(cases::limits_and_sizes(seeded, &other_sizes));
        // A plain `cargo bench` leaves out the further groups, so that it stays short.
        if has_filter || !is_timing {
            groups.extend(cases::further_groups(seeded, &other_sizes));
        } else {
            // Brute force takes seconds for each workload, and one workload shows how slow it is.
            groups[0].cases.retain(|case| case.row != BRUTE_FORCE || case.column == seeded[0].name);
        }
    }

    let baseline = if is_measuring { &arguments.baseline } else { &Baseline::Discard };
    let mut report = Report::new(baseline, all_workloads)?;
    let (mut has_run_any, mut ladder) = (false, Vec::new());
    for group in &groups {
        let selected = under_criterion::run(&mut criterion, group);
        has_run_any |= !selected.is_empty();
        if is_measuring && !selected.is_empty() {
            let timings = report.measure(group, &selected);
            ladder.extend(timings.iter().filter(|_| group.name == LADDER).cloned());
        }
    }
    // With `--load-baseline`, criterion runs no case, and so does not show which ones it selected.
    if is_timing && !has_run_any && !has("load-baseline") {
        let filter = arguments.filter.unwrap_or_default();
        return Err(format!(
            "no benchmark matches {filter:?}: `cargo bench -- --list` names them all"
        ));
    }
    criterion.final_summary();
    if has("plotting-backend") && !has("noplot") && !ladder.is_empty() {
        // The tables are worth printing even without the chart.
        _ = chart::add_to_index(&ladder).inspect_err(|error| eprintln!("no chart: {error}"));
    }
    if is_measuring { report.finish() } else { Ok(()) }
}
