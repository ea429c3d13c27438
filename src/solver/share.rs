//! Reads a share of a batch into the batch kernel's input.

use std::ops::Range;

use super::by_class::{ByClass, HAS_KERNELS};
use super::source::Source;
use crate::backend::Cpu;
use crate::board::class::Common;
use crate::board::mask::Mask;
use crate::board::{Board, Compact, Uncommon};
use crate::engine::batch::{self, GROUP_LEN, Group};

/// The boards that go to the kernel together: they fill many vectors, and stay in the cache.
pub(crate) const SHARE: usize = 4096;
const _: () = assert!(SHARE <= batch::MOST_BOARDS);

/// Up to [`SHARE`] boards. A board's *place* is its index among them.
pub(crate) struct Share {
    /// Each common board is in its own place, and the other places are gaps.
    pub common: Vec<Group<Common>>,
    pub others: ByClass,
}

impl Share {
    pub fn new() -> Self {
        Self { common: Vec::new(), others: ByClass::new() }
    }

    /// Becomes the boards of the source at `indices`. `not_taken` gets the place of each error, and of
    /// each board that no class of the kernel takes.
    pub fn read<S: Source>(
        &mut self,
        cpu: Cpu,
        source: S,
        indices: Range<usize>,
        not_taken: &mut dyn FnMut(usize, Result<Board, S::Error>),
    ) {
        let Self { common, others } = self;
        common.resize(indices.len().div_ceil(GROUP_LEN), Group::empty());
        others.clear();
        for (first, group) in indices.clone().step_by(GROUP_LEN).zip(common) {
            let mut declined =
                read_common(cpu, source, first..indices.end.min(first + GROUP_LEN), group);
            if HAS_KERNELS && declined != 0 {
                declined = read_uncommon(cpu, source, &indices, first, declined, others);
            }
            for lane in declined.cells().map(usize::from) {
                let place = first + lane - indices.start;
                let board = source.board(cpu, first + lane);
                if let Some(compact) = board.as_ref().ok().and_then(Compact::of) {
                    group.set(lane, compact);
                    group.lanes |= 1 << lane;
                } else if HAS_KERNELS
                    && let Some(other) = board.as_ref().ok().and_then(Uncommon::of)
                {
                    others.add(place, other, indices.len());
                } else {
                    not_taken(place, board);
                }
            }
        }
    }
}

/// Takes the common boards that need no slow parser, and returns a bit for each of the others.
pub(crate) fn read_common(
    cpu: Cpu,
    source: impl Source,
    indices: Range<usize>,
    group: &mut Group<Common>,
) -> u64 {
    cpu.enter_for_batch(
        #[inline(always)]
        move |cpu| {
            let (all, mut declined) = (!u64::MAX.unbounded_shl(indices.len() as u32), 0);
            source.compact_boards(
                cpu,
                indices,
                #[inline(always)]
                |lane, board| match board {
                    Some(board) => group.set(lane, board),
                    None => declined |= 1 << lane,
                },
            );
            group.lanes = all & !declined;
            declined
        },
    )
}

/// The same for the other classes. `lanes` has a bit for each board to try, from the index `first` on.
fn read_uncommon(
    cpu: Cpu,
    source: impl Source,
    share: &Range<usize>,
    first: usize,
    lanes: u64,
    others: &mut ByClass,
) -> u64 {
    let (start, len) = (share.start, share.len());
    cpu.enter(
        #[inline(always)]
        move |cpu| {
            let mut declined = 0;
            source.uncommon_boards(
                cpu,
                first,
                lanes,
                #[inline(always)]
                |lane, board| match board {
                    Some(board) => others.add(first + lane - start, board, len),
                    None => declined |= 1 << lane,
                },
            );
            declined
        },
    )
}
