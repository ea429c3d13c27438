//! The unrolled search, which is the batch kernel's first stage. It finds the wins of up to three
//! tilts.
//!
//! The start and its four children are so few states that each gets a vector of its own, in which
//! every board keeps its lane. So this stage is straight-line code with no frontier: it needs no
//! shuffle to fetch a board's walls, and compresses nothing. Tilting a state also shows which of
//! its children can win with the next tilt, which is how two levels find the wins of three tilts.
//!
//! An [`Axis`] has the boards' walls and holes, arranged for tilts along one axis. Among equally
//! short solutions, the *first* is the earliest in the order L, R, U, D.

use fearless_simd::prelude::*;

use super::boards::Boards;
use super::inlining::inline_if_common;
use super::tilt::{Axis, Children, States, Tilted, Wins, first_way, is_alive};
use super::vector::{OwnLane, Vector};
use crate::board::class::Class;
use crate::engine::observer::Observer;

/// The longest win that this stage finds.
pub(crate) const UNROLLED_TILTS: u32 = 3;

const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;

/// This stage's results, with a lane for each board.
pub(crate) struct Found<V: Vector> {
    /// The fewest tilts, or 0 if there is no win within three.
    pub tilts: V,
    /// The first shortest solution: see [`Answer::from_path`](crate::engine::answer::Answer).
    pub path: V,
    /// Where the next stage starts from.
    pub grandchildren: Grandchildren<V>,
}

// A debug build does not inline the larger functions, to keep its stack frames small.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector, C: Class>(
    boards: &Boards<V, C>,
    observer: &mut impl Observer,
) -> Found<V> {
    let axes = boards.axes();
    let starts = [boards.start(HORIZONTAL), boards.start(VERTICAL)];
    let mut best = Best::none(boards.simd());
    best.add_first_tilt(&axes[VERTICAL], &starts[VERTICAL], HORIZONTAL as i8);
    best.add_first_tilt(&axes[HORIZONTAL], &starts[HORIZONTAL], VERTICAL as i8);
    let depth = 0;
    let horizontal = tilt(&axes, starts[HORIZONTAL], HORIZONTAL, depth, &mut best, observer);
    let vertical = tilt(&axes, starts[VERTICAL], VERTICAL, depth, &mut best, observer);
    // `going(0)` gives the children that went back, and `going(1)` those that went forward.
    let depth = 1;
    let grandchildren = Grandchildren::of([
        tilt(&axes, horizontal.going(0), HORIZONTAL, depth, &mut best, observer),
        tilt(&axes, horizontal.going(1), HORIZONTAL, depth, &mut best, observer),
        tilt(&axes, vertical.going(0), VERTICAL, depth, &mut best, observer),
        tilt(&axes, vertical.going(1), VERTICAL, depth, &mut best, observer),
    ]);
    let (tilts, path) = best.tilts_and_path();
    Found { tilts, path, grandchildren }
}

/// Tilts states that are `depth` tilts into the tree that starts along `first_axis`. Adds their
/// children's wins to `best`, and returns the children.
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
            let viable_cells = None;
            let Tilted { children, wins, .. } = axes[axis].tilt(OwnLane, &parents, viable_cells);
            // A win is the parent's own tilts, the tilt to its child, and the child's winning tilt.
            best.add(&parents, &wins, first_axis, depth + 2);
            children
        },
    )
}

/// Each board's best win so far, in one byte. The number of tilts is in the high four bits and the
/// path is in the low four, so the smallest byte is the first shortest solution, and `min` keeps
/// it. In binary:
///
/// ```text
///   tilts     path
///   0 0 1 1   1 0 1 1        3 tilts; the first is vertical; back, forward, forward: U R D
/// ```
struct Best<V>(V);

impl<V: Vector> Best<V> {
    /// Stands for no win. It is greater than any win, but reads as 0 tilts, because
    /// [`Self::tilts_and_path`] keeps only two bits of the number of tilts.
    const NONE: i8 = 0x40;

    #[inline(always)]
    fn none(simd: V::Simd) -> Self {
        Self(V::splat(simd, Self::NONE))
    }

    /// Adds the wins by a single tilt along `first_axis`. An axis knows which marbles a tilt
    /// *across* its lines would drop, so `other` and `start` are those of the other axis.
    #[inline(always)]
    fn add_first_tilt<C: Class>(&mut self, other: &Axis<V, C>, start: &States<V>, first_axis: i8) {
        // `ways` has one bit that says that going back wins, and one for going forward.
        let ways = other.ways_to_win_across(start);
        // The number of tilts is 1, and the path is the axis's bit above the way's bit.
        let win = first_way(ways) | (1 << 4 | first_axis << 1);
        self.0 = (start.alive & ways.simd_gt(0)).select(self.0.min(win), self.0);
    }

    /// Adds the wins of so many `tilts`, whose last two tilts come after the `parents`.
    #[inline(always)]
    fn add(&mut self, parents: &States<V>, wins: &Wins<V>, first_axis: usize, tilts: u32) {
        let tilts_and_axis = (tilts << 4 | (first_axis as u32) << tilts) as i8;
        let win = parents.path << 2 | wins.last_two_tilts() | tilts_and_axis;
        self.0 = wins.any_way().select(self.0.min(win), self.0);
    }

    #[inline(always)]
    fn tilts_and_path(&self) -> (V, V) {
        (self.0.shift_right_logical(4) & 3, self.0 & 15)
    }
}

/// Each board's eight states after two tilts, packed into the bytes that the board takes along to
/// the next stage.
///
/// A state is two bytes: the marbles' `lines` and their `positions`, with four bits for red and
/// four for blue in each. Both bytes describe the state for its *next* tilt. A tilt along a row
/// leaves the marbles in their rows, and those rows are their positions for the vertical tilt that
/// follows. So two siblings have the same positions, and take three bytes together: the lines of
/// each sibling, and the shared positions. A dead state has -1 as its lines.
pub(crate) struct Grandchildren<V>(pub [V; GRANDCHILDREN_BYTES]);

pub(crate) const GRANDCHILDREN_BYTES: usize = 12;

impl<V: Vector> Grandchildren<V> {
    /// `all` has the children of the states after a first tilt L, R, U and D.
    #[inline(always)]
    fn of(all: [Children<V>; 4]) -> Self {
        // `positions` is only a placeholder here.
        let mut bytes = [all[0].positions; GRANDCHILDREN_BYTES];
        for (bytes, children) in bytes.as_chunks_mut().0.iter_mut().zip(&all) {
            *bytes = [children.lines_or_dead(0), children.lines_or_dead(1), children.positions];
        }
        Self(bytes)
    }

    /// The two children of the state after a first tilt along `first_axis`, where `way` is 0 for
    /// back and 1 for forward.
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
