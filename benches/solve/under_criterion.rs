//! Runs a group's cases under criterion, which applies the filter, and keeps its own statistics and plots.

use std::time::Duration;

use criterion::{AxisScale, BenchmarkId, Criterion, PlotConfiguration, SamplingMode};
use marble_escape::internals::bench::{Case, Runner};

use crate::group::{self, BRUTE_FORCE, Group};
use crate::report::{change, json};

const SAMPLES: u32 = 10;
/// A sample must be longer than one iteration, and brute force takes up to 60 ms for a board.
const BRUTE_FORCE_SAMPLE: Duration = Duration::from_millis(150);

/// A run without a filter has some fifty cases and a minute for all of them, so its samples are shorter.
pub fn criterion(has_filter: bool) -> Criterion {
    let sample = Duration::from_millis(if has_filter { 60 } else { 25 });
    Criterion::default()
        .output_directory(&json::folder())
        .sample_size(SAMPLES as usize)
        .warm_up_time(sample * 2)
        .measurement_time(sample * SAMPLES)
        .nresamples(10_000)
        .noise_threshold(change::NOISE)
        // Plots take longer than the timing. `--plotting-backend gnuplot` asks for them.
        .without_plots()
        .configure_from_args()
}

/// Verifies and runs the cases that the filter selects, and returns them.
///
/// An iteration is one item, usually a board, and the next iteration takes the next item. Criterion
/// gets CPU time, because the wall clock also counts whatever else the machine is doing.
pub fn run<'a, 'b>(criterion: &mut Criterion, group: &'a Group<'b>) -> Vec<&'a Case<'b>> {
    let mut benchmarks = criterion.benchmark_group(group.name);
    // The rungs differ by several orders of magnitude.
    benchmarks.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    benchmarks.sampling_mode(SamplingMode::Flat);
    let mut selected = Vec::new();
    for case in &group.cases {
        if case.row == BRUTE_FORCE {
            // This holds for the rest of the group, in which brute force comes last.
            benchmarks.measurement_time(BRUTE_FORCE_SAMPLE * SAMPLES);
        }
        let mut runner = None;
        benchmarks.bench_function(BenchmarkId::new(&case.row, &case.column), |bencher| {
            let runner = runner.get_or_insert_with(|| {
                group::verify(group, case);
                selected.push(case);
                Runner::new(case)
            });
            bencher.iter_custom(|iterations| runner.time(iterations as usize));
        });
    }
    selected
}
