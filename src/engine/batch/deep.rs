//! Searches to any depth, with a visited set.
//!
//! Without the set, states come round again and a search never ends. So each vector of states is
//! tilted, looked up in [`Visited`], and only the new ones put their children in a [`Queue`].
//!
//! In a queue, each depth has the states that started sideways before those that started up or
//! down. The latter go along the same axis as the former do one tilt later, so they share vectors:
//!
//! ```text
//!   depth       0       0       1       1       2       2       3
//!   started     ↔   │   ↕       ↔   │   ↕       ↔   │   ↕       ↔   │ …
//!   next tilt   ↔   │       ↕       │       ↔       │       ↕       │
//!   round       0           1               2               3
//! ```

use fearless_simd::prelude::*;

use super::bound::{Bound, Steps};
use super::frontier::by_block;
use super::queue::{BOARDS as BLOCK, Queue};
use super::tilt::{Axis, Children, States, Wins, pair};
use super::vector::{Vector, table};
use super::visited::{Visit, Visited};
use super::window::Window;
use crate::board::Moves;
use crate::board::mask::Mask;
use crate::engine::tally::Tally;

/// Takes a board's lane, its fewest tilts, and a way to get its moves.
pub(crate) type Win<'a> = &'a mut dyn FnMut(usize, u32, &dyn Fn() -> Moves);

/// So many vectors go through each step before any goes through the next, which lets the CPU
/// overlap them.
const AT_ONCE: usize = 16;

/// All the memory that a search needs, whatever the boards are.
pub(crate) struct Scratch<V: Vector> {
    steps: Steps<V>,
    /// One for each block.
    queues: Box<[Queue]>,
    visited: Visited,
    tilted: Box<[Tilted<V>]>,
}

/// A vector of states between the steps.
#[derive(Clone, Copy)]
struct Tilted<V: Vector> {
    visit: Visit<V>,
    children: Children<V>,
    /// The parents' places in the queues.
    heads: [usize; 2],
}

impl<V: Vector> Scratch<V> {
    pub fn new(simd: V::Simd) -> Self {
        const { assert!(V::BLOCK == BLOCK) };
        let zero = V::splat(simd, 0);
        let children = Children::only(zero, zero, zero.simd_eq(1));
        let none = Tilted { visit: Visit::of([zero; 2], zero.simd_eq(1)), children, heads: [0; 2] };
        let queues = (0..V::LEN / BLOCK).map(|_| Queue::new()).collect();
        let (visited, tilted) = (Visited::default(), vec![none; AT_ONCE].into());
        Self { steps: Steps::new(), queues, visited, tilted }
    }
}

/// Searches the boards of a window from `first` on, none of which is won in one tilt. `win` gets
/// the first shortest solution of each that has one within the limit. Returns the lanes that were
/// given up, because a queue was full.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector>(
    simd: V::Simd,
    Scratch { steps, queues, visited, tilted }: &mut Scratch<V>,
    (window, first): (&Window, usize),
    limit: u32,
    win: Win,
    tally: &mut impl Tally,
) -> u64 {
    let (boards, queues) = (window.boards::<V>(simd, first), &mut queues[..V::LEN / BLOCK]);
    let (axes, [red, blue]) = (boards.axes(), boards.marbles());
    let viable = Bound::new(&axes, 1, steps).unlimited(|_| V::Mask::splat(simd, false));
    let (rows, columns) = (pair(red[0], blue[0]), pair(red[1], blue[1]));
    let starts = [tagged(V::places(simd), rows, columns), tagged(V::places(simd), columns, rows)];
    for (block, queue) in queues.iter_mut().enumerate() {
        queue.start(|axis, board| starts[axis].map(|bytes| bytes[BLOCK * block + board]));
    }
    visited.clear(queues.len());
    let mut unsolved = window.lanes() >> first & u64::MAX >> (64 - V::LEN);
    let mut unsolved_lanes = V::Mask::from_bitmask(simd, unsolved).to_vector();
    let (mut heads, mut ends, mut round) = ([0; 2], [0; 2], 0);
    ends[..queues.len()].fill(BLOCK);
    while round < limit && heads != ends {
        let axis = round as usize % 2;
        let waiting = (ends[0] - heads[0]).max(ends[1] - heads[1]);
        let tilted = &mut tilted[..waiting.div_ceil(BLOCK).min(AT_ONCE)];
        if !queues.iter().all(|queue| queue.has_room_for(2 * BLOCK * tilted.len())) {
            return unsolved << first;
        }
        for tilted in &mut *tilted {
            let counts = [0, 1].map(|block| (ends[block] - heads[block]).min(BLOCK));
            let mut parents = load::<V>(simd, queues, heads);
            let is_unsolved = unsolved_lanes.pick(parents.board).simd_lt(0);
            parents.alive = V::places(simd).simd_lt(by_block::<V>(simd, counts)) & is_unsolved;
            tally.add(V::LEN, 2 * V::LEN);
            let boards = axes[axis].of(parents.board);
            let (children, wins) = boards.tilt(&parents, &viable[axis].of(parents.board));
            if (wins.by_way[0] | wins.by_way[1]).any_true() {
                unsolved = report_wins(
                    unsolved,
                    &parents,
                    &wins,
                    (queues, heads, axis),
                    (first, limit),
                    win,
                );
                unsolved_lanes = V::Mask::from_bitmask(simd, unsolved).to_vector();
            }
            let visit = visit(&boards, &parents, &children);
            *tilted = Tilted { visit, children, heads };
            heads = [heads[0] + counts[0], heads[1] + counts[1]];
        }
        for tilted in &mut *tilted {
            visited.mark(
                axis,
                &mut tilted.visit,
                [0, 1].map(|block| tilted.heads[block] == ends[block]),
            );
        }
        for tilted in &*tilted {
            push_children(tilted, queues);
        }
        if heads == ends {
            ends.iter_mut().zip(&*queues).for_each(|(end, queue)| *end = queue.len());
            round += 1;
        }
    }
    0
}

