//! Grows the tree one level at a time, and looks for a win on each.
//!
//! A level is an array of vectors. Its length is a constant, so that every loop here unrolls and
//! the states stay in registers.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::i8x32;
use fearless_simd::prelude::*;

use super::axes::{Axes, States};
use super::shuffles::{HALF, Shuffles, movemask};
use crate::engine::observer::Observer;

/// A winning leaf. The least is the first shortest solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Win {
    pub tilts: u32,
    /// 0 if the first tilt is sideways.
    pub half: usize,
    /// The leaf's place among its half's leaves: a bit for each tilt, the last tilt lowest.
    pub path: u32,
}

impl Win {
    /// For a win that was found below a packed level, and so has a lane of that level in place of
    /// its first `depth` tilts. `source_lane` gives those tilts for a half and a lane.
    ///
    /// ```text
    ///   found    [ packed lane ][ later tilts ]
    ///   whole    [ first tilts ][ later tilts ]
    /// ```
    #[inline(always)]
    pub fn with_full_path(self, depth: u32, source_lane: impl FnOnce(usize, usize) -> u32) -> Self {
        let later = self.tilts - depth;
        let first_tilts = source_lane(self.half, (self.path >> later) as usize);
        Self { path: first_tilts << later | self.path & ((1 << later) - 1), ..self }
    }
}

/// Goes on with the next level, or breaks off: with a win, or at the limit.
pub(crate) type LevelResult<Next> = ControlFlow<Option<Win>, Next>;

pub(crate) struct Levels<'a, L: Shuffles, T> {
    axes: &'a [Axes<L>; 2],
    /// The tilts that led to the current level.
    depth: u32,
    limit: u32,
    /// Without this, a win has only its `tilts`.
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

    /// A level of the trunk without the pruning, while it fills at most half of one vector.
    #[cfg(feature = "ladder")]
    #[inline(always)]
    pub fn expand_unpruned(&mut self, states: States<L>) -> LevelResult<States<L>> {
        self.find_win(&[states], |_, lane| lane)?;
        let [children, _] = States::interleave(self.axes().shuffles, self.axes().children(states));
        self.depth += 1;
        Continue(children)
    }

    /// A level of the trunk: idle tilts die, and siblings go side by side. `M` is `2 * N`, or 1
    /// while a level's states fill at most half of one vector and the other lanes repeat them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand_pruned<const N: usize, const M: usize>(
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

    /// A level of the crown, which is never packed: each state stays in its parent's lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand_in_place<const N: usize, const M: usize>(
        &mut self,
        level: [States<L>; N],
    ) -> LevelResult<[States<L>; M]> {
        self.check_wins(&level)?;
        let mut next = [level[0]; M];
        for (&parents, next) in level.iter().zip(next.as_chunks_mut().0) {
            *next = self.axes().children(parents);
        }
        self.depth += 1;
        Continue(next)
    }

    /// A level of the crown that gets no children.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn check_wins<const N: usize>(&mut self, level: &[States<L>; N]) -> LevelResult<()> {
        // This deep, red is seldom in line with the hole, and then blue need not be looked at.
        let mut in_run = i8x32::splat(self.axes().shuffles.simd(), 0);
        for states in level {
            in_run |= states.alive & self.axes().in_run_of_hole(states.red);
        }
        if movemask(in_run) == 0 {
            return self.visit(level);
        }
        self.find_win(level, |vector, lane| lane * N + vector)
    }

    /// Breaks off if one more tilt wins. `rank` gives a state's place in its half's move order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn find_win<const N: usize>(
        &mut self,
        level: &[States<L>; N],
        rank: impl Fn(usize, usize) -> usize,
    ) -> LevelResult<()> {
        self.visit(level)?;
        let mut any = i8x32::splat(self.axes().shuffles.simd(), 0);
        for &states in level {
            let [back, forward] = self.axes().wins(states);
            any |= back | forward;
        }
        if movemask(any) == 0 {
            return Continue(());
        }
        // Every path of the first half comes before every path of the second.
        let half = usize::from(movemask(any) as u16 == 0);
        let path = if self.wants_path { self.first_path(level, half, rank) } else { 0 };
        Break(Some(Win { tilts: self.depth + 1, half, path }))
    }

    /// The least path among the wins of a half that has some.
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
                let path = 2 * rank(vector, lanes.trailing_zeros() as usize) + way;
                first = select_unpredictable(lanes == 0, first, first.min(path));
            }
        }
        first as u32
    }

    #[inline(always)]
    fn visit<const N: usize>(&mut self, level: &[States<L>; N]) -> LevelResult<()> {
        if self.depth >= self.limit {
            return Break(None);
        }
        self.observer.count_work(N * 2 * HALF, N * 4 * HALF);
        self.observer.trace(|| level.iter().flat_map(|states| states.traced(self.depth)));
        Continue(())
    }

    #[inline(always)]
    fn axes(&self) -> &Axes<L> {
        &self.axes[self.depth as usize % 2]
    }
}
