//! Batches of large boards and of boards with several holes, against the naive solver. The batch
//! kernel has classes of its own for those.

use marble_escape::internals::front_ends::Random;
use marble_escape::internals::probes::{self, kernels};
use marble_escape::{Board, Direction, Generator, Limit, MoveValues, Moves, Size, Solver};

use crate::batches::records;
use crate::{board, of_every_size, reference, seeded, solvers, vector_solvers};

const LIMITS: [Limit; 5] =
    [Limit::at_most(1), Limit::at_most(4), Limit::JUDGE, Limit::at_most(12), Limit::NONE];

/// A board with what the naive solver says of it.
#[derive(Clone)]
struct Solved {
    board: Board,
    path: Option<String>,
    values: [Option<u32>; 4],
}

impl Solved {
    fn new(board: Board) -> Self {
        let path = reference::shortest(&board).map(|(path, _)| path);
        Self { board, path, values: reference::move_values(&board) }
    }

    fn path_within(&self, limit: Limit) -> Option<String> {
        self.path.clone().filter(|path| limit.allows(path.len() as u32))
    }
}

fn solved(boards: impl IntoIterator<Item = Board>) -> Vec<Solved> {
    boards.into_iter().map(Solved::new).collect()
}

fn random_boards(size: Size, holes: usize, seed: u64) -> impl Iterator<Item = Board> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || random.board(size, holes)).flatten()
}

/// Whether the board's size is one that the batch kernel takes.
pub fn fits_the_batch_kernel(board: &Board) -> bool {
    let size = board.layout().size();
    size.rows().max(size.columns()) <= 17
}

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

/// The size and the cells of these boards, if they all have the same size.
fn as_grids(boards: &[Board]) -> Option<(Size, Vec<u8>)> {
    let size = boards.first()?.layout().size();
    let have_one_size = boards.iter().all(|board| board.layout().size() == size);
    have_one_size.then(|| (size, boards.iter().flat_map(Board::to_grid).collect()))
}

/// Solves the sample as one batch of boards, of texts and of grids, on every back end.
fn assert_agrees(sample: &[Solved]) {
    let boards: Vec<_> = sample.iter().map(|solved| solved.board).collect();
    for solver in solvers() {
        for limit in LIMITS {
            assert_counts_and_moves_agree(solver, sample, &boards, limit);
        }
        assert_values_agree(solver, sample, &boards);
    }
}

fn assert_counts_and_moves_agree(
    solver: Solver,
    sample: &[Solved],
    boards: &[Board],
    limit: Limit,
) {
    // A count of 0 is never right, so whatever is not written shows up.
    let (mut counts, mut moves) = (vec![Some(0); boards.len()], vec![None; boards.len()]);
    solver.min_tilts_into(boards, limit, &mut counts).unwrap();
    solver.moves_into(boards, limit, &mut moves).unwrap();
    for (place, solved) in sample.iter().enumerate() {
        let path = solved.path_within(limit);
        assert_eq!(
            (counts[place], moves[place].as_ref().map(Moves::to_string)),
            (path.as_ref().map(|path| path.len() as u32), path),
            "{solver:?}, {limit:?}, {place} of {}\n{}",
            sample.len(),
            solved.board
        );
    }

    let expected: Vec<_> = counts.into_iter().map(Ok).collect();
    let texts: Vec<_> = boards.iter().map(Board::to_string).collect();
    let mut results = vec![Ok(Some(0)); boards.len()];
    solver.parse_and_solve_into(&texts, limit, &mut results).unwrap();
    assert_eq!(results, expected, "texts, {solver:?}, {limit:?}");
    if let Some((size, cells)) = as_grids(boards) {
        results.fill(Ok(Some(0)));
        solver.min_tilts_grids(size, &cells, limit, &mut results).unwrap();
        assert_eq!(results, expected, "grids, {solver:?}, {limit:?}");
    }
}

fn assert_values_agree(solver: Solver, sample: &[Solved], boards: &[Board]) {
    let mut values = vec![MoveValues::default(); boards.len()];
    solver.move_values_into(boards, &mut values).unwrap();
    for (solved, values) in sample.iter().zip(&values) {
        let found = Direction::ALL.map(|first| values.after(first));
        assert_eq!(found, solved.values, "{solver:?}\n{}", solved.board);
    }
    if let Some((size, cells)) = as_grids(boards) {
        let mut results = vec![Ok(MoveValues::default()); boards.len()];
        solver.move_values_grids(size, &cells, &mut results).unwrap();
        assert_eq!(results, Vec::from_iter(values.into_iter().map(Ok)), "grids, {solver:?}");
    }
}

#[test]
fn every_size_that_the_kernel_takes_and_the_next_larger() {
    let sizes = (3..=18).flat_map(|rows| (3..=18).map(move |columns| Size::new(rows, columns)));
    for (seed, size) in (0..).zip(sizes.flatten()) {
        // Five holes are one too many for the kernel. The smallest sizes have no room for them.
        let mut random = Random::new(seed);
        let holes = [1, 2, 3, 4, 2, 5].into_iter().cycle().take(48);
        assert_agrees(&solved(holes.filter_map(|holes| random.board(size, holes))));
    }
}

