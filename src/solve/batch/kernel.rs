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
    /// `None` for a back end without vectors.
    pub fn of(cpu: Cpu) -> Option<Self> {
        match cpu {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) => Some(Self::new::<fearless_simd::i8x32<_>>(simd)),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(_, simd) => Some(Self::new::<fearless_simd::i8x64<_>>(simd)),
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon(simd) => Some(Self::new::<fearless_simd::i8x16<_>>(simd)),
        }
    }

    pub fn new<V: Vector>(simd: V::Simd) -> Self {
        let search = Box::new(InLanes::<V> { simd, scratch: Scratch::new(simd) });
        Self { search, work: Work::default() }
    }

    pub(super) fn search(&mut self, window: &Window, limit: u32, wants_moves: bool) -> Findings {
        let findings = self.search.search(window, limit, wants_moves, &mut self.work);
        self.work.handed_over += (findings.unsearched | findings.too_deep).count_ones() as usize;
        findings
    }
}

trait SearchWindow {
    fn search(
        &mut self,
        window: &Window,
        limit: u32,
        wants_moves: bool,
        work: &mut Work,
    ) -> Findings;
}

struct InLanes<V: Vector> {
    simd: V::Simd,
    scratch: Scratch<V>,
}

impl<V: Vector> SearchWindow for InLanes<V> {
    fn search(
        &mut self,
        window: &Window,
        limit: u32,
        wants_moves: bool,
        work: &mut Work,
    ) -> Findings {
        let Self { simd, scratch } = self;
        let mut findings = Findings::NONE;
        for first in (0..window.len).step_by(V::LEN) {
            let (boards, findings) = ((window, first), &mut findings);
            match wants_moves {
                true => simd.vectorize(
                    #[inline(always)]
                    || search::<V, true>(*simd, scratch, boards, limit, findings, work),
                ),
                false => simd.vectorize(
                    #[inline(always)]
                    || search::<V, false>(*simd, scratch, boards, limit, findings, work),
                ),
            }
        }
        findings
    }
}
