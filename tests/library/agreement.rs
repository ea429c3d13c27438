//! Every rung and every back end against the naive solver.

use std::io::Write;

use marble_escape::internals::probes::kernels;
use marble_escape::{Backend, Board, Generator, Layout, Limit, Moves, Size, ladder};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{board, of_every_size, reference, seeded, solvers};

/// Checks the count and the moves at limits on both sides of the answer and of the kernel's depth.
pub fn assert_all_agree(board: &Board) {
    let (text, tilts) = (board.to_string(), reference::naive(board));
    let path = reference::shortest(board).map(|(path, _)| path);
    assert_eq!(path.as_ref().map(|path| path.len() as u32), tilts, "{text}");

    let near = tilts.unwrap_or(7);
    for limit in [0, near - 1, near, 10, 11].map(Limit::at_most).into_iter().chain([Limit::NONE]) {
        let tilts = tilts.filter(|&tilts| limit.allows(tilts));
        let expected = (tilts, path.clone().filter(|_| tilts.is_some()));
        let spelled =
            |(tilts, moves): (_, Option<Moves>)| (tilts, moves.map(|moves| moves.to_string()));
        for solver in solvers() {
            let found = (solver.min_tilts(board, limit), solver.moves(board, limit));
            assert_eq!(spelled(found), expected, "{solver:?}, {limit:?}\n{text}");
        }
        if let Some(found) = kernels::tree_with_generic_shuffles(board, limit) {
            assert_eq!(spelled(found), expected, "plain lanes, {limit:?}\n{text}");
        }
        for rung in ladder::rungs().iter().filter(|rung| rung.name() != "brute-force") {
            let expected = rung.takes(board, limit).then_some(tilts);
            assert_eq!(
                rung.solve(&text, limit).ok(),
                expected,
                "{}, {limit:?}\n{text}",
                rung.name()
            );
        }
    }
}

#[test]
fn the_back_ends_under_test_are_named() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    // Past the test harness, which would hide it.
    writeln!(std::io::stderr(), "back ends under test: {}", names.join(", ")).unwrap();
    assert_eq!(names[0], "portable");
    let in_plain_lanes =
        kernels::tree_with_generic_shuffles(&board("##### #ROB# #####"), Limit::JUDGE);
    assert_eq!(in_plain_lanes.is_some(), names.len() > 1);
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
    assert_eq!(names.contains(&"simd128"), cfg!(target_arch = "wasm32"));
}

fn assert_all_agree_on_every_board(rows: usize, columns: usize) {
    let (size, cells) = (Size::new(rows, columns).unwrap(), ((rows - 2) * (columns - 2)) as u32);
    let masks = (0..1 << cells).flat_map(|walls| (0..1 << cells).map(move |holes| (walls, holes)));
    let mut count = 0;
    for layout in masks.flat_map(|(walls, holes)| Layout::from_masks(size, walls, holes)) {
        for red in layout.floor_cells() {
            for board in layout.floor_cells().flat_map(|blue| layout.place(red, blue)) {
                assert_all_agree(&board);
                count += 1;
            }
        }
    }
    // The placements, times the other cells in 3 ways with at least one hole.
    assert_eq!(count, cells * (cells - 1) * (3u32.pow(cells - 2) - 2u32.pow(cells - 2)));
}

#[test]
fn all_boards_below_5x5() {
    for (rows, columns) in [(3, 5), (5, 3), (4, 4), (4, 5), (5, 4)] {
        assert_all_agree_on_every_board(rows, columns);
    }
}

#[test]
#[ignore = "slow"]
fn all_boards_of_5x5() {
    assert_all_agree_on_every_board(5, 5);
}

#[test]
fn seeded_10x10_boards() {
    seeded(1, 10..=10, 1).take(4000).for_each(|board| assert_all_agree(&board));
}

#[test]
fn seeded_boards_of_mixed_sizes_and_holes() {
    seeded(2, 3..=14, 3).take(4000).for_each(|board| assert_all_agree(&board));
}

#[test]
fn boards_of_every_size() {
    of_every_size(3).for_each(|board| assert_all_agree(&board));
}

#[test]
fn boards_around_the_depth_of_the_tree() {
    for tilts in 6..=12 {
        let boards = Generator::new(Size::new(10, 10).unwrap(), 4).tilts(tilts);
        boards.take(400).for_each(|board| assert_all_agree(&board));
    }
}

#[test]
fn brute_force_agrees_within_its_limits() {
    let brute_force = ladder::rungs()[0];
    for (board, limit) in seeded(5, 3..=12, 2).take(220).zip((0..=10).map(Limit::at_most).cycle()) {
        let tilts = reference::naive(&board).filter(|&tilts| limit.allows(tilts));
        assert_eq!(brute_force.solve(&board.to_string(), limit), Ok(tilts), "{board}");
        assert!(brute_force.solve(&board.to_string(), Limit::NONE).is_err());
    }
}

#[test]
fn every_rung_validates_its_input() {
    let texts = [
        "",
        "3 5",
        "3 5\n#####\n#R.B#\n#####",
        "3 5\n#####\n#ROB.\n#####",
        "3 6\n######\n#RROB#\n######",
    ];
    for (rung, text) in ladder::rungs().iter().flat_map(|rung| texts.map(|text| (rung, text))) {
        assert!(rung.solve(text, Limit::JUDGE).is_err(), "{}: {text}", rung.name());
    }
}
