//! How far the kernel searches, and how many boards make a stage worth running.

use crate::backend::Cpu;
use crate::board::class::Class;

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// The most tilts: at least 1.
    pub limit: u32,
    pub wants_moves: bool,
    pub thresholds: Thresholds,
}

impl Plan {
    #[inline]
    pub fn new<C: Class>(cpu: Cpu, limit: u32) -> Self {
        let thresholds = if C::IS_COMMON { Thresholds::of(cpu) } else { Thresholds::OTHER_CLASSES };
        Self { limit, wants_moves: false, thresholds }
    }

    /// Runs every stage, however few boards it gets.
    #[cfg(feature = "ladder")]
    #[inline]
    pub fn without_thresholds(limit: u32) -> Self {
        Self { limit, wants_moves: false, thresholds: Thresholds::NONE }
    }
}

/// A stage takes nearly as long for one board as for a vector of them. These are the fewest boards
/// for which it beats solving them one by one, as measured on random boards of 10×10.
#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    /// For a whole call.
    pub batch: usize,
    pub pruned: usize,
    /// With a limit above ten, fewer boards than these skip the shallow search. The deep one would
    /// run anyway, and has lanes to spare for them.
    pub pruned_before_graph: usize,
    pub graph: usize,
}

impl Thresholds {
    const NONE: Self = Self { batch: 0, pruned: 0, pruned_before_graph: 0, graph: 0 };

    /// These classes have no tree kernel to compete with. Only `batch` is measured, with AVX2, and the
    /// stages' thresholds are estimated from the common class's.
    const OTHER_CLASSES: Self = Self { batch: 10, pruned: 5, pruned_before_graph: 20, graph: 4 };

    #[inline]
    fn of(cpu: Cpu) -> Self {
        match cpu {
            Cpu::Portable => Self { batch: usize::MAX, ..Self::NONE },
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(_) => Self { batch: 18, pruned: 7, pruned_before_graph: 20, graph: 4 },
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(..) => Self { batch: 16, pruned: 7, pruned_before_graph: 28, graph: 4 },
            // Not measured. It competes with the tree kernel as AVX2 does, and leaves a margin.
            #[cfg(target_arch = "aarch64")]
            Cpu::Narrow(_) => Self { batch: 24, pruned: 7, pruned_before_graph: 12, graph: 4 },
            // Single boards have no tree kernel here.
            #[cfg(target_feature = "simd128")]
            Cpu::Narrow(_) => Self { batch: 8, pruned: 3, pruned_before_graph: 14, graph: 3 },
        }
    }
}
