//! Solving a clean board stays off the heap.

#![expect(unsafe_code, reason = "an allocator that counts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use marble_escape::{Board, Limit};

use crate::{seeded, solvers};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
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
