//! The C functions that a game needs: new levels, tilts, hints and errors with their place.

#![expect(unsafe_code, reason = "calls the C ABI")]

use std::collections::HashSet;
use std::ffi::CStr;
use std::ptr::{null, null_mut};

use marble_escape::{Board, Direction, Generator, Size};

use crate::{of_every_size, reference};

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Options {
    seed: u64,
    tilts: [u32; 2],
    holes: u32,
    wall_percent: u32,
    threads: u32,
    flags: u32,
}

#[repr(C)]
struct Parsed {
    size: [usize; 2],
    place: [usize; 2],
    fault: i32,
    message: [u8; 164],
}

unsafe extern "C" {
    fn marble_escape_step(
        cells: *mut u8,
        rows: usize,
        columns: usize,
        count: usize,
        directions: *const u8,
        outcomes: *mut i32,
    ) -> i32;
    fn marble_escape_end_cells(
        cells: *const u8,
        rows: usize,
        columns: usize,
        count: usize,
        directions: *const u8,
        ends: *mut [i32; 4],
    ) -> i32;
    fn marble_escape_move_values(
        cells: *const u8,
        rows: usize,
        columns: usize,
        count: usize,
        values: *mut [i32; 4],
    ) -> i32;
    fn marble_escape_moves_grids(
        cells: *const u8,
        rows: usize,
        columns: usize,
        count: usize,
        limit: u32,
        moves: *mut u8,
        capacity: usize,
        results: *mut i32,
    ) -> i32;
    fn marble_escape_generate(
        cells: *mut u8,
        rows: usize,
        columns: usize,
        count: usize,
        options: *const Options,
        found: *mut usize,
    ) -> i32;
    fn marble_escape_parse(
        text: *const u8,
        len: usize,
        cells: *mut u8,
        capacity: usize,
        parsed: *mut Parsed,
    ) -> i32;
    fn marble_escape_verdict(text: *const u8, len: usize, limit: u32, tilts: *mut i32) -> i32;
}

/// The code, and the grids that were found.
fn generate([rows, columns]: [usize; 2], count: usize, options: Options) -> (i32, Vec<u8>) {
    let (mut cells, mut found) = (vec![0; count * rows * columns], usize::MAX);
    // SAFETY: there is room for `count` grids.
    let code = unsafe {
        marble_escape_generate(cells.as_mut_ptr(), rows, columns, count, &options, &mut found)
    };
    (code, cells[..found * rows * columns].to_vec())
}

fn step(cells: &mut [u8], [rows, columns]: [usize; 2], directions: &[u8]) -> Vec<i32> {
    assert_eq!(cells.len(), directions.len() * rows * columns);
    let mut outcomes = vec![9; directions.len()];
    // SAFETY: all three have `directions.len()` entries.
    let code = unsafe {
        let (count, outcomes) = (directions.len(), outcomes.as_mut_ptr());
        marble_escape_step(cells.as_mut_ptr(), rows, columns, count, directions.as_ptr(), outcomes)
    };
    assert_eq!(code, 0);
    outcomes
}

fn end_cells(cells: &[u8], [rows, columns]: [usize; 2], directions: &[u8]) -> Vec<[i32; 4]> {
    assert_eq!(cells.len(), directions.len() * rows * columns);
    let mut ends = vec![[0; 4]; directions.len()];
    // SAFETY: all three have `directions.len()` entries.
    let code = unsafe {
        let (count, ends) = (directions.len(), ends.as_mut_ptr());
        marble_escape_end_cells(cells.as_ptr(), rows, columns, count, directions.as_ptr(), ends)
    };
    assert_eq!(code, 0);
    ends
}

fn move_values(cells: &[u8], [rows, columns]: [usize; 2]) -> Vec<[i32; 4]> {
    let mut values = vec![[0; 4]; cells.len() / (rows * columns)];
    // SAFETY: there are no more entries than grids.
    let code = unsafe {
        marble_escape_move_values(cells.as_ptr(), rows, columns, values.len(), values.as_mut_ptr())
    };
    assert_eq!(code, 0);
    values
}

fn parse(text: &str, capacity: usize) -> (i32, Vec<u8>, Parsed) {
    let mut cells = vec![b'?'; capacity];
    let mut parsed = Parsed { size: [9; 2], place: [9; 2], fault: 99, message: [b'?'; _] };
    // SAFETY: each pointer comes with its slice's length.
    let code = unsafe {
        marble_escape_parse(text.as_ptr(), text.len(), cells.as_mut_ptr(), capacity, &mut parsed)
    };
    (code, cells, parsed)
}

