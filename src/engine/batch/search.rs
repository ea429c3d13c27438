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

use super::bound::{Bound, Steps, reaches};
use super::cells::Cells;
use super::frontier::{Frontier, MOST_VECTORS};
use super::tilt::{Axis, Children, States, Wins, pair};
use super::vector::Vector;
use super::window::{Findings, Parsed, STATE_BYTES, Window};
use super::wins::{Winners, note_paths};
use crate::board::mask::Mask;
use crate::engine::tally::Tally;

/// The most tilts that the kernel looks for.
const DEPTH: u32 = 10;
/// The levels that are not packed: the start, and its children.
const UNPACKED_LEVELS: u32 = 2;
/// The longest win that they find.
pub(crate) const QUICK_WIN: u32 = UNPACKED_LEVELS + 1;

/// All the memory that a search needs, whatever the boards are. Pairs are by the next tilt's axis.
pub(crate) struct Scratch<V: Vector> {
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

/// The opening: tries up to three tilts on the boards from a place on. Those that need more go to
/// `hard`, with their states.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn open<V: Vector, const MOVES: bool>(
    simd: V::Simd,
    (parsed, place): (&Parsed, usize),
    limit: u32,
    (findings, hard): (&mut Findings, &mut Window),
    tally: &mut impl Tally,
) {
    for first in (0..64 - parsed.lanes.leading_zeros() as usize).step_by(V::LEN) {
        let boards = parsed.boards::<V>(simd, first);
        let (axes, [red, blue]) = (boards.axes(), boards.marbles());
        let paths = &mut findings.paths[first..][..V::LEN];
        let mut search =
            LaneSearch::<V, _, MOVES>::new(&axes, parsed.lanes >> first, limit, paths, tally);
        let children = search.opening(red, blue);
        search.tilts.store_slice(&mut findings.tilts[first..][..V::LEN]);
        if limit > QUICK_WIN {
            // Two children share their positions, and a dead one has no lines.
            let mut states = [V::splat(simd, -1); STATE_BYTES];
            for (bytes, children) in
                states.as_chunks_mut().0.iter_mut().zip(children.as_flattened())
            {
                let Children { lines: [back, forward], positions, alive, .. } = *children;
                *bytes =
                    [back | (!alive[0]).to_vector(), forward | (!alive[1]).to_vector(), positions];
            }
            hard.append((&boards, &states), search.unsolved.to_bitmask(), place + first);
        }
    }
}

/// Goes on to ten tilts with the boards of a window from `first` on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector, const MOVES: bool>(
    simd: V::Simd,
    Scratch { steps, frontiers, children }: &mut Scratch<V>,
    (window, first): (&Window, usize),
    limit: u32,
    findings: &mut Findings,
    tally: &mut impl Tally,
) {
    let (boards, states) = (window.boards::<V>(simd, first), window.states::<V>(simd, first));
    for (node, &[back, forward, positions]) in states.as_chunks().0.iter().enumerate() {
        children[node / 2][node % 2] = Children {
            board: V::places(simd),
            lines: [back, forward],
            positions,
            parents_path: V::splat(simd, node as i8 % 2),
            alive: [back.simd_gt(-1), forward.simd_gt(-1)],
        };
    }
    let (axes, paths) = (boards.axes(), &mut findings.paths[first..][..V::LEN]);
    let mut search =
        LaneSearch::<V, _, MOVES>::new(&axes, window.lanes() >> first, limit, paths, tally);
    let bound = Bound::new(&axes, search.limit - QUICK_WIN, steps);
    if search.deepen(&bound, frontiers, children).is_none() {
        findings.unsearched |= search.unsolved.to_bitmask() << first;
    } else if limit > DEPTH {
        // A board whose red the flood never reaches has no solution of any length.
        let ([red, _], unsolved) = (boards.marbles(), search.unsolved);
        let viable = bound.unlimited(
            #[inline(always)]
            |cells| reaches(cells, red) | !unsolved,
        );
        findings.too_deep |= (unsolved & reaches(&viable, red)).to_bitmask() << first;
    }
    search.tilts.store_slice(&mut findings.tilts[first..][..V::LEN]);
    findings.unsolved |= search.unsolved.to_bitmask() << first;
}

/// Its vectors have a lane for each board.
struct LaneSearch<'a, V: Vector, T, const MOVES: bool> {
    axes: &'a [Axis<V>; 2],
    limit: u32,
    /// The boards that have no win yet.
    unsolved: V::Mask,
    tilts: V,
    paths: &'a mut [u16],
    tally: &'a mut T,
}

