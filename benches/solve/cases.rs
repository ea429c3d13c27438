//! The list of all benchmark groups other than the ladder, and the cases of most of them. The cases
//! of a [`Group`] are timed together, and can be compared only with each other.
//!
//! A [`Case`] works on numbered *items*, which are usually boards. `Case::new` takes the row and
//! the column, the number of items, the work to time for item `i`, and a check of that work's
//! result, which is not timed. `Case::solving` and `Case::in_batches` check against the naive
//! solver. Data that is prepared for the cases is leaked, so that all their closures can borrow it.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::Range;
use std::rc::Rc;

use marble_escape::internals::bench::{self, BATCH, Case, Workload};
use marble_escape::internals::probes;
use marble_escape::{Backend, Board, Cell, Limit, Moves, PreparedLayout, Reader, Solver, ladder};

use crate::group::Group;
use crate::{batch_kernel, data_sets};

/// What a batch's results hold before the call. No board is won in 0 tilts, so a result that the
/// call does not write fails the check.
pub const BLANK: Option<u32> = Some(0);

/// The engines with no limit, and on other sizes. This group is the second table of a run without a
/// filter.
pub fn limits_and_sizes<'a>(
    [random, deep, _]: &'a [Workload; 3],
    [mixed, thirteen_by_thirteen, large]: &'a [Workload; 3],
) -> Group<'a> {
    let jobs = [
        (random, Limit::NONE),
        (deep, Limit::NONE),
        (mixed, Limit::JUDGE),
        (thirteen_by_thirteen, Limit::JUDGE),
        (large, Limit::NONE),
    ];
    let legend =
        "the engines on other jobs, with a limit of 10 tilts unless a column says otherwise";
    Group::new("limits-and-sizes", legend, jobs.into_iter().flat_map(naive_and_engines))
}

/// The groups that are timed only if a filter selects them.
pub fn further_groups<'a>(
    main_workloads: &'a [Workload; 3],
    [mixed, thirteen_by_thirteen, _]: &'a [Workload; 3],
) -> Vec<Group<'a>> {
    let [random, deep, _] = main_workloads;
    vec![
        Group::new(
            "count-or-moves",
            "the fewest tilts alone, and with the moves, for a parsed board",
            main_workloads.iter().flat_map(moves),
        ),
        Group::new(
            "teaching-kernel",
            "each step of examples/batch.rs, from text to answer, beside the engines",
            main_workloads.iter().flat_map(batch_kernel::steps),
        ),
        Group::new(
            "kernel-ablations",
            "the batch kernel with one idea taken out, from text to answer",
            batch_kernel::ablations([random, deep, mixed]),
        ),
        Group::new(
            "short-searches",
            "the rungs without and with slide tables, when a search is too short to repay the tables",
            short_search(random),
        ),
        Group::new("parse-tables-search", "each stage of solving one board, alone", stages(random)),
        Group::new(
            "misleading-methods",
            "distinct boards, beside two flattering methods: repeating a board, and parsing beforehand",
            misleading_methods(random),
        ),
        Group::new(
            "library-calls",
            "each way to ask the library for an answer, for one board",
            calls(random, Limit::JUDGE),
        ),
        Group::new(
            "batch-lengths",
            "the time for one grid, by how many grids a call has",
            data_sets::batch_lengths(random),
        ),
        Group::new(
            "prepared-layouts",
            "solving every placement on a layout at once, and one placement at a time",
            layouts(random),
        ),
        Group::new(
            "retrograde-searches",
            "the two searches that can solve every placement of a layout, on one back end",
            [random, thirteen_by_thirteen].into_iter().flat_map(retrograde_searches),
        ),
        Group::new(
            "game-calls",
            "what a game or a training loop asks for one board: a step, the move values, or the number of solutions",
            data_sets::play(random),
        ),
        Group::new(
            "board-conversions",
            "one board from and to its other forms",
            data_sets::conversions(random),
        ),
        Group::new(
            "board-generation",
            "one new board, by the answer that is asked for",
            data_sets::generation(),
        ),
    ]
}

