//! What `tools/figures.py` needs from a run, as JSON.

use std::path::Path;
use std::{fs, io};

use marble_escape::internals::bench::{
    self, BATCH, FEW_BOARDS, Timing, Tour, TracedState, Workload,
};
use marble_escape::internals::probes::kernels;
use marble_escape::ladder::{self, Table, Work};
use marble_escape::{Backend, Board, Cell, Direction, Limit, Outcome, Solver};
use serde_json::{Value, json};

pub fn save(tables: &[(&str, Table)], workloads: &[Workload]) -> io::Result<()> {
    let times = tables.iter().flat_map(|(group, table)| {
        bench::cells(table).iter().map(move |Timing { row, column, nanoseconds, .. }| {
            let speed_up = table.speed_up(row, column);
            json!({"group": group, "row": row, "column": column, "ns": nanoseconds, "x": speed_up})
        })
    });
    let rungs =
        ladder::rungs().into_iter().map(|rung| json!({"name": rung.name(), "idea": rung.idea()}));
    let workloads = workloads.iter().map(|workload| (workload.name, facts(workload)));
    let all = json!({
        "times": Value::from_iter(times),
        "rungs": Value::from_iter(rungs),
        "workloads": Value::from_iter(workloads),
    });
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("results.json"), all.to_string())
}

/// What each engine holds while it solves the first board, and the batch kernel all of them.
pub fn print_tour(boards: &[Board], limit: &str) -> Result<(), String> {
    let limit = limit.parse().map_err(|_| "the limit is no number")?;
    let tour =
        Tour::of(boards, limit).ok_or("the tour needs vectors, and boards that they take")?;
    let groups = |groups: &[Vec<TracedState>]| {
        Value::from_iter(groups.iter().map(|group| Value::from_iter(group.iter().map(seen))))
    };
    let live_in_batch = tour.batch.iter().flatten().filter(|state| state.is_alive);
    let all = json!({
        "walls": tour.walls,
        "holes": tour.holes,
        "slides": tour.slides,
        "stops": tour.stops,
        "viable": tour.viable,
        "naive": groups(&tour.naive),
        "bitboard": groups(&tour.bitboard),
        "tree": groups(&tour.tree),
        "batch": Value::from_iter(live_in_batch.map(|state| with_children(boards, state))),
    });
    println!("{all}");
    Ok(())
}

fn seen(&TracedState { depth, axis, marbles, board, is_alive }: &TracedState) -> Value {
    json!({"depth": depth, "axis": axis, "marbles": marbles, "board": board, "alive": is_alive})
}

/// Adds where a tilt back and a tilt forward take a state, and whether that moves it and the game goes on.
fn with_children(boards: &[Board], state: &TracedState) -> Value {
    let [red, blue] = state.marbles.map(usize::from).map(|it| Cell::new(it / 8 + 1, it % 8 + 1));
    let board = boards[usize::from(state.board)].layout().place(red, blue).expect("it is alive");
    let children = [0, 1].map(|way| {
        let tilt = board.tilt(Direction::ALL[2 * state.axis + way]);
        let marbles = [tilt.red(), tilt.blue()].map(|it| (8 * it.row() + it.column() - 9) as u8);
        let is_alive = matches!(tilt.outcome(), Outcome::Playing(next) if next != board);
        seen(&TracedState { marbles, is_alive, ..*state })
    });
    let mut parent = seen(state);
    parent["children"] = children.into();
    parent
}

/// What does not depend on the machine: means over a workload's boards.
fn facts(workload: &Workload) -> Value {
    let boards = workload.boards.len();
    let work = ladder::rungs().into_iter().map(|rung| {
        let texts =
            &workload.texts[..if rung.name() == "brute-force" { FEW_BOARDS } else { boards }];
        let work: Vec<_> =
            texts.iter().map(|text| rung.work(text, Limit::JUDGE).unwrap()).collect();
        let mean = |count: fn(&Work) -> usize| {
            work.iter().map(count).sum::<usize>() as f64 / work.len() as f64
        };
        (rung.name(), json!({"states": mean(Work::states), "tilts": mean(Work::tilts)}))
    });
    let batches = Backend::available().flat_map(Solver::with_backend).map(|solver| {
        let lanes =
            kernels::work(solver, &workload.boards, Limit::JUDGE).lanes as f64 / boards as f64;
        (format!("{BATCH}{}", solver.backend()), json!({"states": lanes, "tilts": 2.0 * lanes}))
    });
    let work = work.map(|(name, work)| (name.to_owned(), work)).chain(batches);
    let searched_deep = kernels::work(Solver::new(), &workload.boards, Limit::NONE).searched_deep;
    let beyond =
        |tilts| (0..boards).filter(move |&i| workload.answer(i, Limit::at_most(tilts)).is_none());
    let live = |i: usize| {
        Direction::ALL
            .as_chunks()
            .0
            .iter()
            .map(move |&axis| live_lanes(&workload.boards[i], axis, 6))
    };
    json!({
        "work": Value::from_iter(work),
        "no_answer": beyond(10).count() as f64 / boards as f64,
        "searched_deep": searched_deep as f64 / boards as f64,
        "won_within_3": 1.0 - beyond(3).count() as f64 / boards as f64,
        "reach_depth_6": beyond(6).count() as f64 / boards as f64,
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
