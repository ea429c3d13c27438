//! Numbers a layout's runs, and finds where a tilt takes a marble from each run. With these tables,
//! the search by runs can tilt without looking at cells.
//!
//! A run is a stretch of floor between two walls, and in this search a hole ends a run too. The
//! runs of each axis are numbered from 3, in the order of their first cells. The numbers 0 to 2
//! have special meanings.
//!
//! ```text
//!   layout       horizontal runs    vertical runs
//!   . . # .      3 3 # 4            3 4 # 5
//!   . . . O      5 5 5 O            3 4 6 O
//! ```
//!
//! A tilt to the left takes a marble from anywhere in horizontal run 5 to that run's first cell,
//! its slide target. The next tilt will be vertical, so all that matters about that cell is that it
//! lies in vertical run 3. The *target run* is the run of the other axis that holds the slide
//! target.
//!
//! If both marbles are in run 5, the rear marble stops one cell short, in vertical run 4. That is
//! the *rear target run*. These are the tables for the horizontal axis above:
//!
//! ```text
//!   horizontal run             3   4        5
//!   target run, left           3   5        3
//!   target run, right          4   5        FELL
//!   rear target run, left      4   NO_RUN   4
//!   rear target run, right     3   NO_RUN   NO_RUN
//! ```

use fearless_simd::{prelude::*, u8x16};

use crate::board::mask::Mask;
use crate::board::{Direction, Layout};

/// The run number of a cell that is not floor. It is also the target run in cases that cannot win,
/// such as a rear marble that follows the other marble into a hole.
const NO_RUN: u8 = 0;
/// The target run of a marble that rolls into a hole.
pub(super) const FELL: u8 = 1;
/// Replaces blue's run number when both marbles are in one run and blue is on the lower cell, which
/// is to the left of red or above it. The two orders tilt differently, so the search's
/// [tables](super::tables), which are indexed by both marbles' runs, need an entry for each.
pub(super) const SWAPPED: u8 = 2;
/// The lowest number of a real run.
pub(super) const FIRST_RUN: u8 = 3;

/// The direction for each axis and way.
const DIRECTIONS: [[Direction; 2]; 2] =
    [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];

/// A SIMD vector of bytes, with a lane for each run number: `u8x16`, `u8x32` or `u8x64`. The trait
/// only gives a short name to these bounds.
pub(super) trait RunVector<S: Simd>:
    SimdInt<S, Element = u8, ByteVector = Self, Block = u8x16<S>, Mask: Select<Self>>
{
}
impl<S: Simd, V> RunVector<S> for V where
    V: SimdInt<S, Element = u8, ByteVector = V, Block = u8x16<S>, Mask: Select<V>>
{
}

/// The runs of one axis. All run numbers are below `N`.
///
/// Indices into these arrays are taken `% N` or `% 128`. That changes no valid index, and lets the
/// compiler drop the bounds checks.
pub(super) struct AxisRuns<const N: usize> {
    /// One more than the highest run number.
    pub len: usize,
    /// The run number of each cell.
    pub run_of: [u8; 128],
    /// `ends[way][run]` is the last cell of the run in that way.
    pub ends: [[u8; N]; 2],
    /// `target_runs[way][run]` is the run of the other axis in which a lone marble stops, or
    /// [`FELL`].
    pub target_runs: [[u8; N]; 2],
    /// Like `target_runs`, but for the rear one of two marbles that share the run. It is [`NO_RUN`]
    /// if both marbles fall, or if the run has room for only one.
    pub rear_target_runs: [[u8; N]; 2],
}

/// The number of lanes that a vector needs for this layout: one for each special number, and one
/// for each run of the axis that has more runs.
#[inline(always)]
pub(super) fn lanes_needed(layout: &Layout) -> usize {
    let runs = |axis| first_cells(layout, axis).count_ones() as usize;
    usize::from(FIRST_RUN) + runs(0).max(runs(1))
}

/// The first cell of each run of an axis. Those are the floor cells that no marble can roll forward
/// into.
#[inline(always)]
fn first_cells(layout: &Layout, axis: usize) -> u128 {
    let forward = DIRECTIONS[axis][1];
    layout.floor() & !layout.can_roll(forward).shift_higher(layout.size().step(forward) as u32)
}

impl<const N: usize> AxisRuns<N> {
    pub const EMPTY: Self = Self {
        len: 0,
        run_of: [NO_RUN; 128],
        ends: [[0; N]; 2],
        target_runs: [[NO_RUN; N]; 2],
        rear_target_runs: [[NO_RUN; N]; 2],
    };

    /// Fills in the runs of both axes, which must start as [`Self::EMPTY`]. `V` has `N` lanes, and
    /// `N` must be at least [`lanes_needed`]. `M` is a mask type with a bit for each of the
    /// layout's cells.
    #[inline(always)]
    pub fn build_both<S: Simd, V: RunVector<S>, M: Mask>(
        simd: S,
        layout: &Layout,
        [horizontal, vertical]: &mut [Self; 2],
    ) {
        horizontal.number_runs::<M>(layout, 0);
        vertical.number_runs::<M>(layout, 1);
        horizontal.find_target_runs::<S, V, M>(simd, layout, 0, &vertical.run_of);
        vertical.find_target_runs::<S, V, M>(simd, layout, 1, &horizontal.run_of);
    }

