//! The second stage: wins of up to ten tilts, one level at a time and with no visited set.
//!
//! ```text
//!   children ─pack→ frontier ─tilt→ children ─pack→ …
//!                               └→ wins, which mark their boards solved before the next packing
//! ```
//!
//! A board has two trees of states, by the axis of the first tilt, and a level has a part for each.
//! A tilt also tells which of its children win with the next one. So the states at depth `d` find
//! the wins of `d + 2` tilts, and the last and largest level is never tilted.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

use super::boards::Boards;
use super::bound::{Bound, Flood};
use super::frontier::{Frontier, stream_len};
use super::plan::Plan;
use super::tilt::{Children, Tilted};
use super::unrolled::{Grandchildren, UNROLLED_TILTS};
use super::vector::{ByNumber, Vector};
use super::wins::{Winners, record_paths};
use crate::board::class::Class;
use crate::engine::observer::Observer;

/// The longest win that it finds.
pub(crate) const PRUNED_TILTS: u32 = 10;

/// The most vectors that a tree's level may fill, which is also its states for each board. Boards
/// that need eight tilts or more have about six.
const MOST_VECTORS: usize = 16;

/// The children of a tree's latest level.
type Level<V> = ArrayVec<Children<V>, MOST_VECTORS>;

/// The two frontiers outlive a search, so that a batch zeroes their memory only once.
pub(crate) type TreeFrontier<V, const MOVES: bool> =
    Frontier<V, { stream_len(MOST_VECTORS) }, MOVES>;

/// What it found, with a lane for each board.
pub(crate) struct Found<V> {
    /// 0 for no win.
    pub tilts: V,
    /// If the moves are wanted: see [`Answer::from_path`](crate::engine::answer::Answer).
    pub paths: [u16; 64],
    /// A bit for each board that may still have a win within the limit.
    pub undecided: u64,
}

/// Searches boards that the opening has not solved, so the limit is above its three tilts. If a level
/// has too many states, all boards without a win so far are undecided.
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
    let flood = Flood::new(&axes);
    let mut bound = Bound::new();
    bound.fill(&flood, most_tilts - UNROLLED_TILTS);
    // As an array of values, their unused room would be copied.
    let mut trees = [&mut Level::new(), &mut Level::new()];
    for (first_axis, tree) in trees.iter_mut().enumerate() {
        tree.push(grandchildren.after::<C>(first_axis, 0));
        tree.push(grandchildren.after::<C>(first_axis, 1));
    }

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
            let Some(vectors) = frontier.vectors(simd) else {
                return Found { undecided: unsolved.to_bitmask(), ..found };
            };
            let viable = bound.viable(axis, most_tilts - depth - 1);
            tree.clear();
            for parents in vectors {
                observer.count_work(V::LEN, 2 * V::LEN);
                observer.trace(|| parents.traced(depth, axis));
                let Tilted { children, wins, .. } =
                    axes[axis].tilt(ByNumber(parents.board), &parents, Some(viable));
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
        // A board whose red the flood never reaches has no solution of any length.
        let so_far = bound.viable(1, most_tilts - UNROLLED_TILTS);
        found.undecided = flood.ever_reaches(so_far, boards.red(), unsolved).to_bitmask();
    }
    found
}

/// Makes the frontier the live children of the boards that are still `unsolved`.
#[inline(always)]
fn compress<V: Vector, const MOVES: bool>(
    level: &Level<V>,
    unsolved: V::Mask,
    frontier: &mut TreeFrontier<V, MOVES>,
) {
    frontier.clear();
    for children in level {
        let children = children.only(unsolved.to_vector().shuffle(children.board).simd_lt(0));
        frontier.push(children.going(0));
        frontier.push(children.going(1));
    }
}
