//! The rules of one tilt, for a vector of states that may each belong to a different board.
//!
//! A marble is not stored as a cell, but as the *line* that the next tilt runs along, and its
//! *position* on that line. Tilts alternate axes, so after each tilt the two swap: a marble that
//! stops in column 5 of row 2 is next at position 2 of line 5.
//!
//! One call tilts each state both ways along its axis. In an array `[_; 2]` of this file, index 0
//! is for going back (L or U), and index 1 is for going forward (R or D), unless a comment says
//! otherwise.

use fearless_simd::prelude::*;

use super::cells::{ALL_CELLS, Cells};
use super::hole::{BACK_BIT, Hole, Roll};
use super::vector::{BoardLookup, Vector};
use crate::board::class::{Array, Class};
use crate::engine::observer::TracedState;

/// One state in each lane. In `lines` and in `positions`, the high four bits are red's, and the low
/// four bits are blue's.
#[derive(Clone, Copy)]
pub(crate) struct States<V: Vector> {
    /// The index of the state's board among the boards of its block.
    pub board: V,
    pub lines: V,
    pub positions: V,
    /// A bit for each of the last eight tilts, with the latest lowest: 1 for forward. That is
    /// enough for ten tilts, because [`Wins`] has the last two. Only the pruned search's frontier
    /// stores it, and only if the code for moves is compiled in.
    pub path: V,
    /// The lanes whose states are worth searching. Dead lanes are tilted too, and their results are
    /// ignored.
    pub alive: V::Mask,
}

impl<V: Vector> States<V> {
    /// Each lane's state, for the write-up's traces.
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

/// Packs red's number and blue's number, each from 0 to 15, into one byte.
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
    // With eight lines, no live state has its sign bit set, and testing for that takes one
    // instruction fewer. With more lines, -1 would put both marbles on line 15, which no board has.
    if C::LINES == 8 { lines.simd_gt(-1) } else { !lines.simd_eq(-1) }
}

/// The two children of each of a vector's [`States`], ready for a tilt along the other axis.
/// Siblings share their `positions`, which were their parent's lines.
#[derive(Clone, Copy)]
pub(crate) struct Children<V: Vector> {
    pub board: V,
    pub lines: [V; 2],
    pub positions: V,
    pub parents_path: V,
    pub alive: [V::Mask; 2],
}

impl<V: Vector> Children<V> {
    /// Kills both children in each lane that is not `wanted`.
    #[inline(always)]
    pub fn only(&self, wanted: V::Mask) -> Self {
        Self { alive: [self.alive[0] & wanted, self.alive[1] & wanted], ..*self }
    }

    /// The lines of the children that go one way, or -1 for a dead one.
    #[inline(always)]
    pub fn lines_or_dead(&self, way: usize) -> V {
        self.lines[way] | (!self.alive[way]).to_vector()
    }

    /// The children that went one way: 0 for back, and 1 for forward.
    #[inline(always)]
    pub fn going(&self, way: usize) -> States<V> {
        let Self { board, positions, parents_path, .. } = *self;
        // Doubling shifts the path left by one bit. That is cheaper than `<<`, which x86 must
        // emulate for bytes.
        let path = parents_path + parents_path + way as i8;
        States { board, lines: self.lines[way], positions, path, alive: self.alive[way] }
    }

