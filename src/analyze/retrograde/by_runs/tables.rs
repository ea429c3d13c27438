//! For each axis, the fewest tilts that win if the first is along it.
//!
//! A table has a row for red's run, and a lane for blue's. Marbles that share a run are on the
//! diagonal if red comes first, and in the lane [`SWAPPED`] otherwise. A row is a vector of bytes,
//! so that one shuffle tilts every blue:
//!
//! ```text
//!   blue's run                           3   4   5   6
//!   its stop, going left                 3   5   3   4     the lanes to read
//!   the row of red's stop, other axis    7   -   3   5     - is no win so far
//!   shuffled, and one tilt more          8   4   8   -
//! ```

use fearless_simd::prelude::*;

use super::runs::{AxisRuns, FELL, FIRST_RUN, RunVector, SWAPPED};

const NO_WIN: u8 = u8::MAX;
/// A little under what a byte holds, so that the hardest layout that we know tests the way out.
pub(super) const MOST_SWEEPS: u32 = 240;

/// `V` has `N` lanes.
pub(super) struct Tables<'a, S, V, const N: usize> {
    simd: S,
    axes: &'a [AxisRuns<N>; 2],
    /// By axis and run.
    rows: [[V; N]; 2],
    /// By axis, run and way: the lane that each blue reads. Stored, as a row is updated many times.
    shuffle_indices: [[[V; 2]; N]; 2],
}

impl<'a, S: Simd, V: RunVector<S>, const N: usize> Tables<'a, S, V, N> {
    #[inline(always)]
    pub fn empty(simd: S, axes: &'a [AxisRuns<N>; 2]) -> Self {
        let no_wins = V::splat(simd, NO_WIN);
        Self { simd, axes, rows: [[no_wins; N]; 2], shuffle_indices: [[[no_wins; 2]; N]; 2] }
    }

    /// Enters the wins, where red fell and blue did not, and finds the lanes.
    #[inline(always)]
    pub fn initialise(&mut self) {
        let red_fell =
            V::from_fn(self.simd, |blue| if blue < FIRST_RUN.into() { NO_WIN } else { 0 });
        for (axis, AxisRuns { target_runs, rear_target_runs, ends, len, .. }) in
            self.axes.iter().enumerate()
        {
            self.rows[axis][usize::from(FELL)] = red_fell;
            for red in FIRST_RUN.into()..N.min(*len) {
                for (way, red_ahead) in [red as u8, SWAPPED].into_iter().enumerate() {
                    let blues = (self.load(&target_runs[way]), self.load(&ends[way]));
                    let lanes = self.lanes_of((target_runs[way][red], ends[way][red]), blues);
                    self.shuffle_indices[axis][red][way] =
                        self.with_lane(lanes, red_ahead, rear_target_runs[way][red]);
                }
            }
        }
    }

    /// Works out a row from the other axis's table, and tells whether it changed.
    #[inline(always)]
    pub fn update_row(&mut self, axis: usize, run: u8) -> bool {
        let (AxisRuns { target_runs, rear_target_runs, .. }, other) =
            (&self.axes[axis], &self.rows[1 - axis]);
        let red = usize::from(run) % N;
        let mut after_tilt = self.splat(NO_WIN);
        for (way, blue_ahead) in [SWAPPED, run].into_iter().enumerate() {
            let target_run = usize::from(target_runs[way][red]) % N;
            let rolled = other[target_run].swizzle_dyn(self.shuffle_indices[axis][red][way]);
            // Behind blue, red stops a cell short, and so in another row.
            let blocked = other[usize::from(rear_target_runs[way][red]) % N].as_slice()[target_run];
            after_tilt = after_tilt.min(self.with_lane(rolled, blue_ahead, blocked));
        }
        let row = after_tilt.saturating_add(self.splat(1));
        std::mem::replace(&mut self.rows[axis][red], row).simd_eq(row).any_false()
    }

    /// The rows of an axis that read any of these rows of the other.
    #[inline(always)]
    pub fn rows_that_read(&self, axis: usize, rows: u64) -> u64 {
        let is_read = V::Mask::from_bitmask(self.simd, rows).select(self.splat(255), self.splat(0));
        let mut reads = self.splat(0);
        let AxisRuns { target_runs, rear_target_runs, .. } = &self.axes[axis];
        for target_runs in
            [&target_runs[0], &target_runs[1], &rear_target_runs[0], &rear_target_runs[1]]
        {
            reads |= is_read.swizzle_dyn(self.load(target_runs));
        }
        reads.simd_eq(self.splat(255)).to_bitmask()
    }

    /// Writes the tilts of a red cell with each blue below `cells`, or 0 for no win. Returns the
    /// number of wins, and lanes of which the greatest is their most tilts. A placement takes the
    /// better of its two entries.
    #[inline(always)]
    pub fn answers_for_red(&self, red: u8, cells: usize, by_blue: &mut [u8; 128]) -> (u32, V) {
        let (mut wins, mut most) = (0, self.splat(0));
        for chunk in 0..cells.div_ceil(N).min(128 / N) {
            let first = chunk * N;
            let blues = V::from_fn(self.simd, |lane| lane as u8) + self.splat(first as u8);
            let mut tilts = self.splat(NO_WIN);
            for (rows, AxisRuns { run_of, .. }) in self.rows.iter().zip(self.axes) {
                let run = run_of[usize::from(red) % 128];
                let lanes = self.lanes_of((run, red), (self.load(&run_of[first..]), blues));
                tilts = tilts.min(rows[usize::from(run) % N].swizzle_dyn(lanes));
            }
            let is_win = !(tilts.simd_eq(self.splat(NO_WIN)) | blues.simd_eq(self.splat(red)));
            let tilts = is_win.select(tilts, self.splat(0));
            tilts.store_slice(&mut by_blue[first..][..N]);
            (wins, most) = (wins + is_win.to_bitmask().count_ones(), most.max(tilts));
        }
        (wins, most)
    }

    /// The lanes of blue marbles, from the run and the cell of red and of each blue.
    #[inline(always)]
    fn lanes_of(&self, (red_run, red): (u8, u8), (blue_runs, blues): (V, V)) -> V {
        let is_swapped = blue_runs.simd_eq(self.splat(red_run)) & blues.simd_lt(self.splat(red));
        is_swapped.select(self.splat(SWAPPED), blue_runs)
    }

    /// A row with one lane replaced. The mask is loaded from so far before a set byte:
    ///
    /// ```text
    ///   … 0 [0 0 0 ff 0 0 0 0] 0 …      lane 3
    /// ```
    #[inline(always)]
    fn with_lane(&self, row: V, lane: u8, byte: u8) -> V {
        const ONE_BYTE_SET: &[u8; 128] = &{
            let mut bytes = [0; 128];
            bytes[64] = u8::MAX;
            bytes
        };
        let mask = self.load(&ONE_BYTE_SET[64 - usize::from(lane) % N..]);
        row & !mask | self.splat(byte) & mask
    }

    #[inline(always)]
    fn load(&self, bytes: &[u8]) -> V {
        V::from_slice(self.simd, &bytes[..N])
    }

    #[inline(always)]
    fn splat(&self, byte: u8) -> V {
        V::splat(self.simd, byte)
    }
}
