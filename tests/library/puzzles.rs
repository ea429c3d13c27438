//! The search for hard boards, and the records in the docs.

use marble_escape::{HardestSearch, Layout, PreparedLayout, Reader, Size};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::agreement::assert_all_agree;
use crate::reference;

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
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
    assert_eq!(HardestSearch::new(size(8, 9)).exhaust(|_| true), None);
    assert!(HardestSearch::new(size(8, 8)).can_exhaust());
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
    let summary = boards.iter().map(|board| format!(" {} |", reference::naive(board).unwrap()));
    assert!(page.contains(&format!("| Tilts |{}\n", String::from_iter(summary))));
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
