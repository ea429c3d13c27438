//! The rules of one tilt, for states that may each belong to another board.
//!
//! Whatever comes as `[_; 2]` is for going back (L or U) and forward (R or D).

use fearless_simd::prelude::*;

use super::cells::Cells;
use super::hole::{BACK, Hole};
use super::vector::{Lookup, Vector};
use crate::board::class::{Array, Class};
use crate::engine::tally::TracedState;

/// A state in each lane. Red has the high nibble of `lines` and `positions`, and blue the low.
#[derive(Clone, Copy)]
pub(crate) struct States<V: Vector> {
    /// Its number in its block.
    pub board: V,
    pub lines: V,
    pub positions: V,
    /// The last eight tilts, the latest lowest: 1 for forward. Kept only if the moves are wanted.
    pub path: V,
    /// Dead lanes go on tilting unheeded.
    pub alive: V::Mask,
}

impl<V: Vector> States<V> {
    pub fn seen(self, depth: u32, axis: usize) -> impl Iterator<Item = TracedState> {
        let (lines, positions) = (unpair(self.lines), unpair(self.positions));
        (0..V::LEN).map(move |lane| {
            let marbles = [[lines.0, positions.0], [lines.1, positions.1]];
            let marbles = marbles.map(|marble| marble.map(|numbers| numbers[lane] as u8));
            let board = self.board[lane] as u8;
            TracedState {
                board,
                ..TracedState::on_lines(depth, axis, marbles, self.alive.test(lane))
            }
        })
    }
}

#[inline(always)]
pub(crate) fn pair<V: Vector>(red: V, blue: V) -> V {
    red << 4 | blue
}

#[inline(always)]
pub(crate) fn unpair<V: Vector>(both: V) -> (V, V) {
    (both.shifted_down(4), both & 15)
}

/// The lanes whose `lines` are not the -1 that [`Children::lines_or_dead`] gives a dead child.
#[inline(always)]
pub(crate) fn is_alive<V: Vector, C: Class>(lines: V) -> V::Mask {
    // With eight lines, no live state is negative, and that test takes one instruction fewer.
    if C::LINES == 8 { lines.simd_gt(-1) } else { !lines.simd_eq(-1) }
}

/// The two children of each of a vector's [`States`], ready for a tilt along the other axis.
#[derive(Clone, Copy)]
pub(crate) struct Children<V: Vector> {
    pub board: V,
    pub lines: [V; 2],
    pub positions: V,
    pub parents_path: V,
    pub alive: [V::Mask; 2],
}

impl<V: Vector> Children<V> {
    /// Lets the children die in the lanes that are not `wanted`.
    #[inline(always)]
    pub fn only(&self, wanted: V::Mask) -> Self {
        Self { alive: [self.alive[0] & wanted, self.alive[1] & wanted], ..*self }
    }

    /// The lines of the children that go one way, or -1 for a dead one.
    #[inline(always)]
    pub fn lines_or_dead(&self, way: usize) -> V {
        self.lines[way] | (!self.alive[way]).to_vector()
    }

    #[inline(always)]
    pub fn going(&self, way: usize) -> States<V> {
        let Self { board, positions, parents_path, .. } = *self;
        let path = parents_path + parents_path + way as i8;
        States { board, lines: self.lines[way], positions, path, alive: self.alive[way] }
    }

    /// Each child beside its sibling, in the order of their parents, and without their paths.
    #[inline(always)]
    pub fn side_by_side<C: Class>(&self) -> [States<V>; 2] {
        let board = self.board.zip_blocks(self.board);
        let lines = self.lines_or_dead(0).zip_blocks(self.lines_or_dead(1));
        let positions = self.positions.zip_blocks(self.positions);
        let mut halves = [self.going(0); 2];
        for (half, states) in halves.iter_mut().enumerate() {
            states.board = board[half];
            states.lines = lines[half];
            states.positions = positions[half];
            states.alive = is_alive::<V, C>(lines[half]);
        }
        halves
    }
}

/// The children that win with one more tilt.
pub(crate) struct Wins<V: Vector> {
    /// For each child, the ways of a next tilt that win, as the bits [`BACK`] and `FORWARD`.
    ways: [V; 2],
    by_child: [V::Mask; 2],
}

impl<V: Vector> Wins<V> {
    #[inline(always)]
    pub fn any_way(&self) -> V::Mask {
        self.by_child[0] | self.by_child[1]
    }

    /// The end of a lane's first win, as the last two bits of a path.
    #[inline(always)]
    pub fn last_two_tilts(&self) -> V {
        let ways = self.by_child[0].select(self.ways[0], self.ways[1]);
        (!self.by_child[0]).to_vector() & 2 | first_way(ways)
    }
}

/// The first of some ways to win, as a bit of a path: 0 for back, and 1 for forward.
#[inline(always)]
pub(crate) fn first_way<V: Vector>(ways: V) -> V {
    !ways & BACK
}

/// What a tilt does to a vector of states.
pub(crate) struct Tilted<V: Vector> {
    pub children: Children<V>,
    pub wins: Wins<V>,
    pub blue_falls: [V::Mask; 2],
}

