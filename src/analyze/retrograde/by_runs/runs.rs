//! A layout as runs: the stretches of floor between walls. Here a hole ends a run too.
//!
//! The runs of each axis are numbered in the order of their first cells. A tilt along one axis
//! takes a marble to an end of its run, and so into a run of the other axis: its *stop*.
//!
//! ```text
//!   layout       horizontal    vertical     stops of the horizontal runs
//!   . . # .      3 3 # 4       3 4 # 5               3   4   5
//!   . . . O      5 5 5 O       3 4 6 O      left     3   5   3
//!                                           right    4   5   FELL
//! ```

use fearless_simd::{prelude::*, u8x16};

use crate::board::mask::Mask;
use crate::board::{Direction, Layout};

/// The run of a cell that is no floor, and the stop of a marble that cannot be there.
const NO_RUN: u8 = 0;
/// The stop of a marble that rolls into a hole.
pub(super) const FELL: u8 = 1;
/// Stands for blue's run if blue is in red's run, and comes first there.
pub(super) const SWAPPED: u8 = 2;
pub(super) const FIRST_RUN: u8 = 3;

/// Each axis has two *ways*: towards lower cells, and towards higher ones.
const DIRECTIONS: [[Direction; 2]; 2] =
    [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];

/// A vector with a byte for each run.
pub(super) trait RunVector<S: Simd>:
    SimdInt<S, Element = u8, ByteVector = Self, Block = u8x16<S>, Mask: Select<Self>>
{
}
impl<S: Simd, V> RunVector<S> for V where
    V: SimdInt<S, Element = u8, ByteVector = V, Block = u8x16<S>, Mask: Select<V>>
{
}

/// The runs of one axis, with numbers below `N`.
pub(super) struct AxisRuns<const N: usize> {
    /// The first number that no run has.
    pub len: usize,
    /// By cell.
    pub run_of: [u8; 128],
    /// By way and run: the cell at its end, and its stop.
    pub ends: [[u8; N]; 2],
    pub target_runs: [[u8; N]; 2],
    /// The stop of the second of two marbles that share the run, unless they fall.
    pub rear_target_runs: [[u8; N]; 2],
}

/// How many numbers the axis with more runs needs.
#[inline(always)]
pub(super) fn lanes_needed(layout: &Layout) -> usize {
    let runs = |axis| first_cells(layout, axis).count_ones() as usize;
    usize::from(FIRST_RUN) + runs(0).max(runs(1))
}

#[inline(always)]
fn first_cells(layout: &Layout, axis: usize) -> u128 {
    let forward = DIRECTIONS[axis][1];
    layout.floor() & !layout.can_roll(forward).shift(true, layout.size().step(forward) as u32)
}

impl<const N: usize> AxisRuns<N> {
    pub const EMPTY: Self = Self {
        len: 0,
        run_of: [NO_RUN; 128],
        ends: [[0; N]; 2],
        target_runs: [[NO_RUN; N]; 2],
        rear_target_runs: [[NO_RUN; N]; 2],
    };

    /// Fills in the horizontal and the vertical axis. `V` has `N` lanes, at least [`lanes_needed`].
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

    /// The cells of some runs, in which neighbours are `step` apart.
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

    #[inline(always)]
    fn find_target_runs<S: Simd, V: RunVector<S>, M: Mask>(
        &mut self,
        simd: S,
        layout: &Layout,
        axis: usize,
        crossing_run_of: &[u8; 128],
    ) {
        let (step, crossing_run_of) =
            (layout.size().step(DIRECTIONS[axis][1]) as u8, &crossing_run_of[..8 * size_of::<M>()]);
        let rolling = DIRECTIONS[axis].map(|direction| layout.can_roll(direction));
        let (run_numbers, no_run) = (V::from_fn(simd, |lane| lane as u8), V::splat(simd, NO_RUN));
        let is_run = run_numbers.simd_ge(FIRST_RUN) & run_numbers.simd_lt(self.len as u8);
        for way in 0..2 {
            let ends = V::from_slice(simd, &self.ends[way]);
            let behind = if way == 0 { ends + step } else { ends - step };
            // Only a hole lets a marble roll on from the end of its run.
            let falls = are_in_mask(rolling[way], ends);
            let has_room_behind = are_in_mask(rolling[1 - way] & !rolling[way], ends) & is_run;
            let target_runs =
                falls.select(V::splat(simd, FELL), table_lookup(crossing_run_of, ends));
            is_run.select(target_runs, no_run).store_slice(&mut self.target_runs[way]);
            has_room_behind
                .select(table_lookup(crossing_run_of, behind), no_run)
                .store_slice(&mut self.rear_target_runs[way]);
        }
    }
}

/// Each lane's entry in a table of several vectors. A shuffle gives 0 for the lanes beyond its own.
#[inline(always)]
fn table_lookup<S: Simd, V: RunVector<S>>(table: &[u8], cells: V) -> V {
    let mut found = V::splat(cells.token(), 0);
    for (chunk, entries) in table.chunks_exact(V::LEN).enumerate() {
        found |= V::from_slice(cells.token(), entries)
            .swizzle_dyn_precise(cells - (chunk * V::LEN) as u8);
    }
    found
}

/// The lanes whose cell is in a mask. One shuffle finds each cell's byte, and one its bit.
#[inline(always)]
fn are_in_mask<S: Simd, V: RunVector<S>>(mask: u128, cells: V) -> V::Mask {
    let bytes = V::block_splat(u8x16::load_array(cells.token(), mask.to_le_bytes()));
    let bit =
        V::from_fn(cells.token(), |lane| 1 << (lane % 8)).swizzle_dyn_within_blocks(cells & 7);
    (bytes.swizzle_dyn_within_blocks(cells >> 3) & bit).simd_eq(bit)
}