    /// The mask of all cells in `runs`, a set with a bit for each run number. `step` is the
    /// difference between the numbers of neighbouring cells along this axis.
    #[inline(always)]
    pub fn cells_of<M: Mask>(&self, runs: u64, step: u8) -> M {
        let mut cells = M::EMPTY;
        for run in runs.set_bits().map(|run| usize::from(run) % N) {
            let mut cell = self.ends[0][run];
            while cell <= self.ends[1][run] {
                cells |= M::only(cell);
                cell += step;
            }
        }
        cells
    }

    /// Fills in `len`, `run_of` and `ends`. Each first cell starts a new run. Every other floor
    /// cell, in ascending order, joins the run of the cell before it.
    #[inline(always)]
    fn number_runs<M: Mask>(&mut self, layout: &Layout, axis: usize) {
        let step = layout.size().step(DIRECTIONS[axis][1]);
        let first_cells = M::truncate(first_cells(layout, axis));
        let mut run = usize::from(FIRST_RUN);
        for cell in first_cells.set_bits() {
            self.run_of[usize::from(cell) % 128] = run as u8;
            (self.ends[0][run % N], self.ends[1][run % N]) = (cell, cell);
            run += 1;
        }
        self.len = run;
        for cell in (M::truncate(layout.floor()) & !first_cells).set_bits() {
            let run = self.run_of[(usize::from(cell) - step) % 128];
            self.run_of[usize::from(cell) % 128] = run;
            self.ends[1][usize::from(run) % N] = cell;
        }
    }

    /// Fills in `target_runs` and `rear_target_runs` for all runs at once, with one run in each
    /// lane. `crossing_run_of` is the other axis's `run_of`.
    #[inline(always)]
    fn find_target_runs<S: Simd, V: RunVector<S>, M: Mask>(
        &mut self,
        simd: S,
        layout: &Layout,
        axis: usize,
        crossing_run_of: &[u8; 128],
    ) {
        // The table is cut to the cells that `M` has bits for, so that a lookup needs fewer
        // shuffles.
        let (step, crossing_run_of) =
            (layout.size().step(DIRECTIONS[axis][1]) as u8, &crossing_run_of[..8 * size_of::<M>()]);
        let rolling = DIRECTIONS[axis].map(|direction| layout.can_roll(direction));
        let (run_numbers, no_run) = (V::from_fn(simd, |lane| lane as u8), V::splat(simd, NO_RUN));
        let is_run = run_numbers.simd_ge(FIRST_RUN) & run_numbers.simd_lt(self.len as u8);
        for way in 0..2 {
            let ends = V::from_slice(simd, &self.ends[way]);
            // The cell where a rear marble stops. `rear_marble_stops` also holds if that cell is a
            // hole, but the run number of a hole is `NO_RUN` anyway.
            let behind = if way == 0 { ends + step } else { ends - step };
            // If a marble can roll on from the end of its run, the next cell must be a hole.
            let falls = are_in_mask(rolling[way], ends);
            let rear_marble_stops = are_in_mask(rolling[1 - way] & !rolling[way], ends) & is_run;
            let target_runs =
                falls.select(V::splat(simd, FELL), table_lookup(crossing_run_of, ends));
            is_run.select(target_runs, no_run).store_slice(&mut self.target_runs[way]);
            rear_marble_stops
                .select(table_lookup(crossing_run_of, behind), no_run)
                .store_slice(&mut self.rear_target_runs[way]);
        }
    }
}

/// Returns `table[cell]` for the cell in each lane, where the table may be longer than a vector.
///
/// A shuffle (`pshufb`, `vpermb` or `tbl`) can look up in only one vector's worth of the table. But
/// `swizzle_dyn_precise` gives 0 for an index that is out of range, so the results for all chunks
/// of the table can be ORed together. With 32 lanes, for example, cell 40 is out of range in chunk
/// 0, and is index 8 in chunk 1. Cell 5 is index 5 in chunk 0, and wraps round to 229 in chunk 1.
#[inline(always)]
fn table_lookup<S: Simd, V: RunVector<S>>(table: &[u8], cells: V) -> V {
    let mut found = V::splat(cells.token(), 0);
    for (chunk, entries) in table.chunks_exact(V::LEN).enumerate() {
        found |= V::from_slice(cells.token(), entries)
            .swizzle_dyn_precise(cells - (chunk * V::LEN) as u8);
    }
    found
}

/// Returns a lane mask that says, for the cell in each lane, whether its bit is set in `mask`.
///
/// Each lane tests `bytes[cell / 8] & (1 << (cell % 8))`, and both operands come from a shuffle
/// (`pshufb` or `tbl`). For cell 21, the first shuffle picks `1 << 5` from a table of single bits,
/// and the second picks byte 2 of the mask. These shuffles work within blocks of 16 lanes, so every
/// block holds a copy of both tables.
#[inline(always)]
fn are_in_mask<S: Simd, V: RunVector<S>>(mask: u128, cells: V) -> V::Mask {
    let bytes = V::block_splat(u8x16::load_array(cells.token(), mask.to_le_bytes()));
    let bit =
        V::from_fn(cells.token(), |lane| 1 << (lane % 8)).swizzle_dyn_within_blocks(cells & 7);
    (bytes.swizzle_dyn_within_blocks(cells >> 3) & bit).simd_eq(bit)
}
