//! Benchmarks of the calls that a game or a data set needs besides the fewest tilts: steps, move
//! values, short batches, conversions and new boards. The top of `cases.rs` says how a case is
//! built.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::Range;
use std::rc::Rc;

use marble_escape::internals::bench::{Case, Workload};
use marble_escape::internals::front_ends::Random;
use marble_escape::{
    Board, Direction, Generator, Layout, Limit, MoveValues, ParseError, Reader, Size, Solver,
    Status,
};

use crate::cases::BLANK;

/// The calls that a game or a training loop makes: move values, the number of shortest solutions,
/// and steps. `min_tilts_grids` is there for comparison.
pub fn play(boards: &Workload) -> Vec<Case<'_>> {
    let (solver, size, items) =
        (Solver::new(), boards.boards[0].layout().size(), boards.boards.len());
    let grids: &[u8] = Vec::from_iter(boards.boards.iter().flat_map(Board::to_grid)).leak();
    let grid_len = grids.len() / items;
    let grids_of = move |range: &Range<usize>| &grids[range.start * grid_len..range.end * grid_len];
    let mut random = Random::new(1);
    let directions: &[_] =
        Vec::from_iter((0..items).map(|_| Direction::ALL[random.below(4)])).leak();

    let count = move |items, results: &mut [_]| {
        solver.min_tilts_grids(size, grids_of(&items), Limit::NONE, results).unwrap()
    };
    let values = move |items, results: &mut [_]| {
        solver.move_values_grids(size, grids_of(&items), results).unwrap()
    };
    let job = (boards, Limit::NONE);
    let mut cases = vec![
        Case::in_batches("min_tilts_grids, no limit", job, Ok(BLANK), count, |count| {
            count.clone().unwrap()
        }),
        Case::in_batches("move_values_grids", job, Ok(MoveValues::default()), values, best_tilts),
        Case::solving("move_values, one board", boards, Limit::NONE, move |i| {
            best_tilts(&Ok(solver.move_values(&boards.boards[i])))
        }),
        Case::new(
            ["shortest_solutions, one board", boards.name],
            items,
            move |i| solver.shortest_solutions(&boards.boards[i]),
            // The tests check the exact numbers, against a search that is too slow to run here.
            |i, solutions| (solutions > 0) == boards.answer(i, Limit::NONE).is_some(),
        ),
    ];
    // Without this, the cases that are given `Limit::NONE` would get a column `random, no limit`.
    cases.iter_mut().for_each(|case| case.column = boards.name.into());

    // `step_grids` changes its grids in place, so it gets a copy. The time includes the copying.
    // The case is built by hand, because its check compares grids and outcomes, and not numbers of
    // tilts.
    let stepped = Rc::new(RefCell::new((Vec::new(), vec![Ok(Status::Won); items])));
    let shared = Rc::clone(&stepped);
    let step = move |items: Range<usize>| {
        let (cells, results) = &mut *shared.borrow_mut();
        grids_of(&items).clone_into(cells);
        solver
            .step_grids(size, cells, &directions[items.clone()], black_box(&mut results[items]))
            .unwrap()
    };
    let run = Box::new(step.clone());
    let first_wrong_item = Box::new(move || {
        step(0..items);
        let (cells, results) = &*stepped.borrow();
        (0..items).find(|&i| {
            let mut board = boards.boards[i];
            results[i] != Ok(board.step(directions[i]))
                || cells[i * grid_len..][..grid_len] != board.to_grid()
        })
    });
    cases.push(Case {
        row: "step_grids".into(),
        column: boards.name.into(),
        items,
        run,
        first_wrong_item,
    });
    cases
}

