//! Searches as many boards as a vector has lanes, one level at a time.
//!
//! ```text
//!   children ─pack→ frontier ─tilt→ children ─pack→ …
//!                               └→ wins, which mark their boards solved before the next packing
//! ```
//!
//! A tilt also tells which of its children win with the next one. So the states at depth `d` find
//! the wins of `d + 2` tilts, and the last and largest level is never tilted.

use fearless_simd::prelude::*;

use super::bound::{Bound, Steps};
use super::cells::Cells;
use super::frontier::{Frontier, MOST_VECTORS};
use super::tilt::{Axis, Children, States, Wins, pair};
use super::vector::Vector;
use super::window::{Findings, Window};
use super::wins::{Winners, note_paths};
use crate::board::mask::Mask;
use crate::solve::tally::Tally;

/// The most tilts that the kernel looks for.
const DEPTH: u32 = 10;
/// The levels that are not packed: the start, and its children.
const UNPACKED_LEVELS: u32 = 2;
/// The longest win that they find.
pub(super) const QUICK_WIN: u32 = UNPACKED_LEVELS + 1;

/// All the memory that a search needs, whatever the boards are. Pairs are by the next tilt's axis.
pub(super) struct Scratch<V: Vector> {
    steps: Steps<V>,
    frontiers: [Frontier<V>; 2],
    children: [Box<[Children<V>]>; 2],
}

impl<V: Vector> Scratch<V> {
    pub fn new(simd: V::Simd) -> Self {
        let zero = V::splat(simd, 0);
        let none = Children::only(zero, zero, V::Mask::splat(simd, false));
        Self {
            steps: Steps::new(),
            frontiers: [(); 2].map(|()| Frontier::new(simd)),
            children: [(); 2].map(|()| vec![none; MOST_VECTORS].into()),
        }
    }
}

/// Searches the boards of a window from `first` on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn search<V: Vector, const MOVES: bool>(
    simd: V::Simd,
    scratch: &mut Scratch<V>,
    (window, first): (&Window, usize),
    limit: u32,
    findings: &mut Findings,
    tally: &mut impl Tally,
) {
    let lanes = first..first + V::LEN;
    let [red, blue] = window.marbles::<V>(simd, first);
    let mut search = Search::<V, _, MOVES> {
        axes: &window.axes(simd, first),
        limit: limit.min(DEPTH),
        unsolved: V::Mask::from_bitmask(simd, window.lanes() >> first),
        tilts: V::splat(simd, 0),
        paths: &mut findings.paths[lanes.clone()],
        tally,
    };
    let Scratch { steps, frontiers, children } = scratch;
    search.start(red, blue, children);
    search.unpacked_levels(children);
    if limit > QUICK_WIN {
        let bound = Bound::new(search.axes, search.limit - QUICK_WIN, steps);
        if search.deepen(&bound, frontiers, children).is_none() {
            findings.unsearched |= search.unsolved.to_bitmask() << first;
        } else if limit > DEPTH {
            findings.too_deep |= bound.ever_hopeful(red, search.unsolved).to_bitmask() << first;
        }
    }
    search.tilts.store_slice(&mut findings.tilts[lanes]);
    findings.unsolved |= search.unsolved.to_bitmask() << first;
}

/// Its vectors have a lane for each board.
struct Search<'a, V: Vector, T, const MOVES: bool> {
    axes: &'a [Axis<V>; 2],
    limit: u32,
    /// The boards that have no win yet.
    unsolved: V::Mask,
    tilts: V,
    paths: &'a mut [u16],
    tally: &'a mut T,
}

