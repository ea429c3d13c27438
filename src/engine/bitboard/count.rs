//! Counts a board's shortest solutions: a breadth-first search that counts the paths to each state.
//! In this file, a *path* is any shortest sequence of tilts from the start.
//!
//! A state's count is the sum of the counts of its parents in the level before. Here the counts are
//! in brackets. Two paths of three tilts lead to one state, so its win counts twice:
//!
//! ```text
//!   start (1) ─ L ─ (1) ─ U ─ (1) ─ R ─┐
//!       └────── R ─ (1) ─ U ─ (1) ─ R ─┴─ (2) ─ D ─ win (2)
//! ```
//!
//! Like the search for one solution, this search tilts a state only along the axis other than the
//! one that reached it first. That loses no path. A second tilt along the same axis ends where a
//! single tilt would have ended, so it is on no shortest path. If both axes reach a state in the
//! same level, each of its four tilts is such a second tilt, so no shortest solution passes through
//! the state.

use std::hint::select_unpredictable;

use super::node::{Adjustments, Node};
use super::slides::{self, Slides};
use super::slides_of_large_board;
use crate::backend::Cpu;
use crate::board::Board;
use crate::board::mask::Mask;

/// How many sequences of the fewest tilts win, up to `u64::MAX`. An unsolvable board has 0.
pub(crate) fn shortest_solutions(cpu: Cpu, board: &Board) -> u64 {
    let layout = board.layout();
    match layout.size().fits_8x8() {
        true => cpu.call(
            #[inline(always)]
            |_| count::<u64, 64, { 64 * 64 }>(board, &slides::of_8x8(layout)),
        ),
        false => cpu.call(
            #[inline(always)]
            |cpu| {
                let tables = &mut [[0; _]; _];
                count::<u128, 128, { 128 * 128 }>(board, slides_of_large_board(cpu, layout, tables))
            },
        ),
    }
}

/// A queued state, and the number of shortest paths from the start to it.
#[derive(Clone, Copy)]
struct Entry<const CELLS: usize> {
    node: Node<CELLS>,
    paths: u64,
}

/// `M` has a bit for each of `CELLS` cells, and `STATES` is `CELLS`².
#[inline(always)]
fn count<M: Mask, const CELLS: usize, const STATES: usize>(
    board: &Board,
    slides: &Slides<CELLS>,
) -> u64 {
    let holes = M::truncate(board.layout().holes());
    let adjustments = Adjustments::<CELLS>::new(board.layout().size().stride() as u32);
    let slides = slides.as_flattened();

    // The queue is a `Vec`, and not the engine's `Queue`, because room for every state with its
    // count would take up to 256 KiB of stack.
    let starts = Node::<CELLS>::starts(board.marbles());
    let mut queue = Vec::with_capacity(CELLS);
    queue.extend(starts.map(|node| Entry { node, paths: 1 }));
    // Each state's index in the queue, or 0 if the state has not been seen. The start is queued
    // twice, once for each axis, so it can use the index 1.
    let mut queue_index = [0u16; STATES];
    queue_index[usize::from(starts[1].state())] = 1;

    let (mut level, mut solutions) = (0..queue.len(), 0u64);
    while solutions == 0 && !level.is_empty() {
        for index in level.clone() {
            let Entry { node, paths } = queue[index];
            let targets = node.slide_targets(slides);
            // `targets` are where each marble would stop alone, which shows whether it falls. In
            // `children`, a marble that met the other has stepped back.
            let children = adjustments.children(node, targets);
            for ((red, blue), child) in targets.into_iter().zip(children) {
                let (red_falls, blue_falls) = (holes.has(red), holes.has(blue));
                if red_falls & !blue_falls {
                    solutions = solutions.saturating_add(paths);
                }
                let is_playing = !red_falls & !blue_falls;
                let known_index = &mut queue_index[usize::from(child.state())];
                // A state at or past `level.end` was queued by another parent in this level, so
                // these paths are equally short. An earlier state has shorter ones.
                if is_playing & (usize::from(*known_index) >= level.end) {
                    let known = &mut queue[usize::from(*known_index)];
                    known.paths = known.paths.saturating_add(paths);
                }
                // No CPU can predict whether a state is new, so every child is pushed, and taken
                // back without a branch unless it is new.
                let (is_new, len) = (is_playing & (*known_index == 0), queue.len());
                *known_index = select_unpredictable(is_new, len as u16, *known_index);
                queue.push(Entry { node: child, paths });
                queue.truncate(len + usize::from(is_new));
            }
        }
        level = level.end..queue.len();
    }
    solutions
}