#[test]
fn the_best_move_value_wins_each_solvable_board_at_its_last_tilt() {
    for (shape, holes) in [([10, 10], 1), ([6, 7], 1), ([9, 14], 3)] {
        let (code, mut cells) = generate(shape, 300, Options { holes, ..Options::default() });
        let size = Size::new(shape[0], shape[1]).unwrap();
        let answer = |grid| reference::naive(&Board::from_grid(size, grid).unwrap());
        let expected: Vec<_> = cells.chunks(shape[0] * shape[1]).map(answer).collect();
        let mut won_at = vec![None; 300];
        for tilt in 1..=expected.iter().max().unwrap().unwrap() {
            let best = |values: &[i32; 4]| (0..4).min_by_key(|&way| values[way as usize] as u32);
            let hints: Vec<u8> = move_values(&cells, shape).iter().flat_map(best).collect();
            for (won_at, outcome) in won_at.iter_mut().zip(step(&mut cells, shape, &hints)) {
                *won_at = won_at.or((outcome == 1).then_some(tilt));
            }
        }
        assert_eq!((code, won_at), (0, expected));
    }
}

#[test]
fn a_step_follows_the_naive_rules() {
    for shape in [[10, 10], [4, 5], [3, 130], [13, 13]] {
        let (_, before) = generate(shape, 150, Options { holes: 2, ..Options::default() });
        let (mut cells, len) = (before.clone(), shape[0] * shape[1]);
        let directions: Vec<_> = (0..150).map(|place| place % 4).collect();
        let outcomes = step(&mut cells, shape, &directions);
        let naive =
            |(grid, way): (_, u8)| reference::step(grid, shape[1], Direction::ALL[way as usize]);
        let expected: Vec<_> = before.chunks(len).zip(directions).map(naive).collect();
        assert_eq!(Vec::from_iter(cells.chunks(len).map(Vec::from).zip(outcomes)), expected);
    }
}

#[test]
fn end_cells_follow_the_naive_rules_whichever_marbles_fall() {
    for shape @ [rows, columns] in [[10, 10], [4, 6], [3, 130], [130, 3], [13, 13]] {
        let (_, cells) = generate(shape, 2000, Options { holes: 2, ..Options::default() });
        let directions: Vec<_> = (0..2000).map(|place| (place % 4) as u8).collect();
        let ends = end_cells(&cells, shape, &directions);
        let mut falls = HashSet::new();
        for ((grid, way), ends) in cells.chunks(rows * columns).zip(directions).zip(ends) {
            assert_eq!(ends, reference::end_cells(grid, columns, Direction::ALL[way as usize]));
            let at = |row: i32, column: i32| grid[row as usize * columns + column as usize];
            falls.insert([at(ends[0], ends[1]) == b'O', at(ends[2], ends[3]) == b'O']);
        }
        assert_eq!(falls.len(), 4, "none, red, blue and both on {shape:?}");
    }
}

#[test]
fn a_bad_grid_gets_its_code_and_stops_nothing() {
    let mut cells = ["#RXB#", "#ROB#"].map(|row| format!("#####{row}#####")).concat().into_bytes();
    assert_eq!(move_values(&cells, [3, 5]), [[-8; 4], [-1, 1, 2, 2]]);
    assert_eq!(end_cells(&cells, [3, 5], &[1, 1]), [[-8; 4], [1, 2, 1, 3]]);
    assert_eq!(step(&mut cells, [3, 5], &[1, 1]), [-8, 1]);
}

#[test]
fn each_option_reaches_the_generator() {
    let (any, seed) = (Generator::new(Size::new(8, 9).unwrap(), 3), 3);
    let zeros = Options { seed, ..Options::default() };
    for (options, generator) in [
        (Options { wall_percent: 500, ..zeros }, any.clone()),
        (Options { tilts: [9, 9], flags: 1, ..zeros }, any.clone().tilts(9).one_solution()),
        (Options { tilts: [9, 0], threads: 2, ..zeros }, any.clone().tilts_in(9..=u32::MAX)),
        (Options { holes: 2, flags: 2 | 4, ..zeros }, any.holes(2).unsolvable().wall_percent(0)),
    ] {
        let grids = generator.take(20).flat_map(|board| board.to_grid()).collect();
        assert_eq!(generate([8, 9], 20, options), (0, grids));
    }
    for options in [
        Options { tilts: [5, 4], ..zeros },
        Options { tilts: [5, 5], flags: 2, ..zeros },
        Options { flags: 1 | 2, ..zeros },
        Options { flags: 8, ..zeros },
        Options { wall_percent: 101, flags: 4, ..zeros },
    ] {
        assert_eq!(generate([8, 9], 1, options), (-13, vec![]));
    }
    assert_eq!(generate([3, 4], 1, zeros), (-14, vec![]));
}

