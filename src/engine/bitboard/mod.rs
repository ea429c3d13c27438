//! The bitboard engine: a scalar breadth-first search over slide tables, for any board and any
//! limit.
//!
//! ```text
//!   slides  = for each direction and cell, where a lone marble stops                  slides.rs
//!   visited = a bit for each state, numbered red × cells + blue                      visited.rs
//!   level   = the start, once for each axis                                            queue.rs
//!   for tilts in 1..=limit:
//!       for each state in the level, going back and going forward along its axis:
//!           look up both slide targets; if only red is in a hole, return tilts
//!           if both have one target, the rear marble stops a cell earlier               node.rs
//!           if the child's bit is clear, set it and queue the child
//!       level = what was queued
//! ```
//!
//! Two successive tilts along one axis end where the second tilt alone would have ended. So shortest
//! solutions alternate axes, and a state has two children, not four. For the same reason the
//! visited set needs no axis: tilting a state along the axis that led to it only repeats its
//! parent's tilts. The states in which a marble has fallen start as visited, so they are never
//! queued.
//!
//! Children are queued in the order L, R, U, D, so the first win that the search meets is the first
//! shortest solution.
//!
//! [`count`] is a variant of this search that counts the shortest solutions.

mod count;
mod node;
pub(crate) mod queue;
pub(crate) mod slides;
mod vector_slides;
pub(crate) mod visited;

use std::mem::MaybeUninit;

pub(crate) use self::count::shortest_solutions;
use self::node::{Adjustments, Node};
use self::queue::Queue;
use self::slides::Slides;
use self::visited::Visited;
use super::answer::Answer;
use super::observer::Observer;
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Board, Layout, Moves};

/// Finds the first shortest solution of at most `limit` tilts.
#[inline(always)]
pub(crate) fn solve<A: Answer>(
    cpu: Cpu,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<A> {
    // Any other [`Answer`] is made from the moves or the tilts, so the search is compiled only
    // twice.
    if A::WANTS_MOVES {
        by_size::<Moves>(cpu, board, limit, observer).map(|moves| A::new(moves.tilts(), || moves))
    } else {
        by_size(cpu, board, limit, observer)
            .map(|tilts| A::new(tilts, || unreachable!("not wanted")))
    }
}

/// Builds the slide tables and searches, with tables of 64 cells or of 128.
#[inline(always)]
fn by_size<A: Answer>(
    cpu: Cpu,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<A> {
    // Each size runs in a function of its own, so that a small board does not pay for the stack
    // frame of a large one, whose queue takes 64 KiB.
    match board.layout().size().inner_cells() {
        ..=64 => cpu.call(
            #[inline(always)]
            |cpu| {
                // `room` is declared here so that the tables outlive the `match`.
                let mut room;
                let slides = match board.layout().size().fits_8x8() {
                    true => &slides::of_8x8(board.layout()),
                    false => {
                        room = [[0; _]; _];
                        slides_of_large_board(cpu, board.layout(), &mut room)
                    }
                };
                search_small(board, slides, limit, observer)
            },
        ),
        _ => cpu.call(
            #[inline(always)]
            |cpu| {
                let room = &mut [[0; _]; _];
                let slides = slides_of_large_board(cpu, board.layout(), room);
                search::<A, u128, 128, { 128 * 128 }, { 128 * 128 / 32 }>(
                    board, slides, limit, observer,
                )
            },
        ),
    }
}

/// Fills the slide tables of a board with over 10 rows or over 10 columns, with vectors if that is
/// possible. Such a board numbers its cells without gaps between the rows, whereas a smaller board
/// gives each row eight numbers. The caller owns the tables, because returning them would copy
/// them.
#[inline(always)]
fn slides_of_large_board<'a, const CELLS: usize>(
    cpu: Cpu,
    layout: &Layout,
    slides: &'a mut Slides<CELLS>,
) -> &'a Slides<CELLS> {
    if !vector_slides::fill(cpu, layout, slides) {
        *slides = slides::of_any_shape(layout);
    }
    slides
}

