//! The first stage: wins of up to three tilts. The start and its children are so few states that
//! each stays in its board's lane, and needs neither a look-up nor packing.

use fearless_simd::prelude::*;

use super::boards::Boards;
use super::inlining::inline_if_common;
use super::tilt::{Axis, Children, States, Tilted, Wins, first_way, is_alive};
use super::vector::{OwnLane, Vector};
use crate::board::class::Class;
use crate::engine::observer::Observer;

/// The longest win that it finds.
pub(crate) const UNROLLED_TILTS: u32 = 3;

/// What it found, with a lane for each board.
pub(crate) struct Found<V: Vector> {
    /// 0 for no win.
    pub tilts: V,
    /// The first shortest solution: see [`Answer::from_path`](crate::engine::answer::Answer).
    pub path: V,
    pub grandchildren: Grandchildren<V>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector, C: Class>(
    boards: &Boards<V, C>,
    observer: &mut impl Observer,
) -> Found<V> {
    let axes = boards.axes();
    let starts = [boards.start(0), boards.start(1)];
    let mut best = Best::none(boards.simd());
    best.add_first_tilt(&axes[1], &starts[1], 0);
    best.add_first_tilt(&axes[0], &starts[0], 1);
    let horizontal = tilt(&axes, starts[0], 0, 0, &mut best, observer);
    let vertical = tilt(&axes, starts[1], 1, 0, &mut best, observer);
    let grandchildren = Grandchildren::of([
        tilt(&axes, horizontal.going(0), 0, 1, &mut best, observer),
        tilt(&axes, horizontal.going(1), 0, 1, &mut best, observer),
        tilt(&axes, vertical.going(0), 1, 1, &mut best, observer),
        tilt(&axes, vertical.going(1), 1, 1, &mut best, observer),
    ]);
    let (tilts, path) = best.tilts_and_path();
    Found { tilts, path, grandchildren }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn tilt<V: Vector, C: Class>(
    axes: &[Axis<V, C>; 2],
    parents: States<V>,
    first_axis: usize,
    depth: u32,
    best: &mut Best<V>,
    observer: &mut impl Observer,
) -> Children<V> {
    inline_if_common::<C, _>(
        parents.path.token(),
        #[inline(always)]
        || {
            let axis = (first_axis + depth as usize) % 2;
            observer.count_work(V::LEN, 2 * V::LEN);
            observer.trace(|| parents.traced(depth, axis));
            let Tilted { children, wins, .. } = axes[axis].tilt(OwnLane, &parents, None);
            best.add(&parents, &wins, first_axis, depth + 2);
            children
        },
    )
}

/// Each board's best win so far, as its tilts above its path. So the least byte is the first
/// shortest solution:
///
/// ```text
///   0 0 1 1   1 0 1 1        3 tilts; the first is up or down; back, forward, forward: U R D
/// ```
struct Best<V>(V);

impl<V: Vector> Best<V> {
    /// More than any win, and 0 in the bits of the tilts.
    const NONE: i8 = 0x40;

    #[inline(always)]
    fn none(simd: V::Simd) -> Self {
        Self(V::splat(simd, Self::NONE))
    }

    /// The wins in one tilt along `first_axis`, which is across the `other` axis.
    #[inline(always)]
    fn add_first_tilt<C: Class>(&mut self, other: &Axis<V, C>, start: &States<V>, first_axis: i8) {
        let ways = other.ways_to_win_across(start);
        let win = first_way(ways) | (1 << 4 | first_axis << 1);
        self.0 = (start.alive & ways.simd_gt(0)).select(self.0.min(win), self.0);
    }

    #[inline(always)]
    fn add(&mut self, parents: &States<V>, wins: &Wins<V>, first_axis: usize, tilts: u32) {
        let start = (tilts << 4 | (first_axis as u32) << tilts) as i8;
        let win = parents.path << 2 | wins.last_two_tilts() | start;
        self.0 = wins.any_way().select(self.0.min(win), self.0);
    }

    #[inline(always)]
    fn tilts_and_path(&self) -> (V, V) {
        (self.0.shift_right_logical(4) & 3, self.0 & 15)
    }
}

/// The eight states after two tilts, as the bytes with which a board waits for the next stage.
/// Two siblings share their positions, and a dead one has -1 for its lines.
pub(crate) struct Grandchildren<V>(pub [V; GRANDCHILDREN_BYTES]);

pub(crate) const GRANDCHILDREN_BYTES: usize = 12;

impl<V: Vector> Grandchildren<V> {
    /// From the children of L, R, U and D.
    #[inline(always)]
    fn of(all: [Children<V>; 4]) -> Self {
        let mut bytes = [all[0].positions; GRANDCHILDREN_BYTES];
        for (bytes, children) in bytes.as_chunks_mut().0.iter_mut().zip(&all) {
            *bytes = [children.lines_or_dead(0), children.lines_or_dead(1), children.positions];
        }
        Self(bytes)
    }

    /// The children of the first tilt along `first_axis` that goes `way`.
    #[inline(always)]
    pub fn after<C: Class>(&self, first_axis: usize, way: usize) -> Children<V> {
        let [back, forward, positions] = self.0.as_chunks().0[2 * first_axis + way];
        Children {
            board: V::lane_indices(positions.token()),
            lines: [back, forward],
            positions,
            parents_path: V::splat(positions.token(), way as i8),
            alive: [is_alive::<V, C>(back), is_alive::<V, C>(forward)],
        }
    }
}
