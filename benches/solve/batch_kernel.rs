//! Benchmarks that show what each idea of the batch kernel is worth, by adding the ideas to a small
//! kernel or by removing them from the production kernel.

use marble_escape::internals::bench::{self, Ablation, Case, Workload};
use marble_escape::{Backend, Limit, Solver};

use crate::cases::naive_and_engines;

#[path = "../../examples/batch.rs"]
#[expect(dead_code, reason = "its `main`")]
mod example;

/// Each step of the teaching kernel in `examples/batch.rs`, which adds the ideas one by one. The
/// naive solver and the production engines are there for comparison.
pub fn steps(boards: &Workload) -> Vec<Case<'_>> {
    let engines = naive_and_engines((boards, Limit::JUDGE));
    let steps = example::STEPS.map(|(name, step)| {
        let solve = move |texts: &[&str], results: &mut [_]| example::solve(step, texts, results);
        Case::of_texts(&format!("example, {name}"), (boards, Limit::JUDGE), solve)
    });
    engines.chain(steps).collect()
}

/// The production solver for batches with all its ideas, and with one idea removed: the batch's own
/// parser (`src/text/template`), the vectors of more than 16 lanes, or the graph search. Each such
/// *ablation* runs on the workloads where that idea matters. The portable back end has no kernel,
/// and so no cases.
pub fn ablations<'a>([random, deep, mixed]: [&'a Workload; 3]) -> Vec<Case<'a>> {
    let solver = Solver::new();
    if solver.backend() == Backend::Portable {
        return Vec::new();
    }
    let ablated = |label, ablation, (boards, limit)| {
        Case::of_texts(label, (boards, limit), move |texts: &[&str], results: &mut [_]| {
            bench::solve_ablated(solver, ablation, texts, limit, results)
        })
    };
    let mut cases = Vec::new();
    for job in [(random, Limit::JUDGE), (mixed, Limit::JUDGE)] {
        cases.push(ablated("all ideas", Ablation::None, job));
        cases.push(ablated("no templates", Ablation::NoTemplates, job));
        cases.push(ablated("16 lanes", Ablation::NoWideVectors, job));
    }
    for job in [(random, Limit::NONE), (deep, Limit::NONE)] {
        cases.push(ablated("all ideas", Ablation::None, job));
        cases.push(ablated("no graph search", Ablation::NoGraphSearch, job));
    }
    cases
}
