//! The figures that a reader is left with: a table on the terminal, and JSON for `tools/figures.py`.
//!
//! Criterion times one case after the other, so a slow minute on the machine distorts the ratios
//! between them. Here every round runs one pass of every case, and each case gets its fastest
//! pass. A shared machine flips between two speeds, and medians would mix the two.

use std::time::Instant;

use marble_escape::ladder::{self, Work};
use marble_escape::{Board, Direction, Limit, Outcome};
use serde_json::{Value, json};

use crate::cases::{Case, FEW_BOARDS};
use crate::workloads::{BOARDS, Workload};

const ROUNDS: usize = 15;

pub struct Timing<'a> {
    case: &'a Case<'a>,
    nanoseconds: f64,
}

pub fn measure<'a>(cases: &[&'a Case<'a>]) -> Vec<Timing<'a>> {
    let time = |case: &&Case| {
        let start = Instant::now();
        (case.pass)();
        start.elapsed().as_nanos() as f64 / case.items as f64
    };
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(|_| cases.iter().map(time).collect()).collect();
    let fastest = |index: usize| rounds.iter().map(|round| round[index]).fold(f64::MAX, f64::min);
    cases
        .iter()
        .enumerate()
        .map(|(index, case)| Timing { case, nanoseconds: fastest(index) })
        .collect()
}

/// One table for each group, with the ladder last, where the eye lands.
pub fn print(timings: &[Timing]) {
    for group in distinct(timings.iter().map(|timing| &timing.case.group)).into_iter().rev() {
        let timings: Vec<_> = timings.iter().filter(|timing| timing.case.group == *group).collect();
        let find = |row: &str, column: &str| {
            let timing = timings
                .iter()
                .find(|timing| timing.case.row == row && timing.case.column == column);
            timing.map(|timing| timing.nanoseconds)
        };
        let columns = distinct(timings.iter().map(|timing| &timing.case.column));
        let title =
            format!("{group}, ns per {}", if group == "layouts" { "placement" } else { "board" });
        println!(
            "\n{title:28}{}",
            columns.iter().map(|column| format!("{column:>21}")).collect::<String>()
        );
        for row in distinct(timings.iter().map(|timing| &timing.case.row)) {
            let cell = |column: &&String| match (find(row, column), find("naive", column)) {
                (Some(time), Some(naive)) if naive / time < 0.1 => {
                    format!("{time:>12.0} {:>7.4}x", naive / time)
                }
                (Some(time), Some(naive)) => format!("{time:>12.1} {:>7.1}x", naive / time),
                (Some(time), None) => format!("{time:>21.1}"),
                (None, _) => " ".repeat(21),
            };
            println!("{row:28}{}", columns.iter().map(cell).collect::<String>());
        }
    }
    println!(
        "\nx: times as fast as naive. `general` is the general engine; avx2, avx512 and neon are the vector kernel."
    );
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut distinct, item| {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
        distinct
    })
}

pub fn json(timings: &[Timing], workloads: &[&Workload]) -> Value {
    let times = timings.iter().map(|Timing { case, nanoseconds }| {
        json!({"group": case.group, "row": case.row, "column": case.column, "ns": nanoseconds})
    });
    let rungs =
        ladder::rungs().into_iter().map(|rung| json!({"name": rung.name(), "idea": rung.idea()}));
    let workloads = workloads.iter().map(|workload| (workload.name, facts(workload)));
    json!({"times": Value::from_iter(times), "rungs": Value::from_iter(rungs), "workloads": Value::from_iter(workloads)})
}

/// What does not depend on the machine: means over a workload's boards.
fn facts(workload: &Workload) -> Value {
    let work = ladder::rungs().into_iter().map(|rung| {
        let texts =
            &workload.texts[..if rung.name() == "brute-force" { FEW_BOARDS } else { BOARDS }];
        let work: Vec<_> =
            texts.iter().map(|text| rung.work(text, Limit::JUDGE).unwrap()).collect();
        let mean = |count: fn(&Work) -> usize| {
            work.iter().map(count).sum::<usize>() as f64 / work.len() as f64
        };
        (rung.name(), json!({"states": mean(Work::states), "tilts": mean(Work::tilts)}))
    });
    let beyond =
        |tilts| (0..BOARDS).filter(move |&i| workload.answer(i, Limit::at_most(tilts)).is_none());
    let live = |i: usize| {
        Direction::ALL
            .as_chunks()
            .0
            .iter()
            .map(move |&axis| live_lanes(&workload.boards[i], axis, 6))
    };
    json!({
        "work": Value::from_iter(work),
        "no_answer": beyond(10).count() as f64 / BOARDS as f64,
        "reach_depth_6": beyond(6).count() as f64 / BOARDS as f64,
        "live_at_depth_6": beyond(6).flat_map(live).sum::<usize>() as f64 / beyond(6).count() as f64,
    })
}

/// The sequences of `depth` alternating tilts in which each tilt moves a marble and none falls.
fn live_lanes(board: &Board, axis: [Direction; 2], depth: usize) -> usize {
    let across = Direction::ALL.as_chunks().0[usize::from(axis[0] == Direction::Left)];
    let below = |direction| match board.tilt(direction).outcome() {
        Outcome::Playing(next) if next != *board => live_lanes(&next, across, depth - 1),
        _ => 0,
    };
    if depth == 0 { 1 } else { axis.into_iter().map(below).sum() }
}
