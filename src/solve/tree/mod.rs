//! The tree kernel: one board's tree of moves to depth 10, in byte lanes and with no visited set.
//!
//! Shortest solutions alternate axes, so there are two binary trees: one starts sideways, the
//! other up or down. Each has one half of every vector. Most of their nodes lie under a tilt that
//! moves nothing, so the search runs in three stages:
//!
//! ```text
//!   trunk   depths 0 to 6   1 → 64 lanes a half; idle tilts and lost games die
//!   pack                    the live lanes move together, mostly into one vector
//!   crown   depths 6 to 9   each such vector doubles three times; one more tilt makes 10
//! ```
//!
//! Everything is `#[inline(always)]`, so that it is compiled for the CPU that
//! [`Cpu::enter`](crate::backend::Cpu::enter) names. In a debug build the larger functions are not:
//! unoptimised, their locals would add up to a megabyte of stack.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod axes;
pub(crate) mod lanes;
pub(crate) mod levels;
pub(crate) mod marbles;
pub(crate) mod stops;
mod survivors;

use std::ops::ControlFlow::{Break, Continue};

use self::axes::{Axes, States};
use self::lanes::{HALF, Lanes};
use self::levels::{Growth, Levels, Win};
use self::survivors::{Live, Survivors};
use super::answer::Answer;
use super::tally::Tally;
use crate::board::{Board, Moves};

const TRUNK_DEPTH: u32 = 6;
const DEPTH: u32 = 10;

pub(crate) enum Search<A> {
    Done(Option<A>),
    /// The tree has no win, but the limit allows more tilts than the tree has levels.
    Undecided,
}

/// Searches a board of up to 10×10 with one hole.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<L: Lanes, A: Answer>(
    lanes: L,
    board: &Board,
    limit: u32,
    tally: &mut impl Tally,
) -> Search<A> {
    let axes = &Axes::of(lanes, board);
    let mut levels = Levels::new(axes, 0, limit, A::WANTS_MOVES, tally);
    let mut survivors = Survivors::new();
    let live = match trunk(&mut levels, States::start(lanes, board), &mut survivors) {
        Break(win) => return Search::Done(win.map(answer)),
        Continue(live) => live,
    };

    let most_survivors = live.count(0).max(live.count(1));
    let (mut best, mut worthwhile) = (None::<Win>, limit);
    for first in (0..most_survivors).step_by(HALF) {
        let mut levels = Levels::new(axes, TRUNK_DEPTH, worthwhile, A::WANTS_MOVES, tally);
        let Break(Some(win)) = crown(&mut levels, survivors.vector(lanes, live, first)) else {
            continue;
        };
        let origin = |half, lane| if A::WANTS_MOVES { live.origin(half, first + lane) } else { 0 };
        let win = win.rooted(TRUNK_DEPTH, origin);
        best = Some(best.map_or(win, |best| best.min(win)));
        // A later vector can still have a shorter win, or an equal one that comes first.
        worthwhile = if A::WANTS_MOVES { win.tilts } else { win.tilts - 1 };
    }
    match best {
        None if limit > DEPTH && most_survivors > 0 => Search::Undecided,
        _ => Search::Done(best.map(answer)),
    }
}

#[inline(always)]
fn trunk<L: Lanes>(
    levels: &mut Levels<L, impl Tally>,
    start: States<L>,
    survivors: &mut Survivors,
) -> Growth<Live> {
    let level = levels.trunk::<1, 1>([start])?;
    let level = levels.trunk::<1, 1>(level)?;
    let level = levels.trunk::<1, 1>(level)?;
    let level = levels.trunk::<1, 1>(level)?;
    let level = levels.trunk::<1, 2>(level)?;
    Continue(survivors.pack(&levels.trunk::<2, 4>(level)?))
}

#[inline(always)]
fn crown<L: Lanes>(levels: &mut Levels<L, impl Tally>, survivors: States<L>) -> Growth<()> {
    let level = levels.crown::<1, 2>([survivors])?;
    let level = levels.crown::<2, 4>(level)?;
    let level = levels.crown::<4, 8>(level)?;
    levels.last(&level)
}

#[inline(always)]
fn answer<A: Answer>(win: Win) -> A {
    A::new(
        win.tilts,
        #[inline(always)]
        || Moves::from_path(win.tilts, win.half == 1, win.path),
    )
}
