//! Boards as arrays of cells.

use marble_escape::internals::probes;
use marble_escape::{Backend, Board, Layout, Limit, ParseErrorKind as Kind, Size};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::allocation::allocations;
use crate::{of_every_size, reference, seeded, solvers};

#[test]
fn a_grid_is_the_text_without_its_size_and_line_ends() {
    for board in of_every_size(1) {
        let (size, grid) = (board.layout().size(), board.to_grid());
        assert_eq!(grid, board.to_string().lines().skip(1).collect::<String>().as_bytes());
        for solver in solvers() {
            assert_eq!(probes::parse_clean_grid(solver, size, &grid), Some(board));
            let (cells, mut results) = (grid.repeat(100), vec![Ok(Some(0)); 100]);
            let solve = || solver.min_tilts_grids(size, &cells, Limit::NONE, &mut results).unwrap();
            // Only the kernel allocates, so a batch that is too short for it would show.
            assert_eq!(allocations(solve) > 0, solver.backend() != Backend::Portable);
            assert_eq!(results, vec![Ok(reference::naive(&board)); 100]);
        }
    }
}

#[test]
fn masks_and_cells_say_what_the_grid_says() {
    for board in of_every_size(3) {
        let (layout, grid) = (*board.layout(), board.to_grid());
        let (size, columns) = (layout.size(), layout.size().columns());
        let rows = grid.chunks(columns).skip(1).take(size.rows() - 2);
        let inner: Vec<_> = rows.flat_map(|row| &row[1..columns - 1]).collect();
        let mask = |kind| inner.iter().rfold(0, |mask, &&cell| 2 * mask + u128::from(cell == kind));
        assert_eq!((layout.wall_mask(), layout.hole_mask()), (mask(b'#'), mask(b'O')));
        assert_eq!(Layout::from_masks(size, mask(b'#'), mask(b'O')), Ok(layout));
        assert_eq!(grid[board.red().row() * columns + board.red().column()], b'R');
    }
}

#[test]
fn every_byte_of_a_grid_is_validated_as_in_text() {
    for board in seeded(2, 3..=13, 1).take(12).chain(seeded(2, 10..=10, 1).take(1)) {
        let size = board.layout().size();
        for place in 0..board.to_grid().len() {
            for byte in 0..=255 {
                let mut grid = board.to_grid();
                grid[place] = byte;
                let expected = b"#.ORB".contains(&byte).then(|| {
                    let rows = grid.chunks(size.columns()).collect::<Vec<_>>().join(&b'\n');
                    let size_line = format!("{} {}\n", size.rows(), size.columns());
                    probes::read_by_rules(&[size_line.as_bytes(), &rows].concat()).ok()
                });
                assert_eq!(Board::from_grid(size, &grid).ok(), expected.flatten());
                for solver in solvers() {
                    assert_eq!(probes::parse_clean_grid(solver, size, &grid), expected.flatten());
                }
            }
        }
    }
}

#[test]
fn an_error_names_the_row_the_column_and_the_cause() {
    let error = |grid: &[u8]| {
        let error = Board::from_grid(Size::new(3, 6).unwrap(), grid).unwrap_err();
        (error.line(), error.column(), error.kind())
    };
    assert_eq!(error(b"#######rO.B#######"), (2, 2, Kind::UnknownCell('r')));
    assert_eq!(error(b"#######RO\xffB#######"), (2, 4, Kind::UnknownCell('\u{ff}')));
    assert_eq!(error(b"#######RORB#######"), (2, 4, Kind::SecondRed));
    assert_eq!(error(b"#######RO.B####.##"), (3, 4, Kind::OpenBorder));
    assert_eq!(error(b"#######RO..#######"), (1, 1, Kind::NoBlue));
    for grid in [&b""[..], b"#######RO.B######", b"#######RO.B########"] {
        let kind = error(grid).2;
        assert!(
            matches!(kind, Kind::GridLength { expected: 18, found, .. } if found == grid.len())
        );
    }
}
