//! The search over a table of runs for each axis.
//!
//! What a tilt does depends only on the marbles' [runs] along its axis, and on their order if they
//! share one. And a shortest solution changes axis with every tilt. So the [tables] of the two axes
//! follow from each other. *Sweeps* work them out in turn, until nothing changes.

mod runs;
mod tables;

use fearless_simd::{Simd, u8x16, u8x32, u8x64};
use runs::{AxisRuns, FELL, RunVector};
use tables::{MOST_SWEEPS, Tables};

use super::Answers;
use crate::board::Layout;
use crate::board::mask::Mask;

/// As [`super::search`]. `None` if the runs outgrow a vector, or the sweeps [`MOST_SWEEPS`].
pub(super) fn search<S: Simd>(
    simd: S,
    layout: &Layout,
    threshold: u32,
    answers: Option<&mut Answers>,
) -> Option<u32> {
    macro_rules! search_with_width {
        ($vector:ident, $lanes:literal, $mask:ty) => {
            simd.vectorize(
                #[inline(always)]
                || search_with::<S, $vector<S>, $lanes, $mask>(simd, layout, threshold, answers),
            )
        };
    }
    // A WebAssembly module is downloaded, so it gets only the width that suits 10×10.
    const EVERY_WIDTH: bool = !cfg!(target_family = "wasm");
    match (layout.size().fits_8x8(), runs::lanes_needed(layout)) {
        (true, ..=16) if EVERY_WIDTH => search_with_width!(u8x16, 16, u64),
        (true, ..=32) => search_with_width!(u8x32, 32, u64),
        (_, ..=64) if EVERY_WIDTH => search_with_width!(u8x64, 64, u128),
        _ => None,
    }
}

#[inline(always)]
fn search_with<S: Simd, V: RunVector<S>, const N: usize, M: Mask>(
    simd: S,
    layout: &Layout,
    threshold: u32,
    mut answers: Option<&mut Answers>,
) -> Option<u32> {
    let mut axes = [const { AxisRuns::EMPTY }; 2];
    AxisRuns::build_both::<S, V, M>(simd, layout, &mut axes);
    let mut tables = Tables::<S, V, N>::empty(simd, &axes);
    tables.initialise();
    let (sweeps, last_changed) = sweep_until_stable(&mut tables)?;
    if sweeps <= threshold {
        return Some(0);
    }

    let reds = match answers {
        Some(_) => M::truncate(layout.floor()),
        // A placement with the greatest entry takes that many tilts. If none does, a tilt along that
        // entry's axis leads to one that takes one fewer, in the same runs. Either way, red is in a
        // row that changed last.
        None => {
            axes[0].cells_of::<M>(last_changed[0], 1)
                | axes[1].cells_of(last_changed[1], layout.size().stride() as u8)
        }
    };
    let cells = layout.size().inner_rows() * layout.size().stride();
    let (mut most, mut by_blue) = (V::splat(simd, 0), [0; 128]);
    for red in reds.set_bits() {
        let (wins, most_here) = tables.answers_for_red(red, cells, &mut by_blue);
        if let Some(answers) = &mut answers {
            let entries = answers.record_wins(red, wins, most_here.reduce_max().into()).iter_mut();
            entries.zip(&by_blue).for_each(|(entry, &tilts)| *entry = tilts.into());
        }
        most = most.max(most_here);
    }
    Some(most.reduce_max().into())
}

/// Fills the tables. Returns the number of sweeps, and for each axis the rows that changed last.
/// Sweep `k` finds only entries of `k - 1` and `k` tilts, so no placement has more tilts than that.
#[inline(always)]
fn sweep_until_stable<S: Simd, V: RunVector<S>, const N: usize>(
    tables: &mut Tables<S, V, N>,
) -> Option<(u32, [u64; 2])> {
    // Sets of rows. Only those that read a changed one can change, and at first that is `FELL`.
    let (mut changed, mut last_changed) = (0, [0; 2]);
    for sweeps in 0..MOST_SWEEPS {
        let axis = sweeps as usize % 2;
        let stale = tables.rows_that_read(axis, changed | u64::only_if(sweeps < 2, FELL));
        if stale == 0 && sweeps > 0 {
            return Some((sweeps, last_changed));
        }
        changed = 0;
        for run in stale.set_bits() {
            changed |= u64::only_if(tables.update_row(axis, run), run);
        }
        if changed != 0 {
            last_changed[axis] = changed;
        }
    }
    None
}
