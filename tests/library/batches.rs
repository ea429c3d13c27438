//! Every way to solve a batch, on every back end and at every width, against the naive solver.

use std::cmp::Reverse;

use marble_escape::internals::probes::kernels;
use marble_escape::ladder::{self, Rung};
use marble_escape::{Backend, Board, Generator, Limit, MoveValues, Moves, Reader, Size, Solver};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::{board, of_every_size, reference, seeded, solvers, vector_solvers};

/// Of the boards that a search found, those with the most live states: over 700 each.
const CROWDED: [&str; 2] = [
    "########## ##....#..# ##.O...#.# #..#.....# #R.#..#..# #..#....## ##...#..B# ###.....## #...###### ##########",
    "########## #.#..R.#.# #...O#.#.# #.#.....## #.....#.## #..##...## ##.....### #.##B#.#.# ##.#.###.# ##########",
];

/// Needs 19 tilts, and meets more states on the way than the deep search has room for.
const VAST: &str = "########## #....#..## #...#....# #..#..#..# #...##B.## ##.....#.# #.....#O## #..#.....# #...#R.#.# ##########";

pub fn records() -> impl Iterator<Item = Board> {
    Reader::new(&include_bytes!("../../docs/hardest.md")[..]).map(Result::unwrap)
}

fn naive() -> Rung {
    ladder::rungs().into_iter().find(|rung| rung.name() == "naive").unwrap()
}

/// A square board, mirrored in its diagonal.
fn transposed(board: &Board) -> Board {
    let (size, grid) = (board.layout().size(), board.to_grid());
    let cells = (0..grid.len()).map(|at| grid[at % size.rows() * size.rows() + at / size.rows()]);
    Board::from_grid(size, &cells.collect::<Vec<_>>()).unwrap()
}

/// Boards with their first shortest solutions.
struct Sample {
    boards: Vec<Board>,
    paths: Vec<Option<String>>,
}

impl Sample {
    fn new(boards: impl IntoIterator<Item = Board>) -> Self {
        let boards: Vec<_> = boards.into_iter().collect();
        let path = |board| {
            let path = reference::shortest(board).map(|(path, _)| path);
            assert_eq!(path.as_ref().map(|path| path.len() as u32), reference::naive(board));
            path
        };
        Self { paths: boards.iter().map(path).collect(), boards }
    }

    /// Checks the first `len` boards.
    fn assert_agrees(&self, len: usize, limit: Limit) {
        let boards = &self.boards[..len];
        let within =
            |path: &Option<String>| path.clone().filter(|path| limit.allows(path.len() as u32));
        let paths: Vec<_> = self.paths[..len].iter().map(within).collect();
        let check = |name: &str, counts: &[Option<u32>], moves: &[Option<Moves>]| {
            for (place, path) in paths.iter().enumerate() {
                let found = (counts[place], moves[place].as_ref().map(Moves::to_string));
                let expected = (path.as_ref().map(|path| path.len() as u32), path.clone());
                assert_eq!(
                    found, expected,
                    "{name}, {limit:?}, {place} of {len}\n{}",
                    boards[place]
                );
            }
        };
        let texts: Vec<_> = boards.iter().map(Board::to_string).collect();
        for solver in solvers() {
            // Whatever is not written shows up as a wrong answer.
            let (mut counts, mut parsed) = (vec![Some(0); len], vec![Ok(Some(0)); len]);
            let mut moves = vec![None; len];
            solver.min_tilts_into(boards, limit, &mut counts).unwrap();
            solver.moves_into(boards, limit, &mut moves).unwrap();
            solver.parse_and_solve_into(&texts, limit, &mut parsed).unwrap();
            check(solver.backend().name(), &counts, &moves);
            assert!(parsed.into_iter().eq(counts.into_iter().map(Ok)));
        }
        if limit.allows(1) {
            for (lanes, counts, moves) in kernels::at_every_width(boards, limit) {
                check(&format!("{lanes} lanes"), &counts, &moves);
            }
        }
    }

    fn assert_agrees_above_ten(&self) {
        for limit in (11..=16).chain([30]).map(Limit::at_most).chain([Limit::NONE]) {
            self.assert_agrees(self.boards.len(), limit);
        }
    }

    fn assert_agrees_at_every_limit(&self) {
        for limit in (0..=12).chain([30]).map(Limit::at_most).chain([Limit::NONE]) {
            self.assert_agrees(self.boards.len(), limit);
        }
    }
}

#[test]
fn seeded_10x10_boards() {
    Sample::new(seeded(1, 10..=10, 1).take(3000)).assert_agrees_at_every_limit();
}

#[test]
fn boards_of_mixed_sizes_and_holes() {
    Sample::new(seeded(2, 3..=12, 2).take(3000).chain(of_every_size(2)))
        .assert_agrees_at_every_limit();
}

#[test]
fn boards_around_the_depth_of_the_kernel() {
    let with = |tilts| Generator::new(Size::new(10, 10).unwrap(), 3).tilts(tilts).take(200);
    Sample::new((7..=13).flat_map(with)).assert_agrees_at_every_limit();
}

