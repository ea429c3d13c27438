//! The tree kernel: a SIMD search of one common board's tree of moves, down to depth 10. A state is
//! one byte lane in each of three 32-byte vectors: red's cell, blue's cell, and whether the state
//! is alive. There is no visited set: the whole tree is small enough that tilting a state twice
//! costs less than looking it up.
//!
//! Shortest solutions alternate axes, so there are two binary trees. One starts with a horizontal
//! tilt, and has the first half of every vector. The other starts with a vertical tilt, and has the
//! second half. Down to depth 6, each half's states stay sorted by their moves. So a winning
//! state's half and its index there, in binary, are its path.
//!
//! ```text
//!   build the slide tables, 32 bytes for each direction                          slide_tables.rs
//!   upper levels, for depths 1 to 6:
//!       tilt every lane back and forward, which doubles the lanes; a win returns       levels.rs
//!       a lane dies if blue fell or nothing moved                                        axes.rs
//!   compress the live lanes, which mostly leaves one vector                         survivors.rs
//!   lower levels, for each vector of survivors and depths 7 to 10:
//!       tilt as before, but let no-op tilts live, and keep the shortest win
//! ```
//!
//! Everything is `#[inline(always)]`, so that it is compiled with the CPU features of its caller.
//! In a debug build the larger functions are not inlined, because their locals would fill a
//! megabyte of stack.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod axes;
pub(crate) mod levels;
pub(crate) mod marbles;
pub(crate) mod shuffles;
pub(crate) mod slide_tables;
mod survivors;

use std::ops::ControlFlow::{Break, Continue};

use self::axes::{Axes, States};
use self::levels::{LevelResult, Levels, Win};
use self::shuffles::{HALF, Shuffles};
use self::survivors::{Live, Survivors};
use super::answer::Answer;
use super::observer::Observer;
use crate::board::{Board, Moves};

/// The depth at which the live lanes are compressed.
const UPPER_DEPTH: u32 = 6;
/// The most tilts of a win that the kernel finds.
const DEPTH: u32 = 10;

pub(crate) enum TreeResult<A> {
    /// The answer, or `None` if no win is within the limit.
    Done(Option<A>),
    /// The tree has no win, but the limit allows more tilts than the tree has levels.
    Undecided,
}

/// Searches a board of up to 10×10 with one hole. `shuffles` is the back end's token, with the
/// operations that depend on its instructions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn search<L: Shuffles, A: Answer>(
    shuffles: L,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> TreeResult<A> {
    let axes = &Axes::of(shuffles, board);
    let start_depth = 0;
    let mut levels = Levels::new(axes, start_depth, limit, A::WANTS_MOVES, observer);
    let mut survivors = Survivors::new();
    let live = match upper_levels(&mut levels, States::start(shuffles, board), &mut survivors) {
        // `win` is `None` if the limit ended the search.
        Break(win) => return TreeResult::Done(win.map(answer)),
        Continue(live) => live,
    };

    // Each half has its own list of survivors, and one vector takes the next `HALF` (16) of each
    // list. So the loop usually runs only once.
    let most_survivors = live.count(0).max(live.count(1));
    let (mut best, mut useful_tilts) = (None::<Win>, limit);
    for first in (0..most_survivors).step_by(HALF) {
        let mut levels = Levels::new(axes, UPPER_DEPTH, useful_tilts, A::WANTS_MOVES, observer);
        let Break(Some(win)) = lower_levels(&mut levels, survivors.vector(shuffles, live, first))
        else {
            continue;
        };
        // If the moves are not wanted, nothing reads the path, so any value will do.
        let rank_before_compressing = |half, lane| {
            if A::WANTS_MOVES { live.rank_before_compressing(half, first + lane) } else { 0 }
        };
        let win = win.with_full_path(UPPER_DEPTH, rank_before_compressing);
        best = Some(best.map_or(win, |best| best.min(win)));
        // A later vector can still have a shorter win. If the moves are wanted, an equally long win
        // matters too, because it may come earlier in the order L, R, U, D.
        useful_tilts = if A::WANTS_MOVES { win.tilts } else { win.tilts - 1 };
    }
    // Without survivors, every sequence of tilts has died, so no limit allows a win.
    match best {
        None if limit > DEPTH && most_survivors > 0 => TreeResult::Undecided,
        _ => TreeResult::Done(best.map(answer)),
    }
}

/// Expands six levels. Siblings go side by side and no-op tilts die, so that the last level can be
/// compressed. The two constants of each call are the number of vectors before it and after it. A
/// half has 16 lanes, so the first four doublings stay within one vector.
#[inline(always)]
fn upper_levels<L: Shuffles>(
    levels: &mut Levels<L, impl Observer>,
    start: States<L>,
    survivors: &mut Survivors,
) -> LevelResult<Live> {
    let level = levels.expand_interleaved::<1, 1>([start])?;
    let level = levels.expand_interleaved::<1, 1>(level)?;
    let level = levels.expand_interleaved::<1, 1>(level)?;
    let level = levels.expand_interleaved::<1, 1>(level)?;
    let level = levels.expand_interleaved::<1, 2>(level)?;
    Continue(survivors.compress(&levels.expand_interleaved::<2, 4>(level)?))
}

/// Looks for a win in the four levels from one vector of survivors on. These are never compressed,
/// so a cheaper expansion will do: each vector gives one vector of children that went back, and one
/// of those that went forward.
#[inline(always)]
fn lower_levels<L: Shuffles>(
    levels: &mut Levels<L, impl Observer>,
    survivors: States<L>,
) -> LevelResult<()> {
    let level = levels.expand_in_place::<1, 2>([survivors])?;
    let level = levels.expand_in_place::<2, 4>(level)?;
    let level = levels.expand_in_place::<4, 8>(level)?;
    levels.find_win_in_place(&level)
}

#[inline(always)]
fn answer<A: Answer>(win: Win) -> A {
    A::new(
        win.tilts,
        #[inline(always)]
        || Moves::from_path(win.tilts, win.half == 1, win.path.into()),
    )
}
