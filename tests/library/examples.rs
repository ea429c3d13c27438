//! The write-up's small batch kernel, and the production kernel with an idea taken out.

use marble_escape::internals::bench::{self, Ablation};
use marble_escape::{Board, Limit};

use crate::{reference, seeded, vector_solvers};

#[path = "../../examples/batch.rs"]
#[expect(dead_code, reason = "its `main`")]
mod batch;

/// Their number leaves the last vector and the last window partly empty.
fn assert_solves(limit: Limit, solve: impl Fn(&[&str], &mut [Option<u32>])) {
    let boards: Vec<Board> =
        seeded(1, 3..=10, 1).take(500).chain(seeded(1, 10..=10, 1).take(501)).collect();
    let texts: Vec<String> = boards.iter().map(Board::to_string).collect();
    let mut results = vec![Some(0); boards.len()];
    solve(&Vec::from_iter(texts.iter().map(String::as_str)), &mut results);
    for (board, found) in boards.iter().zip(results) {
        let expected = reference::naive(board).filter(|&tilts| Limit::at_most(tilts) <= limit);
        assert_eq!(found, expected, "{board}");
    }
}

#[test]
fn each_step_of_the_small_kernel() {
    for (_, step) in batch::STEPS {
        assert_solves(Limit::JUDGE, |texts, results| batch::solve(step, texts, results));
    }
}

#[test]
fn the_kernel_without_each_idea() {
    for solver in vector_solvers() {
        for (idea, limit) in [
            (Ablation::NoTemplates, Limit::JUDGE),
            (Ablation::NoWideVectors, Limit::JUDGE),
            (Ablation::NoGraphSearch, Limit::NONE),
        ] {
            assert_solves(limit, |texts, results| {
                bench::solve_ablated(solver, idea, texts, limit, results)
            });
        }
    }
}
