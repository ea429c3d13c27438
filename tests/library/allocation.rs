//! Solving a clean board stays off the heap.

#![expect(unsafe_code, reason = "an allocator that counts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use marble_escape::{Backend, Board, Limit};

use crate::{of_every_size, seeded, solvers};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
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
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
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

#[test]
fn a_batch_allocates_the_same_whatever_its_length() {
    let boards: Vec<_> = seeded(3, 3..=12, 2).take(20_000).collect();
    let (mut counts, mut moves) = (vec![None; boards.len()], vec![None; boards.len()]);
    for solver in solvers() {
        let mut solve = |len: usize, limit| {
            allocations(|| {
                solver.min_tilts_into(&boards[..len], limit, &mut counts[..len]).unwrap();
                solver.moves_into(&boards[..len], limit, &mut moves[..len]).unwrap();
            })
        };
        let [short, full, long] = [63, 64, boards.len()].map(|len| solve(len, Limit::JUDGE));
        assert_eq!((short, long), (0, full));
        // Only the kernel allocates, so this also shows that a full window takes it.
        assert_eq!(full > 0, solver.backend() != Backend::Portable);
        // The deep search allocates once more, if it is needed.
        let [half, whole] = [boards.len() / 2, boards.len()].map(|len| solve(len, Limit::NONE));
        assert_eq!((half, whole > long), (whole, full > 0));
    }
}
