//! Boards to order.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use marble_escape::{Board, Cell, Generator, GeneratorOptions, Size, Tile};

use crate::reference;

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

#[test]
fn boards_have_the_wanted_tilts_and_each_its_own_layout() {
    for (size, tilts, count) in
        [(size(10, 10), 11, 200), (size(10, 10), 40, 3), (size(6, 20), 15, 20), (size(7, 7), 1, 50)]
    {
        let boards: Vec<_> = Generator::new(size, 1).tilts(tilts).take(count).collect();
        assert!(
            boards.iter().all(
                |board| reference::naive(board) == Some(tilts) && board.layout().size() == size
            )
        );
        assert!(boards.iter().all(|board| board.to_string().matches('O').count() == 1));
        assert_eq!(boards.iter().map(Board::layout).collect::<HashSet<_>>().len(), count);
    }
}

#[test]
fn one_solution_means_one() {
    let generator = Generator::new(size(9, 9), 2).one_solution();
    let boards: Vec<_> = generator.clone().take(100).chain(generator.tilts(8).take(100)).collect();
    assert_eq!(
        boards.iter().filter(|board| matches!(reference::shortest(board), Some((_, 1)))).count(),
        200
    );
}

#[test]
fn a_tiny_size_gives_all_its_boards() {
    assert_eq!(Generator::new(size(3, 5), 3).take(6).collect::<HashSet<_>>().len(), 6);
    assert_eq!(Generator::new(size(3, 4), 3).next(), None);
    assert_eq!(Generator::new(size(10, 10), 3).tilts(0).next(), None);
}

/// Users count on a seed to give the same boards on every machine, so a change here needs a line in the changelog.
#[test]
fn a_seed_keeps_its_boards() {
    let rows = |mut generator: Generator| generator.nth(2).unwrap().to_string().replace('\n', " ");
    assert_eq!(rows(Generator::new(size(5, 7), 1)), "5 7 ####### #...#R# #O.B..# #.....# ####### ");
    assert_eq!(
        rows(Generator::new(size(7, 7), 1).tilts(20).one_solution()),
        "7 7 ####### ##.OB## #.##R## ##.#..# #...#.# ###...# ####### "
    );
}

#[test]
fn one_seed_serves_every_stratum_and_the_walls_tell_nothing() {
    let any = Generator::new(size(10, 10), 0);
    let mut layouts = HashSet::new();
    for stratum in [1, 5, 15].map(|n| any.clone().tilts(n)).into_iter().chain([any.unsolvable()]) {
        let boards: Vec<_> = stratum.clone().take(1000).collect();
        let walls: u32 = boards.iter().map(|board| board.layout().wall_mask().count_ones()).sum();
        // Five standard errors around 30% of the cells.
        assert!(walls.abs_diff(19_200) < 600, "{stratum}: {walls} walls");
        layouts.extend(boards.iter().map(|board| *board.layout()));
    }
    assert_eq!(layouts.len(), 4000);
}

#[test]
fn floor_leads_from_red_to_the_hole_of_an_unsolvable_board() {
    for board in [size(10, 10), size(5, 25)]
        .into_iter()
        .flat_map(|size| Generator::new(size, 8).unsolvable().take(300))
    {
        let (mut reached, mut open) = (HashSet::new(), vec![board.red()]);
        while let Some(cell) = open.pop() {
            if board.layout().tile(cell) != Tile::Wall && reached.insert(cell) {
                let (r, c) = (cell.row(), cell.column());
                let around = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)];
                open.extend(around.map(|(row, column)| Cell::new(row, column)));
            }
        }
        assert!(reached.iter().any(|&cell| board.layout().tile(cell) == Tile::Hole), "{board}");
        assert_eq!(reference::naive(&board), None);
    }
}

#[test]
fn records_are_reached_without_options() {
    for (side, tilts) in [(5, 7), (6, 17), (7, 30), (8, 40)] {
        let board = Generator::new(size(side, side), 0).tilts(tilts).next().unwrap();
        assert_eq!(reference::naive(&board), Some(tilts));
    }
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "a caller's mistake")]
fn options_that_make_no_sense_are_refused_with_their_reason() {
    let reason = |change: fn(&mut GeneratorOptions)| {
        let mut options = GeneratorOptions::new(size(8, 8));
        change(&mut options);
        Generator::try_from(options).unwrap_err().to_string()
    };
    assert!(reason(|it| it.tilts = Some(9..=5)).contains("from 9 to 5"));
    assert!(reason(|it| it.holes = 0).starts_with("holes"));
    assert!(reason(|it| it.wall_percent = Some(101)).starts_with("walls"));
    assert!(reason(|it| (it.unsolvable, it.one_solution) = (true, true)).starts_with("unsolvable"));
}

