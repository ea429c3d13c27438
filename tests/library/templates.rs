//! The parser of batches takes every compact board in the clean form, and looks at every byte.

use marble_escape::internals::probes;
use marble_escape::{Board, Size};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{of_every_size, vector_solvers};

/// A board as the parser gives it, if it is one that the parser should take.
fn filled_up(board: &Board) -> Option<Board> {
    let (size, grid) = (board.layout().size(), board.to_grid());
    let has_one_hole = board.layout().hole_mask().is_power_of_two();
    (size.rows() <= 10 && size.columns() <= 10 && has_one_hole).then_some(())?;
    let mut cells = [[b'#'; 10]; 10];
    for (target, row) in cells.iter_mut().zip(grid.chunks(size.columns())) {
        target[..row.len()].copy_from_slice(row);
    }
    Board::from_grid(Size::new(10, 10).unwrap(), cells.as_flattened()).ok()
}

fn compact_boards() -> Vec<Board> {
    let boards: Vec<_> = of_every_size(1).filter(|board| filled_up(board).is_some()).collect();
    assert!(boards.len() >= 60, "{}", boards.len());
    boards
}

/// Each text that differs from this one in one byte. The bytes share bits with those of a board.
fn with_one_change(text: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let bytes = b"#.ORB\n\r 0139r\0\x03\xa3\xff";
    (0..text.len()).flat_map(move |place| {
        bytes.map(|byte| [&text[..place], &[byte], &text[place + 1..]].concat())
    })
}

#[test]
fn texts_of_every_size_and_line_end() {
    for board in compact_boards() {
        let (lf, crlf) = (board.to_string(), board.to_string().replace('\n', "\r\n"));
        // Without its last line end, a board of three columns is too short for a row's load.
        let unended = if board.layout().size().columns() > 3 { lf.trim_end() } else { &lf };
        let texts = [&lf, unended, &crlf, crlf.trim_end()].map(str::as_bytes);
        for solver in vector_solvers() {
            assert_eq!(probes::texts_by_template(solver, &texts), [filled_up(&board); 4]);
            let longer = [lf.clone() + "#", lf.clone() + &lf];
            let others =
                (0..lf.len() - 1).map(|len| &lf[..len]).chain(longer.iter().map(|it| &**it));
            for text in others {
                assert_eq!(probes::texts_by_template(solver, &[text.as_bytes()]), [None], "{text}");
            }
            for text in texts.into_iter().flat_map(with_one_change) {
                let expected = probes::parse_clean(solver, &text).as_ref().and_then(filled_up);
                assert_eq!(probes::texts_by_template(solver, &[&text]), [expected], "{text:?}");
            }
        }
    }
}

#[test]
fn grids_of_every_size() {
    for board in compact_boards() {
        let size = board.layout().size();
        for grid in with_one_change(&board.to_grid()) {
            let expected = Board::from_grid(size, &grid).ok().as_ref().and_then(filled_up);
            // Whatever follows a grid is not its own.
            let cells = [&grid[..], b"ROB.ROB.ROB.ROB."].concat();
            for solver in vector_solvers() {
                assert_eq!(probes::grid_by_template(solver, size, &cells), expected, "{grid:?}");
            }
        }
    }
}
