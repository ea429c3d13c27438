//! Runs a group's cases under criterion. Criterion applies the command line's filter, and keeps its
//! own statistics and plots. The cases that it selects are then measured again for our tables.

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode};
use marble_escape::internals::bench::{Case, Runner};

use crate::group::{self, BRUTE_FORCE, Group};
use crate::report::{change, json};

const SAMPLES: u32 = 10;
/// The length of a sample for brute force. A sample must be longer than one iteration, and brute
/// force takes up to 60 ms for a board.
const BRUTE_FORCE_SAMPLE: Duration = Duration::from_millis(150);

/// Configures criterion. A run without a filter must time some fifty cases within a minute, so it
/// gets shorter samples.
pub fn criterion(has_filter: bool) -> Criterion {
    let sample = Duration::from_millis(if has_filter { 60 } else { 25 });
    Criterion::default()
        .output_directory(&json::folder())
        .sample_size(SAMPLES as usize)
        .warm_up_time(sample * 2)
        .measurement_time(sample * SAMPLES)
        // A tenth of the default, so that criterion's statistics take less time.
        .nresamples(10_000)
        .noise_threshold(change::NOISE)
        // Plots take longer than the timing. `--plotting-backend gnuplot` asks for them.
        .without_plots()
        .configure_from_args()
}

/// Verifies and runs the cases that the filter selects, and returns them.
pub fn run<'a, 'b>(criterion: &mut Criterion, group: &'a Group<'b>) -> Vec<&'a Case<'b>> {
    let (brute_force, mut selected): (Vec<_>, Vec<_>) =
        group.cases.iter().partition(|case| case.row == BRUTE_FORCE);
    let mut benchmarks = criterion.benchmark_group(group.name);
    selected.retain(|case| run_if_selected(&mut benchmarks, group, case));
    benchmarks.finish();

    // Criterion plots the cases of each `benchmark_group` call on one axis, where brute force would
    // dwarf the others. So each brute-force case gets a call of its own, with the same name.
    for case in brute_force {
        let mut alone = criterion.benchmark_group(group.name);
        alone.measurement_time(BRUTE_FORCE_SAMPLE * SAMPLES);
        selected.extend(run_if_selected(&mut alone, group, case).then_some(case));
    }
    selected
}

/// Verifies and runs a case if the filter selects it, and returns whether the case ran. Criterion
/// shows that it has selected a case only by calling the closure.
///
/// An iteration is one item, usually a board, and the next iteration takes the next item. Criterion
/// is given CPU time, because the wall clock also counts whatever else the machine is doing.
fn run_if_selected(benchmarks: &mut BenchmarkGroup<WallTime>, group: &Group, case: &Case) -> bool {
    let mut runner = None;
    // `Flat` gives every sample the same number of iterations.
    benchmarks.sampling_mode(SamplingMode::Flat);
    benchmarks.bench_function(BenchmarkId::new(&case.row, &case.column), |bencher| {
        let runner = runner.get_or_insert_with(|| {
            group::verify(group, case);
            Runner::new(case)
        });
        bencher.iter_custom(|iterations| runner.time(iterations as usize));
    });
    runner.is_some()
}
