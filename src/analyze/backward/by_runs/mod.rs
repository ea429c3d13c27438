//! The search over a table of runs for each axis.
//!
//! What a tilt does depends only on the marbles' [runs] along its axis, and on their order if they
//! share one. And a shortest solution changes axis with every tilt. So the [tables] of the two axes
//! follow from each other. *Sweeps* work them out in turn, until nothing changes.

mod runs;
mod tables;

use fearless_simd::{Simd, u8x16, u8x32, u8x64};
use runs::{Axis, FELL, SWAPPED};
use tables::{MOST_TILTS, Row, Tables};

use super::Answers;
use crate::board::Layout;
use crate::board::mask::Mask;

/// As [`super::search`]. `None` if the runs outgrow a vector, or the tilts a byte.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    layout: &Layout,
    known: u32,
    answers: Option<&mut Answers>,
) -> Option<u32> {
    match (layout.size().is_compact(), runs::numbers(layout)) {
        (true, ..=16) => search_with::<S, u8x16<S>, u64, 16>(simd, layout, known, answers),
        (true, ..=32) => search_with::<S, u8x32<S>, u64, 32>(simd, layout, known, answers),
        (_, ..=64) => search_with::<S, u8x64<S>, u128, 64>(simd, layout, known, answers),
        _ => None,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn search_with<S: Simd, V: Row<S>, M: Mask, const N: usize>(
    simd: S,
    layout: &Layout,
    known: u32,
    answers: Option<&mut Answers>,
) -> Option<u32> {
    let mut axes = [const { Axis::EMPTY }; 2];
    Axis::describe::<M>(layout, &mut axes);
    let mut tables = Tables::<S, V, N>::empty(simd, &axes);
    tables.start();

    // Sets of rows. A row is *stale* if one that it reads has changed.
    let [mut stale, mut stale_next] = [0, 1].map(|axis| axes[axis].leading_to[usize::from(FELL)]);
    let mut last_changed = [0; 2];
    let mut sweeps = 0;
    while stale | stale_next != 0 {
        if sweeps == MOST_TILTS {
            return None;
        }
        let axis = sweeps as usize % 2;
        let mut changed = 0;
        for run in stale.cells() {
            let has_changed = tables.update(axis, run);
            changed |= u64::only_if(has_changed, run);
            // Nothing leads to `SWAPPED`. A choice of masks would be compiled to a branch.
            let read = std::hint::select_unpredictable(has_changed, run, SWAPPED);
            stale_next |= axes[1 - axis].leading_to[usize::from(read) % N];
        }
        if changed != 0 {
            last_changed[axis] = changed;
        }
        (stale, stale_next, sweeps) = (stale_next, 0, sweeps + 1);
    }
    // Sweep k finds only entries of k - 1 and k tilts.
    if sweeps <= known {
        return Some(0);
    }

    let cells = layout.size().inner_rows() * layout.size().stride();
    let mut most = 0;
    if let Some(answers) = answers {
        for red in M::truncate(layout.floor()).cells() {
            let mut by_blue = [0; 128];
            let (wins, most_here) = tables.placements(red, cells, &mut by_blue);
            let entries = answers.add(red, wins, most_here).iter_mut();
            entries.zip(&by_blue).for_each(|(entry, &tilts)| *entry = tilts.into());
            most = most.max(most_here);
        }
        return Some(most);
    }
    // Some hardest placement uses the greatest entry, and so a row that changed last.
    for (axis, step) in [1, layout.size().stride()].into_iter().enumerate() {
        for run in last_changed[axis].cells() {
            let [mut red, last] = [0, 1].map(|way| axes[axis].ends[way][usize::from(run) % N]);
            while red <= last {
                most = most.max(tables.placements(red, cells, &mut [0; 128]).1);
                red += step as u8;
            }
        }
    }
    Some(most)
}
