//! Nothing outside the text is read: it lies right against a page that faults on any access.

#![expect(unsafe_code, reason = "maps pages")]

use marble_escape::{Board, Limit};
use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect};

use crate::classes::fits_the_batch_kernel;
use crate::{of_every_size, reference, seeded, solvers};

/// A page between two that cannot be touched.
fn guarded_page() -> &'static mut [u8] {
    let len = 64 << 10; // A multiple of every usual page size.
    // SAFETY: a new private mapping that is never unmapped; only its middle page is handed out.
    unsafe {
        let pages =
            mmap_anonymous(std::ptr::null_mut(), 3 * len, ProtFlags::empty(), MapFlags::PRIVATE)
                .unwrap();
        mprotect(pages.add(len), len, MprotectFlags::READ | MprotectFlags::WRITE).unwrap();
        std::slice::from_raw_parts_mut(pages.add(len).cast(), len)
    }
}

/// Copies bytes to either end of the page.
fn place<'a>(page: &'a mut [u8], bytes: &[u8], at_end: bool) -> &'a [u8] {
    let start = if at_end { page.len() - bytes.len() } else { 0 };
    let guarded = &mut page[start..][..bytes.len()];
    guarded.copy_from_slice(bytes);
    guarded
}

fn assert_reads_only_its_text(page: &mut [u8], text: &[u8], expected: Option<Option<u32>>) {
    for at_end in [false, true] {
        let guarded = place(page, text, at_end);
        for solver in solvers() {
            assert_eq!(solver.parse_and_solve(guarded, Limit::NONE).ok(), expected);
        }
    }
}

fn spellings(board: &Board) -> [String; 3] {
    let text = board.to_string();
    [text.replace('\n', "\r\n"), text.split_once('\n').unwrap().1.into(), text]
}

#[test]
fn whole_boards_of_every_size() {
    let page = guarded_page();
    for board in of_every_size(1) {
        for text in spellings(&board) {
            assert_reads_only_its_text(page, text.as_bytes(), Some(reference::naive(&board)));
            assert_reads_only_its_text(
                page,
                text.trim_end().as_bytes(),
                Some(reference::naive(&board)),
            );
        }
    }
}

#[test]
fn boards_that_are_cut_off_anywhere() {
    let page = guarded_page();
    for text in seeded(2, 3..=12, 1)
        .take(20)
        .chain(seeded(2, 10..=10, 1).take(1))
        .flat_map(|board| spellings(&board))
        // Without its size line, a board that is cut off after a row of walls can still be one.
        .filter(|text| !text.starts_with('#'))
    {
        (0..text.trim_end().len())
            .for_each(|len| assert_reads_only_its_text(page, &text.as_bytes()[..len], None));
    }
}

#[test]
fn batches_of_texts_and_grids() {
    const BOARDS: usize = 64;
    let page = guarded_page();
    for board in of_every_size(3).filter(fits_the_batch_kernel) {
        let (text, grids) = (board.to_string(), board.to_grid().repeat(BOARDS));
        let expected = vec![Ok(reference::naive(&board)); BOARDS];
        for (solver, at_end) in solvers().flat_map(|solver| [(solver, false), (solver, true)]) {
            let mut results = vec![Ok(Some(0)); BOARDS];
            let text = place(page, text.trim_end().as_bytes(), at_end);
            solver.parse_and_solve_into(&[text; BOARDS], Limit::NONE, &mut results).unwrap();
            assert_eq!(results, expected);
            let grids = place(page, &grids, at_end);
            solver
                .min_tilts_grids(board.layout().size(), grids, Limit::NONE, &mut results)
                .unwrap();
            assert_eq!(results, expected);
        }
    }
}
