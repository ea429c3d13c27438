//! The rules of one tilt, for states that may each belong to another board.
//!
//! Whatever comes as `[_; 2]` is for going back (L or U) and forward (R or D).

use fearless_simd::prelude::*;

use super::cells::Cells;
use super::hole::{BACK, Hole, Roll};
use super::vector::{BoardLookup, Vector};
use crate::board::class::{Array, Class};
use crate::engine::observer::TracedState;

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
    pub fn traced(self, depth: u32, axis: usize) -> impl Iterator<Item = TracedState> {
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
    (both.shift_right_logical(4), both & 15)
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
        let board = self.board.interleave_blocks(self.board);
        let lines = self.lines_or_dead(0).interleave_blocks(self.lines_or_dead(1));
        let positions = self.positions.interleave_blocks(self.positions);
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
    /// The lines that any of the boards needs, in whole fours.
    line_count: usize,
    holes: C::Holes<Hole<V>>,
    /// The most holes that any of the boards has.
    hole_count: usize,
}

impl<V: Vector, C: Class> Axis<V, C> {
    /// Both axes, from the rows' walls and each hole's row and column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn both(rows: Cells<V, C>, holes: &[[V; 2]], lanes: u64) -> [Self; 2] {
        let (columns, hole_count) = (rows.transposed::<-1>(), holes.len());
        let unused = Hole { line: holes[0][0], position: holes[0][0], reach: holes[0] };
        let mut horizontal = Self {
            walls: rows,
            line_count: rows.lines_in_use(lanes),
            holes: Array::repeat(unused),
            hole_count,
        };
        let mut vertical =
            Self { walls: columns, line_count: columns.lines_in_use(lanes), ..horizontal };
        for (index, &[row, column]) in holes.iter().enumerate() {
            let reach = columns.line(column).slide_targets::<C>(row);
            horizontal.holes.items_mut()[index] = Hole { line: row, position: column, reach };
            let reach = rows.line(row).slide_targets::<C>(column);
            vertical.holes.items_mut()[index] = Hole { line: column, position: row, reach };
        }
        [horizontal, vertical]
    }

    /// For a class with eight lines the count is a constant, so that no loop over the lines is left.
    #[inline(always)]
    fn line_count(&self) -> usize {
        if C::LINES == 8 { 8 } else { self.line_count }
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
        lookup: impl BoardLookup<V>,
        parents: &States<V>,
        viable: Option<&Cells<V, C>>,
    ) -> Tilted<V> {
        let [red, blue] = self.roll(lookup, parents);

        // The first hole stands apart, so that boards with one hole run straight through.
        let mut falls = self.holes()[0].of(lookup).falls(&red, &blue);
        for hole in &self.holes()[1..] {
            falls = falls.or(hole.of(lookup).falls(&red, &blue));
        }
        let blue_falls = [falls.blue_now[0].simd_lt(0), falls.blue_now[1].simd_lt(0)];
        let playing = [parents.alive & !blue_falls[0], parents.alive & !blue_falls[1]];
        let ways =
            [falls.red_next[0] & !falls.blue_next[0], falls.red_next[1] & !falls.blue_next[1]];
        let by_child = [playing[0] & ways[0].simd_gt(0), playing[1] & ways[1].simd_gt(0)];

        let moved = [pair(red.to[0], blue.to[0]), pair(red.to[1], blue.to[1])];
        let mut back = playing[0] & !moved[0].simd_eq(parents.positions);
        let mut forward = playing[1] & !moved[1].simd_eq(parents.positions);
        if let Some(viable) = viable {
            let [viable] = viable.lines(lookup, [red.line], self.line_count());
            back &= viable.has::<C>(red.to[0]);
            forward &= viable.has::<C>(red.to[1]);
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

    /// Where red and blue stop if the holes count as floor.
    #[inline(always)]
    fn roll(&self, lookup: impl BoardLookup<V>, states: &States<V>) -> [Roll<V>; 2] {
        let (red_line, blue_line) = unpair(states.lines);
        let (red, blue) = unpair(states.positions);
        let [red_walls, blue_walls] =
            self.walls.lines(lookup, [red_line, blue_line], self.line_count());
        let (red_targets, blue_targets) =
            (red_walls.slide_targets::<C>(red), blue_walls.slide_targets::<C>(blue));

        // Marbles of one run end on one cell, and the one that was behind must step back. A
        // comparison gives -1 where it holds, so subtracting it moves a marble one cell forward.
        let same_run = red_line.simd_eq(blue_line) & red_targets[0].simd_eq(blue_targets[0]);
        let red_higher = same_run & red.simd_gt(blue);
        let (red_higher, blue_higher) =
            (red_higher.to_vector(), (same_run ^ red_higher).to_vector());
        let red_ends = [red_targets[0] - red_higher, red_targets[1] + blue_higher];
        let blue_ends = [blue_targets[0] - blue_higher, blue_targets[1] + red_higher];
        [
            Roll { line: red_line, from: red, alone: red_targets, to: red_ends },
            Roll { line: blue_line, from: blue, alone: blue_targets, to: blue_ends },
        ]
    }

    /// The ways of a tilt across the lines that drop red and not blue, on each lane's own board.
    #[inline(always)]
    pub fn ways_to_win_across(&self, states: &States<V>) -> V {
        let ((red_line, blue_line), (red, blue)) = (unpair(states.lines), unpair(states.positions));
        let [mut red_falls, mut blue_falls] = [V::splat(red.token(), 0); 2];
        for hole in self.holes() {
            red_falls |= hole.way_across(red_line, red);
            blue_falls |= hole.way_across(blue_line, blue);
        }
        red_falls & !blue_falls
    }
}
