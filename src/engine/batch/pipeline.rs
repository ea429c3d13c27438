//! Passes the boards through the kernel's three stages. Each stage costs more than the one before,
//! and solves many of its boards. The other boards wait in a list until there are enough to fill a
//! vector for the next stage. Each letter here is a board, in vectors of eight lanes:
//!
//! ```text
//!   unrolled search, 3 tilts      a b c d e f g h     i j k l m n o p
//!   pruned search, 10 tilts       a c f g i k l o
//!   graph search                  c k …
//! ```
//!
//! The stages keep their memory on the stack, and their largest buffers there start uninitialised.
//! Only the graph search allocates, for its visited set and its parent pointers. So a call with a
//! few dozen boards pays little for its memory, and nothing needs to be kept for the next call.
//!
//! A stage takes almost as long for one board as for a full vector. The [`Plan`] therefore has a
//! threshold for each stage, and fewer boards than that are left unresolved, for the engines that
//! take single boards.

use fearless_simd::prelude::*;

use super::answers::{Answers, Unresolved};
use super::boards::Boards;
use super::frontier::Frontier;
use super::graph;
use super::group::{GROUP_LEN, Group};
use super::pending::PendingBoards;
use super::plan::Plan;
use super::pruned::{self, PRUNED_TILTS, TreeFrontier};
use super::unrolled::{self, GRANDCHILDREN_BYTES, Grandchildren, UNROLLED_TILTS};
use super::vector::Vector;
use crate::board::class::Class;
use crate::board::mask::Mask;
use crate::engine::observer::Observer;

/// The most boards in one call, because the kernel keeps a board's index in 16 bits.
pub(crate) const MOST_BOARDS: usize = 1 << 16;

/// [`solve`](super::solve) for one vector type. `MOVES` says whether the code for moves is compiled
/// in, and `plan.wants_moves` says whether this call runs it.
pub(crate) fn solve_in<V: Vector, C: Class, const MOVES: bool>(
    simd: V::Simd,
    groups: &[Group<C>],
    plan: Plan,
    observer: &mut impl Observer,
) -> Answers {
    debug_assert!(groups.len() * GROUP_LEN <= MOST_BOARDS);
    if Group::count(groups) < plan.thresholds.batch {
        return Answers::all_unresolved(groups, plan.wants_moves);
    }
    let mut answers = Answers::none(groups.len(), plan.wants_moves);
    let mut pipeline = Pipeline::<V, C, _, MOVES> {
        simd,
        plan,
        for_pruned: &mut PendingBoards::new(),
        for_graph: &mut PendingBoards::new(),
        frontiers: &mut [Frontier::new(), Frontier::new()],
        answers: &mut answers,
        observer,
    };
    for batch_index in (0..groups.len() * GROUP_LEN).step_by(V::LEN) {
        let group = &groups[batch_index / GROUP_LEN];
        // Skip the vector if the rest of its group has no board.
        if group.lanes >> (batch_index % GROUP_LEN) != 0 {
            pipeline.unrolled(group, batch_index);
            pipeline.run_stages_with(V::LEN);
        }
    }
    // The boards that are still waiting go on in vectors that are not full.
    pipeline.run_stages_with(1);
    answers
}

struct Pipeline<'a, V: Vector, C: Class, T, const MOVES: bool> {
    simd: V::Simd,
    plan: Plan,
    /// The boards that wait for the pruned search. Each brings along its states after two tilts.
    for_pruned: &'a mut PendingBoards<C, GRANDCHILDREN_BYTES>,
    /// The boards that wait for the graph search. It starts afresh, so they bring no extra bytes.
    for_graph: &'a mut PendingBoards<C, 0>,
    frontiers: &'a mut [TreeFrontier<V, MOVES>; 2],
    answers: &'a mut Answers,
    observer: &'a mut T,
}