#[test]
fn a_range_of_tilts_is_kept_and_used() {
    let boards = Generator::new(size(9, 9), 4).tilts_in(7..=14).take(400);
    let answers: HashSet<_> = boards.map(|board| reference::naive(&board).unwrap()).collect();
    assert_eq!(answers, (7..=14).collect());
    let mut from_zero = Generator::new(size(6, 6), 4).tilts_in(0..=u32::MAX).take(50);
    assert!(from_zero.all(|board| reference::naive(&board).is_some()));
}

#[test]
fn holes_and_walls_are_exact_whatever_the_answer() {
    // 30% of 64 and of 90 cells.
    for (size, walls) in [(size(10, 10), 19), (size(8, 17), 27)] {
        let any = Generator::new(size, 5).holes(3).wall_percent(30);
        for (generator, answer) in [(any.clone().tilts(12), Some(12)), (any.unsolvable(), None)] {
            let count = |board: Board| {
                let (walls, holes) = (board.layout().wall_mask(), board.layout().hole_mask());
                (walls.count_ones(), holes.count_ones(), reference::naive(&board))
            };
            assert_eq!(Vec::from_iter(generator.take(30).map(count)), [(walls, 3, answer); 30]);
        }
    }
    let boards = Generator::new(size(10, 10), 5).holes(2).tilts(25).take(5);
    assert_eq!(Vec::from_iter(boards.map(|board| board.layout().hole_mask().count_ones())), [2; 5]);
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "a caller's mistake")]
fn impossible_options_end_before_any_work() {
    let any = Generator::new(size(5, 5), 1);
    for mut generator in [
        any.clone().holes(0),
        any.clone().holes(8),
        any.clone().holes(usize::MAX),
        any.clone().wall_percent(78),
        any.clone().wall_percent(u32::MAX),
        any.clone().tilts_in(5..=4),
        any.unsolvable().one_solution(),
    ] {
        assert_eq!(generator.fill_grids(&mut [0; 25], || panic!("it set to work")), 0);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_boards() {
    let (caller, elsewhere) = (std::thread::current().id(), AtomicUsize::new(0));
    let any = Generator::new(size(10, 10), 6);
    for (generator, count) in [
        (any.clone(), 20_000),
        (any.clone().tilts(7), 4000),
        (any.clone().tilts_in(20..=30).one_solution(), 40),
        (any.unsolvable().holes(2).wall_percent(10), 3000),
        // These run into boards that they have given already.
        (Generator::new(size(5, 5), 6), 10_000),
        (Generator::new(size(5, 5), 6).tilts(2), 4000),
    ] {
        let boards: Vec<_> = generator.clone().take(count).collect();
        assert_eq!(boards.iter().collect::<HashSet<_>>().len(), count, "{generator}");
        let expected: Vec<_> = boards.iter().flat_map(Board::to_grid).collect();
        for threads in [2, 5] {
            let watch = || {
                elsewhere.fetch_add(usize::from(std::thread::current().id() != caller), Relaxed);
                true
            };
            let mut cells = vec![0; expected.len()];
            assert_eq!(generator.clone().threads(threads).fill_grids(&mut cells, watch), count);
            assert!(cells == expected, "{generator} on {threads} threads");
        }
    }
    assert!(elsewhere.into_inner() > 0, "no other thread was used");
}

#[test]
fn a_generator_that_was_stopped_goes_on_with_the_same_boards() {
    let mut generator = Generator::new(size(8, 8), 7).tilts_in(10..=12).threads(2);
    let expected: Vec<_> = generator.clone().take(300).flat_map(|board| board.to_grid()).collect();
    let (mut cells, asked) = (vec![0; expected.len()], AtomicUsize::new(0));
    let first = generator.fill_grids(&mut cells, || asked.fetch_add(1, Relaxed) < 500);
    assert!((1..300).contains(&first));
    assert_eq!(generator.fill_grids(&mut cells[64 * first..], || true), 300 - first);
    assert!(cells == expected);
}

#[test]
fn a_generator_that_is_stopped_does_not_claim_that_there_is_no_board() {
    let mut generator = Generator::new(Size::new(8, 8).unwrap(), 1).tilts(11);
    let error = generator.try_fill_grids(&mut [0; 64], || false).unwrap_err();
    assert_eq!((error.found(), error.to_string().as_str()), (0, "the generator was told to stop"));
    assert!(generator.try_fill_grids(&mut [0; 64], || true).is_ok());
}