/// A solver for each engine that takes single boards, with the name of that engine's rung:
/// `bitboard`, or one such as `tree-avx2`. A solver's back end decides which engine it uses.
fn engines() -> impl Iterator<Item = (&'static str, Solver)> {
    ladder::rungs().into_iter().filter_map(|rung| {
        let backend = match rung.name() {
            "bitboard" => Backend::Portable,
            name => name.strip_prefix("tree-")?.parse().ok()?,
        };
        Some((rung.name(), Solver::with_backend(backend).ok()?))
    })
}

fn is_naive_or_an_engine(row: &str) -> bool {
    row == "naive" || row.starts_with(BATCH) || engines().any(|(name, _)| row == name)
}

/// The ladder's cases for the naive solver and for the production engines, which users can call.
pub fn naive_and_engines((boards, limit): (&Workload, Limit)) -> impl Iterator<Item = Case<'_>> {
    Case::of_ladder(boards, limit).into_iter().filter(|case| is_naive_or_an_engine(&case.row))
}

/// The rungs just before and after slide tables are added. With a limit of 2 tilts, the search is
/// too short to repay building the tables.
fn short_search(boards: &Workload) -> impl Iterator<Item = Case<'_>> {
    let ladder = Case::of_ladder(boards, Limit::at_most(2));
    ladder.into_iter().filter(|case| ["bitset", "tables"].contains(&&*case.row))
}

/// Compares finding the moves with finding only the number of tilts. Both start from a parsed
/// board.
fn moves(boards: &Workload) -> Vec<Case<'_>> {
    let (limit, mut cases) = (Limit::JUDGE, Vec::new());
    for (name, solver) in engines() {
        let count = move |i: usize| solver.min_tilts(&boards.boards[i], limit);
        let moves = move |i: usize| {
            black_box(&solver.moves(&boards.boards[i], limit)).as_ref().map(|moves| moves.tilts())
        };
        cases.push(Case::solving(&format!("{name}, count"), boards, limit, count));
        cases.push(Case::solving(&format!("{name}, moves"), boards, limit, moves));
    }
    cases.extend(parsed_batches(boards, limit));
    cases
}

/// Finds the number of tilts, and the moves, for a batch of parsed boards on the default back end.
fn parsed_batches(boards: &Workload, limit: Limit) -> [Case<'_>; 2] {
    let solver = Solver::new();
    [
        Case::in_batches(
            "min_tilts_into",
            (boards, limit),
            BLANK,
            move |items, results| {
                solver.min_tilts_into(&boards.boards[items], limit, results).unwrap()
            },
            |&tilts| tilts,
        ),
        Case::in_batches(
            "moves_into",
            (boards, limit),
            None,
            move |items, results| solver.moves_into(&boards.boards[items], limit, results).unwrap(),
            |moves| moves.as_ref().map(Moves::tilts),
        ),
    ]
}

/// Times each stage of solving a board alone: parsing, building the slide tables, and searching.
/// Adding up a text's bytes is there for comparison with the parsers, as the cost of merely reading
/// the text. The two ways to build the tables check each other.
fn stages(boards: &Workload) -> Vec<Case<'_>> {
    let (name, items) = (|row| [row, boards.name], boards.boards.len());
    let text = |i: usize| boards.texts[i].as_bytes();
    let is_the_board = |i: usize, board: Option<Board>| board == Some(boards.boards[i]);
    let by_rows = |i: usize| bench::slides_row_by_row(boards.boards[i].layout());
    let by_cells = |i: usize| bench::slides_cell_by_cell(boards.boards[i].layout());
    // The tables by cells have room for 128 cells, but a common board uses only the first 64.
    let same = |rows: [[u8; 64]; 4], cells: [[u8; 128]; 4]| {
        (0..4).all(|direction| rows[direction] == cells[direction][..64])
    };
    let tables: &[_] = (0..items).map(by_rows).collect::<Vec<_>>().leak();
    let byte_sum = move |i| text(i).iter().copied().fold(0, u8::wrapping_add);
    let wide_sum = move |i| text(i).iter().map(|&byte| u32::from(byte)).sum::<u32>();
    let by_rules = move |i| probes::read_by_rules(text(i)).ok();
    let cell_by_cell = |i: usize| bench::parse_cell_by_cell(&boards.texts[i]);

    let mut cases = vec![
        Case::new(name("add up the bytes"), items, byte_sum, move |i, sum| {
            sum == wide_sum(i) as u8
        }),
        Case::new(name("parse, by the five rules"), items, by_rules, is_the_board),
        Case::new(name("parse, cell by cell"), items, cell_by_cell, is_the_board),
    ];
    for (_, solver) in engines() {
        let row = format!("parse, {}", solver.backend());
        let parse = move |i| probes::parse_clean(solver, text(i));
        cases.push(Case::new([&row, boards.name], items, parse, is_the_board));
    }
    cases.extend([
        Case::new(name("tables, cell by cell"), items, by_cells, move |i, cells| {
            same(by_rows(i), cells)
        }),
        Case::new(name("tables, row by row"), items, by_rows, move |i, rows| {
            same(rows, by_cells(i))
        }),
        Case::solving("search, bitboard", boards, Limit::JUDGE, |i| {
            bench::search(&boards.boards[i], &tables[i], Limit::JUDGE)
        }),
    ]);
    cases
}

