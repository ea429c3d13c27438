//! The two tables of the search by runs, and the step that recomputes one row of a table.
//!
//! The entry `rows[axis][red's run][blue's run]` is the fewest tilts that win if the first tilt is
//! along `axis`. If the marbles share a run, that entry is for red on the cell with the lower
//! number, and the lane [`SWAPPED`] has the entry for the other order.
//!
//! [`runs`](super::runs) numbers the runs from 3, and keeps 0 to 2 for `NO_RUN`, [`FELL`] and
//! `SWAPPED`. The row and the lane `NO_RUN` never have a win. A marble's *target run* is the run of
//! the other axis in which it stops if it is alone, and its *rear target run* is the one in which
//! it stops against the other marble.
//!
//! A row is one SIMD vector of bytes. Wherever blue is, a tilt takes red into the same target run,
//! so the new entries all come from one row of the other axis's table. One shuffle fetches them
//! all: it computes `result[lane] = row[indices[lane]]` in every lane at once. The shuffle is
//! `swizzle_dyn` in the code, and `pshufb`, `vpermb` or `tbl` in the CPU.
//!
//! ```text
//!   layout       horizontal runs    vertical runs
//!   . . # .      3 3 # 4            3 4 # 5
//!   . . . O      5 5 5 O            3 4 6 O
//! ```
//!
//! For example, take vertical row 6 of this layout, just after the horizontal table's first
//! *sweep*, which updates its rows. A tilt up leaves red in horizontal run 5, so the shuffle reads
//! horizontal row 5. A dash means that no win is known, and lanes 0 to 2 are left out.
//!
//! ```text
//!   lane                                        3   4   5   6
//!   horizontal row 5                            1   1   -   -
//!   indices: blue's target run, going up        3   3   4   NO_RUN
//!   shuffled                                    1   1   1   -
//!   plus 1 for this tilt                        2   2   2   -
//! ```
//!
//! The new row is the minimum, lane by lane, of that result and the result for a tilt down.
//!
//! Two lanes of a row are special, because there the marbles share a run and one blocks the other.
//! If red is ahead, blue stops a cell short, so that lane's index is the rear target run. That is
//! lane 6 above, where a run of one cell has no room for two marbles. If blue is ahead, red stops a
//! cell short, so that lane's entry is fetched from a different row.
//!
//! A marble that falls has the target run `FELL`, and a marble that follows it into the hole has
//! `NO_RUN`. In the *lane* `FELL` blue has fallen, so that lane never has a win.

use fearless_simd::prelude::*;

use super::runs::{AxisRuns, FELL, FIRST_RUN, RunVector, SWAPPED};

/// The entry for "no win is known". It acts as infinity, because the addition saturates.
const NO_WIN: u8 = u8::MAX;
/// The search gives up after this many sweeps, so that every entry fits in a byte. The limit is a
/// little lower than it could be, so that the hardest layout that we know, of 249 tilts, tests the
/// fallback to the search by cells.
pub(super) const MOST_SWEEPS: u32 = 240;

/// The tables of both axes. `V` is a vector of `N` bytes. Run numbers are taken `% N`, which
/// changes none of them, and lets the compiler drop the bounds checks.
pub(super) struct Tables<'a, S, V, const N: usize> {
    simd: S,
    axes: &'a [AxisRuns<N>; 2],
    /// `rows[axis][red's run]` holds the entries for every run of blue.
    rows: [[V; N]; 2],
    /// `shuffle_indices[axis][red's run][way]` says, for each run of blue, which lane of the other
    /// axis's row holds the state after that tilt. The indices are computed once and stored,
    /// because a row is updated many times.
    shuffle_indices: [[[V; 2]; N]; 2],
}

impl<'a, S: Simd, V: RunVector<S>, const N: usize> Tables<'a, S, V, N> {
    #[inline(always)]
    pub fn empty(simd: S, axes: &'a [AxisRuns<N>; 2]) -> Self {
        let no_wins = V::splat(simd, NO_WIN);
        Self { simd, axes, rows: [[no_wins; N]; 2], shuffle_indices: [[[no_wins; 2]; N]; 2] }
    }

    /// Enters the wins, and computes the shuffle indices. The wins are the row [`FELL`], in which
    /// red has fallen. It has 0 tilts to go in the lanes of real runs, where blue is still on the
    /// board.
    #[inline(always)]
    pub fn initialise(&mut self) {
        let red_fell =
            V::from_fn(self.simd, |blue| if blue < FIRST_RUN.into() { NO_WIN } else { 0 });
        for (axis, AxisRuns { target_runs, rear_target_runs, ends, len, .. }) in
            self.axes.iter().enumerate()
        {
            self.rows[axis][usize::from(FELL)] = red_fell;
            for red in FIRST_RUN.into()..N.min(*len) {
                // `red_ahead` is the lane in which the marbles share a run and red leads. Going
                // back, the marble on the lower cell leads, and going forward the other does.
                for (way, red_ahead) in [red as u8, SWAPPED].into_iter().enumerate() {
                    // Marbles from different runs may stop in the same target run. The cells on
                    // which they stop, `ends`, then decide whether the lane is `SWAPPED`.
                    let blues = (self.load(&target_runs[way]), self.load(&ends[way]));
                    let lanes = self.lanes_of((target_runs[way][red], ends[way][red]), blues);
                    self.shuffle_indices[axis][red][way] =
                        self.with_lane(lanes, red_ahead, rear_target_runs[way][red]);
                }
            }
        }
    }