/// The boards, as a tilt along one axis sees them.
#[derive(Clone, Copy)]
pub(crate) struct Axis<V: Vector, C: Class> {
    pub walls: Cells<V, C>,
    holes: C::Holes<Hole<V>>,
    /// The most holes that any of the boards has.
    hole_count: usize,
}

impl<V: Vector, C: Class> Axis<V, C> {
    /// Both axes, from the rows' walls and each hole's row and column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn both(rows: Cells<V, C>, holes: &[[V; 2]]) -> [Self; 2] {
        let (columns, hole_count) = (rows.transposed(), holes.len());
        let unused = Hole { line: holes[0][0], position: holes[0][0], reach: holes[0] };
        let mut sideways = Self { walls: rows, holes: Array::repeat(unused), hole_count };
        let mut upright = Self { walls: columns, ..sideways };
        for (index, &[row, column]) in holes.iter().enumerate() {
            let reach = columns.line(column).stops::<C>(row);
            sideways.holes.items_mut()[index] = Hole { line: row, position: column, reach };
            let reach = rows.line(row).stops::<C>(column);
            upright.holes.items_mut()[index] = Hole { line: column, position: row, reach };
        }
        [sideways, upright]
    }

    /// For a class with one hole the length is a constant, so that no loop over the holes is left.
    #[inline(always)]
    pub fn holes(&self) -> &[Hole<V>] {
        &self.holes.items()[..self.hole_count.clamp(1, C::MOST_HOLES)]
    }

    /// Tilts states of which none wins along this axis. A child is dead if blue fell, if nothing
    /// moved, or if there are `viable` cells and red ends outside them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tilt(
        &self,
        lookup: impl Lookup<V>,
        parents: &States<V>,
        viable: Option<&Cells<V, C>>,
    ) -> Tilted<V> {
        let (red_line, blue_line) = unpair(parents.lines);
        let (red, blue) = unpair(parents.positions);
        let [red_walls, blue_walls] = self.walls.lines(lookup, [red_line, blue_line]);
        let mut red_stops = red_walls.stops::<C>(red);
        let mut blue_stops = blue_walls.stops::<C>(blue);

        let mut blue_falls = [V::Mask::splat(blue.token(), false); 2];
        for hole in self.holes() {
            let falls = hole.of(lookup).lies_in_the_way(blue_line, blue, blue_stops);
            blue_falls = [blue_falls[0] | falls[0], blue_falls[1] | falls[1]];
        }

        // Marbles of one run end on one cell, and the one that was behind must step back. A
        // comparison gives -1 where it holds, so subtracting it moves a marble one cell forward.
        let same_run = red_line.simd_eq(blue_line) & red_stops[0].simd_eq(blue_stops[0]);
        let red_higher = same_run & red.simd_gt(blue);
        let (red_higher, blue_higher) =
            (red_higher.to_vector(), (same_run ^ red_higher).to_vector());
        red_stops = [red_stops[0] - red_higher, red_stops[1] + blue_higher];
        blue_stops = [blue_stops[0] - blue_higher, blue_stops[1] + red_higher];

        let playing = [parents.alive & !blue_falls[0], parents.alive & !blue_falls[1]];
        let ways = self.ways_to_win_across(lookup, [red_line, blue_line], red_stops, blue_stops);
        let by_child = [playing[0] & ways[0].simd_gt(0), playing[1] & ways[1].simd_gt(0)];

        let moved = [pair(red_stops[0], blue_stops[0]), pair(red_stops[1], blue_stops[1])];
        let mut back = playing[0] & !moved[0].simd_eq(parents.positions);
        let mut forward = playing[1] & !moved[1].simd_eq(parents.positions);
        if let Some(viable) = viable {
            let [viable] = viable.lines(lookup, [red_line]);
            back &= viable.has::<C>(red_stops[0]);
            forward &= viable.has::<C>(red_stops[1]);
        }
        // The next tilt runs across, so lines and positions swap.
        let children = Children {
            board: parents.board,
            lines: moved,
            positions: parents.lines,
            parents_path: parents.path,
            alive: [back, forward],
        };
        Tilted { children, wins: Wins { ways, by_child }, blue_falls }
    }

    /// The ways of a tilt across the lines that drop red and not blue, for `N` pairs of positions on
    /// the same two lines. A tilt along this axis keeps both marbles on their lines, so a state's two
    /// children share most of this work.
    #[inline(always)]
    pub fn ways_to_win_across<const N: usize>(
        &self,
        lookup: impl Lookup<V>,
        [red_line, blue_line]: [V; 2],
        red: [V; N],
        blue: [V; N],
    ) -> [V; N] {
        let mut red_falls = [V::splat(red_line.token(), 0); N];
        let mut blue_falls = red_falls;
        for hole in self.holes() {
            let hole = hole.of(lookup);
            let red_ways = hole.ways_to_fall_across(red_line);
            let blue_ways = hole.ways_to_fall_across(blue_line);
            for index in 0..N {
                red_falls[index] |= red_ways & red[index].simd_eq(hole.position).to_vector();
                blue_falls[index] |= blue_ways & blue[index].simd_eq(hole.position).to_vector();
            }
        }
        for index in 0..N {
            red_falls[index] &= !blue_falls[index];
        }
        red_falls
    }
}
