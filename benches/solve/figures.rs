//! Prints, as JSON, the data other than times that `tools/figures.py` needs for the docs: counts of
//! each solver's work, and a trace of each engine on the worked example.

use marble_escape::internals::bench::{self, BATCH, FEW_BOARDS, Trace, TracedState, Workload};
use marble_escape::internals::probes::kernels;
use marble_escape::ladder::{self, Work};
use marble_escape::{Backend, Board, Cell, Direction, Limit, Outcome, Solver};
use serde_json::{Value, json};

use crate::group::BRUTE_FORCE;

/// Prints the idea that each row of the ladder adds, and the work that each row does on the main
/// workloads.
pub fn print_facts() {
    let workloads = [Workload::random(), Workload::deep(), Workload::wide()];
    let rungs = ladder::rungs().into_iter().map(|rung| rung.name().to_owned());
    let with_vectors = Backend::available().filter(|&backend| backend != Backend::Portable);
    let rows = rungs.chain(with_vectors.map(|backend| format!("{BATCH}{backend}")));
    let all = json!({
        "rungs": Value::from_iter(rows.map(|row| json!({"idea": bench::idea_of(&row), "name": row}))),
        "workloads": Value::from_iter(workloads.iter().map(|it| (it.name, facts(it)))),
    });
    println!("{all}");
}

/// Prints the tables and the states that each engine holds while it solves the first board. The
/// batch kernel's trace covers up to 16 of the boards, because they share its vectors. The fields
/// of [`Trace`] describe the output.
pub fn print_trace(boards: &[Board], limit: &str) -> Result<(), String> {
    let limit = limit.parse().map_err(|_| "the limit is no number")?;
    let trace =
        Trace::of(boards, limit).ok_or("the trace needs vectors, and boards that they take")?;
    let groups = |groups: &[Vec<TracedState>]| {
        Value::from_iter(groups.iter().map(|group| Value::from_iter(group.iter().map(state_json))))
    };
    let live_in_batch = trace.batch.iter().flatten().filter(|state| state.is_alive);
    let all = json!({
        "walls": trace.walls,
        "holes": trace.holes,
        "slides": trace.slides,
        "stops": trace.tree_tables,
        "viable": trace.viable,
        "naive": groups(&trace.naive),
        "bitboard": groups(&trace.bitboard),
        "tree": groups(&trace.tree),
        "batch": Value::from_iter(live_in_batch.map(|state| with_children(boards, state))),
    });
    println!("{all}");
    Ok(())
}

fn state_json(&TracedState { depth, axis, marbles, board, is_alive }: &TracedState) -> Value {
    json!({"depth": depth, "axis": axis, "marbles": marbles, "board": board, "alive": is_alive})
}

/// A state as JSON, with its two children: the states after a tilt back and a tilt forward. A child
/// is alive if the tilt moved a marble and neither marble fell.
fn with_children(boards: &[Board], state: &TracedState) -> Value {
    // A traced marble is 8 × row + column inside the border, but a `Cell` counts the border too.
    // Converting back subtracts 9, which is one row and one column.
    let [red, blue] = state.marbles.map(usize::from).map(|it| Cell::new(it / 8 + 1, it % 8 + 1));
    let board = boards[usize::from(state.board)].layout().place(red, blue).expect("it is alive");
    let children = [0, 1].map(|way| {
        let tilt = board.tilt(Direction::ALL[2 * state.axis + way]);
        let marbles = [tilt.red(), tilt.blue()].map(|it| (8 * it.row() + it.column() - 9) as u8);
        let is_alive = matches!(tilt.outcome(), Outcome::Playing(next) if next != board);
        state_json(&TracedState { marbles, is_alive, ..*state })
    });
    let mut parent = state_json(state);
    parent["children"] = children.into();
    parent
}

/// The figures for a workload that do not depend on the machine's speed. Each is a mean over
/// boards.
fn facts(workload: &Workload) -> Value {
    let boards = workload.boards.len();
    let work = ladder::rungs().into_iter().map(|rung| {
        let texts = &workload.texts[..if rung.name() == BRUTE_FORCE { FEW_BOARDS } else { boards }];
        let work: Vec<_> =
            texts.iter().map(|text| rung.work(text, Limit::JUDGE).unwrap()).collect();
        let mean = |count: fn(&Work) -> usize| {
            work.iter().map(count).sum::<usize>() as f64 / work.len() as f64
        };
        (rung.name(), json!({"states": mean(Work::states), "tilts": mean(Work::tilts)}))
    });
    // The batch kernel's states are all the lanes of the vectors that it expanded, even those that
    // hold no state. Each lane is tilted both ways.
    let batches = Backend::available().flat_map(Solver::with_backend).map(|solver| {
        let lanes =
            kernels::work(solver, &workload.boards, Limit::JUDGE).lanes as f64 / boards as f64;
        (format!("{BATCH}{}", solver.backend()), json!({"states": lanes, "tilts": 2.0 * lanes}))
    });
    let work = work.map(|(name, work)| (name.to_owned(), work)).chain(batches);
    let graph_searched = kernels::work(Solver::new(), &workload.boards, Limit::NONE).graph_searched;
    // The indices of the boards that have no win within so many tilts.
    let beyond =
        |tilts| (0..boards).filter(move |&i| workload.answer(i, Limit::at_most(tilts)).is_none());
    // The live lanes at depth 6 in each of a board's two trees. `as_chunks` cuts L R U D into the
    // two axes.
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
        "graph_searched": graph_searched as f64 / boards as f64,
        "won_within_3": 1.0 - beyond(3).count() as f64 / boards as f64,
        "reach_depth_6": beyond(6).count() as f64 / boards as f64,
        "live_at_depth_6": beyond(6).flat_map(live).sum::<usize>() as f64 / beyond(6).count() as f64,
    })
}

/// Counts the sequences of `depth` tilts that start along `axis` and alternate axes, in which every
/// tilt moves a marble and no marble falls. If every sequence had a lane, these lanes would be
/// *live*, which means still worth searching. `axis` is given as its two directions.
fn live_lanes(board: &Board, axis: [Direction; 2], depth: usize) -> usize {
    // The other axis: pair 1, up and down, if `axis` is left and right, and otherwise pair 0.
    let across = Direction::ALL.as_chunks().0[usize::from(axis[0] == Direction::Left)];
    let below = |direction| match board.tilt(direction).outcome() {
        Outcome::Playing(next) if next != *board => live_lanes(&next, across, depth - 1),
        _ => 0,
    };
    if depth == 0 { 1 } else { axis.into_iter().map(below).sum() }
}
