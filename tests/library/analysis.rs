//! The backward searches over whole layouts against the forward solvers.

use std::cmp::Reverse;
use std::collections::HashSet;

use marble_escape::internals::front_ends::Random;
use marble_escape::internals::probes;
use marble_escape::{Cell, Layout, Limit, PreparedLayout, Size, Solver, Tile};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{board, of_every_size, reference, seeded, solvers};

/// Asks the single-board solver about every placement, and the slow naive one about every
/// `naive_step`th and the hardest.
fn assert_every_placement_agrees(layout: &Layout, naive_step: usize) {
    let placements = layout
        .floor_cells()
        .flat_map(|red| layout.floor_cells().flat_map(move |blue| layout.place(red, blue)));
    let answers: Vec<_> =
        placements.map(|board| (board, Solver::new().min_tilts(&board, Limit::NONE))).collect();
    let solved = || answers.iter().filter_map(|&(board, tilts)| Some((board, tilts?)));
    let order = |cell: Cell| (cell.row(), cell.column());
    let hardest = solved()
        .max_by_key(|(board, tilts)| (*tilts, order(board.red()), Reverse(order(board.blue()))));
    let most = hardest.map(|(_, tilts)| tilts);
    assert_eq!(hardest.and_then(|(board, _)| reference::naive(&board)), most);
    for (board, tilts) in answers.iter().step_by(naive_step) {
        assert_eq!(reference::naive(board), *tilts, "{board}");
    }
    for solver in solvers() {
        let prepared = probes::prepare(solver, layout);
        for (board, tilts) in &answers {
            assert_eq!(prepared.min_tilts(board.red(), board.blue()), Ok(*tilts), "{board}");
        }
        assert_eq!(
            (prepared.placements(), prepared.solvable_placements(), prepared.hardest()),
            (answers.len(), solved().count(), hardest)
        );
        assert_eq!(probes::most_tilts_above(solver, 0, layout), most);
    }
}

#[test]
fn every_placement_of_seeded_layouts() {
    for board in seeded(1, 3..=10, 2).take(300) {
        assert_every_placement_agrees(board.layout(), 7);
    }
}

#[test]
fn every_placement_of_layouts_of_many_shapes() {
    for board in of_every_size(2).step_by(13) {
        assert_every_placement_agrees(board.layout(), 101);
    }
}

/// The runs of the axis that has more.
fn most_runs(layout: &Layout) -> usize {
    let runs = |(up, left)| {
        let before = |cell: &Cell| Cell::new(cell.row() - up, cell.column() - left);
        layout.floor_cells().filter(|cell| layout.tile(before(cell)) != Tile::Floor).count()
    };
    runs((0, 1)).max(runs((1, 0)))
}

/// Chessboards with ever fewer gaps cross each number of runs at which a vector is full.
#[test]
fn every_placement_of_layouts_with_the_most_runs() {
    let (mut random, mut runs) = (Random::new(4), HashSet::new());
    for (rows, columns) in [(8, 8), (8, 16), (1, 128)] {
        let size = Size::new(rows + 2, columns + 2).unwrap();
        for gaps in (0..400).map(|step| step / 4) {
            let mut masks = [0, 0];
            for cell in
                (0..rows * columns).filter(|cell| (cell / columns + cell % columns) % 2 == 0)
            {
                if random.below(100) >= gaps {
                    masks[usize::from(random.below(4) == 0)] |= 1 << cell;
                }
            }
            if let Ok(layout) = Layout::from_masks(size, masks[0], masks[1])
                && runs.insert((rows * columns, most_runs(&layout)))
            {
                assert_every_placement_agrees(&layout, 53);
            }
        }
    }
    for wanted in
        [(64, 13), (64, 14), (64, 29), (64, 30), (64, 32), (128, 61), (128, 62), (128, 127)]
    {
        assert!(runs.contains(&wanted), "no layout with {wanted:?} cells and runs");
    }
}

#[test]
fn more_tilts_than_the_tables_of_runs_take() {
    let long = board(
        "################## #.#....#...#..#.## #...#....#.#.....# #.##..####...##..# \
         #.#..#...#.#....## ##..#..#..##.#...# ##.#..#.#..#.#.### \
         #....##..#.......# #..##..##.#O###RB# ##################",
    );
    assert_eq!((reference::naive(&long), most_runs(long.layout()) <= 61), (Some(249), true));
    assert_every_placement_agrees(long.layout(), 101);
}

/// The searches for hard boards stop at a bound, or look at a few red cells only.
#[test]
fn the_most_tilts_alone_on_layouts_of_every_size() {
    for board in of_every_size(5).chain(seeded(5, 5..=10, 1).take(5000)) {
        let layouts = solvers().map(|solver| probes::prepare(solver, board.layout()));
        let found: Vec<_> = layouts.map(|all| (all.hardest(), all.solvable_placements())).collect();
        let most = found[0].0.map(|(_, tilts)| tilts);
        for (solver, &summary) in solvers().zip(&found) {
            let above = |known| probes::most_tilts_above(solver, known, board.layout());
            let tilts = most.unwrap_or(1);
            assert_eq!(
                (summary, above(tilts - 1), above(tilts)),
                (found[0], most, None),
                "{board}"
            );
        }
    }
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

#[test]
fn the_number_of_shortest_solutions_on_every_back_end() {
    let mut most = 0;
    for board in of_every_size(6).chain(seeded(6, 5..=13, 2).take(4000)) {
        let expected = reference::shortest(&board).map_or(0, |(_, solutions)| solutions);
        for solver in solvers() {
            assert_eq!(solver.shortest_solutions(&board), expected, "{solver:?}\n{board}");
        }
        most = most.max(expected);
    }
    assert!(most > 1, "no board had several shortest solutions");
}
