//! Expands the tree kernel's tree of moves one level at a time, and looks for a win on each level.
//!
//! A level is an array of vectors of 32 lanes. Its length is a constant, so that every loop here
//! unrolls. The first half of each vector has the tree that starts horizontally, and the second
//! half the tree that starts vertically.
//!
//! A state's *rank* is its index among its half's states of that level, in the order of their
//! moves. In binary, the rank is the state's path: one bit for each tilt, which is 1 for forward.
//! In this file a path has no bit for the first axis, because the half tells that.
//!
//! The live lanes are compressed once, at depth 6. Up to there a level is *interleaved*: siblings
//! lie side by side, so the lanes are in the order of their ranks. The deeper levels are expanded
//! *in place*: a child keeps its parent's lane, in a new vector. Their ranks start with the
//! ancestor's lane after compressing, and not with the first six tilts ([`Win::with_full_path`]).

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::i8x32;
use fearless_simd::prelude::*;

use super::axes::{Axes, States};
use super::shuffles::{HALF, Shuffles, movemask};
use crate::engine::observer::Observer;

/// A win. The fields are ordered so that the smallest `Win` is the first shortest solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Win {
    pub tilts: u32,
    /// The half of the vector: 0 if the first tilt is horizontal, and 1 if it is vertical.
    pub half: usize,
    /// A bit for each tilt, with the last tilt lowest: 1 for forward.
    pub path: u32,
}

impl Win {
    /// Completes the path of a win that was found deeper than the compressed level at `depth`. Such
    /// a path starts with the lane of its ancestor after compressing. `rank_before_compressing`
    /// takes a half and that lane, and gives the ancestor's old rank, which is its first tilts.
    ///
    /// ```text
    ///   found    [ compressed lane ][ later tilts ]
    ///   full     [ first tilts     ][ later tilts ]
    /// ```
    #[inline(always)]
    pub fn with_full_path(
        self,
        depth: u32,
        rank_before_compressing: impl FnOnce(usize, usize) -> u32,
    ) -> Self {
        let later = self.tilts - depth;
        let first_tilts = rank_before_compressing(self.half, (self.path >> later) as usize);
        Self { path: first_tilts << later | self.path & ((1 << later) - 1), ..self }
    }
}

/// `Continue` has the next level. `Break` ends the search, with a win, or with `None` at the limit.
pub(crate) type LevelResult<Next> = ControlFlow<Option<Win>, Next>;

/// A walk down the tree, which knows its depth.
pub(crate) struct Levels<'a, L: Shuffles, T> {
    /// The tables for the even depths and for the odd depths.
    axes: &'a [Axes<L>; 2],
    /// How many tilts led to the current level.
    depth: u32,
    limit: u32,
    /// If this is false, the path of a [`Win`] is left at 0.
    wants_path: bool,
    observer: &'a mut T,
}

impl<'a, L: Shuffles, T: Observer> Levels<'a, L, T> {
    /// Starts with a level at `depth`.
    #[inline(always)]
    pub fn new(
        axes: &'a [Axes<L>; 2],
        depth: u32,
        limit: u32,
        wants_path: bool,
        observer: &'a mut T,
    ) -> Self {
        Self { axes, depth, limit, wants_path, observer }
    }

    /// Like [`Self::expand_interleaved`], but no-op tilts stay alive. The level must have at most
    /// eight states in each half, so that its children fit one vector. Only the ladder's rung
    /// `full-tree` uses this.
    #[cfg(feature = "ladder")]
    #[inline(always)]
    pub fn expand_keeping_no_ops(&mut self, states: States<L>) -> LevelResult<States<L>> {
        self.find_win(&[states], |_, lane| lane)?;
        let [children, _] = States::interleave(self.axes().shuffles, self.axes().children(states));
        self.depth += 1;
        Continue(children)
    }

