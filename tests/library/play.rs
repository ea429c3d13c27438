//! Steps, move values and reviews, against the naive rules.

use std::collections::HashSet;

use marble_escape::{Board, Direction, Limit, MoveValues, ParseErrorKind, Size, Solver, Status};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{of_every_size, reference, seeded, solvers};

#[test]
fn a_step_follows_the_naive_rules() {
    for board in of_every_size(1).chain(seeded(1, 3..=12, 3).take(3000)) {
        let (size, grid) = (board.layout().size(), board.to_grid());
        let expected = Direction::ALL.map(|way| reference::step(&grid, size.columns(), way));
        let stepped = Direction::ALL.map(|direction| {
            let mut board = board;
            let status = board.step(direction);
            (board.to_grid(), status as i32)
        });
        assert_eq!(stepped, expected, "{board}");
        for way in Direction::ALL {
            let ends = board.tilt(way).end_cells().map(i32::from);
            assert_eq!(ends, reference::end_cells(&grid, size.columns(), way), "{board}");
        }
        for solver in solvers() {
            let (mut cells, mut results) = (grid.repeat(4), [const { Ok(Status::Won) }; 4]);
            solver.step_grids(size, &mut cells, &Direction::ALL, &mut results).unwrap();
            let outcomes = results.map(|status| status.unwrap() as i32);
            let stepped: Vec<_> = cells.chunks(grid.len()).map(Vec::from).zip(outcomes).collect();
            assert_eq!(stepped, expected, "{board}");
        }
    }
}

fn all_four(values: &MoveValues) -> [Option<u32>; 4] {
    Direction::ALL.map(|first| values.after(first))
}

#[test]
fn move_values_are_the_naive_answers_after_each_tilt() {
    let of_one_size: Vec<_> = seeded(2, 10..=10, 1).take(1300).collect();
    let boards = Vec::from_iter(of_one_size.iter().copied().chain(seeded(2, 3..=13, 3).take(700)));
    let expected: Vec<_> = boards.iter().map(reference::move_values).collect();
    for solver in solvers() {
        let mut values = vec![MoveValues::default(); boards.len()];
        solver.move_values_into(&boards, &mut values).unwrap();
        assert_eq!(Vec::from_iter(values.iter().map(all_four)), expected);

        let cells: Vec<_> = of_one_size.iter().flat_map(Board::to_grid).collect();
        let mut results = vec![Ok(MoveValues::default()); of_one_size.len()];
        solver.move_values_grids(Size::new(10, 10).unwrap(), &cells, &mut results).unwrap();
        assert!(results.iter().zip(&values).all(|(result, values)| result.as_ref() == Ok(values)));

        for (board, values) in boards.iter().zip(values) {
            let moves = solver.moves(board, Limit::NONE);
            let hint = moves.map(|moves| (moves.iter().next().unwrap(), moves.tilts()));
            assert_eq!((solver.move_values(board), values.best()), (values, hint));
        }
    }
}

#[test]
fn a_review_is_what_a_plain_simulation_finds() {
    let mut kinds = HashSet::new();
    for (board, seed) in seeded(3, 3..=12, 2).zip(0..1500) {
        let moves = reference::sloppy_moves(&board, seed);
        let expected @ (outcome, _, _, detour, dead_end) = reference::review(&board, &moves);
        kinds.insert((outcome, detour.is_some(), dead_end.is_some(), detour == dead_end));
        for solver in solvers() {
            let it = solver.review(&board, moves.iter().copied());
            let outcome = Status::from(it.outcome()) as i32;
            let found = (outcome, it.played(), it.fewest(), it.detour(), it.dead_end());
            assert_eq!(found, expected, "{board}{moves:?}");
        }
    }
    assert_eq!(kinds.len(), 9, "every way in which a game can go: {kinds:?}");
}

#[test]
fn grids_get_the_moves_of_their_boards() {
    for side in [5, 10, 13] {
        let boards: Vec<_> = seeded(4, side..=side, 2).take(300).collect();
        let mut cells: Vec<_> = boards.iter().flat_map(Board::to_grid).collect();
        cells[0] = b'.';
        for solver in solvers() {
            let mut results = vec![Ok(None); boards.len()];
            solver
                .moves_grids(boards[0].layout().size(), &cells, Limit::NONE, &mut results)
                .unwrap();
            assert_eq!(results[0].clone().unwrap_err().kind(), ParseErrorKind::OpenBorder);
            for (board, moves) in boards.iter().zip(results).skip(1) {
                let expected = reference::shortest(board).map(|(moves, _)| moves.parse().unwrap());
                assert_eq!(moves, Ok(expected), "{board}");
            }
        }
    }
}

#[test]
fn a_bad_grid_stays_as_it_is_and_stops_nothing() {
    let (size, solver) = (Size::new(3, 6).unwrap(), Solver::new());
    let grids =
        |rows: [&str; 2]| rows.map(|row| format!("######{row}######")).concat().into_bytes();
    let mut cells = grids(["#OR.R#", "#OR.B#"]);
    let mut values = [(); 2].map(|()| Ok(MoveValues::default()));
    solver.move_values_grids(size, &cells, &mut values).unwrap();
    let values = values.map(|result| result.map(|values| all_four(&values)).map_err(|e| e.kind()));
    assert_eq!(values, [Err(ParseErrorKind::SecondRed), Ok([None; 4])]);

    let mut results = [const { Ok(Status::Won) }; 2];
    solver.step_grids(size, &mut cells, &[Direction::Right; 2], &mut results).unwrap();
    assert_eq!(cells, grids(["#OR.R#", "#O.RB#"]));
    assert_eq!(results.map(Result::ok), [None, Some(Status::Playing)]);
}

#[test]
fn lengths_must_match() {
    let (size, solver) = (Size::new(3, 5).unwrap(), Solver::new());
    let results = &mut [Ok(Status::Won)];
    assert!(solver.step_grids(size, &mut [0; 14], &[Direction::Up], results).is_err());
    assert!(solver.step_grids(size, &mut [0; 15], &[], results).is_err());
    assert!(solver.move_values_grids(size, &[0; 15], &mut []).is_err());
    assert!(solver.moves_grids(size, &[0; 15], Limit::NONE, &mut []).is_err());
    assert!(solver.move_values_into(&[], &mut [MoveValues::default()]).is_err());
}
