//! The parts of the API around the solver.

use std::error::Error;

use marble_escape::*;

use crate::{of_every_size, seeded, solvers};

#[test]
fn types_cross_threads_and_errors_are_errors() {
    fn shared<T: Send + Sync>() {}
    fn error<T: Error + Send + Sync + 'static>() {}
    shared::<(Board, Layout, Moves, Solver, PreparedLayout, Generator, HardestSearch, Reader<&[u8]>)>(
    );
    error::<BoardError>();
    error::<ParseError>();
    error::<ReadError>();
    error::<BackendError>();
    let board = crate::board("##### #ROB# #####");
    let solved = std::thread::spawn(move || Solver::new().min_tilts(&board, Limit::JUDGE));
    assert_eq!(solved.join().unwrap(), Some(1));
}

#[test]
fn masks_and_cells_give_the_same_board_as_text() {
    for board in of_every_size(1) {
        let (layout, size) = (board.layout(), board.layout().size());
        let mask = |tile| {
            let cells = (1..size.rows() - 1)
                .flat_map(|row| (1..size.columns() - 1).map(move |column| Cell::new(row, column)));
            cells.rev().fold(0, |mask, cell| mask << 1 | u128::from(layout.tile(cell) == tile))
        };
        let layout = Layout::from_masks(size, mask(Tile::Wall), mask(Tile::Hole)).unwrap();
        assert_eq!(layout.place(board.red(), board.blue()), Ok(board));
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn bad_sizes_masks_and_cells_are_refused() {
    assert_eq!(Size::new(2, 10), Err(BoardError::TooSmall));
    assert_eq!(Size::new(3, 131), Err(BoardError::TooLarge));
    assert_eq!(Size::new(usize::MAX, usize::MAX), Err(BoardError::TooLarge));

    let size = Size::new(4, 4).unwrap();
    assert_eq!(Layout::from_masks(size, 0b1_0000, 1), Err(BoardError::MaskTooLong));
    assert_eq!(
        Layout::from_masks(size, 0b0100, 0b0100),
        Err(BoardError::WallOnHole(Cell::new(2, 1)))
    );
    assert_eq!(Layout::from_masks(size, 0, 0), Err(BoardError::NoHole));

    let (layout, floor) = (Layout::from_masks(size, 0b0100, 0b1000).unwrap(), Cell::new(1, 1));
    for cell in [(0, 1), (1, 3), (2, 1), (2, 2), (usize::MAX, 1)]
        .map(|(row, column)| Cell::new(row, column))
    {
        assert_eq!(layout.place(floor, cell), Err(BoardError::NotFloor(cell)));
        assert_eq!(
            PreparedLayout::new(&layout).min_tilts(cell, floor),
            Err(BoardError::NotFloor(cell))
        );
    }
    assert_eq!(layout.place(floor, floor), Err(BoardError::SharedCell(floor)));
}

#[test]
fn a_tile_changes_its_own_cell_or_is_refused() {
    for (index, board) in of_every_size(1).enumerate() {
        let (layout, size) = (board.layout(), board.layout().size());
        let text = board.to_string().replace(['R', 'B'], ".");
        assert_eq!(layout.to_string(), text);
        let (row, tile) =
            (index % (size.rows() + 1), [Tile::Wall, Tile::Floor, Tile::Hole][index % 3]);
        for cell in (0..=size.columns()).map(|column| Cell::new(row, column)) {
            let edited = layout.with_tile(cell, tile).map(|layout| layout.to_string());
            if !(1..size.rows() - 1).contains(&row)
                || !(1..size.columns() - 1).contains(&cell.column())
            {
                assert_eq!(edited, Err(BoardError::NotInside(cell)));
                continue;
            }
            let (mut text, at) = (text.clone(), text.find('#').unwrap());
            let at = at + row * (size.columns() + 1) + cell.column();
            text.replace_range(at..=at, &tile.symbol().to_string());
            assert_eq!(edited, text.contains('O').then_some(text).ok_or(BoardError::NoHole));
        }
    }
}

#[test]
fn moves_sizes_and_directions_convert() {
    let moves: Moves = "LD".parse().unwrap();
    assert_eq!(Vec::from_iter(&moves), [Direction::Left, Direction::Down]);
    assert_eq!((moves.iter().len(), moves.iter().next_back()), (2, Some(Direction::Down)));
    assert_eq!("LLD".parse::<Moves>(), Err(MovesError::NotShortest));
    assert_eq!(Direction::from_letters("u, u"), Ok(vec![Direction::Up; 2]));
    assert_eq!(Direction::from_letters("L구"), Err(MovesError::Letter('구')));
    assert_eq!([0, 1, 2, 3].map(Direction::try_from), Direction::ALL.map(Ok));
    assert_eq!(Direction::try_from(4), Err(MovesError::Number(4)));
    let sizes = ["8×10", "14x14", "10", "3x-5"].map(str::parse::<Size>);
    let not_one = Err(BoardError::NotASize);
    assert_eq!(sizes, [Size::new(8, 10), Err(BoardError::TooLarge), not_one, not_one]);
}

#[test]
fn any_range_asks_for_tilts() {
    let blank = || Generator::new(Size::new(8, 8).unwrap(), 0);
    let asked = [blank().tilts_in(20..), blank().tilts_in(3..6), blank().tilts_in(..=4)];
    let expected = ["20 or more", "3 to 5", "1 to 4"].map(|it| format!("8x8 board of {it} tilts"));
    assert_eq!(asked.map(|boards| boards.to_string()), expected);
    assert_eq!(blank().tilts_in(..0).next(), None);
}

#[test]
fn a_batch_keeps_its_order() {
    let boards: Vec<_> = seeded(2, 3..=12, 2).take(10_000).collect();
    for (solver, len) in
        solvers().flat_map(|solver| [0, 100, boards.len()].map(|len| (solver, len)))
    {
        let one_by_one: Vec<_> =
            boards[..len].iter().map(|board| solver.min_tilts(board, Limit::JUDGE)).collect();
        assert_eq!(solver.min_tilts_batch(&boards[..len], Limit::JUDGE), one_by_one);
    }
}

#[test]
fn a_back_end_is_chosen_by_name_or_refused() {
    assert_eq!("sse9".parse::<Backend>(), Err(BackendError::Unknown("sse9".into())));
    for backend in Backend::available() {
        assert_eq!(
            Solver::with_backend(backend.name().parse().unwrap()).unwrap().backend(),
            backend
        );
    }
    let foreign = if cfg!(target_arch = "aarch64") { Backend::Avx2 } else { Backend::Neon };
    assert_eq!(Solver::with_backend(foreign).unwrap_err(), BackendError::Unsupported(foreign));
}
