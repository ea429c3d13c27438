//! The retrograde search by runs, which is fast because it works on pairs of runs and not on pairs
//! of cells. A 10×10 layout has some 50 floor cells, but only about 16 runs on an axis.
//!
//! The search rests on two facts:
//!
//! - The result of a tilt depends only on which [runs] along its axis the marbles are in, and on
//!   the marbles' order if they share a run.
//! - A shortest solution changes axis with every tilt.
//!
//! So there are two [tables], one for each axis, with an *entry* for each pair of red's run and
//! blue's run. The entries for one run of red are a *row*. An entry is the fewest tilts that win if
//! the first tilt is along that axis. It can be computed from the other axis's table: tilt both
//! ways, look up the two resulting states, take the smaller entry, and add 1.
//!
//! A *sweep* recomputes one axis's table. All entries start as "no win", and the sweeps alternate
//! between the axes until nothing changes. Here is an example. Runs are numbered from 3, because
//! the lower numbers have special meanings, and a hole ends a run as a wall does.
//!
//! ```text
//!   layout       horizontal runs    vertical runs
//!   . . # .      3 3 # 4            3 4 # 5
//!   . . . O      5 5 5 O            3 4 6 O
//! ```
//!
//! 1. Sweep 1 is horizontal. With red in run 5 and blue in run 3 or 4, a tilt to the right wins, so
//!    those two entries become 1.
//! 2. Sweep 2 is vertical. With red in vertical run 6 and blue in vertical run 4, a tilt up leaves
//!    red in horizontal run 5 and blue in horizontal run 3. That entry is 1, so this entry becomes
//!    2.
//!
//! In the end, a placement has one entry in each table, and its answer is the smaller of the two.

mod runs;
mod tables;

use fearless_simd::{Simd, u8x16, u8x32, u8x64};
use runs::{AxisRuns, FELL, RunVector};
use tables::{MOST_SWEEPS, Tables};

use super::Answers;
use crate::board::Layout;
use crate::board::mask::Mask;

/// Does the work of [`super::search`], with the narrowest vector that has a lane for every run.
/// Returns `None` if the layout has too many runs for the widest vector, or needs [`MOST_SWEEPS`]
/// sweeps or more.
pub(super) fn search<S: Simd>(
    simd: S,
    layout: &Layout,
    threshold: u32,
    answers: Option<&mut Answers>,
) -> Option<u32> {
    // `vectorize` compiles the closure with the instructions of `simd`, as `Cpu::enter` does.
    macro_rules! search_with_width {
        ($vector:ident, $lanes:literal, $mask:ty) => {
            simd.vectorize(
                #[inline(always)]
                || search_with::<S, $vector<S>, $lanes, $mask>(simd, layout, threshold, answers),
            )
        };
    }
    // A WebAssembly module is downloaded, so its size matters. It gets only the code for 32 lanes,
    // which suits 10×10 boards.
    const EVERY_WIDTH: bool = !cfg!(target_family = "wasm");
    match (layout.size().fits_8x8(), runs::lanes_needed(layout)) {
        (true, ..=16) if EVERY_WIDTH => search_with_width!(u8x16, 16, u64),
        (true, ..=32) => search_with_width!(u8x32, 32, u64),
        (_, ..=64) if EVERY_WIDTH => search_with_width!(u8x64, 64, u128),
        _ => None,
    }
}

/// The search with vectors `V` of `N` lanes, and with masks `M` that have a bit for every cell.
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
    // No placement needs more tilts than there were sweeps. So the result is at most `threshold`,
    // and the caller accepts any number up to that.
    if sweeps <= threshold {
        return Some(0);
    }

    let reds = match answers {
        Some(_) => M::truncate(layout.floor()),
        // Only the most tilts are wanted, so it is enough to visit the red cells of the rows that
        // changed last. Suppose that the greatest entry in the two tables, other than "no win", is
        // 20. Then every entry of 20 is in a row that changed last, because a later sweep of its
        // table could only find greater entries.
        //
        // - If some placement's answer is 20, then it has an entry of 20, so its red cell is
        //   visited.
        // - Otherwise, take a placement with an entry of 20, and make the best tilt along that
        //   entry's axis. The marbles stay in their runs, so the new placement has the same entry
        //   of 20, and its red cell is visited. Its entry on the other axis is 19, which is then
        //   the most.
        None => {
            // The last argument is the difference between neighbouring cell numbers in a run.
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

/// Sweeps the two tables in turn until no entry can change. Returns the number of sweeps and, for
/// each axis, the set of rows that changed in the last sweep to change that axis's table. Returns
/// `None` on reaching [`MOST_SWEEPS`].
///
/// Counting from 1, sweep `k` finds only entries of `k - 1` and `k` tilts. So no placement needs
/// more tilts than there were sweeps.
#[inline(always)]
fn sweep_until_stable<S: Simd, V: RunVector<S>, const N: usize>(
    tables: &mut Tables<S, V, N>,
) -> Option<(u32, [u64; 2])> {
    // These are sets of rows, with a bit for each run number. A row is `stale`, and must be
    // recomputed, only if it reads a row that the previous sweep changed. For the first sweep of
    // each axis, the row `FELL` counts as changed. That row stands for a red marble that has
    // fallen, so it holds the wins.
    let (mut changed, mut last_changed) = (0, [0; 2]);
    for sweeps in 0..MOST_SWEEPS {
        let axis = sweeps as usize % 2;
        let stale = tables.rows_that_read(axis, changed | u64::only_if(sweeps < 2, FELL));
        // The first sweep may have nothing to do although a vertical tilt wins.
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
