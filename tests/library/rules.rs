//! The rules that people get wrong, with answers worked out from the rules.

use marble_escape::{Board, Cell, Direction, Limit, Outcome, Solver, Verdict};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::agreement::assert_all_agree;
use crate::board;

fn solution(board: &Board) -> Option<String> {
    assert_all_agree(board);
    Solver::new().moves(board, Limit::NONE).map(|moves| moves.to_string())
}

/// One corridor, laid so that its end lies in the given direction.
fn corridor(cells: &str, direction: Direction) -> Board {
    let cells: String = match direction {
        Direction::Right | Direction::Down => cells.into(),
        Direction::Left | Direction::Up => cells.chars().rev().collect(),
    };
    let wall = "#".repeat(cells.len() + 2);
    match direction {
        Direction::Left | Direction::Right => board(&format!("{wall} #{cells}# {wall}")),
        _ => board(&format!(
            "### {}###",
            cells.chars().map(|cell| format!("#{cell}# ")).collect::<String>()
        )),
    }
}

#[test]
fn both_falling_in_one_tilt_loses_whichever_is_first() {
    for direction in Direction::ALL {
        for cells in ["B.R.O", "BRO", "R.B.O", "RBO."] {
            let board = corridor(cells, direction);
            assert_eq!(board.tilt(direction).outcome(), Outcome::Lost, "{board}");
            assert_eq!(solution(&board), None, "{board}");
        }
    }
}

#[test]
fn falling_into_different_holes_in_one_tilt_loses() {
    assert_eq!(solution(&board("##### #R.O# ##### #B.O# #####")), None);
}

#[test]
fn red_falls_into_a_hole_that_it_only_passes() {
    for direction in Direction::ALL {
        assert_eq!(solution(&corridor("R.O.B.", direction)), Some(direction.to_string()));
    }
}

#[test]
fn marbles_keep_their_order_against_a_wall() {
    for direction in Direction::ALL {
        for (before, after) in [("OR.B..", "O...RB"), ("OB.R..", "O...BR"), ("O.RB#.", "O.RB#.")] {
            let outcome = corridor(before, direction).tilt(direction).outcome();
            assert_eq!(outcome, Outcome::Playing(corridor(after, direction)));
        }
    }
}

#[test]
fn red_needs_blue_as_a_stop_in_each_direction() {
    assert_eq!(solution(&board("###### #.B.R# ##O### ######")).unwrap(), "LD");
    assert_eq!(solution(&board("###### #R.B.# ###O## ######")).unwrap(), "RD");
    assert_eq!(solution(&board("#### #.## #BO# #.## #R## ####")).unwrap(), "UR");
    assert_eq!(solution(&board("#### #R## #.## #BO# #.## ####")).unwrap(), "DR");
}

/// Stairs on which red needs one tilt for each step, with blue walled in.
fn stairs(tilts: usize) -> Board {
    let mut rows = vec![vec![b'#'; 10]; 10];
    for step in 0..=tilts {
        rows[1 + step / 2][1 + step.div_ceil(2)] = if step == tilts { b'O' } else { b'.' };
    }
    (rows[1][1], rows[8][1]) = (b'R', b'B');
    Board::parse(rows.join(&b'\n')).unwrap()
}

#[test]
fn ten_tilts_are_within_the_judges_limit_and_eleven_are_not() {
    assert_eq!(solution(&stairs(10)).unwrap(), "RDRDRDRDRD");
    assert_eq!(solution(&stairs(11)).unwrap(), "RDRDRDRDRDR");
    assert_eq!(Solver::new().min_tilts(&stairs(10), Limit::JUDGE), Some(10));
    assert_eq!(Solver::new().min_tilts(&stairs(11), Limit::JUDGE), None);
    assert!(matches!(Solver::new().verdict(&stairs(10), Limit::JUDGE), Verdict::Solved(_)));
    assert!(
        matches!(Solver::new().verdict(&stairs(11), Limit::JUDGE), Verdict::OverLimit(moves) if moves.tilts() == 11)
    );
}

#[test]
fn of_two_shortest_solutions_the_sideways_one_is_first() {
    assert_eq!(solution(&board("###### #R.#B# #.O### ######")).unwrap(), "RD");
}

#[test]
fn a_tilt_tells_where_the_marbles_ended() {
    let tilt = board("####### #R.O.B# #######").tilt(Direction::Left);
    assert_eq!((tilt.red(), tilt.blue()), (Cell::new(1, 1), Cell::new(1, 3)));
}
