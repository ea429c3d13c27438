//! The settings of one call of the batch kernel: how far it searches, and how many boards make each
//! of its stages worth running.

use crate::backend::Cpu;
use crate::board::class::Class;

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// The most tilts that a solution may take. It is at least 1.
    pub limit: u32,
    /// Whether the answers need their moves. [`solve`](super::solve) sets this from the type of the
    /// answer.
    pub wants_moves: bool,
    pub thresholds: Thresholds,
}

impl Plan {
    #[inline]
    pub fn new<C: Class>(cpu: Cpu, limit: u32) -> Self {
        let thresholds = if C::IS_COMMON { Thresholds::of(cpu) } else { Thresholds::OTHER_CLASSES };
        Self { limit, wants_moves: false, thresholds }
    }

    /// A plan that runs every stage, however few boards it gets, for the tests and the write-up.
    #[cfg(feature = "ladder")]
    #[inline]
    pub fn without_thresholds(limit: u32) -> Self {
        Self { limit, wants_moves: false, thresholds: Thresholds::NONE }
    }
}

/// A stage takes nearly as long for one board as for a full vector of boards. Each threshold is the
/// fewest boards for which running the stage pays. Unless a comment says otherwise, it is measured
/// on random boards of 10×10. Fewer boards are left to the engines for single boards.
#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    /// The fewest boards for using the kernel at all.
    pub batch: usize,
    /// The fewest boards for running the pruned search.
    pub pruned: usize,
    /// If the limit is above ten tilts and there are fewer boards than this, the pruned search is
    /// skipped. The boards go to the graph search, which would run anyway, and has spare lanes.
    pub pruned_before_graph: usize,
    /// The fewest boards for running the graph search.
    pub graph: usize,
}

impl Thresholds {
    const NONE: Self = Self { batch: 0, pruned: 0, pruned_before_graph: 0, graph: 0 };

    /// For all classes but the common one. Their single boards are slower, because the tree kernel
    /// does not take them, so a batch pays sooner. Only `batch` is measured, with AVX2. The stages'
    /// thresholds are estimated from the common class's.
    const OTHER_CLASSES: Self = Self { batch: 10, pruned: 5, pruned_before_graph: 20, graph: 4 };

    #[inline]
    fn of(cpu: Cpu) -> Self {
        match cpu {
            // The portable back end has no vectors, so no batch is large enough.
            Cpu::Portable => Self { batch: usize::MAX, ..Self::NONE },
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(_) => Self { batch: 18, pruned: 7, pruned_before_graph: 20, graph: 4 },
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(..) => Self { batch: 16, pruned: 7, pruned_before_graph: 28, graph: 4 },
            // NEON's thresholds are not measured. The batch kernel competes with the tree kernel
            // here, as with AVX2, so they are estimated from AVX2's.
            #[cfg(target_arch = "aarch64")]
            Cpu::Narrow(_) => Self { batch: 24, pruned: 7, pruned_before_graph: 12, graph: 4 },
            // Single boards do not use the tree kernel in WebAssembly, so a batch pays sooner.
            #[cfg(target_feature = "simd128")]
            Cpu::Narrow(_) => Self { batch: 8, pruned: 3, pruned_before_graph: 14, graph: 3 },
        }
    }
}