#[test]
fn a_mix_of_all_classes_that_spans_two_shares() {
    assert_agrees(&solved(seeded(1, 6..=18, 5).take(4500)));
}

#[test]
fn holes_that_share_a_run() {
    // Each layout has holes side by side, and holes with floor between them, on both axes.
    let layouts = [
        "######### #.OO..O.# #....#..# #.O....R# #.#..B..# #########",
        "####### #..O..# #.#...# #..O.## #R.O..# #.....# #B.O#.# #######",
        "############# #O...O..#...# #.R.......B.# #....O....#.# ##...O......# #############",
        "################# #O.....R#.....OO# #.#.....B.......# #..............O# #################",
        "##### #O.R# #..B# #.#.# #O..# #...# ##..# #...# #..## #...# #...# #.#.# #...# #...# #..O# #..O# #####",
    ];
    for layout in layouts.map(|rows| *board(rows).layout()) {
        let with_red = |red| layout.floor_cells().flat_map(move |blue| layout.place(red, blue));
        assert_agrees(&solved(layout.floor_cells().flat_map(with_red)));
    }
}

#[test]
fn every_position_on_the_way_through_the_large_record_boards() {
    for mut board in records().filter(|board| board.layout().size().rows() > 10) {
        let mut positions = Vec::new();
        for direction in &Solver::new().moves(&board, Limit::NONE).unwrap() {
            positions.push(board);
            board.step(direction);
        }
        assert!(positions.len() > 128);
        assert_agrees(&solved(positions));
    }
}

#[test]
fn boards_with_long_searches() {
    // The lists of the deep search overflow on some of these.
    for size in [size(13, 13), size(10, 17), size(17, 10)] {
        let generator = || Generator::new(size, 2);
        let boards =
            generator().tilts_in(9..=25).take(100).chain(generator().unsolvable().take(40));
        assert_agrees(&solved(boards));
    }
}

#[test]
fn every_length_around_the_thresholds() {
    for (size, holes) in [(size(10, 10), 2), (size(13, 13), 1), (size(9, 17), 3)] {
        let sample = solved(random_boards(size, holes, 3).take(70));
        (0..=sample.len()).for_each(|len| assert_agrees(&sample[..len]));
    }
    // Each class has a threshold of its own, once the batch has enough boards that are not common.
    let several_holes = solved(random_boards(size(10, 10), 2, 4).take(20));
    let large = solved(random_boards(size(12, 12), 1, 4).take(24));
    (0..=large.len()).for_each(|len| assert_agrees(&[&large[..len], &several_holes].concat()));
}

#[test]
fn the_kernel_settles_nearly_all_of_them_itself() {
    let cases =
        [(size(10, 10), 4, 0), (size(13, 13), 1, 1), (size(10, 17), 3, 2), (size(17, 9), 1, 2)];
    for (size, holes, class) in cases {
        let boards: Vec<_> = random_boards(size, holes, 5).take(1000).collect();
        for (solver, limit) in vector_solvers().flat_map(|it| LIMITS.map(|limit| (it, limit))) {
            let settled = kernels::resolved_by_other_classes(solver, &boards, limit);
            assert!(settled[class] > 950, "{settled:?} of {size:?}, {solver:?}, {limit:?}");
            let too_few = kernels::resolved_by_other_classes(solver, &boards[..8], limit);
            assert_eq!(too_few, [0; 3]);
        }
    }
}

/// Each text that differs from this one in one byte. The new bytes take turns from place to place.
fn with_one_change(text: &[u8], turn: usize) -> Vec<Vec<u8>> {
    let bytes = b"#.ORB\n\r 1\0\xa3";
    let changes = (0..text.len()).flat_map(|place| {
        [0, 4].map(|offset| (place, bytes[(place + turn + offset) % bytes.len()]))
    });
    changes.map(|(place, byte)| [&text[..place], &[byte], &text[place + 1..]].concat()).collect()
}

#[test]
fn the_vector_parsers_look_at_every_byte() {
    for (turn, board) in of_every_size(6).filter(fits_the_batch_kernel).enumerate() {
        let line_end = ["\n", "\r\n"][turn % 2];
        let texts = with_one_change(board.to_string().replace('\n', line_end).as_bytes(), turn);
        let by_rules: Vec<_> = texts.iter().map(|text| probes::read_by_rules(text)).collect();
        let (size, grids) = (board.layout().size(), with_one_change(&board.to_grid(), turn));
        let portable = solvers().next().unwrap();
        for solver in vector_solvers() {
            assert!(texts.iter().map(|text| probes::parse(solver, text)).eq(by_rules.clone()));
            let [found, expected] = [solver, portable].map(|solver| {
                let mut of_texts = vec![Ok(Some(0)); texts.len()];
                let mut of_grids = vec![Ok(Some(0)); grids.len()];
                solver.parse_and_solve_into(&texts, Limit::JUDGE, &mut of_texts).unwrap();
                solver.min_tilts_grids(size, &grids.concat(), Limit::JUDGE, &mut of_grids).unwrap();
                (of_texts, of_grids)
            });
            assert_eq!(found, expected, "{solver:?}\n{board}");
        }
    }
}
