//! Nothing outside the text is read: it lies right against a page that faults on any access.

#![expect(unsafe_code, reason = "maps pages")]

use marble_escape::{Board, Limit};
use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect};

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

fn assert_reads_only_its_text(page: &mut [u8], text: &[u8], expected: Option<Option<u32>>) {
    for start in [0, page.len() - text.len()] {
        let guarded = &mut page[start..][..text.len()];
        guarded.copy_from_slice(text);
        for solver in solvers() {
            assert_eq!(solver.parse_and_solve(&guarded, Limit::NONE).ok(), expected);
        }
    }
}

fn spellings(board: &Board) -> [String; 2] {
    [board.to_string(), board.to_string().replace('\n', "\r\n")]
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
    {
        (0..text.trim_end().len())
            .for_each(|len| assert_reads_only_its_text(page, &text.as_bytes()[..len], None));
    }
}
