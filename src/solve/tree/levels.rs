//! Grows the tree one level at a time, and looks for a win on each.
//!
//! A level is an array of vectors. Its length is a constant, so that every loop here unrolls and
//! the states stay in registers.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::i8x32;
use fearless_simd::prelude::*;

use super::axes::{Axes, States};
use super::lanes::{HALF, Lanes, bits};
use crate::solve::tally::Tally;

/// A winning leaf. The least is the first shortest solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Win {
    pub tilts: u32,
    /// 0 if the first tilt is sideways.
    pub half: usize,
    /// The leaf's place among its half's leaves: a bit for each tilt, the last tilt lowest.
    pub path: u32,
}

/// Goes on with the next level, or breaks off: with a win, or at the limit.
pub(crate) type Growth<Next> = ControlFlow<Option<Win>, Next>;

pub(crate) struct Levels<'a, L: Lanes, T> {
    pub axes: &'a [Axes<L>; 2],
    /// The tilts that led to the current level.
    pub depth: u32,
    pub limit: u32,
    /// Without this, a win has only its `tilts`.
    pub wants_path: bool,
    pub tally: &'a mut T,
}

impl<L: Lanes, T: Tally> Levels<'_, L, T> {
    /// A level of the trunk: idle tilts die, and siblings go side by side. `M` is `2 * N`, or 1
    /// while a level's states fill at most half of one vector and the other lanes repeat them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn trunk<const N: usize, const M: usize>(
        &mut self,
        level: [States<L>; N],
    ) -> Growth<[States<L>; M]> {
        self.find_win(&level, |vector, lane| vector * HALF + lane)?;
        let mut next = [level[0]; M];
        for (&parents, next) in level.iter().zip(next.chunks_mut(2)) {
            let [back, forward] = self.axes().children(parents);
            let children = [back.without_idle(parents), forward.without_idle(parents)];
            next.copy_from_slice(&States::zip(self.axes().lanes, children)[..M.min(2)]);
        }
        self.depth += 1;
        Continue(next)
    }

    /// A level of the crown, which is never packed: each state stays in its parent's lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn crown<const N: usize, const M: usize>(
        &mut self,
        level: [States<L>; N],
    ) -> Growth<[States<L>; M]> {
        self.last(&level)?;
        let mut next = [level[0]; M];
        for (&parents, next) in level.iter().zip(next.as_chunks_mut().0) {
            *next = self.axes().children(parents);
        }
        self.depth += 1;
        Continue(next)
    }

    /// A level of the crown that gets no children.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn last<const N: usize>(&mut self, level: &[States<L>; N]) -> Growth<()> {
        // This deep, red is seldom in line with the hole, and then blue need not be looked at.
        let mut near = i8x32::splat(self.axes().lanes.simd(), 0);
        for states in level {
            near |= states.alive & self.axes().near_hole(states.red);
        }
        if bits(near) == 0 {
            return self.visit::<N>();
        }
        self.find_win(level, |vector, lane| lane * N + vector)
    }

    /// Breaks off if one more tilt wins. `place` gives a state's place in its half's move order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn find_win<const N: usize>(
        &mut self,
        level: &[States<L>; N],
        place: impl Fn(usize, usize) -> usize,
    ) -> Growth<()> {
        self.visit::<N>()?;
        let mut any = i8x32::splat(self.axes().lanes.simd(), 0);
        for &states in level {
            let [back, forward] = self.axes().wins(states);
            any |= back | forward;
        }
        if bits(any) == 0 {
            return Continue(());
        }
        let mut win = Win { tilts: self.depth + 1, half: 0, path: 0 };
        if self.wants_path {
            let mut first = usize::MAX;
            for (vector, &states) in level.iter().enumerate() {
                for (way, wins) in self.axes().wins(states).into_iter().enumerate() {
                    // With no winning lane, the half comes out as 2 or more, and loses.
                    let lane = bits(wins).trailing_zeros() as usize;
                    first = first.min((lane / HALF) << 16 | place(vector, lane % HALF) << 1 | way);
                }
            }
            (win.half, win.path) = (first >> 16, first as u32 & 0xffff);
        }
        Break(Some(win))
    }

    #[inline(always)]
    fn visit<const N: usize>(&mut self) -> Growth<()> {
        if self.depth >= self.limit {
            return Break(None);
        }
        self.tally.add(N * 2 * HALF, N * 4 * HALF);
        Continue(())
    }

    #[inline(always)]
    pub fn axes(&self) -> &Axes<L> {
        &self.axes[self.depth as usize % 2]
    }
}