impl<V: Vector, T: Tally, const MOVES: bool> Search<'_, V, T, MOVES> {
    /// Finds the wins of one tilt, and makes each board's own state the only child on each axis.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start(&mut self, red: [V; 2], blue: [V; 2], children: &mut [Box<[Children<V>]>; 2]) {
        for axis in 0..2 {
            let other = 1 - axis;
            let (lines, positions) = (pair(red[axis], blue[axis]), pair(red[other], blue[other]));
            children[axis][0] = Children::only(lines, positions, self.unsolved);

            let across = self.axes[axis].across(red[axis], blue[axis]);
            let wins = self.unsolved & across.wins(red[other], blue[other]);
            if MOVES {
                let forward = across.forward.to_bitmask();
                for lane in wins.to_bitmask().cells() {
                    self.paths[usize::from(lane)] =
                        (other as u16) << 1 | u16::from(forward.has(lane));
                }
            }
            self.mark_solved(wins, 1);
        }
    }

    /// Tilts the first levels. Their states are so few that each stays in its board's lane, and
    /// needs neither a look-up nor packing. Entry `node` of the children comes from `node / 2`:
    ///
    /// ```text
    ///   node      0        1                2, 3
    ///   holds     start    its 2 children   their 4
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpacked_levels(&mut self, children: &mut [Box<[Children<V>]>; 2]) {
        let simd = self.tilts.token();
        for depth in 0..UNPACKED_LEVELS.min(self.limit - 1) {
            let mut winners = Winners::none(simd);
            for axis in 0..2 {
                for node in 1 << depth..2 << depth {
                    let parents = children[axis][node / 2].going(node - (1 << depth));
                    let alive = parents.alive & self.unsolved;
                    let parents = States { board: V::places(simd), alive, ..parents };
                    let (tilted, wins) = self.axes[axis].tilt(&parents, &Cells::all(simd));
                    self.note_wins(&parents, &wins, (axis, depth), &mut winners);
                    children[1 - axis][node] = tilted;
                }
            }
            self.mark_solved(winners.by_board(), depth + 2);
        }
    }

    /// Goes on to the limit. Returns `None` if a level has too many states.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deepen(
        &mut self,
        bound: &Bound<V>,
        frontiers: &mut [Frontier<V>; 2],
        children: &mut [Box<[Children<V>]>; 2],
    ) -> Option<()> {
        let mut first_node = 1 << (UNPACKED_LEVELS - 1);
        let mut vectors = [first_node; 2];
        for depth in UNPACKED_LEVELS..self.limit - 1 {
            for axis in 0..2 {
                let children = &children[axis][first_node..][..vectors[axis]];
                vectors[axis] = frontiers[axis].pack(children, self.unsolved.to_vector(), MOVES)?;
            }
            if vectors == [0; 2] {
                break;
            }
            let mut winners = Winners::none(self.tilts.token());
            for axis in 0..2 {
                let hopeful = bound.hopeful(axis, self.limit - depth - 1);
                let children = &mut children[1 - axis][..vectors[axis]];
                for (index, children) in children.iter_mut().enumerate() {
                    let parents = frontiers[axis].vector(index);
                    let boards = self.axes[axis].of(parents.board);
                    let (tilted, wins) = boards.tilt(&parents, &hopeful.of(parents.board));
                    self.note_wins(&parents, &wins, (axis, depth), &mut winners);
                    *children = tilted;
                }
            }
            self.mark_solved(winners.by_board(), depth + 2);
            vectors.reverse();
            first_node = 0;
        }
        Some(())
    }

    #[inline(always)]
    fn note_wins(
        &mut self,
        parents: &States<V>,
        wins: &Wins<V>,
        (axis, depth): (usize, u32),
        winners: &mut Winners<V>,
    ) {
        self.tally.add(V::LEN, 2 * V::LEN);
        self.tally.watch(|| parents.seen(depth, axis));
        winners.add(parents.board, wins.by_way[0] | wins.by_way[1]);
        if MOVES {
            let first_axis = (axis as u32 + depth) % 2;
            note_paths(parents, wins, (first_axis << (depth + 2)) as u16, self.paths);
        }
    }

    #[inline(always)]
    fn mark_solved(&mut self, winners: V::Mask, tilts: u32) {
        self.tilts |= winners.to_vector() & tilts as i8;
        self.unsolved &= !winners;
    }
}
