//! Solving a clean board stays off the heap, and a batch needs little of it.

#![expect(unsafe_code, reason = "an allocator that counts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use marble_escape::{Board, Generator, Limit, MoveValues, Reader, Size};

use crate::{of_every_size, seeded, solvers, vector_solvers};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    /// The bytes that this thread has allocated and not freed, and the most that it had.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    /// This thread's larger allocations fail.
    pub static MOST_BYTES: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged, or fails.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        if layout.size() > MOST_BYTES.get() {
            return std::ptr::null_mut();
        }
        HELD.set(HELD.get() + layout.size().cast_signed());
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size().cast_signed());
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How often this thread allocates for a job.
pub fn allocations(job: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    job();
    ALLOCATIONS.get() - before
}

#[test]
fn neither_the_count_nor_the_moves_allocate() {
    let cases: Vec<(String, Board)> =
        seeded(1, 3..=14, 2).take(1000).map(|board| (board.to_string(), board)).collect();
    for solver in solvers() {
        let before = ALLOCATIONS.get();
        for (text, board) in &cases {
            let tilts = solver.moves(board, Limit::NONE).map(|moves| moves.tilts());
            assert_eq!(solver.parse_and_solve(text, Limit::NONE), Ok(tilts));
        }
        assert!(before > 0);
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

#[test]
fn rows_without_a_size_line_and_blank_lines_around_a_board_allocate_nothing() {
    // The reader does allocate, so this shows that the fast parser took them.
    for board in of_every_size(2) {
        let text = board.to_string();
        let rows = text.split_once('\n').unwrap().1;
        let texts =
            [rows.into(), format!("\n\n{text}\n"), format!("\n{rows}\n").replace('\n', "\r\n")];
        let before = ALLOCATIONS.get();
        texts.iter().for_each(|text| assert_eq!(Board::parse(text), Ok(board)));
        assert_eq!(ALLOCATIONS.get(), before, "{text}");
    }
}

/// The most KiB that a job holds at once. It must keep none.
fn peak_kib(job: impl FnOnce()) -> isize {
    let before = HELD.get();
    PEAK.set(before);
    job();
    assert_eq!(HELD.get(), before);
    (PEAK.get() - before + 1023) / 1024
}

#[test]
fn a_batch_keeps_no_memory_and_needs_what_the_manual_says() {
    let hard = Generator::new(Size::new(10, 10).unwrap(), 3).tilts_in(11..=14).take(500);
    let boards: Vec<_> = hard.chain(seeded(3, 10..=10, 1)).take(30_000).collect();
    let (mut counts, mut moves) = (vec![None; boards.len()], vec![None; boards.len()]);
    let mut values = vec![MoveValues::default(); boards.len()];
    for solver in vector_solvers() {
        let mut count = |len: usize, limit| {
            peak_kib(|| solver.min_tilts_into(&boards[..len], limit, &mut counts[..len]).unwrap())
        };
        assert_eq!([count(4, Limit::NONE), count(64, Limit::JUDGE)], [0, 1]);
        let peaks = [
            count(boards.len(), Limit::NONE),
            peak_kib(|| solver.moves_into(&boards, Limit::NONE, &mut moves).unwrap()),
            peak_kib(|| solver.move_values_into(&boards, &mut values).unwrap()),
        ];
        assert!(peaks[0] <= 70 && peaks[1] <= 150 && peaks[2] <= 400, "{solver:?}: {peaks:?}");
    }
}

#[test]
fn a_batch_of_other_classes_needs_what_the_manual_says() {
    // The most is held once whole shares of each class have come by.
    let of_size = |rows, columns| Generator::new(Size::new(rows, columns).unwrap(), 4).take(4096);
    let whole_shares =
        seeded(4, 10..=10, 4).take(4096).chain(of_size(13, 13)).chain(of_size(10, 17));
    let boards: Vec<_> = whole_shares.chain(seeded(4, 9..=17, 3).take(8000)).collect();
    let (mut counts, mut moves) = (vec![None; boards.len()], vec![None; boards.len()]);
    let mut values = vec![MoveValues::default(); boards.len()];
    for solver in vector_solvers() {
        let peaks = [
            peak_kib(|| solver.min_tilts_into(&boards, Limit::NONE, &mut counts).unwrap()),
            peak_kib(|| solver.moves_into(&boards, Limit::NONE, &mut moves).unwrap()),
            peak_kib(|| solver.move_values_into(&boards, &mut values).unwrap()),
        ];
        assert!(peaks[0] <= 600 && peaks[1] <= 800 && peaks[2] <= 1200, "{solver:?}: {peaks:?}");
    }
}

#[test]
fn notes_of_any_kind_take_bounded_memory() {
    let line_of_walls = "### ".repeat(50_000) + "\n";
    for note in ["# a comment\n", "// 3 5\n", "       \n", &line_of_walls] {
        let text = format!("########\n########\n{}", note.repeat((8 << 20) / note.len()));
        let peak = peak_kib(|| assert_eq!(Reader::new(text.as_bytes()).count(), 1));
        assert!(peak < 5 << 10, "{peak} KiB for {:?}", &note[..7]);
    }
}

#[test]
fn a_reader_for_one_board_takes_little_memory() {
    let text = "3 5\n#####\n#ROB#\n#####\n";
    let peak = peak_kib(|| assert_eq!(Reader::new(text.as_bytes()).flatten().count(), 1));
    assert!(peak <= 32, "{peak} KiB");
}