/// Each stage is `#[inline(never)]`, so that only one stage at a time has its buffers on the stack.
impl<V: Vector, C: Class, T: Observer, const MOVES: bool> Pipeline<'_, V, C, T, MOVES> {
    /// Runs each later stage for which at least `fewest_boards` are waiting. A stage takes one
    /// vector of boards at a time, and once is always enough for the pruned search's list. But the
    /// pruned search adds to the graph search's list, which at the end of a batch may then hold
    /// more than one vector.
    #[inline(always)]
    fn run_stages_with(&mut self, fewest_boards: usize) {
        if self.for_pruned.len() >= fewest_boards {
            self.pruned();
        }
        while self.for_graph.len() >= fewest_boards {
            self.graph();
        }
    }

    /// Runs the first stage on one vector of the group's boards, from `batch_index` on.
    #[inline(never)]
    fn unrolled(&mut self, group: &Group<C>, batch_index: usize) {
        // A function that is not inlined loses its caller's CPU features. `vectorize` compiles the
        // closure with the features of the token `simd`.
        let Self { simd, plan, for_pruned, answers, observer, .. } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                let boards = group.boards::<V>(*simd, batch_index);
                let found = unrolled::search(&boards, *observer);
                // The unrolled search ignores the limit, so a win above the limit becomes 0 here.
                let is_too_long = found.tilts.simd_gt(plan.limit.min(UNROLLED_TILTS) as i8);
                let tilts = found.tilts & (!is_too_long).to_vector();
                answers.set_all_tilts(batch_index, tilts);
                if MOVES && plan.wants_moves {
                    answers.set_all_paths(batch_index, found.path);
                }
                if plan.limit > UNROLLED_TILTS {
                    let unsolved = boards.lanes & tilts.simd_eq(0).to_bitmask();
                    for_pruned.push(&boards, &found.grandchildren.0, unsolved);
                }
            },
        )
    }

    #[inline(never)]
    fn pruned(&mut self) {
        let Self { simd, plan, for_pruned, for_graph, frontiers, answers, observer } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                let (boards, bytes) = for_pruned.pop::<V>(*simd);
                let count = boards.lanes.count_ones() as usize;
                // With a high limit the graph search will run anyway, so a few boards go straight
                // to it. The `&[]` is their extra bytes, of which that list takes none.
                if plan.limit > PRUNED_TILTS && count < plan.thresholds.pruned_before_graph {
                    return for_graph.push(&boards, &[], boards.lanes);
                }
                if count < plan.thresholds.pruned {
                    let skips_tree_kernel = false;
                    return leave_unresolved(&boards, boards.lanes, skips_tree_kernel, answers);
                }
                let grandchildren = Grandchildren(bytes);
                let found = pruned::search::<V, C, MOVES>(
                    &boards,
                    &grandchildren,
                    plan,
                    frontiers,
                    *observer,
                );
                for lane in found.tilts.simd_gt(0).to_bitmask().set_bits().map(usize::from) {
                    let batch_index = boards.batch_index(lane);
                    answers.set_tilts(batch_index, found.tilts[lane % V::LEN]);
                    if MOVES && plan.wants_moves {
                        answers.set_path(batch_index, found.paths[lane % V::LEN].into());
                    }
                }
                // An undecided board has no win so far, but may have one within the limit.
                if found.undecided != 0 {
                    for_graph.push(&boards, &[], found.undecided);
                }
            },
        )
    }

    #[inline(never)]
    fn graph(&mut self) {
        let Self { simd, plan, for_graph, answers, observer, .. } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                let (boards, []) = for_graph.pop::<V>(*simd);
                let count = boards.lanes.count_ones() as usize;
                let mut unresolved = boards.lanes;
                if count >= plan.thresholds.graph {
                    observer.count_graph_search(count);
                    unresolved = graph::search::<V, C, MOVES>(&boards, plan, answers, *observer);
                }
                // Most boards that get this far have no win within the tree kernel's ten tilts.
                let skips_tree_kernel = true;
                leave_unresolved(&boards, unresolved, skips_tree_kernel, answers);
            },
        )
    }
}

/// Lists the boards in these lanes for another engine.
#[inline(always)]
fn leave_unresolved<V: Vector>(
    boards: &Boards<V, impl Class>,
    lanes: u64,
    skips_tree_kernel: bool,
    answers: &mut Answers,
) {
    for lane in lanes.set_bits() {
        answers
            .unresolved
            .push(Unresolved { batch_index: boards.batch_index(lane.into()), skips_tree_kernel });
    }
}
