//! The graph search, which is the batch kernel's last stage: a breadth-first search with a visited
//! set, for wins of up to 63 tilts. Without that set, states would come round again, and the search
//! of an unsolvable board would never end.
//!
//! Each *round* takes all states of the frontier one tilt further, in three steps:
//!
//! ```text
//!   expand          tilt every state back and forward, and record the wins           progress.rs
//!   drop_visited    kill the children of the states that were expanded before        visited.rs
//!   refill          compress the live children of unsolved boards into the frontier  frontier.rs
//! ```
//!
//! Rounds alternate between the axes, starting with the horizontal one. So the tree that starts
//! vertically is [`delayed`]: it joins one round late, and its states have a *tag* in their board
//! numbers. [`ParentPointers`] explains how the moves are found.
//!
//! Tilting a state also shows which of its children can win with the next tilt. So the shortest win
//! that this search can see has two tilts.
//!
//! The frontier keeps its order, and a state's two children go side by side. So a board's states
//! are sorted by depth and then by their moves in the order L, R, U, D. The first win that the
//! search meets for a board is therefore its first shortest solution.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::answers::Answers;
use super::boards::Boards;
use super::delayed;
use super::frontier::{Frontier, Vectors, stream_len};
use super::parents::ParentPointers;
use super::plan::Plan;
use super::progress::Progress;
use super::tilt::{Axis, Children, States};
use super::vector::{ByBoardIndex, Vector};
use super::visited::{Keys, Visited};
use crate::board::class::Class;
use crate::engine::observer::Observer;

/// The longest win that this stage finds. A path has 64 bits, and one is for the first axis.
const GRAPH_TILTS: u32 = u64::BITS - 1;

/// Writes the answers of `boards`, none of which may be won in one tilt. Returns a bit for each
/// lane whose board is left unresolved, because a round has too many states or a win too many
/// tilts.
// A debug build does not inline the larger functions, to keep its stack frames small.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector, C: Class, const MOVES: bool>(
    boards: &Boards<V, C>,
    plan: &Plan,
    answers: &mut Answers,
    observer: &mut impl Observer,
) -> u64 {
    // Large boards, whose lines take two bytes, have about twice the states of the others. So they
    // get room for 64 vectors, and the others for 32.
    if const { C::LINE_BYTES == 1 } {
        search_with_room::<V, C, MOVES, 32, { stream_len(32) }>(boards, plan, answers, observer)
    } else {
        search_with_room::<V, C, MOVES, 64, { stream_len(64) }>(boards, plan, answers, observer)
    }
}

/// A round may fill up to `MOST_VECTORS` vectors. A vector has a lane for each board, so that is
/// also the most states that the boards may have on average. `STREAM_LEN` is the same room in
/// bytes, for [`Frontier`]: stable Rust cannot compute one const parameter from another.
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
    let mut parent_pointers =
        if MOVES && wants_moves { Some(ParentPointers::new::<V>(boards.lanes)) } else { None };
    let mut progress = Progress::new(boards, most_tilts, answers);
    let mut visited = Visited::<C>::new(boards.lanes);
    // `false`: the frontier stores no paths, because a lane holds only eight tilts of a path.
    let mut frontier = Frontier::<V, STREAM_LEN, false>::new();
    let mut current = Round::<V, MOST_VECTORS> { children: ArrayVec::new(), keys: ArrayVec::new() };

    let (horizontal, vertical) = (0, 1);
    frontier.push(boards.start(horizontal));
    for round in 0..most_tilts {
        // With no state left, each board is solved or unsolvable, so none is unresolved.
        if frontier.is_empty() {
            return 0;
        }
        // `None` means that the frontier has overflowed.
        let Some(states) = frontier.vectors(simd) else { return progress.unsolved() };
        current.expand(states, round, &axes, &mut progress, parent_pointers.as_ref(), observer);
        if uses_visited_set(round) {
            current.drop_visited(&mut visited, frontier.lens());
        }
        let mut next = NextFrontier::start(&mut frontier, parent_pointers.as_mut());
        // The delayed start goes in first, which keeps each board's states sorted by depth.
        if round == 0 {
            next.push(delayed::tagged(boards.start(vertical)));
        }
        current.refill::<C, _>(&mut next, V::Mask::from_bitmask(simd, progress.unsolved()));
    }
    // An unsolved board has no win within `most_tilts`. That is its answer, unless the limit allows
    // more.
    if limit > GRAPH_TILTS { progress.unsolved() } else { 0 }
}

