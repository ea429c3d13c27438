//! A look inside the kernel at its narrowest width, for the write-up.

use fearless_simd::{Simd, i8x16};

use super::bound::{Bound, Steps};
use super::search::{Scratch, search};
use super::window::{Findings, Window};
use crate::board::{Board, Compact};
use crate::solve::tally::Seen;

/// Each vector of states for up to 16 boards, and the first board's hopeful cells as masks: by the
/// tilts that are left, from 1 to the limit, and then by the axis of the first of them.
pub(crate) fn tour<S: Simd>(
    simd: S,
    boards: &[Board],
    limit: u32,
) -> (Vec<Vec<Seen>>, Vec<[u64; 2]>) {
    let (mut window, mut findings, mut vectors) = (Window::EMPTY, Findings::NONE, Vec::new());
    boards.iter().filter_map(Compact::of).take(16).for_each(|board| window.push(0, board));
    let scratch = &mut Scratch::new(simd);
    search::<i8x16<S>, false>(simd, scratch, (&window, 0), limit, &mut findings, &mut vectors);

    let mut steps = Steps::new();
    let bound = Bound::<i8x16<S>>::new(&window.axes(simd, 0), limit, &mut steps);
    let masks = |tilts_left| {
        let by_rows = [bound.hopeful(1, tilts_left).transposed(), *bound.hopeful(0, tilts_left)];
        by_rows.map(|cells| u64::from_le_bytes(cells.0.map(|row| row[0] as u8)))
    };
    (vectors, (1..=limit).map(masks).collect())
}
