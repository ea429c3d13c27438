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
const NOWHERE: u8 = 0;
/// The stop of a marble that rolls into a hole.
pub(super) const FELL: u8 = 1;
/// Stands for blue's run if blue is in red's run, and comes first there.
pub(super) const SWAPPED: u8 = 2;
pub(super) const FIRST_RUN: u8 = 3;

/// Each axis has two *ways*: towards lower cells, and towards higher ones.
const WAYS: [[Direction; 2]; 2] =
    [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];

/// A vector with a byte for each run.
pub(super) trait Row<S: Simd>:
    SimdInt<S, Element = u8, ByteVector = Self, Block = u8x16<S>, Mask: Select<Self>>
{
}
impl<S: Simd, V> Row<S> for V where
    V: SimdInt<S, Element = u8, ByteVector = V, Block = u8x16<S>, Mask: Select<V>>
{
}

/// The runs of one axis, with numbers below `N`.
pub(super) struct Axis<const N: usize> {
    /// The first number that no run has.
    pub len: usize,
    /// By cell.
    pub run_of: [u8; 128],
    /// By way and run: the cell at its end, and its stop.
    pub ends: [[u8; N]; 2],
    pub stops: [[u8; N]; 2],
    /// The stop of the second of two marbles that share the run, unless they fall.
    pub second_stops: [[u8; N]; 2],
}

/// How many numbers the axis with more runs needs.
#[inline(always)]
pub(super) fn numbers(layout: &Layout) -> usize {
    let runs = |axis| first_cells(layout, axis).count_ones() as usize;
    usize::from(FIRST_RUN) + runs(0).max(runs(1))
}

#[inline(always)]
fn first_cells(layout: &Layout, axis: usize) -> u128 {
    let forward = WAYS[axis][1];
    layout.floor() & !layout.can_roll(forward).shift(true, layout.size().step(forward) as u32)
}

impl<const N: usize> Axis<N> {
    pub const EMPTY: Self = Self {
        len: 0,
        run_of: [NOWHERE; 128],
        ends: [[0; N]; 2],
        stops: [[NOWHERE; N]; 2],
        second_stops: [[NOWHERE; N]; 2],
    };

    /// Fills in the horizontal and the vertical axis. `V` has `N` lanes, at least [`numbers`].
    #[inline(always)]
    pub fn describe<S: Simd, V: Row<S>, M: Mask>(
        simd: S,
        layout: &Layout,
        [horizontal, vertical]: &mut [Self; 2],
    ) {
        horizontal.number::<M>(layout, 0);
        vertical.number::<M>(layout, 1);
        horizontal.find_stops::<S, V, M>(simd, layout, 0, &vertical.run_of);
        vertical.find_stops::<S, V, M>(simd, layout, 1, &horizontal.run_of);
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
    fn number<M: Mask>(&mut self, layout: &Layout, axis: usize) {
        let step = layout.size().step(WAYS[axis][1]);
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
    fn find_stops<S: Simd, V: Row<S>, M: Mask>(
        &mut self,
        simd: S,
        layout: &Layout,
        axis: usize,
        across: &[u8; 128],
    ) {
        let (step, across) =
            (layout.size().step(WAYS[axis][1]) as u8, &across[..8 * size_of::<M>()]);
        let rolling = WAYS[axis].map(|direction| layout.can_roll(direction));
        let (numbers, nowhere) = (V::from_fn(simd, |lane| lane as u8), V::splat(simd, NOWHERE));
        let is_run = numbers.simd_ge(FIRST_RUN) & numbers.simd_lt(self.len as u8);
        for way in 0..2 {
            let ends = V::from_slice(simd, &self.ends[way]);
            let behind = if way == 0 { ends + step } else { ends - step };
            // Only a hole lets a marble roll on from the end of its run.
            let falls = are_in(rolling[way], ends);
            let has_room_behind = are_in(rolling[1 - way] & !rolling[way], ends) & is_run;
            let stops = falls.select(V::splat(simd, FELL), look_up(across, ends));
            is_run.select(stops, nowhere).store_slice(&mut self.stops[way]);
            has_room_behind
                .select(look_up(across, behind), nowhere)
                .store_slice(&mut self.second_stops[way]);
        }
    }
}

/// Each lane's entry in a table of several vectors. A shuffle gives 0 for the lanes beyond its own.
#[inline(always)]
fn look_up<S: Simd, V: Row<S>>(table: &[u8], cells: V) -> V {
    let mut found = V::splat(cells.token(), 0);
    for (chunk, entries) in table.chunks_exact(V::LEN).enumerate() {
        found |= V::from_slice(cells.token(), entries)
            .swizzle_dyn_precise(cells - (chunk * V::LEN) as u8);
    }
    found
}

/// The lanes whose cell is in a mask. One shuffle finds each cell's byte, and one its bit.
#[inline(always)]
fn are_in<S: Simd, V: Row<S>>(mask: u128, cells: V) -> V::Mask {
    let bytes = V::block_splat(u8x16::load_array(cells.token(), mask.to_le_bytes()));
    let bit =
        V::from_fn(cells.token(), |lane| 1 << (lane % 8)).swizzle_dyn_within_blocks(cells & 7);
    (bytes.swizzle_dyn_within_blocks(cells >> 3) & bit).simd_eq(bit)
}
