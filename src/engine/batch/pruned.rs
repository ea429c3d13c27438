//! The pruned search, which is the batch kernel's second stage. It finds the wins of four to ten
//! tilts, one level at a time.
//!
//! There is no visited set, because a look-up in one cannot be done for a whole vector. Instead,
//! the lower [bound](super::bound) keeps the levels small. It drops each state whose red is not on
//! a *viable* cell, which is a cell from which red could fall in the tilts that are left.
//!
//! ```text
//!   children ─compress→ frontier ─tilt→ children ─compress→ …
//!                                   └→ wins, whose boards lose their states at the next compress
//! ```
//!
//! A board has two trees of states: one starts with a horizontal tilt, and one with a vertical
//! tilt. At each depth they tilt along different axes, so each tree has its own frontier.
//!
//! Tilting a state also shows which of its children can win with the next tilt. So the states at
//! depth `d` find the wins of `d + 2` tilts, and the last and largest level is never tilted.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::boards::Boards;
use super::bound::{BatchFlood, Bound};
use super::frontier::{Frontier, stream_len};
use super::plan::Plan;
use super::tilt::{Children, Tilted};
use super::unrolled::{Grandchildren, UNROLLED_TILTS};
use super::vector::{ByBoardIndex, Vector};
use super::wins::{Winners, record_paths};
use crate::board::class::Class;
use crate::engine::observer::Observer;

/// The longest win that this stage finds.
pub(crate) const PRUNED_TILTS: u32 = 10;

/// The most vectors that one level of a tree may fill. A vector has a lane for each board, so that
/// is also the most states that the boards may have on average. Boards that need eight tilts or
/// more have about six.
const MOST_VECTORS: usize = 16;

/// The children of a tree's latest level.
type Level<V> = ArrayVec<Children<V>, MOST_VECTORS>;

/// One tree's frontier. The caller keeps both frontiers, so that a batch zeroes their memory only
/// once.
pub(crate) type TreeFrontier<V, const MOVES: bool> =
    Frontier<V, { stream_len(MOST_VECTORS) }, MOVES>;

/// This stage's results, with a lane for each board.
pub(crate) struct Found<V> {
    /// The fewest tilts, or 0 if no win was found.
    pub tilts: V,
    /// Each solved board's path, if the moves are wanted. See
    /// [`Answer::from_path`](crate::engine::answer::Answer).
    pub paths: [u16; 64],
    /// A bit for each board that has no win so far, but may have a longer one within the limit.
    pub undecided: u64,
}

/// Searches boards that the unrolled search has not solved, from their `grandchildren`, which are
/// their states after two tilts. The limit must be above that stage's three tilts. If a level has
/// too many states, all boards that have no win so far are undecided.
// A debug build does not inline the larger functions, to keep its stack frames small.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<V: Vector, C: Class, const MOVES: bool>(
    boards: &Boards<V, C>,
    grandchildren: &Grandchildren<V>,
    &Plan { limit, wants_moves, .. }: &Plan,
    frontiers: &mut [TreeFrontier<V, MOVES>; 2],
    observer: &mut impl Observer,
) -> Found<V> {
    let simd = boards.simd();
    let most_tilts = limit.min(PRUNED_TILTS);
    let axes = boards.axes();
    let flood = BatchFlood::new(&axes);
    let mut bound = Bound::new();
    bound.fill(&flood, most_tilts - UNROLLED_TILTS);
    // These are references, because building an array of two values would copy their unused
    // capacity.
    let mut trees = [&mut Level::new(), &mut Level::new()];
    for (first_axis, tree) in trees.iter_mut().enumerate() {
        let (back, forward) = (0, 1);
        tree.push(grandchildren.after::<C>(first_axis, back));
        tree.push(grandchildren.after::<C>(first_axis, forward));
    }

    // `record_paths` keeps the smallest path of each board, so the paths start as the largest
    // number.
    let mut found = Found { tilts: V::splat(simd, 0), paths: [u16::MAX; _], undecided: 0 };
    let mut unsolved = V::Mask::from_bitmask(simd, boards.lanes);
    for tilts in UNROLLED_TILTS + 1..most_tilts + 1 {
        let depth = tilts - 2;
        for (tree, frontier) in trees.iter().zip(&mut *frontiers) {
            compress(tree, unsolved, frontier);
        }
        let mut winners = Winners::none(simd);
        for (first_axis, (tree, frontier)) in trees.iter_mut().zip(&*frontiers).enumerate() {
            let axis = (first_axis + depth as usize) % 2;
            // `None` means that the frontier has overflowed.
            let Some(vectors) = frontier.vectors(simd) else {
                return Found { undecided: unsolved.to_bitmask(), ..found };
            };
            // The children are at `depth + 1`, and have the rest of the tilts left.
            let viable = bound.viable(axis, most_tilts - depth - 1);
            tree.clear();
            for parents in vectors {
                observer.count_work(V::LEN, 2 * V::LEN);
                observer.trace(|| parents.traced(depth, axis));
                let Tilted { children, wins, .. } =
                    axes[axis].tilt(ByBoardIndex(parents.board), &parents, Some(viable));
                winners.add(parents.board, wins.any_way());
                if MOVES && wants_moves {
                    record_paths(&parents, &wins, (first_axis as u16) << tilts, &mut found.paths);
                }
                tree.push(children);
            }
        }
        let winners = winners.by_board();
        found.tilts |= winners.to_vector() & tilts as i8;
        unsolved &= !winners;
        if trees[0].is_empty() && trees[1].is_empty() {
            break;
        }
    }
    if limit > PRUNED_TILTS {
        // If red's cell is not viable with any number of tilts, the board is unsolvable, and can
        // skip the next stage. To find out, the flood fill that made the bound goes on from its
        // last step.
        let vertical = 1;
        let so_far = bound.viable(vertical, most_tilts - UNROLLED_TILTS);
        found.undecided = flood.ever_reaches(so_far, boards.red(), unsolved).to_bitmask();
    }
    found
}

/// Refills the frontier with the live children of the boards that are still `unsolved`.
#[inline(always)]
fn compress<V: Vector, const MOVES: bool>(
    level: &Level<V>,
    unsolved: V::Mask,
    frontier: &mut TreeFrontier<V, MOVES>,
) {
    frontier.clear();
    for children in level {
        let children = children.only(ByBoardIndex(children.board).get_mask(unsolved));
        let (back, forward) = (0, 1);
        frontier.push(children.going(back));
        frontier.push(children.going(forward));
    }
}