/// The honest measurement, on distinct boards, beside two methods that flatter a solver. Repeating
/// a board lets the branch predictor learn it, and parsing beforehand leaves out part of the work.
fn misleading_methods(boards: &Workload) -> Vec<Case<'_>> {
    const REPEATS: usize = 100;
    const REPEATED_BOARDS: usize = 1000;
    let (limit, mut cases) = (Limit::JUDGE, Vec::new());
    let is_right = move |i, tilts| tilts == boards.answer(i, limit);
    for rung in ladder::rungs().into_iter().filter(|rung| is_naive_or_an_engine(rung.name())) {
        let solve = move |i: usize| rung.solve(&boards.texts[i], limit).unwrap();
        cases.push(Case::new([rung.name(), "distinct"], boards.boards.len(), solve, is_right));
        cases.push(Case::new(
            [rung.name(), "repeated"],
            REPEATS * REPEATED_BOARDS,
            move |i| solve(i / REPEATS),
            move |i, tilts| is_right(i / REPEATS, tilts),
        ));
    }
    for (name, solver) in engines() {
        let solve = move |i: usize| solver.min_tilts(&boards.boards[i], limit);
        cases.push(Case::new([name, "parsed"], boards.boards.len(), solve, is_right));
    }
    cases
}

/// Each library call that gives an answer, on the default back end.
pub fn calls(boards: &Workload, limit: Limit) -> Vec<Case<'_>> {
    let solver = Solver::new();
    let file: &str = boards.texts.concat().leak();
    // Items always run in order, and wrap round to item 0. So one reader can serve them all, if it
    // restarts at item 0.
    let reader = Rc::new(RefCell::new(Reader::new(file.as_bytes())));
    let read_and_solve = move |i| {
        if i == 0 {
            reader.replace(Reader::new(file.as_bytes()));
        }
        solver.min_tilts(&reader.borrow_mut().next().unwrap().unwrap(), limit)
    };
    let without_size_line: &[_] =
        Vec::from_iter(boards.texts.iter().map(|text| &text[text.find('#').unwrap()..])).leak();
    let grids: &[u8] = Vec::from_iter(boards.boards.iter().flat_map(Board::to_grid)).leak();
    let size = boards.boards[0].layout().size();
    let grid_len = size.rows() * size.columns();
    let tilts = |result: &Result<_, _>| result.clone().unwrap();
    let from_texts = move |items, results: &mut [_]| {
        solver.parse_and_solve_into(&boards.texts[items], limit, results).unwrap()
    };
    let from_grids = move |items: Range<usize>, results: &mut [_]| {
        let grids = &grids[items.start * grid_len..items.end * grid_len];
        solver.min_tilts_grids(size, grids, limit, results).unwrap()
    };
    let mut cases = vec![
        Case::solving("parse_and_solve", boards, limit, move |i| {
            solver.parse_and_solve(&boards.texts[i], limit).unwrap()
        }),
        Case::solving("parse, then min_tilts", boards, limit, move |i| {
            solver.min_tilts(&Board::parse(&boards.texts[i]).unwrap(), limit)
        }),
        Case::solving("parse, then moves", boards, limit, move |i| {
            let moves = solver.moves(&Board::parse(&boards.texts[i]).unwrap(), limit);
            black_box(&moves).as_ref().map(|moves| moves.tilts())
        }),
        Case::solving("Reader, then min_tilts", boards, limit, read_and_solve),
        Case::solving("parse_and_solve, no size", boards, limit, move |i| {
            solver.parse_and_solve(without_size_line[i], limit).unwrap()
        }),
        Case::in_batches("parse_and_solve_into", (boards, limit), Ok(BLANK), from_texts, tilts),
        Case::in_batches("min_tilts_grids", (boards, limit), Ok(BLANK), from_grids, tilts),
    ];
    cases.extend(parsed_batches(boards, limit));
    cases
}