    /// Looks for a win, and then expands `N` vectors into `M`. No-op tilts die, and siblings go
    /// side by side. `M` is `2 * N`, except in the first levels. Those have at most eight states in
    /// each half, and the other lanes repeat them. So the second vector of children would only
    /// repeat the first, and `M` is 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand_interleaved<const N: usize, const M: usize>(
        &mut self,
        level: [States<L>; N],
    ) -> LevelResult<[States<L>; M]> {
        self.find_win(&level, |vector, lane| vector * HALF + lane)?;
        let mut next = [level[0]; M];
        for (&parents, next) in level.iter().zip(next.chunks_mut(2)) {
            let [back, forward] = self.axes().children(parents);
            let children = [back.without_no_ops(parents), forward.without_no_ops(parents)];
            next.copy_from_slice(&States::interleave(self.axes().shuffles, children)[..M.min(2)]);
        }
        self.depth += 1;
        Continue(next)
    }

    /// Looks for a win, and then expands `N` vectors into `M`, which is `2 * N`. Each child stays
    /// in its parent's lane, and no-op tilts stay alive. Such levels are never compressed, so
    /// neither interleaving nor pruning would pay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand_in_place<const N: usize, const M: usize>(
        &mut self,
        level: [States<L>; N],
    ) -> LevelResult<[States<L>; M]> {
        self.find_win_in_place(&level)?;
        let mut next = [level[0]; M];
        for (&parents, next) in level.iter().zip(next.as_chunks_mut().0) {
            *next = self.axes().children(parents);
        }
        self.depth += 1;
        Continue(next)
    }

    /// Looks for a win in a level that was expanded in place. There a state's lane is its
    /// ancestor's, and its vector's index has the ways of the tilts since. So the lane is the high
    /// part of the rank.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find_win_in_place<const N: usize>(&mut self, level: &[States<L>; N]) -> LevelResult<()> {
        // This deep in the tree, red is seldom in the hole's run, and then blue need not be tested.
        let mut in_run = i8x32::splat(self.axes().shuffles.simd(), 0);
        for states in level {
            in_run |= states.alive & self.axes().in_run_of_hole(states.red);
        }
        if movemask(in_run) == 0 {
            return self.enter_level(level);
        }
        self.find_win(level, |vector, lane| lane * N + vector)
    }

    /// Breaks with a win if any state of the level wins with one more tilt. `rank` gives a state's
    /// rank from its vector's index and its lane within its half.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_win<const N: usize>(
        &mut self,
        level: &[States<L>; N],
        rank: impl Fn(usize, usize) -> usize,
    ) -> LevelResult<()> {
        self.enter_level(level)?;
        let mut any = i8x32::splat(self.axes().shuffles.simd(), 0);
        for &states in level {
            let [back, forward] = self.axes().wins(states);
            any |= back | forward;
        }
        if movemask(any) == 0 {
            return Continue(());
        }
        // Every path of the first half comes before every path of the second. The movemask's low 16
        // bits are the first half.
        let half = usize::from(movemask(any) as u16 == 0);
        let path = if self.wants_path { self.first_path(level, half, rank) } else { 0 };
        Break(Some(Win { tilts: self.depth + 1, half, path }))
    }

    /// The smallest path among the wins of one half, which must have a win.
    #[inline(always)]
    fn first_path(
        &self,
        level: &[States<L>],
        half: usize,
        rank: impl Fn(usize, usize) -> usize,
    ) -> u32 {
        let mut first = usize::MAX;
        for (vector, &states) in level.iter().enumerate() {
            for (way, wins) in self.axes().wins(states).into_iter().enumerate() {
                let lanes = (movemask(wins) >> (HALF * half)) as u16;
                // The lowest lane has the lowest rank, and the winning tilt adds one more bit.
                let path = 2 * rank(vector, lanes.trailing_zeros() as usize) + way;
                first = select_unpredictable(lanes == 0, first, first.min(path));
            }
        }
        first as u32
    }

    /// Breaks at the limit, and otherwise reports the level to the observer.
    #[inline(always)]
    fn enter_level<const N: usize>(&mut self, level: &[States<L>; N]) -> LevelResult<()> {
        if self.depth >= self.limit {
            return Break(None);
        }
        // A vector has two halves of states, and each state is tilted both ways.
        self.observer.count_work(N * 2 * HALF, N * 4 * HALF);
        self.observer.trace(|| level.iter().flat_map(|states| states.traced(self.depth)));
        Continue(())
    }

    /// The tables of the current level. The halves swap their axes after each tilt.
    #[inline(always)]
    fn axes(&self) -> &Axes<L> {
        &self.axes[self.depth as usize % 2]
    }
}
