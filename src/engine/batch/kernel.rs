//! The search, compiled for one instruction set and width, behind a call for each window.

use fearless_simd::prelude::*;
#[allow(unused_imports, reason = "each target has only some widths")]
use fearless_simd::{i8x16, i8x32, i8x64};

use super::deep::{self, Win};
use super::search;
use super::vector::Vector;
use super::window::{BOARDS, Findings, Parsed, Window};
use crate::backend::Cpu;
use crate::engine::tally::Tally;

pub(crate) struct Kernel {
    pub search: Box<dyn SearchWindow>,
    pub deep: Box<dyn SearchDeep>,
    pub counters: Counters,
}

/// What a kernel has done so far, for the tests and the write-up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    /// The lanes that it tilted, dead ones included.
    pub lanes: usize,
    /// The boards that it searched with a visited set.
    pub searched_deep: usize,
    /// The boards that it left to the other engines.
    pub handed_over: usize,
}

impl Tally for Counters {
    #[inline(always)]
    fn add(&mut self, states: usize, _: usize) {
        self.lanes += states;
    }
}

impl Kernel {
    /// `None` for a back end without vectors. A program that never wants moves links no search
    /// for them.
    pub fn of(cpu: Cpu, wants_moves: bool) -> Option<Self> {
        match cpu {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) => Some(Self::new::<i8x32<_>, i8x32<_>>((simd, simd), wants_moves)),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(avx2, simd) => {
                Some(Self::new::<i8x64<_>, i8x32<_>>((simd, avx2), wants_moves))
            }
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => Some(Self::new::<i8x16<_>, i8x16<_>>((simd, simd), wants_moves)),
        }
    }

    /// `V` is for the first ten levels, and `D`, whose blocks have 16 lanes, for the deep search.
    /// That gains nothing from AVX-512, because its look-ups go lane by lane.
    pub fn new<V: Vector, D: Vector>((simd, deep): (V::Simd, D::Simd), wants_moves: bool) -> Self {
        let scratch = search::Scratch::new(simd);
        let search: Box<dyn SearchWindow> = match wants_moves {
            true => Box::new(InLanes::<V, true> { simd, scratch }),
            false => Box::new(InLanes::<V, false> { simd, scratch }),
        };
        let deep = Box::new(DeepInLanes::<D> { simd: deep, scratch: None });
        Self { search, deep, counters: Counters::default() }
    }
}

pub(crate) trait SearchWindow {
    /// Tries the first tilts on the boards from a place on, and adds to `hard` those that need more.
    fn open(
        &self,
        boards: (&Parsed, usize),
        limit: u32,
        hard: &mut Window,
        counters: &mut Counters,
    ) -> Findings;

    /// Goes on with the first 64 of those.
    fn search(&mut self, window: &Window, limit: u32, counters: &mut Counters) -> Findings;
}

struct InLanes<V: Vector, const MOVES: bool> {
    simd: V::Simd,
    scratch: search::Scratch<V>,
}

impl<V: Vector, const MOVES: bool> SearchWindow for InLanes<V, MOVES> {
    fn open(
        &self,
        boards: (&Parsed, usize),
        limit: u32,
        hard: &mut Window,
        counters: &mut Counters,
    ) -> Findings {
        let mut findings = Findings::NONE;
        self.simd.vectorize(
            #[inline(always)]
            || search::open::<V, MOVES>(self.simd, boards, limit, (&mut findings, hard), counters),
        );
        findings
    }

    fn search(&mut self, window: &Window, limit: u32, counters: &mut Counters) -> Findings {
        let Self { simd, scratch } = self;
        let mut findings = Findings::NONE;
        for first in (0..window.len.min(BOARDS)).step_by(V::LEN) {
            // Boards that overflow come in crowds, and to try the next would only waste more.
            if findings.unsearched != 0 {
                findings.unsearched |= window.lanes() >> first << first;
                findings.unsolved |= findings.unsearched;
                break;
            }
            let (boards, found) = ((window, first), &mut findings);
            simd.vectorize(
                #[inline(always)]
                || search::search::<V, MOVES>(*simd, scratch, boards, limit, found, counters),
            );
        }
        findings
    }
}

pub(crate) trait SearchDeep {
    /// Gives `win` each board that has one, by its lane. Returns the lanes that it gave up.
    fn search(&mut self, window: &Window, limit: u32, win: Win, counters: &mut Counters) -> u64;
}

struct DeepInLanes<V: Vector> {
    simd: V::Simd,
    /// Made at its first use, which many batches never have.
    scratch: Option<deep::Scratch<V>>,
}

impl<V: Vector> SearchDeep for DeepInLanes<V> {
    fn search(&mut self, window: &Window, limit: u32, win: Win, counters: &mut Counters) -> u64 {
        let (simd, scratch) =
            (self.simd, self.scratch.get_or_insert_with(|| deep::Scratch::new(self.simd)));
        let mut given_up = 0;
        counters.searched_deep += window.len;
        for first in (0..window.len).step_by(V::LEN) {
            given_up |= simd.vectorize(
                #[inline(always)]
                || deep::search(simd, scratch, (window, first), limit, win, counters),
            );
        }
        given_up
    }
}
