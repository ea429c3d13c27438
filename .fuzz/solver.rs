//! Every back end gives the naive solver's answers, for single boards and for batches.
//!
//! The bytes become a limit and a few layouts. Each layout gets many placements of the marbles, so
//! that even a short input is a batch for the kernel.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use marble_escape::{Backend, Board, Direction, Limit, MoveValues, Size, Solver, Status, ladder};

/// One more than the batch kernel takes, both of sides and of holes.
const LONGEST_SIDE: usize = 18;
const MOST_HOLES: usize = 5;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((limit, boards)) = limit_and_boards(&mut Unstructured::new(bytes)) else { return };
    let counts: Vec<_> = boards.iter().map(|board| naive(board, limit)).collect();
    let values: Vec<_> = boards.iter().map(naive_values).collect();
    for backend in Backend::available() {
        let solver = Solver::with_backend(backend).unwrap();
        check_counts(solver, &boards, limit, &counts);
        check_moves(solver, &boards, limit, &counts);
        check_values(solver, &boards, &values);
    }
});

fn limit_and_boards(input: &mut Unstructured) -> Result<(Limit, Vec<Board>)> {
    let limit = match input.int_in_range(0..=20)? {
        0 => Limit::NONE,
        tilts => Limit::at_most(tilts - 1),
    };
    let mut boards = Vec::new();
    while !input.is_empty() && boards.len() < 200 {
        let Some(layout) = board(input)?.map(|board| *board.layout()) else { continue };
        let floor: Vec<_> = layout.floor_cells().collect();
        let [count, red_step, blue_step] = input.arbitrary::<[u8; 3]>()?.map(usize::from);
        let cell = |index: usize| floor[index % floor.len()];
        let placed = |turn| layout.place(cell(turn * red_step), cell(1 + turn * blue_step));
        boards.extend((0..=count % 64).flat_map(placed));
    }
    Ok((limit, boards))
}

/// `None` if the size is too large, or if a piece lands on another that the board needs.
fn board(input: &mut Unstructured) -> Result<Option<Board>> {
    let rows = input.int_in_range(3..=LONGEST_SIDE)?;
    let columns = input.int_in_range(3..=LONGEST_SIDE)?;
    let Ok(size) = Size::new(rows, columns) else { return Ok(None) };
    let inner: Vec<_> =
        (1..rows - 1).flat_map(|row| row * columns + 1..(row + 1) * columns - 1).collect();
    let mut cells = vec![b'#'; rows * columns];
    inner.iter().for_each(|&cell| cells[cell] = b'.');
    let walls = std::iter::repeat_n(b'#', input.int_in_range(0..=inner.len() / 2)?);
    let holes = std::iter::repeat_n(b'O', input.int_in_range(1..=MOST_HOLES)?);
    for piece in walls.chain(holes).chain(*b"RB") {
        cells[*input.choose(&inner)?] = piece;
    }
    Ok(Board::from_grid(size, &cells).ok())
}

fn naive(board: &Board, limit: Limit) -> Option<u32> {
    let rung = ladder::rungs().into_iter().find(|rung| rung.name() == "naive").unwrap();
    rung.solve(&board.to_string(), limit).unwrap()
}

fn naive_values(board: &Board) -> [Option<u32>; 4] {
    Direction::ALL.map(|first| {
        let mut next = *board;
        match next.step(first) {
            Status::Won => Some(1),
            Status::Playing => naive(&next, Limit::NONE).map(|tilts| tilts + 1),
            _ => None,
        }
    })
}

fn check_counts(solver: Solver, boards: &[Board], limit: Limit, expected: &[Option<u32>]) {
    let mut counts = vec![Some(0); boards.len()];
    solver.min_tilts_into(boards, limit, &mut counts).unwrap();
    assert_eq!(counts, expected);
    assert!(boards.iter().map(|board| solver.min_tilts(board, limit)).eq(counts));

    let expected: Vec<_> = expected.iter().copied().map(Ok).collect();
    let texts: Vec<_> = boards.iter().map(Board::to_string).collect();
    let mut results = vec![Ok(Some(0)); boards.len()];
    solver.parse_and_solve_into(&texts, limit, &mut results).unwrap();
    assert_eq!(results, expected);

    results.clear();
    for run in boards.chunk_by(|one, next| one.layout().size() == next.layout().size()) {
        let cells: Vec<_> = run.iter().flat_map(Board::to_grid).collect();
        let mut of_run = vec![Ok(Some(0)); run.len()];
        solver.min_tilts_grids(run[0].layout().size(), &cells, limit, &mut of_run).unwrap();
        results.extend(of_run);
    }
    assert_eq!(results, expected);
}

/// The moves must be as many as the naive solver counts, must win, and must not depend on the call.
fn check_moves(solver: Solver, boards: &[Board], limit: Limit, counts: &[Option<u32>]) {
    let mut all_moves = vec![None; boards.len()];
    solver.moves_into(boards, limit, &mut all_moves).unwrap();
    for ((&(mut board), moves), &count) in boards.iter().zip(all_moves).zip(counts) {
        assert_eq!(moves, solver.moves(&board, limit));
        assert_eq!(moves.as_ref().map(|moves| moves.tilts()), count);
        if let Some(moves) = moves {
            let end = moves.iter().fold(Status::Playing, |_, direction| board.step(direction));
            assert_eq!(end, Status::Won);
        }
    }
}

fn check_values(solver: Solver, boards: &[Board], expected: &[[Option<u32>; 4]]) {
    let mut all_values = vec![MoveValues::default(); boards.len()];
    solver.move_values_into(boards, &mut all_values).unwrap();
    for ((board, values), &expected) in boards.iter().zip(all_values).zip(expected) {
        assert_eq!(Direction::ALL.map(|first| values.after(first)), expected);
        assert_eq!(values, solver.move_values(board));
    }
}