#[test]
fn running_out_of_memory_is_a_code_and_keeps_the_boards_so_far() {
    let (count, options) = (100_000, Options::default());
    let (mut cells, mut found) = (vec![0; count * 64], 0);
    crate::allocation::MOST_BYTES.set(200_000);
    // SAFETY: there is room for `count` grids.
    let code =
        unsafe { marble_escape_generate(cells.as_mut_ptr(), 8, 8, count, &options, &mut found) };
    crate::allocation::MOST_BYTES.set(usize::MAX);
    assert!(code == -15 && found > 0, "{code} after {found}");
    assert!(generate([8, 8], found, options).1 == cells[..found * 64]);
}

#[test]
fn text_becomes_a_grid_that_stays_inside_its_buffer() {
    for board in of_every_size(1) {
        let (size, grid, text) = (board.layout().size(), board.to_grid(), board.to_string());
        let (code, cells, parsed) = parse(&text.to_lowercase(), 390);
        assert_eq!((code, parsed.size, parsed.fault), (0, [size.rows(), size.columns()], 0));
        assert!(cells.starts_with(&grid) && cells[grid.len()..].iter().all(|&cell| cell == b'?'));
        let (code, cells, short) = parse(&text, grid.len() - 1);
        assert_eq!((code, cells, short.size), (-3, vec![b'?'; grid.len() - 1], parsed.size));
    }
}

#[test]
fn a_fault_has_its_kind_its_place_and_a_message() {
    for (row, code, fault, place, message) in [
        ("#RROB#", -10, 16, [3, 3], "the board has a second red marble"),
        ("#R.O.#", -10, 14, [1, 1], "the board that starts here has no blue marble (B)"),
        ("#R..B#", -10, 15, [1, 1], "the board that starts here has no hole (O)"),
        ("#R\x07OB#", -8, 11, [3, 3], r"'\u{7}' is not a cell (# . O R B)"),
    ] {
        let (found, _, parsed) = parse(&format!("3 6\n######\n{row}\n######\n"), 390);
        let text = CStr::from_bytes_until_nul(&parsed.message).unwrap().to_str().unwrap();
        assert_eq!((found, parsed.fault, parsed.place, text), (code, fault, place, message));
    }
}

#[test]
fn a_verdict_tells_over_the_limit_from_unsolvable() {
    let two_tilts = "4 6 ###### #.B.R# ##O### ######";
    for (text, limit, expected) in [
        (two_tilts, 2, (0, 2)),
        (two_tilts, 1, (1, 2)),
        ("3 5 ##### #OBR# #####", 1, (2, -1)),
        ("", 1, (-4, -4)),
    ] {
        let mut tilts = 0;
        // SAFETY: the pointer and the length are a slice's.
        let verdict =
            |tilts| unsafe { marble_escape_verdict(text.as_ptr(), text.len(), limit, tilts) };
        assert_eq!((verdict(&mut tilts), tilts), expected);
        assert_eq!(verdict(null_mut()), expected.0);
    }
}

#[test]
fn each_grid_gets_its_moves_or_its_code() {
    const COUNT: usize = 1100;
    let boards: Vec<_> = crate::seeded(5, 10..=10, 1).take(COUNT).collect();
    let mut cells: Vec<_> = boards.iter().flat_map(Board::to_grid).collect();
    let (mut moves, mut results) = (vec![*b"????????"; COUNT + 1], vec![0; COUNT]);
    cells[11] = b'x';
    // SAFETY: each array has room for `COUNT` grids.
    let code = unsafe {
        let (moves, results) = (moves.as_mut_ptr().cast(), results.as_mut_ptr());
        marble_escape_moves_grids(cells.as_ptr(), 10, 10, COUNT, 10, moves, 8, results)
    };
    assert_eq!((code, results[0], &moves[0], &moves[COUNT]), (0, -8, b"\0???????", b"????????"));
    for ((board, moves), result) in boards.iter().zip(moves).zip(results).skip(1) {
        let (code, letters) =
            match reference::shortest(board).map(|(moves, _)| (moves.len(), moves)) {
                Some((tilts @ ..8, moves)) => (tilts as i32, moves),
                Some((..=10, _)) => (-3, String::new()),
                _ => (-1, String::new()),
            };
        assert_eq!((result, &moves[..]), (code, format!("{:?<8}", letters + "\0").as_bytes()));
    }
}

