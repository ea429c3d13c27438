//! The C functions, called as C calls them.

#![expect(unsafe_code, reason = "calls the C ABI")]

use std::collections::HashSet;
use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

use crate::{reference, seeded};

unsafe extern "C" {
    fn marble_escape_min_tilts(text: *const u8, len: usize, limit: u32) -> i32;
    fn marble_escape_moves(
        text: *const u8,
        len: usize,
        limit: u32,
        moves: *mut u8,
        capacity: usize,
    ) -> i32;
    fn marble_escape_min_tilts_batch(
        texts: *const *const u8,
        lens: *const usize,
        count: usize,
        limit: u32,
        results: *mut i32,
    ) -> i32;
    fn marble_escape_min_tilts_grids(
        cells: *const u8,
        rows: usize,
        columns: usize,
        count: usize,
        limit: u32,
        results: *mut i32,
    ) -> i32;
    safe fn marble_escape_error_text(code: i32) -> *const c_char;
    safe fn marble_escape_version() -> *const c_char;
}

const TWO_TILTS: &str = "4 6\n######\n#.B.R#\n##O###\n######\n";

fn min_tilts(text: &str, limit: u32) -> i32 {
    // SAFETY: the pointer and the length are a slice's.
    unsafe { marble_escape_min_tilts(text.as_ptr(), text.len(), limit) }
}

#[test]
fn eight_threads_at_once_get_the_right_answers() {
    let start = std::sync::Barrier::new(8);
    std::thread::scope(|scope| {
        for seed in 0..8 {
            let start = &start;
            scope.spawn(move || {
                let cases: Vec<_> = seeded(seed, 3..=12, 2)
                    .take(2000)
                    .map(|board| (board.to_string(), reference::naive(&board)))
                    .collect();
                start.wait();
                for (text, tilts) in cases.iter().cycle().take(40_000) {
                    assert_eq!(min_tilts(text, u32::MAX), tilts.map_or(-1, u32::cast_signed));
                }
            });
        }
    });
}

#[test]
fn each_kind_of_bad_text_has_its_code() {
    assert_eq!([2, 1].map(|limit| min_tilts(&TWO_TILTS.to_lowercase(), limit)), [2, -1]);
    assert_eq!(min_tilts("", 10), -4);
    assert_eq!(min_tilts(&TWO_TILTS.repeat(2), 10), -5);
    for (from, to, code) in [
        ("4 6", "40 60", -6),
        ("4 6", "5 6", -7),
        ("R", "X", -8),
        ("R#", "R.", -9),
        ("B", ".", -10),
    ] {
        assert_eq!(min_tilts(&TWO_TILTS.replace(from, to), 10), code);
    }
}

#[test]
fn moves_stay_inside_their_buffer() {
    for (limit, capacity, code, after) in
        [(10, 3, 2, b"LD\0?"), (10, 2, -3, b"\0???"), (10, 0, -3, b"????"), (1, 3, -1, b"\0???")]
    {
        let mut buffer = *b"????";
        // SAFETY: the text is a slice, and the buffer is longer than any of the capacities.
        let result = unsafe {
            marble_escape_moves(
                TWO_TILTS.as_ptr(),
                TWO_TILTS.len(),
                limit,
                buffer.as_mut_ptr(),
                capacity,
            )
        };
        assert_eq!((result, &buffer), (code, after));
    }
}

fn batch(texts: &[Option<&str>], limit: u32) -> Vec<i32> {
    let pointers: Vec<_> = texts.iter().map(|text| text.map_or(null(), str::as_ptr)).collect();
    let lens: Vec<_> = texts.iter().map(|text| text.map_or(9, str::len)).collect();
    let mut results = vec![0; texts.len()];
    // SAFETY: the arrays are equally long, and each text is null or has its length.
    let status = unsafe {
        let results = results.as_mut_ptr();
        marble_escape_min_tilts_batch(pointers.as_ptr(), lens.as_ptr(), texts.len(), limit, results)
    };
    assert_eq!(status, 0);
    results
}