#[test]
fn long_solutions_and_the_record_boards() {
    let with = |tilts| Generator::new(Size::new(10, 10).unwrap(), 4).tilts(tilts).take(12);
    let records: Vec<_> = records().collect();
    let sample = Sample::new((11..=32).flat_map(with).chain(records.repeat(16)));
    let longest = sample.paths.iter().flatten().map(|path| path.len() as u32).max();
    assert!(longest > Some(128), "{longest:?}");
    for limit in [11, 12, 30, 31, 112, 113].map(Limit::at_most).into_iter().chain([Limit::NONE]) {
        sample.assert_agrees(sample.boards.len(), limit);
    }
    for solver in vector_solvers() {
        let work = kernels::work(solver, &sample.boards[..256], Limit::NONE);
        assert_eq!((work.graph_searched, work.unresolved), (256, 0), "{solver:?}");
    }
}

#[test]
fn boards_with_more_states_than_the_deep_search_has_room_for() {
    // Some boards of a block are won before it overflows, and the others are handed over.
    let mut others = Generator::new(Size::new(10, 10).unwrap(), 5).tilts(11);
    let with_share = |share| (0..64).map(move |place| place % 32 >= share);
    let boards = (0..3).flat_map(with_share).map(|is_vast| match is_vast {
        true => board(VAST),
        false => others.next().unwrap(),
    });
    let sample = Sample::new(boards);
    for limit in [11, 12, 18, 19, 30].map(Limit::at_most).into_iter().chain([Limit::NONE]) {
        sample.assert_agrees(sample.boards.len(), limit);
    }
    for solver in vector_solvers() {
        let work = kernels::work(solver, &sample.boards[..64], Limit::NONE);
        assert_eq!((work.graph_searched, work.unresolved), (64, 64), "{solver:?}");
    }
}

#[test]
fn every_length_around_the_thresholds() {
    // Nearly half of these are larger than 10×10, and go to another class of the kernel.
    let sample = Sample::new(seeded(4, 8..=11, 1).take(200));
    for len in 0..=200 {
        sample.assert_agrees(len, Limit::JUDGE);
        sample.assert_agrees(len, Limit::NONE);
    }
}

#[test]
fn every_length_of_boards_that_all_need_the_last_stages() {
    let generator = || Generator::new(Size::new(10, 10).unwrap(), 6);
    let samples = [
        Sample::new(generator().tilts_in(4..=10).take(130)),
        Sample::new(generator().tilts_in(11..=20).take(130)),
        Sample::new(generator().unsolvable().take(130)),
    ];
    for len in 0..=130 {
        for sample in &samples {
            sample.assert_agrees(len, Limit::at_most(12));
        }
        samples[0].assert_agrees(len, Limit::JUDGE);
    }
}

#[test]
fn the_kernel_takes_a_batch_of_32() {
    let boards: Vec<_> = Generator::new(Size::new(10, 10).unwrap(), 7).tilts(12).take(32).collect();
    for solver in vector_solvers() {
        let work = kernels::work(solver, &boards, Limit::NONE);
        assert_eq!((work.graph_searched, work.unresolved), (32, 0), "{solver:?}");
        let work = kernels::work(solver, &boards[..2], Limit::NONE);
        assert_eq!((work.lanes, work.unresolved), (0, 2), "{solver:?}");
    }
}

#[test]
fn only_unsolvable_boards() {
    let boards = Generator::new(Size::new(10, 10).unwrap(), 8).unsolvable().take(500);
    Sample::new(boards).assert_agrees_above_ten();
}

#[test]
fn only_the_widest_boards() {
    let states = |board: &Board| naive().work(&board.to_string(), Limit::NONE).unwrap().states();
    let mut boards: Vec<_> = seeded(9, 10..=10, 1).take(10_000).collect();
    boards.sort_by_cached_key(|board| Reverse(states(board)));
    boards.truncate(200);
    assert!(states(&boards[199]) > 100);
    Sample::new(boards).assert_agrees_above_ten();
}

#[test]
fn every_answer_on_the_way_through_the_record_boards() {
    let mut boards = Vec::new();
    for mut board in records().filter(|board| board.layout().size().rows() <= 10) {
        for direction in &Solver::new().moves(&board, Limit::NONE).unwrap() {
            boards.push(board);
            board.step(direction);
        }
    }
    let sample = Sample::new(boards);
    for limit in [11, 62, 63, 64, 112].map(Limit::at_most).into_iter().chain([Limit::NONE]) {
        sample.assert_agrees(sample.boards.len(), limit);
    }
    // A path has room for 63 tilts, and the first of them is the hint.
    for (tilts, unresolved) in [(62, 0), (63, 0), (64, 64)] {
        let with_tilts =
            sample.boards.iter().filter(|board| reference::naive(board) == Some(tilts));
        let turned = with_tilts.flat_map(|board| [*board, transposed(board)]);
        let boards: Vec<_> = turned.cycle().take(64).collect();
        for solver in vector_solvers() {
            assert_eq!(kernels::work(solver, &boards, Limit::NONE).unresolved, unresolved);
            let mut values = [MoveValues::default(); 64];
            solver.move_values_into(&boards, &mut values).unwrap();
            assert!(values.into_iter().eq(boards.iter().map(|board| solver.move_values(board))));
        }
    }
}

