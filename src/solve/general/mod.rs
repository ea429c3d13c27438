//! The general engine: breadth-first search over slide tables, for any board and any limit.
//!
//! Shortest solutions alternate axes, so a state has two children: back and forward along the
//! axis that it did not arrive on. Children are queued in the order L, R, U, D, which makes the
//! first win that the search meets the first shortest solution.

pub(crate) mod queue;
pub(crate) mod slides;
pub(crate) mod visited;

use std::hint::select_unpredictable;
use std::mem::MaybeUninit;

use self::queue::Queue;
use self::slides::Slides;
use self::visited::{State, Visited};
use super::answer::Answer;
use super::tally::Tally;
use crate::board::mask::Mask;
use crate::board::{Board, Direction, Moves};

/// Finds the first shortest solution of at most `limit` tilts.
#[inline(always)]
pub(crate) fn solve<A: Answer>(board: &Board, limit: u32, tally: &mut impl Tally) -> Option<A> {
    if board.layout().size().is_compact() {
        solve_compact(board, limit, tally)
    } else {
        solve_large(board, limit, tally)
    }
}

// Two functions, so that a compact board does not pay for the 64 KiB queue of a large one.
#[inline(never)]
fn solve_compact<A: Answer>(board: &Board, limit: u32, tally: &mut impl Tally) -> Option<A> {
    search_compact(board, &slides::of_compact(board.layout()), limit, tally)
}

#[inline(never)]
fn solve_large<A: Answer>(board: &Board, limit: u32, tally: &mut impl Tally) -> Option<A> {
    let slides = slides::of_any_shape(board.layout());
    search::<A, u128, 128, { 128 * 128 }, { 128 * 128 / 32 }>(board, &slides, limit, tally)
}

#[inline(always)]
pub(crate) fn search_compact<A: Answer>(
    board: &Board,
    slides: &Slides<64>,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<A> {
    search::<A, u64, 64, { 64 * 64 }, { 64 * 64 / 32 }>(board, slides, limit, tally)
}

/// `M` holds a bit for each of `CELLS` cells. There are `STATES` = `CELLS`² states, in `WORDS`
/// words of 32 bits; stable Rust cannot work those two out.
#[inline(always)]
fn search<A: Answer, M: Mask, const CELLS: usize, const STATES: usize, const WORDS: usize>(
    board: &Board,
    slides: &Slides<CELLS>,
    limit: u32,
    tally: &mut impl Tally,
) -> Option<A> {
    let state_of = |red: u8, blue: u8| u32::from(red) * CELLS as u32 + u32::from(blue);
    let holes = M::truncate(board.layout().holes());
    let separations = [1, board.layout().size().stride() as u32].map(separations::<CELLS>);

    let mut visited = Visited::<CELLS, WORDS>::with_blue_in(holes.into());
    let mut slots = [MaybeUninit::uninit(); STATES];
    let mut queue = Queue::new(&mut slots);

    // The start is queued twice, as if it had been reached along either axis.
    let start = state_of(board.marbles().0, board.marbles().1);
    visited.insert(start as State);
    queue.push_if(true, Node::new(start, Direction::Up as usize, 0));
    queue.push_if(true, Node::new(start, Direction::Left as usize, 0));

    let mut level = 0..queue.len();
    for tilts in (0..limit).map(|done| done + 1) {
        for position in level.clone() {
            tally.add(1, 2);
            let node = queue.get(position)?;
            let (red, blue) = (node.state() / CELLS % CELLS, node.state() % CELLS);
            let axis = (node.arrival() / 2) ^ 1;
            let separation = &separations[axis][usize::from(red > blue)];
            let directions = [2 * axis, 2 * axis + 1];
            let stops =
                directions.map(|direction| (slides[direction][red], slides[direction][blue]));

            for way in 0..2 {
                let (red, blue) = stops[way];
                let mut child = state_of(red, blue);
                if !holes.has(red) {
                    let separated = child.wrapping_add(separation[way]);
                    child = select_unpredictable(red == blue, separated, child);
                } else if !holes.has(blue) {
                    return Some(A::new(tilts, || trace(&queue, position, directions[way], tilts)));
                }
                let is_new = visited.insert(child as State);
                queue.push_if(is_new, Node::new(child, directions[way], position));
            }
        }
        level = level.end..queue.len();
        if level.is_empty() {
            break;
        }
    }
    None
}

/// If both marbles end on one cell, the one that was behind steps back from it. This is what that
/// adds to the state, by `[red was on the higher cell][the tilt went forward]`.
#[inline(always)]
fn separations<const CELLS: usize>(step: u32) -> [[u32; 2]; 2] {
    let (red, blue) = (step * CELLS as u32, step);
    [[blue, red.wrapping_neg()], [red, blue.wrapping_neg()]]
}

/// Follows the parents from the node at `position`, whose tilt `last` wins, back to the start.
#[inline(always)]
fn trace<const N: usize>(
    queue: &Queue<Node, N>,
    position: usize,
    last: usize,
    tilts: u32,
) -> Moves {
    let ancestors = std::iter::successors(queue.get(position), |node| queue.get(node.parent()));
    let backwards = std::iter::once(last).chain(ancestors.map(Node::arrival));
    let backwards = backwards.map(|direction| Direction::ALL[direction]);
    Moves::collect(tilts, (0..tilts).rev().zip(backwards))
}

/// A queue entry.
///
/// ```text
///   31             18 17     16 15              0
///   [ parent's place | arrival |      state      ]
/// ```
#[derive(Clone, Copy)]
struct Node(u32);

impl Node {
    #[inline(always)]
    fn new(state: u32, arrival: usize, parent: usize) -> Self {
        Self((parent as u32) << 18 | (arrival as u32) << 16 | state)
    }

    #[inline(always)]
    fn state(self) -> usize {
        usize::from(self.0 as State)
    }

    /// The direction of the tilt that led here, as a number: the axis times two, plus the way.
    #[inline(always)]
    fn arrival(self) -> usize {
        (self.0 >> 16 & 3) as usize
    }

    #[inline(always)]
    fn parent(self) -> usize {
        (self.0 >> 18) as usize
    }
}
