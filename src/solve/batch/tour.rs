//! A look inside the kernel at its narrowest width, for the write-up.

use fearless_simd::{Simd, i8x16};

use super::bound::{Bound, Steps};
use super::search::{Scratch, open, search};
use super::window::{Findings, Parsed, Window};
use crate::board::{Board, Compact};
use crate::solve::tally::Seen;

/// Each vector of states for up to 16 boards, and the first board's hopeful cells as masks: by the
/// tilts that are left, from 1 to the limit, and then by the axis of the first of them.
pub(crate) fn tour<S: Simd>(
    simd: S,
    boards: &[Board],
    limit: u32,
) -> (Vec<Vec<Seen>>, Vec<[u64; 2]>) {
    let (mut parsed, mut window, mut vectors) = (Parsed::EMPTY, Window::EMPTY, Vec::new());
    for (lane, board) in boards.iter().filter_map(Compact::of).take(16).enumerate() {
        parsed.set(lane, board);
        parsed.lanes |= 1 << lane;
    }
    let (scratch, findings) = (&mut Scratch::new(simd), &mut { Findings::NONE });
    open::<i8x16<S>, false>(simd, (&parsed, 0), limit, (findings, &mut window), &mut vectors);
    search::<i8x16<S>, false>(simd, scratch, (&window, 0), limit, findings, &mut vectors);

    let mut steps = Steps::new();
    let bound = Bound::<i8x16<S>>::new(&parsed.boards(simd, 0).axes(), limit, &mut steps);
    let masks = |tilts_left| {
        let by_rows = [bound.hopeful(1, tilts_left).transposed(), *bound.hopeful(0, tilts_left)];
        by_rows.map(|cells| u64::from_le_bytes(cells.0.map(|row| row[0] as u8)))
    };
    (vectors, (1..=limit).map(masks).collect())
}