/// Solves every placement of some layouts with no limit, both one by one and with a
/// `PreparedLayout`. The two ways check each other. Preparing a layout is a case of its own.
pub fn layouts(boards: &Workload) -> Vec<Case<'_>> {
    const LAYOUTS: usize = 1000;
    let name = |row| [row, boards.name];
    let prepare = |i: usize| PreparedLayout::new(boards.boards[i].layout());
    let prepared: &[_] = (0..LAYOUTS / 10).map(prepare).collect::<Vec<_>>().leak();
    // Each placement is stored in five bytes, so that reading the list does not dominate the time.
    // Only a tenth of the layouts are used here, so a layout's index fits a byte too.
    let mut placements = Vec::new();
    for (index, layout) in prepared.iter().map(PreparedLayout::layout).enumerate() {
        for red in layout.floor_cells() {
            let blues = layout.floor_cells().filter(|&blue| blue != red);
            placements.extend(blues.map(|blue| {
                [index, red.row(), red.column(), blue.row(), blue.column()].map(|n| n as u8)
            }));
        }
    }
    let placements: &[_] = placements.leak();
    let placement = |i: usize| {
        let [index, red_row, red_column, blue_row, blue_column] = placements[i].map(usize::from);
        (&prepared[index], Cell::new(red_row, red_column), Cell::new(blue_row, blue_column))
    };
    let one_shot = move |i| {
        let (prepared, red, blue) = placement(i);
        Solver::new().min_tilts(&prepared.layout().place(red, blue).unwrap(), Limit::NONE)
    };
    let look_up = move |i| {
        let (prepared, red, blue) = placement(i);
        prepared.min_tilts(red, blue).unwrap()
    };
    let is_prepared = |i: usize, prepared: PreparedLayout| {
        prepared.min_tilts(boards.boards[i].red(), boards.boards[i].blue())
            == Ok(boards.answer(i, Limit::NONE))
    };
    let items = placements.len();
    vec![
        Case::new(name("prepare a layout"), LAYOUTS, prepare, is_prepared),
        Case::new(name("look up a placement"), items, look_up, move |i, found| {
            found == one_shot(i)
        }),
        Case::new(name("solve a placement"), items, one_shot, move |i, found| found == look_up(i)),
    ]
}

/// Finds the most tilts that any placement of a layout needs, with each of the two searches in
/// `src/analyze/retrograde`. The row "by runs" is the production code, which falls back on the
/// search by cells for some layouts, and on the portable back end.
fn retrograde_searches(boards: &Workload) -> [Case<'_>; 2] {
    const LAYOUTS: usize = 1000;
    let (solver, layout) = (Solver::new(), |i: usize| boards.boards[i].layout());
    let by_cells = move |i| probes::most_tilts_by_cells(solver, layout(i));
    let threshold = 0;
    let by_runs = move |i| probes::most_tilts_above(solver, threshold, layout(i)).unwrap_or(0);
    [
        Case::new(["by cells", boards.name], LAYOUTS, by_cells, move |i, most| most == by_runs(i)),
        Case::new(["by runs", boards.name], LAYOUTS, by_runs, move |i, most| most == by_cells(i)),
    ]
}