impl<'a, V: Vector, T: Tally, const MOVES: bool> LaneSearch<'a, V, T, MOVES> {
    #[inline(always)]
    fn new(
        axes: &'a [Axis<V>; 2],
        lanes: u64,
        limit: u32,
        paths: &'a mut [u16],
        tally: &'a mut T,
    ) -> Self {
        let simd = axes[0].hole_line.token();
        let (unsolved, tilts) = (V::Mask::from_bitmask(simd, lanes), V::splat(simd, 0));
        Self { axes, limit: limit.min(DEPTH), unsolved, tilts, paths, tally }
    }

    /// Tilts the start and its children, and returns their children by axis. These states are so few
    /// that each stays in its board's lane, and needs neither a look-up nor packing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn opening(&mut self, red: [V; 2], blue: [V; 2]) -> [[Children<V>; 2]; 2] {
        for axis in 0..2 {
            let across = self.axes[1 - axis].across([red[1 - axis], blue[1 - axis]], self.unsolved);
            let wins = across.wins(red[axis], blue[axis]);
            if MOVES {
                let forward = across.forward.to_bitmask();
                for lane in wins.to_bitmask().cells() {
                    self.paths[usize::from(lane)] =
                        (axis as u16) << 1 | u16::from(forward.has(lane));
                }
            }
            self.mark_solved(wins, 1);
        }
        let (rows, columns) = (pair(red[0], blue[0]), pair(red[1], blue[1]));
        let (board, path) = (V::places(rows.token()), V::splat(rows.token(), 0));
        let start = States { board, lines: rows, positions: columns, path, alive: self.unsolved };
        let mut wins = V::Mask::splat(rows.token(), false);
        let sideways = self.tilt_in_place(start, (0, 0), &mut wins);
        let start = States { lines: columns, positions: rows, ..start };
        let up_or_down = self.tilt_in_place(start, (1, 0), &mut wins);
        self.mark_solved(wins, 2);
        let children = [
            [
                self.tilt_in_place(sideways.going(0), (1, 1), &mut wins),
                self.tilt_in_place(sideways.going(1), (1, 1), &mut wins),
            ],
            [
                self.tilt_in_place(up_or_down.going(0), (0, 1), &mut wins),
                self.tilt_in_place(up_or_down.going(1), (0, 1), &mut wins),
            ],
        ];
        self.mark_solved(wins & self.unsolved, 3);
        children
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tilt_in_place(
        &mut self,
        parents: States<V>,
        (axis, depth): (usize, u32),
        winners: &mut V::Mask,
    ) -> Children<V> {
        let parents = States { alive: parents.alive & self.unsolved, ..parents };
        let (children, wins) = self.axes[axis].tilt(&parents, &Cells::all(parents.board.token()));
        *winners |= self.note_wins(&parents, &wins, (axis, depth));
        children
    }

    /// Goes on to the limit. Returns `None` if a level has too many states.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deepen(
        &mut self,
        bound: &Bound<V>,
        frontiers: &mut [Frontier<V>; 2],
        children: &mut [Box<[Children<V>]>; 2],
    ) -> Option<()> {
        let mut vectors = [2; 2];
        for depth in UNPACKED_LEVELS..self.limit - 1 {
            for axis in 0..2 {
                let children = &children[axis][..vectors[axis]];
                vectors[axis] = frontiers[axis].pack(children, self.unsolved.to_vector(), MOVES)?;
            }
            if vectors == [0; 2] {
                break;
            }
            let mut winners = Winners::none(self.tilts.token());
            for axis in 0..2 {
                let viable = bound.viable(axis, self.limit - depth - 1);
                let children = &mut children[1 - axis][..vectors[axis]];
                for (index, children) in children.iter_mut().enumerate() {
                    let parents = frontiers[axis].vector(index);
                    let boards = self.axes[axis].of(parents.board);
                    let (tilted, wins) = boards.tilt(&parents, &viable.of(parents.board));
                    winners.add(parents.board, self.note_wins(&parents, &wins, (axis, depth)));
                    *children = Children {
                        parents_path: if MOVES { parents.path } else { parents.board },
                        ..tilted
                    };
                }
            }
            self.mark_solved(winners.by_board(), depth + 2);
            vectors.reverse();
        }
        Some(())
    }

    #[inline(always)]
    fn note_wins(
        &mut self,
        parents: &States<V>,
        wins: &Wins<V>,
        (axis, depth): (usize, u32),
    ) -> V::Mask {
        self.tally.add(V::LEN, 2 * V::LEN);
        self.tally.watch(|| parents.seen(depth, axis));
        if MOVES {
            let first_axis = (axis as u32 + depth) % 2;
            note_paths(parents, wins, (first_axis << (depth + 2)) as u16, self.paths);
        }
        wins.by_way[0] | wins.by_way[1]
    }

    #[inline(always)]
    fn mark_solved(&mut self, winners: V::Mask, tilts: u32) {
        self.tilts |= winners.to_vector() & if tilts <= self.limit { tilts as i8 } else { 0 };
        self.unsolved &= !winners;
    }
}
