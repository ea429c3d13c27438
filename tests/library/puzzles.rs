//! The generator, the search for hard boards, and the records in the docs.

use std::collections::HashSet;

use marble_escape::{Board, Generator, HardestSearch, Layout, PreparedLayout, Reader, Size};

use crate::agreement::assert_all_agree;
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

/// Users count on a seed to give the same boards in every release and on every machine.
#[test]
fn a_seed_keeps_its_boards() {
    let rows = |mut generator: Generator| generator.nth(2).unwrap().to_string().replace('\n', " ");
    assert_eq!(rows(Generator::new(size(5, 7), 1)), "5 7 ####### #.....# #..RB.# #.O...# ####### ");
    assert_eq!(
        rows(Generator::new(size(7, 7), 1).tilts(20).one_solution()),
        "7 7 ####### #..#.O# ##.#.## #..#BR# #...#.# ##....# ####### "
    );
}

#[test]
fn the_exhaustive_search_skips_no_harder_layout() {
    for size in [size(3, 9), size(4, 7), size(5, 5), size(7, 5), size(5, 6)] {
        let cells = (size.rows() - 2) * (size.columns() - 2);
        let masks =
            (0..1 << cells).flat_map(|walls| (0..cells).map(move |hole| (walls, 1 << hole)));
        let layouts = masks.flat_map(|(walls, hole)| Layout::from_masks(size, walls, hole));
        let most =
            layouts.filter_map(|layout| Some(PreparedLayout::new(&layout).hardest()?.1)).max();
        let record = HardestSearch::new(size).exhaust(|_| true).unwrap();
        assert_eq!((Some(record.tilts()), record.is_proven()), (most, true), "{size}");
        assert_eq!(reference::naive(record.board()), most);
    }
}

#[test]
fn the_hardest_6x6_board_takes_17_tilts() {
    assert_eq!(HardestSearch::new(size(6, 6)).exhaust(|_| true).unwrap().tilts(), 17);
}

#[test]
fn a_search_that_is_stopped_proves_nothing() {
    let record =
        HardestSearch::new(size(7, 7)).exhaust(|progress| progress.best_tilts() == 0).unwrap();
    assert!(!record.is_proven());
    assert_eq!(HardestSearch::new(size(8, 8)).exhaust(|_| true), None);
    assert_eq!(HardestSearch::new(size(3, 4)).anneal(1, |_| true), None);
}

#[test]
fn the_records_in_the_docs_hold() {
    let page = include_str!("../../docs/hardest.md");
    let boards: Vec<_> = Reader::new(page.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(
        boards.len(),
        page.lines().filter(|line| line.starts_with("## ") && line.contains(" tilt")).count()
    );
    assert!(boards.len() >= 6);
    for board in boards {
        let (side, tilts) = (board.layout().size().rows(), reference::naive(&board).unwrap());
        let plural = if tilts == 1 { "" } else { "s" };
        assert!(
            page.contains(&format!("## {side}×{side}: {tilts} tilt{plural}\n")),
            "{tilts} tilts:\n{board}"
        );
        assert_all_agree(&board);
    }
}