/// The search for a board of up to 64 inner cells.
#[inline(always)]
pub(crate) fn search_small<A: Answer>(
    board: &Board,
    slides: &Slides<64>,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<A> {
    search::<A, u64, 64, { 64 * 64 }, { 64 * 64 / 32 }>(board, slides, limit, observer)
}

/// The search that the top of this file outlines. `M` has a bit for each of `CELLS` cells. `STATES`
/// is `CELLS`², and `WORDS` is `STATES` / 32. They are parameters because stable Rust cannot
/// compute an array's length from `CELLS`.
#[inline(always)]
fn search<A: Answer, M: Mask, const CELLS: usize, const STATES: usize, const WORDS: usize>(
    board: &Board,
    slides: &Slides<CELLS>,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<A> {
    let holes = M::truncate(board.layout().holes());
    // Testing a bit of one `u64` is quicker than shifting a `u128`. `has` takes the cell modulo 64.
    let words = [holes.into() as u64, (holes.into() >> 64) as u64];
    let is_hole = |cell: u8| words[usize::from(cell) % CELLS / 64].has(cell);
    let adjustments = Adjustments::<CELLS>::new(board.layout().size().stride() as u32);
    let slides = slides.as_flattened();

    let mut visited = Visited::<CELLS, WORDS>::EMPTY;
    visited.insert_games_over(holes);
    let mut slots = [MaybeUninit::uninit(); STATES];
    let mut queue = Queue::new(&mut slots);
    let starts = Node::<CELLS>::starts(board.marbles());
    visited.insert(starts[0].state());
    starts.into_iter().for_each(|start| queue.push_if(true, start));

    // A level is a range of the queue, and is never empty, so no `queue.get` below fails.
    let mut level = 0..queue.len();
    for tilts in (0..limit).map(|done| done + 1) {
        let mut next = queue.get(level.start)?;
        for index in level.clone() {
            // The next node is loaded before this node's children are pushed. Zen 3 often makes a
            // load from the queue wait until it knows the addresses of all earlier pushes. The
            // pushes come last in each round of this loop, so a later load would keep the rounds
            // from overlapping. The level's last node has no next, and loads itself again.
            let node = next;
            next = queue.get((index + 1).min(level.end - 1))?;
            observer.count_work(1, 2);
            observer.trace(|| [node.traced(tilts - 1)]);
            let targets = node.slide_targets(slides);
            let mut children = adjustments.children(node, targets);
            // Each pair is written out, because the WebAssembly build would not inline `map`.
            if A::WANTS_MOVES {
                children = [children[0].with_history(index, 0), children[1].with_history(index, 1)];
            }
            let wins = |&(red, blue): &(u8, u8)| is_hole(red) && !is_hole(blue);
            if let Some(way) = targets.iter().position(wins) {
                return Some(A::new(tilts, || trace(&queue, children[way], tilts)));
            }
            // Both children are looked up before either is inserted, so that no load waits for a
            // store. No state is queued twice, because two children are equal only if nothing moved
            // or a marble fell.
            let states = [children[0].state(), children[1].state()];
            let are_new = [!visited.contains(states[0]), !visited.contains(states[1])];
            visited.insert(states[0]);
            visited.insert(states[1]);
            queue.push_if(are_new[0], children[0]);
            queue.push_if(are_new[1], children[1]);
        }
        level = level.end..queue.len();
        if level.is_empty() {
            break;
        }
    }
    None
}

/// Finds the moves by following the parent pointers from the winning child back to the start.
#[inline(always)]
fn trace<const CELLS: usize, const N: usize>(
    queue: &Queue<Node<CELLS>, N>,
    win: Node<CELLS>,
    tilts: u32,
) -> Moves {
    let backwards = std::iter::successors(Some(win), |node| queue.get(node.parent()));
    Moves::collect(tilts, (0..tilts).rev().zip(backwards.map(Node::arrival)))
}
