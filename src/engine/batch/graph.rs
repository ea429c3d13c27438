//! The last stage: longer wins, with a visited set. Without one, states come round again, and the
//! search of an unsolvable board never ends.
//!
//! Late levels have few states, so a board's two trees share one frontier. The tree that starts up
//! or down is a round *late*, and so always tilts along the same axis as the other:
//!
//! ```text
//!   round       0       1               2               3
//!   tilt        ↔   │       ↕       │       ↔       │       ↕       │
//!   started     ↔   │   ↕       ↔   │   ↕       ↔   │   ↕       ↔   │ …
//!   depth       0       0       1       1       2       2       3
//! ```
//!
//! Packing keeps that order, and puts each state's children side by side. So a board's states come
//! by depth, and then in the order L, R, U, D: its first win is its first shortest solution.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::answers::Answers;
use super::boards::Boards;
use super::frontier::{Frontier, stream_len};
use super::parents::ParentPointers;
use super::plan::Plan;
use super::tilt::{Children, States, Wins};
use super::vector::{ByNumber, Vector};
use super::visited::{Keys, Visited};
use crate::board::class::Class;
use crate::board::mask::Mask;
use crate::engine::observer::Observer;

/// The longest win that it finds: a path has a bit for each tilt, and one for the first axis.
const GRAPH_TILTS: u32 = u64::BITS - 1;

/// Above a state's board number, this bit says that its tree is the late one.
const DELAYED: i8 = 64;

/// Writes the wins of boards of which none is won in one tilt. Returns a bit for each board that it
/// gives up, because a round has too many states or a win would have too many tilts.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector, C: Class, const MOVES: bool>(
    boards: &Boards<V, C>,
    plan: &Plan,
    answers: &mut Answers,
    observer: &mut impl Observer,
) -> u64 {
    // Large boards have about twice the states of the others.
    if const { C::LINE_BYTES == 1 } {
        search_with_room::<V, C, MOVES, 32, { stream_len(32) }>(boards, plan, answers, observer)
    } else {
        search_with_room::<V, C, MOVES, 64, { stream_len(64) }>(boards, plan, answers, observer)
    }
}

/// A round may fill `MOST_VECTORS` vectors, which is also its states for each board.
#[cfg_attr(not(debug_assertions), inline(always))]
fn search_with_room<
    V: Vector,
    C: Class,
    const MOVES: bool,
    const MOST_VECTORS: usize,
    const STREAM_LEN: usize,
>(
    boards: &Boards<V, C>,
    &Plan { limit, wants_moves, .. }: &Plan,
    answers: &mut Answers,
    observer: &mut impl Observer,
) -> u64 {
    let simd = boards.simd();
    let axes = boards.axes();
    let most_tilts = limit.min(GRAPH_TILTS);
    let parent_pointers =
        if MOVES && wants_moves { Some(ParentPointers::new::<V>(boards.lanes)) } else { None };
    let mut progress =
        Progress { boards, most_tilts, unsolved: boards.lanes, parent_pointers, answers };
    let mut visited = Visited::<C>::new(boards.lanes);
    let mut frontier = Frontier::<V, STREAM_LEN, false>::new();
    let mut level = ArrayVec::<Children<V>, MOST_VECTORS>::new();
    let mut keys = ArrayVec::<Keys<V>, MOST_VECTORS>::new();

    frontier.push(boards.start(0));
    for round in 0..most_tilts {
        if frontier.is_empty() {
            return 0;
        }
        let Some(vectors) = frontier.vectors(simd) else { return progress.unsolved };
        let axis = round as usize % 2;
        // Every cycle has tilts along both axes, so a set for one of them ends the search.
        let looks_up = axis == 0;

        level.clear();
        keys.clear();
        for tagged in vectors {
            let parents = States { board: tagged.board & !DELAYED, ..tagged };
            observer.count_work(V::LEN, 2 * V::LEN);
            // With no limit, the bound would prune too little to pay for its look-ups.
            let tilted = axes[axis].tilt(ByNumber(parents.board), &parents, None);
            progress.record_wins(round, level.len(), tagged.board, &tilted.wins);
            level.push(Children { board: tagged.board, ..tilted.children });
            if looks_up {
                keys.push(Keys::of::<C>(&parents, &tilted));
            }
        }
        if looks_up {
            visited.mark(&mut keys, frontier.lens());
        }

        frontier.clear();
        if let Some(parent_pointers) = &mut progress.parent_pointers {
            parent_pointers.start_round();
        }
        if round == 0 {
            let start = boards.start(1);
            let compressed = frontier.push(States { board: start.board | DELAYED, ..start });
            // No way leads back from a start, but it has its place in the round.
            if let Some(parent_pointers) = &mut progress.parent_pointers {
                parent_pointers.push(&compressed);
            }
        }
        let unsolved = V::Mask::from_bitmask(simd, progress.unsolved).to_vector();
        for (index, children) in level.iter().enumerate() {
            let mut wanted = unsolved.shuffle(children.board & !DELAYED).simd_lt(0);
            if looks_up {
                wanted &= keys[index].is_new();
            }
            for states in children.only(wanted).side_by_side::<C>() {
                let compressed = frontier.push(states);
                if let Some(parent_pointers) = &mut progress.parent_pointers {
                    parent_pointers.push(&compressed);
                }
            }
        }
    }
    if limit > GRAPH_TILTS { progress.unsolved } else { 0 }
}

/// Which boards are solved, and how.
struct Progress<'a, V: Vector, C: Class> {
    boards: &'a Boards<V, C>,
    most_tilts: u32,
    unsolved: u64,
    /// Only if the moves are wanted.
    parent_pointers: Option<ParentPointers>,
    answers: &'a mut Answers,
}

impl<V: Vector, C: Class> Progress<'_, V, C> {
    /// Writes each board's first win in a round's vector `index`. Few vectors have any.
    #[inline(always)]
    fn record_wins(&mut self, round: u32, index: usize, tagged_boards: V, wins: &Wins<V>) {
        for lane in wins.any_way().to_bitmask().set_bits() {
            let lane = usize::from(lane) % V::LEN;
            let block = lane / V::BLOCK;
            let board = V::BLOCK * block + (tagged_boards[lane] & !DELAYED) as usize;
            let is_delayed = tagged_boards[lane] & DELAYED != 0;
            let depth = round - u32::from(is_delayed);
            let tilts = depth + 2;
            if !self.unsolved.has(board as u8) || tilts > self.most_tilts {
                continue;
            }
            self.unsolved ^= 1 << board;
            let batch_index = self.boards.batch_index(board);
            self.answers.set_tilts(batch_index, tilts as i8);
            if let Some(parent_pointers) = &self.parent_pointers {
                let way = parent_pointers.path_to(block, V::BLOCK * index + lane % V::BLOCK, depth);
                let ending = wins.last_two_tilts()[lane] as u64;
                self.answers
                    .set_path(batch_index, u64::from(is_delayed) << tilts | way << 2 | ending);
            }
        }
    }
}