/// Only the horizontal rounds use the visited set, which halves the look-ups. Every cycle of states
/// has a horizontal tilt, so that is enough to end the search.
#[inline(always)]
fn uses_visited_set(round: u32) -> bool {
    round.is_multiple_of(2)
}

/// What one round makes of each vector of the frontier. Because one tree is delayed, a round has
/// states of two depths.
struct Round<V: Vector, const MOST_VECTORS: usize> {
    children: ArrayVec<Children<V>, MOST_VECTORS>,
    /// The parents' keys in the visited set. Empty in a round that does not use that set.
    keys: ArrayVec<Keys<V>, MOST_VECTORS>,
}

impl<V: Vector, const MOST_VECTORS: usize> Round<V, MOST_VECTORS> {
    /// Replaces this round's contents with the children of `states`, and records their wins.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand<C: Class, const STREAM_LEN: usize>(
        &mut self,
        states: Vectors<V, STREAM_LEN, false>,
        round: u32,
        axes: &[Axis<V, C>; 2],
        progress: &mut Progress<V, C>,
        parent_pointers: Option<&ParentPointers>,
        observer: &mut impl Observer,
    ) {
        self.children.clear();
        self.keys.clear();
        for tagged in states {
            let parents = States { board: delayed::untagged(tagged.board), ..tagged };
            observer.count_work(V::LEN, 2 * V::LEN);
            // `None` turns off the pruned search's lower bound. With many tilts left, the bound
            // would prune too little to pay for its look-ups.
            let tilted = axes[round as usize % 2].tilt(ByBoardIndex(parents.board), &parents, None);
            let vector = self.children.len();
            progress.record_wins(&tilted.wins, (round, vector), tagged.board, parent_pointers);
            self.children.push(Children { board: tagged.board, ..tilted.children });
            if uses_visited_set(round) {
                self.keys.push(Keys::of::<C>(&parents, &tilted));
            }
        }
    }

    /// Adds the parents to the visited set, and kills the children of those that were in it
    /// already. `parent_counts` has the number of parents in each block.
    #[inline(always)]
    fn drop_visited<C: Class>(&mut self, visited: &mut Visited<C>, parent_counts: [usize; 2]) {
        visited.mark(&mut self.keys, parent_counts);
        for (children, keys) in self.children.iter_mut().zip(&self.keys) {
            children.alive = children.only(keys.is_new()).alive;
        }
    }

    /// Pushes the live children of the `unsolved` boards, each beside its sibling.
    #[inline(always)]
    fn refill<C: Class, const STREAM_LEN: usize>(
        &self,
        next: &mut NextFrontier<V, STREAM_LEN>,
        unsolved: V::Mask,
    ) {
        for children in &self.children {
            let is_unsolved = ByBoardIndex(delayed::untagged(children.board)).get_mask(unsolved);
            for states in children.only(is_unsolved).side_by_side::<C>() {
                next.push(states);
            }
        }
    }
}

/// The frontier while it is filled for the next round. It keeps the parent pointers in step with
/// the states.
struct NextFrontier<'a, V, const STREAM_LEN: usize> {
    frontier: &'a mut Frontier<V, STREAM_LEN, false>,
    parent_pointers: Option<&'a mut ParentPointers>,
}

impl<'a, V: Vector, const STREAM_LEN: usize> NextFrontier<'a, V, STREAM_LEN> {
    #[inline(always)]
    fn start(
        frontier: &'a mut Frontier<V, STREAM_LEN, false>,
        mut parent_pointers: Option<&'a mut ParentPointers>,
    ) -> Self {
        frontier.clear();
        if let Some(parent_pointers) = &mut parent_pointers {
            parent_pointers.start_round();
        }
        Self { frontier, parent_pointers }
    }

    /// Every state gets a pointer, so that pointers and states have the same indices. That includes
    /// the delayed tree's start, although it has no parent and its pointer is never followed.
    ///
    /// A pointer finds its parent's vector by counting the pushes of the round, so that extra push
    /// makes the other pointers of round 0 wrong. That is harmless, because their parents are
    /// starts, at which a path ends.
    #[inline(always)]
    fn push(&mut self, states: States<V>) {
        let compressed = self.frontier.push(states);
        if let Some(parent_pointers) = &mut self.parent_pointers {
            parent_pointers.push(&compressed);
        }
    }
}