#[test]
fn wrong_arguments_are_error_codes_and_write_nothing() {
    let (mut grid, mut numbers, options) = (*b"######ROB######", [9; 4], Options::default());
    let (cells, values) = (grid.as_mut_ptr(), &raw mut numbers);
    // SAFETY: every pointer is null or good for one grid, and no call with another count gets as
    // far as its arrays.
    unsafe {
        for (cells, rows, count, code) in [
            (null_mut(), 3, 1, -2),
            (cells, 3, 0, 0),
            (null_mut(), 3, 0, 0),
            (cells, 3, usize::MAX, -12),
            (cells, 3, usize::MAX / 15, -12),
            (cells, 0, 1, -6),
            (cells, usize::MAX, 1, -6),
        ] {
            assert_eq!(marble_escape_step(cells, rows, 5, count, &0, values.cast()), code);
            assert_eq!(marble_escape_end_cells(cells, rows, 5, count, &0, values), code);
            assert_eq!(marble_escape_move_values(cells, rows, 5, count, values), code);
            assert_eq!(marble_escape_generate(cells, rows, 5, count, &options, null_mut()), code);
            let (moves, results) = (values.cast(), values.cast::<i32>().add(3));
            assert_eq!(
                marble_escape_moves_grids(cells, rows, 5, count, 9, moves, 9, results),
                code
            );
        }
        assert_eq!(marble_escape_step(cells, 3, 5, 1, &4, values.cast()), -13);
        assert_eq!(marble_escape_step(cells, 3, 5, 1, null(), values.cast()), -2);
        assert_eq!(marble_escape_step(cells, 3, 5, 1, &0, null_mut()), -2);
        assert_eq!(marble_escape_end_cells(cells, 3, 5, 1, &4, values), -13);
        assert_eq!(marble_escape_end_cells(cells, 3, 5, 1, null(), values), -2);
        assert_eq!(marble_escape_end_cells(cells, 3, 5, 1, &0, null_mut()), -2);
        assert_eq!(marble_escape_move_values(cells, 3, 5, 1, null_mut()), -2);
        assert_eq!(marble_escape_generate(cells, 3, 5, 1, null(), null_mut()), -2);
        let (text, parsed) = (b"3 5 ##### #BOR# #####", &mut parse("", 0).2);
        assert_eq!(marble_escape_parse(null(), 1, cells, 15, parsed), -2);
        assert_eq!(marble_escape_parse(text.as_ptr(), text.len(), null_mut(), 15, parsed), -2);
        assert_eq!(marble_escape_parse(text.as_ptr(), text.len(), cells, 15, null_mut()), -2);
        assert_eq!(marble_escape_parse(text.as_ptr(), usize::MAX, cells, 15, parsed), -12);
        assert_eq!(marble_escape_verdict(null(), 1, 10, null_mut()), -2);
    }
    assert_eq!((&grid, numbers), (b"######ROB######", [9; 4]));
}

/// A debug build needs more.
#[cfg(not(debug_assertions))]
#[test]
fn every_call_runs_on_a_small_stack() {
    let run = || {
        for shape in [[10, 10], [13, 13], [10, 17]] {
            let options = Options { tilts: [9, 12], flags: 1, ..Options::default() };
            let (_, mut cells) = generate(shape, 100, options);
            assert!(move_values(&cells, shape).iter().all(|values| values != &[-1; 4]));
            assert!(end_cells(&cells, shape, &[0; 100]).as_flattened().iter().all(|&end| end > 0));
            assert!(!step(&mut cells, shape, &[0; 100]).contains(&1));
        }
        assert_eq!(parse("[\"#####\", \"#rob#\", \"#####\"]", 15).0, 0);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap().join().unwrap();
}
