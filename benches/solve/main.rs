//! `cargo bench`: every rung of the ladder and every way to call the solver, under criterion, and
//! then a table of ns per board. A filter works as usual: `cargo bench -- ladder/general`.

mod cases;
mod summary;
mod workloads;

use std::cell::OnceCell;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use marble_escape::Limit;
use marble_escape::ladder::Rung;

use crate::cases::Case;
use crate::workloads::Workload;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [mode, rung, file] = &arguments[..]
        && mode == "--count-instructions"
    {
        let texts: Vec<String> = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        return counted_pass(workloads::rung(rung), &texts);
    }

    let [random, deep, wide] = &[Workload::random(), Workload::deep(), Workload::wide()];
    let [mixed, large] = &[Workload::mixed(), Workload::large()];
    let mut cases = Vec::new();
    cases.extend([random, deep, wide].into_iter().flat_map(cases::ladder));
    for (boards, limit) in
        [(random, Limit::NONE), (deep, Limit::NONE), (mixed, Limit::JUDGE), (large, Limit::NONE)]
    {
        cases.extend(cases::other_use(boards, limit));
    }
    cases.extend([random, deep, wide].into_iter().flat_map(cases::moves));
    cases.extend(
        [cases::short_search, cases::stages, cases::repeated, cases::calls, cases::layouts]
            .iter()
            .flat_map(|cases| cases(random)),
    );

    let timed = under_criterion(&cases);
    // Criterion also has modes that only list or test the cases.
    let only_checks =
        ["--test", "--list"].iter().any(|flag| arguments.iter().any(|argument| argument == flag));
    if timed.is_empty() || only_checks || !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let timings = summary::measure(&timed);
    summary::print(&timings);
    if timed.len() == cases.len() {
        save_for_figures(&timings, &[random, deep, wide]);
    }
}

/// Returns the cases that the command line's filter let through.
fn under_criterion<'a>(cases: &'a [Case<'a>]) -> Vec<&'a Case<'a>> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600))
        .nresamples(10_000)
        .configure_from_args();
    let was_timed = |case: &&Case| {
        let verified = OnceCell::new();
        let mut group = criterion.benchmark_group(&case.group);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(case.items as u64));
        group.bench_function(BenchmarkId::new(&case.row, &case.column), |bencher| {
            verified.get_or_init(&case.verify);
            bencher.iter(&case.pass);
        });
        verified.get().is_some()
    };
    cases.iter().filter(was_timed).collect()
}

fn save_for_figures(timings: &[summary::Timing], workloads: &[&Workload]) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("results.json"), summary::json(timings, workloads).to_string()).unwrap();
    for workload in workloads {
        let texts = serde_json::to_string(&workload.texts).unwrap();
        fs::write(folder.join(format!("{}.json", workload.name)), texts).unwrap();
    }
}

/// `tools/figures.py` has valgrind count the instructions inside this function.
#[inline(never)]
fn counted_pass(rung: Rung, texts: &[String]) {
    texts.iter().for_each(|text| _ = black_box(rung.solve(text, Limit::JUDGE)));
}