/// Shows how the time for one grid depends on the number of grids in a call.
pub fn batch_lengths(boards: &Workload) -> Vec<Case<'_>> {
    let (solver, size) = (Solver::new(), boards.boards[0].layout().size());
    let grids: &[u8] = Vec::from_iter(boards.boards.iter().flat_map(Board::to_grid)).leak();
    let grid_len = size.rows() * size.columns();
    let mut cases = Vec::new();
    for per_call in [1, 8, 16, 32, 64, 256, 4096] {
        let row = format!("{per_call} in a call");
        let calls = move |items: Range<usize>| {
            grids[items.start * grid_len..items.end * grid_len].chunks(per_call * grid_len)
        };
        for limit in [Limit::JUDGE, Limit::NONE] {
            let count = move |items, results: &mut [_]| {
                for (grids, results) in calls(items).zip(results.chunks_mut(per_call)) {
                    solver.min_tilts_grids(size, grids, limit, results).unwrap();
                }
            };
            cases.push(Case::in_batches(&row, (boards, limit), Ok(BLANK), count, |count| {
                count.clone().unwrap()
            }));
        }
        let values = move |items, results: &mut [_]| {
            for (grids, results) in calls(items).zip(results.chunks_mut(per_call)) {
                solver.move_values_grids(size, grids, results).unwrap();
            }
        };
        let blank = Ok(MoveValues::default());
        let case = Case::in_batches(&row, (boards, Limit::NONE), blank, values, best_tilts);
        cases.push(Case { column: "move values".into(), ..case });
    }
    cases
}

/// The lowest move value. It equals the board's fewest tilts, so the naive solver can check it.
fn best_tilts(values: &Result<MoveValues, ParseError>) -> Option<u32> {
    values.as_ref().unwrap().best().map(|(_, tilts)| tilts)
}

/// Converts a board from text and from masks, and to text and to SVG.
pub fn conversions(boards: &Workload) -> Vec<Case<'_>> {
    let (name, items) = (|row| [row, boards.name], boards.boards.len());
    let parts = |board: &Board| {
        let layout = board.layout();
        (layout.size(), layout.wall_mask(), layout.hole_mask(), board.red(), board.blue())
    };
    let parts: &[_] = Vec::from_iter(boards.boards.iter().map(parts)).leak();
    let from_masks = |i: usize| {
        let (size, walls, holes, red, blue) = parts[i];
        Layout::from_masks(size, walls, holes).and_then(|layout| layout.place(red, blue)).ok()
    };
    let is_the_board = |i: usize, board: Option<Board>| board == Some(boards.boards[i]);
    vec![
        Case::new(
            name("Board::parse"),
            items,
            |i| Board::parse(&boards.texts[i]).ok(),
            is_the_board,
        ),
        Case::new(
            name("a Reader for one board"),
            items,
            |i| Reader::new(boards.texts[i].as_bytes()).next()?.ok(),
            is_the_board,
        ),
        Case::new(name("from_masks, then place"), items, from_masks, is_the_board),
        Case::new(
            name("to_string"),
            items,
            |i| boards.boards[i].to_string(),
            move |i, text| is_the_board(i, Board::parse(text).ok()),
        ),
        Case::new(
            name("to_svg"),
            items,
            |i| boards.boards[i].to_svg(),
            // The picture has one square for each floor cell, and one for the hole. In the SVG
            // path, each square ends with `h-16z`.
            |i, svg| {
                svg.matches("h-16z").count() == boards.boards[i].layout().floor_cells().count() + 1
            },
        ),
    ]
}

/// Generates distinct 10×10 boards as grids, on one thread.
pub fn generation<'a>() -> Vec<Case<'a>> {
    let size = Size::new(10, 10).unwrap();
    let case = |row, items, fresh: Generator, is_wanted: fn(Option<u32>) -> bool| {
        // Items always run in order, and wrap round to item 0. Restarting the generator there gives
        // every pass the same boards.
        let generator = Rc::new(RefCell::new(fresh.clone()));
        let next = move |i| {
            if i == 0 {
                generator.replace(fresh.clone());
            }
            let mut grid = [0; 100];
            let keep_going = || true;
            generator.borrow_mut().fill_grids(&mut grid, keep_going);
            grid
        };
        Case::new([row, "10x10"], items, next, move |_, grid| {
            let board = Board::from_grid(size, &grid);
            board.is_ok_and(|board| is_wanted(Solver::new().min_tilts(&board, Limit::NONE)))
        })
    };
    let seed = 1;
    let any = || Generator::new(size, seed);
    vec![
        case("any board", 10_000, any(), |_| true),
        case("unsolvable", 10_000, any().unsolvable(), |tilts| tilts.is_none()),
        case("5 to 15 tilts", 2000, any().tilts_in(5..=15), |tilts| matches!(tilts, Some(5..=15))),
        case("exactly 11 tilts", 2000, any().tilts(11), |tilts| tilts == Some(11)),
    ]
}