#[test]
fn boards_with_more_live_states_than_the_kernel_has_room_for() {
    let crowded = CROWDED.map(board);
    // From one among many, through the share at which they just fit, to nothing else.
    let mut others = seeded(5, 10..=10, 1);
    let with_share = |share| (0..64).map(move |place| (place * 7 % 64 < share, place % 2));
    let boards = (1..=64).flat_map(with_share).map(|(is_crowded, which)| match is_crowded {
        true => crowded[which],
        false => others.next().unwrap(),
    });
    let sample = Sample::new(boards);
    for limit in [Limit::at_most(9), Limit::JUDGE, Limit::NONE] {
        sample.assert_agrees(sample.boards.len(), limit);
    }
    for solver in vector_solvers() {
        // With a limit of 10, only an overflow leads to the deep search.
        let graph_searched = |boards| kernels::work(solver, boards, Limit::JUDGE).graph_searched;
        assert_eq!(
            [graph_searched(&[crowded[0]; 64]), graph_searched(&sample.boards[..64])],
            [64, 0]
        );
    }
}

#[test]
fn the_kernel_prunes_and_settles_most_boards_itself() {
    let boards: Vec<_> = seeded(1, 10..=10, 1).take(6400).collect();
    let past_ten = |board: &&Board| reference::naive(board).is_none_or(|tilts| tilts > 10);
    assert_eq!(boards.iter().filter(past_ten).count(), 1573);
    for solver in vector_solvers() {
        let work = kernels::work(solver, &boards, Limit::JUDGE);
        // Wider vectors, and the shorter list of two blocks, leave more lanes empty.
        let lanes = match solver.backend() {
            Backend::Avx2 => 25,
            Backend::Avx512 => 23,
            _ => 22,
        };
        assert_eq!((work.lanes / boards.len(), work.graph_searched), (lanes, 0), "{solver:?}");
        // The bound proves the rest of those boards unsolvable.
        let work = kernels::work(solver, &boards, Limit::NONE);
        // The last few of each share skip it, or are too few for the deep search.
        let unsettled = work.graph_searched + work.unresolved;
        assert!((735..735 + 80).contains(&unsettled) && work.unresolved < 8, "{work:?}");
    }
}

#[test]
fn bad_boards_get_their_errors_and_stop_nothing() {
    let size = Size::new(10, 10).unwrap();
    let damaged = |(place, mut bytes): (usize, Vec<u8>)| {
        if place % 7 == 3 || (200..280).contains(&place) {
            let at = place * 13 % bytes.len();
            bytes[at] = b"X.R\n"[place % 4];
        }
        bytes
    };
    let boards: Vec<_> = seeded(6, 10..=10, 1).take(500).collect();
    let texts = boards.iter().map(|board| board.to_string().into_bytes());
    let texts: Vec<_> = texts.enumerate().map(damaged).collect();
    let grids: Vec<_> = boards.iter().map(Board::to_grid).enumerate().map(damaged).collect();
    let expected = |board: Result<Board, _>| board.map(|board| reference::naive(&board));
    for solver in solvers() {
        let mut results = vec![Ok(Some(0)); boards.len()];
        solver.parse_and_solve_into(&texts, Limit::NONE, &mut results).unwrap();
        assert_eq!(results, Vec::from_iter(texts.iter().map(Board::parse).map(expected)));
        assert!(results.iter().filter(|result| result.is_err()).count() > 100);

        solver.min_tilts_grids(size, &grids.concat(), Limit::NONE, &mut results).unwrap();
        let one_by_one = grids.iter().map(|grid| Board::from_grid(size, grid));
        assert_eq!(results, Vec::from_iter(one_by_one.map(expected)));
    }
}

#[test]
fn lengths_that_differ_are_an_error_and_write_nothing() {
    let (solver, limit, one) = (Solver::new(), Limit::JUDGE, board("##### #ROB# #####"));
    let mut counts = [Some(99); 2];
    let error = solver.min_tilts_into(&[one], limit, &mut counts).unwrap_err();
    assert_eq!(error.to_string(), "the results have room for 2 boards, but the batch has 1");
    assert_eq!(counts, [Some(99); 2]);
    assert!(solver.moves_into(&[one], limit, &mut []).is_err());
    assert!(solver.parse_and_solve_into(&["", ""], limit, &mut [Ok(None)]).is_err());
    let error = solver.min_tilts_grids(one.layout().size(), &[b'#'; 16], limit, &mut [Ok(None)]);
    assert_eq!(
        error.unwrap_err().to_string(),
        "the results have room for 15 cells, but the batch has 16"
    );
}