fn grids(cells: &str, [rows, columns]: [usize; 2], count: usize) -> Vec<i32> {
    let mut results = vec![0; count];
    // SAFETY: there are `count` results, and the callers give `count` grids of any valid size.
    let status = unsafe {
        marble_escape_min_tilts_grids(
            cells.as_ptr(),
            rows,
            columns,
            count,
            10,
            results.as_mut_ptr(),
        )
    };
    assert_eq!(status, 0);
    results
}

#[test]
fn a_batch_goes_on_after_bad_boards() {
    for times in [1, 50] {
        let texts = [None, Some("x"), Some(TWO_TILTS)];
        assert_eq!(batch(&texts.repeat(times), 10), [-2, -4, 2].repeat(times));
        let rows = ["#ROB#", "#OBR#", "#ROb#", "#ROB.", "#R.B#"];
        let cells = rows.map(|row| format!("#####{row}#####")).concat().repeat(times);
        assert_eq!(grids(&cells, [3, 5], 5 * times), [1, -1, -8, -9, -10].repeat(times));
    }
    for size in [[0, 0], [2, 10], [14, 14], [usize::MAX, usize::MAX]] {
        assert_eq!(grids("", size, 2), [-6, -6]);
    }
}

/// A debug build needs more.
#[cfg(not(debug_assertions))]
#[test]
fn a_batch_runs_on_a_small_stack() {
    let boards: Vec<_> = seeded(1, 8..=17, 2).take(1000).collect();
    let code = |board| reference::naive(board).map_or(-1, u32::cast_signed);
    let expected: Vec<_> = boards.iter().map(code).collect();
    let run = move || {
        let texts: Vec<_> = boards.iter().map(ToString::to_string).collect();
        batch(&texts.iter().map(|text| Some(&**text)).collect::<Vec<_>>(), u32::MAX)
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), expected);
}

#[test]
fn null_pointers_are_error_codes() {
    // SAFETY: every pointer is null or a slice's.
    unsafe {
        assert_eq!(marble_escape_min_tilts(null(), 5, 10), -2);
        assert_eq!(marble_escape_moves(null(), 5, 10, [0; 4].as_mut_ptr(), 4), -2);
        assert_eq!(marble_escape_moves(TWO_TILTS.as_ptr(), TWO_TILTS.len(), 10, null_mut(), 4), -2);
        assert_eq!(marble_escape_min_tilts_batch(null(), null(), 1, 10, null_mut()), -2);
        assert_eq!(marble_escape_min_tilts_batch(null(), null(), 0, 10, null_mut()), 0);
        assert_eq!(marble_escape_min_tilts_grids(null(), 3, 5, 1, 10, &mut 0), -2);
        assert_eq!(marble_escape_min_tilts_grids([0; 15].as_ptr(), 3, 5, 1, 10, null_mut()), -2);
        assert_eq!(marble_escape_min_tilts_grids(null(), 3, 5, 0, 10, null_mut()), 0);
    }
}

#[test]
fn a_count_that_no_array_can_have_is_an_error_code() {
    // SAFETY: no call gets as far as its arrays.
    unsafe {
        assert_eq!(marble_escape_min_tilts(&0, usize::MAX, 10), -12);
        assert_eq!(marble_escape_min_tilts_batch(&null(), &0, usize::MAX / 4, 10, &mut 0), -12);
        assert_eq!(marble_escape_min_tilts_grids(&0, 4, 4, usize::MAX / 16 + 2, 10, &mut 0), -12);
    }
}

#[test]
fn every_code_has_its_own_text() {
    // SAFETY: both functions return static strings.
    let text = |pointer| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap();
    let texts: HashSet<_> = (-15..=0).map(|code| text(marble_escape_error_text(code))).collect();
    assert_eq!(texts.len(), 16);
    assert_eq!(text(marble_escape_version()), env!("CARGO_PKG_VERSION"));
}