    /// Recomputes the row of red's `run` from the other axis's table, and returns whether the row
    /// changed.
    #[inline(always)]
    pub fn update_row(&mut self, axis: usize, run: u8) -> bool {
        let (AxisRuns { target_runs, rear_target_runs, .. }, other) =
            (&self.axes[axis], &self.rows[1 - axis]);
        let red = usize::from(run) % N;
        let mut after_tilt = self.splat(NO_WIN);
        for (way, blue_ahead) in [SWAPPED, run].into_iter().enumerate() {
            let target_run = usize::from(target_runs[way][red]) % N;
            let rolled = other[target_run].swizzle_dyn(self.shuffle_indices[axis][red][way]);
            // In the lane `blue_ahead`, blue takes red's place in `target_run`, and red stops
            // behind it. So that entry comes from another row.
            let blocked = other[usize::from(rear_target_runs[way][red]) % N].as_slice()[target_run];
            after_tilt = after_tilt.min(self.with_lane(rolled, blue_ahead, blocked));
        }
        let row = after_tilt.saturating_add(self.splat(1));
        std::mem::replace(&mut self.rows[axis][red], row).simd_eq(row).any_false()
    }

    /// The rows of `axis` whose update reads any of `rows` in the other axis's table. Both sets
    /// have a bit for each run number.
    ///
    /// An update reads four rows: the target run and the rear target run, for each way. So `rows`
    /// is expanded to a byte for each run, and four shuffles look up those targets for all runs at
    /// once.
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

    /// Converts from runs back to cells. With red on the cell `red`, it writes the answer for each
    /// blue cell below `cells` into `by_blue`, with 0 for no win. An answer is the smaller of the
    /// placement's entries in the two tables.
    ///
    /// Returns the number of wins, and a vector whose greatest lane is the most tilts among them.
    /// Here each lane stands for a blue cell, and not for a run.
    #[inline(always)]
    pub fn answers_for_red(&self, red: u8, cells: usize, by_blue: &mut [u8; 128]) -> (u32, V) {
        let (mut wins, mut most) = (0, self.splat(0));
        // The `min` changes nothing, but tells the compiler that the slices below are in bounds.
        for chunk in 0..cells.div_ceil(N).min(128 / N) {
            let first = chunk * N;
            let blues = V::from_fn(self.simd, |lane| lane as u8) + self.splat(first as u8);
            let mut tilts = self.splat(NO_WIN);
            for (rows, AxisRuns { run_of, .. }) in self.rows.iter().zip(self.axes) {
                let run = run_of[usize::from(red) % 128];
                let lanes = self.lanes_of((run, red), (self.load(&run_of[first..]), blues));
                tilts = tilts.min(rows[usize::from(run) % N].swizzle_dyn(lanes));
            }
            // Blue cannot be on red's own cell. A cell that is not floor reads the lane `NO_RUN`.
            let is_win = !(tilts.simd_eq(self.splat(NO_WIN)) | blues.simd_eq(self.splat(red)));
            let tilts = is_win.select(tilts, self.splat(0));
            tilts.store_slice(&mut by_blue[first..][..N]);
            (wins, most) = (wins + is_win.to_bitmask().count_ones(), most.max(tilts));
        }
        (wins, most)
    }

    /// For each of several blue marbles, the lane of red's row that holds the placement's entry.
    /// That lane is blue's run number, or [`SWAPPED`] if blue is in red's run on a lower cell.
    #[inline(always)]
    fn lanes_of(&self, (red_run, red): (u8, u8), (blue_runs, blues): (V, V)) -> V {
        let is_swapped = blue_runs.simd_eq(self.splat(red_run)) & blues.simd_lt(self.splat(red));
        is_swapped.select(self.splat(SWAPPED), blue_runs)
    }

    /// Returns `row` with one lane replaced by `byte`.
    ///
    /// That needs a vector which is `0xff` in that lane and 0 elsewhere. The vector is loaded from
    /// a constant array that has a single `0xff`, starting `lane` bytes before that byte:
    ///
    /// ```text
    ///   … 0 [0 0 0 ff 0 0 0 0] 0 …      the load for lane 3, if a vector had 8 lanes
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

    /// A vector with `byte` in every lane.
    #[inline(always)]
    fn splat(&self, byte: u8) -> V {
        V::splat(self.simd, byte)
    }
}