    /// All children in two vectors, with each child beside its sibling, and in the order of their
    /// parents. Their paths are not valid.
    #[inline(always)]
    pub fn side_by_side<C: Class>(&self) -> [States<V>; 2] {
        let board = self.board.interleave_blocks(self.board);
        // A dead child gets -1 as its lines, so the lane masks need no interleave of their own.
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

/// Which of a vector's children can win with one more tilt.
pub(crate) struct Wins<V: Vector> {
    /// For each child, the ways of the next tilt that win, as the bits [`BACK_BIT`] and `FORWARD_BIT`.
    ways: [V; 2],
    /// For each child, the lanes in which it has such a way, its parent is alive, and blue has not
    /// fallen. The child of a no-op tilt counts too. That is harmless: its winning tilt is along
    /// the axis of the last real tilt and could replace it, so the board has a shorter win.
    by_child: [V::Mask; 2],
}

impl<V: Vector> Wins<V> {
    /// The lanes in which either child can win.
    #[inline(always)]
    pub fn any_way(&self) -> V::Mask {
        self.by_child[0] | self.by_child[1]
    }

    /// The last two bits of a winning lane's path: the way to the child, and the way of its winning
    /// tilt. Going back is preferred for both.
    #[inline(always)]
    pub fn last_two_tilts(&self) -> V {
        let ways = self.by_child[0].select(self.ways[0], self.ways[1]);
        // Bit 1 is the way to the child. It is set if the child that went back cannot win.
        (!self.by_child[0]).to_vector() & 2 | first_way(ways)
    }
}

/// Turns a byte of ways into a bit of a path: 0 if going back wins, and otherwise 1.
#[inline(always)]
pub(crate) fn first_way<V: Vector>(ways: V) -> V {
    // `BACK_BIT` is 1, so this is the inverse of the lowest bit.
    !ways & BACK_BIT
}

/// What a tilt does to a vector of states.
pub(crate) struct Tilted<V: Vector> {
    pub children: Children<V>,
    pub wins: Wins<V>,
    pub blue_falls: [V::Mask; 2],
}

/// The walls and holes of a vector of boards, arranged for tilts along one axis. For the horizontal
/// axis the lines are rows, and for the vertical axis they are columns.
#[derive(Clone, Copy)]
pub(crate) struct Axis<V: Vector, C: Class> {
    pub walls: Cells<V, C>,
    /// The most lines that any of the boards has. It is rounded up to a multiple of four, because
    /// [`Cells::lines`] takes four lines at a time.
    line_count: usize,
    holes: C::Holes<Hole<V>>,
    /// The most holes that any of the boards has.
    hole_count: usize,
}

impl<V: Vector, C: Class> Axis<V, C> {
    /// The horizontal and the vertical axis, from the walls by rows and from each hole's row and
    /// column. `lanes` has a bit for each lane with a board.
    // A debug build does not inline the larger functions, to keep its stack frames small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn both(rows: Cells<V, C>, holes: &[[V; 2]], lanes: u64) -> [Self; 2] {
        let (columns, hole_count) = (rows.transposed::<ALL_CELLS>(), holes.len());
        // A placeholder for the holes that the loop below does not set.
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
            // `reach` is for finding the wins of the *next* tilt, which runs along the other axis.
            // So a horizontal axis's `reach` is the hole's run in its column, and a vertical axis's
            // is the run in its row. The ends of that run are the slide targets of a marble on the
            // hole.
            let reach = columns.line(column).slide_targets::<C>(row);
            horizontal.holes.items_mut()[index] = Hole { line: row, position: column, reach };
            let reach = rows.line(row).slide_targets::<C>(column);
            vertical.holes.items_mut()[index] = Hole { line: column, position: row, reach };
        }
        [horizontal, vertical]
    }

    /// For a class with eight lines this is a constant, so that the compiler unrolls the loop over
    /// the lines.
    #[inline(always)]
    fn line_count(&self) -> usize {
        if C::LINES == 8 { 8 } else { self.line_count }
    }

    /// For a class with one hole the length is a constant, so that the compiler drops the loops
    /// over the holes.
    #[inline(always)]
    pub fn holes(&self) -> &[Hole<V>] {
        &self.holes.items()[..self.hole_count.clamp(1, C::MOST_HOLES)]
    }

    /// Tilts the `parents` both ways, and finds the children that can win next. `lookup` gives each
    /// lane the walls and holes of its state's board.
    ///
    /// Red's fall in this tilt is not tested. If blue falls too, the child is dead anyway. If red
    /// falls alone, the search has found that win already, and any win from the child would be
    /// longer.
    ///
    /// A child is dead if blue fell or if nothing moved. If the lower [bound](super::bound) gives a
    /// set of `viable` cells, from which red can still fall in time, a child is also dead if red
    /// ends outside that set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tilt(
        &self,
        lookup: impl BoardLookup<V>,
        parents: &States<V>,
        viable: Option<&Cells<V, C>>,
    ) -> Tilted<V> {
        let [red, blue] = self.roll(lookup, parents);

        // The first hole is outside the loop, so that boards with one hole take no branch.
        let mut falls = self.holes()[0].of(lookup).falls(&red, &blue);
        for hole in &self.holes()[1..] {
            falls = falls.or(hole.of(lookup).falls(&red, &blue));
        }
        // `blue_now` is -1 or 0 in each lane. `ways`, below, has a low bit for each way.
        let blue_falls = [falls.blue_now[0].simd_lt(0), falls.blue_now[1].simd_lt(0)];
        let playing = [parents.alive & !blue_falls[0], parents.alive & !blue_falls[1]];
        // The next tilt wins in the ways that drop red and not blue.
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
        // The next tilt runs along the other axis, so lines and positions swap.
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

        // Two marbles in the same run have the same target, and the rear marble must stop one cell
        // earlier. A true comparison is -1. So subtracting it moves a marble one position up, and
        // adding it moves a marble one position down.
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

    /// The ways in which a tilt along the *other* axis drops red and not blue. This finds the wins
    /// of a single tilt, which [`Self::tilt`] cannot see. It does no lookup, so each state must be
    /// in its board's own lane.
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
