//! The search, compiled for one instruction set and width, behind a call for each window.

use fearless_simd::prelude::*;

use super::search::{Scratch, search};
use super::vector::Vector;
use super::window::{Findings, Window};
use crate::backend::Cpu;
use crate::solve::tally::Tally;

pub(crate) struct Kernel {
    search: Box<dyn SearchWindow>,
    pub work: Work,
}

/// What a kernel has done so far, for the tests and the write-up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// The lanes that it tilted, dead ones included.
    pub lanes: usize,
    /// The boards that it could not settle.
    pub handed_over: usize,
}

impl Tally for Work {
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
            Cpu::Avx2(simd) => Some(Self::new::<fearless_simd::i8x32<_>>(simd, wants_moves)),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(_, simd) => Some(Self::new::<fearless_simd::i8x64<_>>(simd, wants_moves)),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => Some(Self::new::<fearless_simd::i8x16<_>>(simd, wants_moves)),
        }
    }

    pub fn new<V: Vector>(simd: V::Simd, wants_moves: bool) -> Self {
        let scratch = Scratch::new(simd);
        let search: Box<dyn SearchWindow> = match wants_moves {
            true => Box::new(InLanes::<V, true> { simd, scratch }),
            false => Box::new(InLanes::<V, false> { simd, scratch }),
        };
        Self { search, work: Work::default() }
    }

    pub(super) fn search(&mut self, window: &Window, limit: u32) -> Findings {
        let findings = self.search.search(window, limit, &mut self.work);
        self.work.handed_over += (findings.unsearched | findings.too_deep).count_ones() as usize;
        findings
    }
}

trait SearchWindow {
    fn search(&mut self, window: &Window, limit: u32, work: &mut Work) -> Findings;
}

struct InLanes<V: Vector, const MOVES: bool> {
    simd: V::Simd,
    scratch: Scratch<V>,
}

impl<V: Vector, const MOVES: bool> SearchWindow for InLanes<V, MOVES> {
    fn search(&mut self, window: &Window, limit: u32, work: &mut Work) -> Findings {
        let Self { simd, scratch } = self;
        let mut findings = Findings::NONE;
        for first in (0..window.len).step_by(V::LEN) {
            simd.vectorize(
                #[inline(always)]
                || search::<V, MOVES>(*simd, scratch, (window, first), limit, &mut findings, work),
            );
        }
        findings
    }
}