/// A state is known by where a tilt back leaves it. That tilt rolls over the hole, so a blue that
/// would fall would share its bit with one that would not. Past the hole, the tilt forward names it.
#[inline(always)]
fn visit<V: Vector>(boards: &Axis<V>, parents: &States<V>, children: &Children<V>) -> Visit<V> {
    let is_on_its_line = (parents.lines & 7).simd_eq(boards.hole_line);
    let is_past_the_hole = is_on_its_line & (parents.positions & 7).simd_gt(boards.hole_position);
    let ends = is_past_the_hole.select(children.lines[1], children.lines[0]);
    Visit::of(tagged(parents.board, parents.lines, ends), parents.alive)
}

/// Reports the first win of each board that is still `unsolved`, and returns those that stay so.
#[inline(always)]
fn report_wins<V: Vector>(
    mut unsolved: u64,
    parents: &States<V>,
    wins: &Wins<V>,
    (queues, heads, axis): (&[Queue], [usize; 2], usize),
    (first, limit): (usize, u32),
    win: Win,
) -> u64 {
    let [back, forward] = [wins.by_way[0].to_bitmask(), wins.by_way[1].to_bitmask()];
    let last = wins.ends_forward.to_bitmask();
    for lane in (back | forward).cells() {
        let (block, place) = (usize::from(lane) / BLOCK, usize::from(lane) % BLOCK);
        let board = BLOCK * block + parents.board[lane.into()] as usize;
        if unsolved.has(board as u8) {
            unsolved ^= 1 << board;
            let (queue, position) = (&queues[block], heads[block] + place);
            let (tilts, ending) = (queue.depth(position) + 2, [!back.has(lane), last.has(lane)]);
            if tilts <= limit {
                win(first + board, tilts, &|| queue.moves(position, axis, ending));
            }
        }
    }
    unsolved
}

/// The bits of a byte that [`pair`] leaves free.
const TAG: i8 = 0x88u8.cast_signed();

/// A state and its board's number in two bytes:
///
/// ```text
///   n  red   n  blue       n  red      n  blue           n: a bit of the number
///      line     line          position    position
/// ```
#[inline(always)]
fn tagged<V: Vector>(board: V, lines: V, positions: V) -> [V; 2] {
    let low = board.through(table!(|number| (number & 1) << 3 | (number & 2) << 6));
    let high = board.through(table!(|number| (number & 4) << 1 | (number & 8) << 4));
    [lines | low, positions | high]
}

/// The next block's worth of states from each queue, alive or not.
#[inline(always)]
fn load<V: Vector>(simd: V::Simd, queues: &[Queue], heads: [usize; 2]) -> States<V> {
    let first = queues[0].states(heads[0]);
    let second = if V::LEN > BLOCK { queues[1].states(heads[1]) } else { &first[BLOCK..] };
    let second = V::from_slice(simd, &second[..V::LEN]);
    let (lines, positions) = V::from_slice(simd, &first[..V::LEN]).deinterleave(second);
    let spread = (lines & TAG).shifted_down(3) | (positions & TAG).shifted_down(1);
    let board = (spread | spread.shifted_down(3)) & 15;
    let (lines, positions) = (lines & !TAG, positions & !TAG);
    States { board, lines, positions, path: board, alive: board.simd_eq(board) }
}

/// Each lane's two children go side by side, which keeps a queue in the order L, R, U, D.
#[inline(always)]
fn push_children<V: Vector>(Tilted { visit, children, heads }: &Tilted<V>, queues: &mut [Queue]) {
    let [back, positions] = tagged(children.board, children.lines[0], children.positions);
    let [forward, _] = tagged(children.board, children.lines[1], children.positions);
    let (lines, positions) = (back.interleave(forward), positions.interleave(positions));
    let (low, high) = (lines.0.interleave(positions.0), lines.1.interleave(positions.1));
    let mut states = [[0; 4 * BLOCK]; 2];
    for (index, vector) in [low.0, low.1, high.0, high.1].into_iter().enumerate() {
        vector.store_slice(&mut states.as_flattened_mut()[index * V::LEN..][..V::LEN]);
    }
    let [back, forward] = [children.alive[0] & visit.is_new(), children.alive[1] & visit.is_new()];
    let (low, high) = back.to_vector().interleave(forward.to_vector());
    let alive = low.simd_lt(0).to_bitmask() | high.simd_lt(0).to_bitmask() << V::LEN;
    for block in 0..V::LEN / BLOCK {
        let alive = (alive >> (2 * BLOCK * block)) as u32;
        queues[block].push(children.board.token(), &states[block], alive, heads[block]);
    }
}
