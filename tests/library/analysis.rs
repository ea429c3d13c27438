//! The backward search over whole layouts against the forward solvers.

use marble_escape::{Board, Limit, PreparedLayout, Solver, internals};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{of_every_size, reference, seeded, solvers};

fn assert_every_placement_agrees(board: &Board) {
    let layout = board.layout();
    let placements = layout
        .floor_cells()
        .flat_map(|red| layout.floor_cells().flat_map(move |blue| layout.place(red, blue)));
    let answers: Vec<_> =
        placements.map(|board| (board, Solver::new().min_tilts(&board, Limit::NONE))).collect();
    for prepared in solvers().map(|solver| internals::prepare(solver, layout)) {
        for (board, tilts) in &answers {
            assert_eq!(prepared.min_tilts(board.red(), board.blue()), Ok(*tilts), "{board}");
        }
        let solved = || answers.iter().filter_map(|(_, tilts)| *tilts);
        assert_eq!(
            (prepared.placements(), prepared.solvable_placements()),
            (answers.len(), solved().count())
        );
        assert_eq!(prepared.hardest().map(|(_, tilts)| tilts), solved().max(), "{board}");
        assert_eq!(
            prepared.hardest().and_then(|(board, _)| reference::naive(&board)),
            solved().max()
        );
    }
}

#[test]
fn every_placement_of_seeded_layouts() {
    seeded(1, 3..=10, 2).take(300).for_each(|board| assert_every_placement_agrees(&board));
}

#[test]
fn every_placement_of_layouts_of_many_shapes() {
    of_every_size(2).step_by(13).for_each(|board| assert_every_placement_agrees(&board));
}

#[test]
fn moves_and_their_number() {
    for board in seeded(3, 3..=13, 3).take(2000) {
        let prepared = PreparedLayout::new(board.layout());
        let moves =
            prepared.moves(board.red(), board.blue()).unwrap().map(|moves| moves.to_string());
        let ways = prepared.shortest_solutions(board.red(), board.blue()).unwrap();
        let expected =
            reference::shortest(&board).map_or((None, 0), |(path, ways)| (Some(path), ways));
        assert_eq!((moves, ways), expected, "{board}");
    }
}
