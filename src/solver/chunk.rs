//! Reads a share of a batch into the batch kernel's input.

use std::ops::Range;

use super::by_class::{ByClass, HAS_KERNELS};
use super::source::Source;
use crate::backend::Cpu;
use crate::board::class::Common;
use crate::board::mask::{Mask, low_bits};
use crate::board::{Board, CommonBoard, UncommonBoard};
use crate::engine::batch::{self, GROUP_LEN, Group};

/// The boards that go to the kernel together: they fill many vectors, and stay in the cache.
pub(crate) const CHUNK_LEN: usize = 4096;
const _: () = assert!(CHUNK_LEN <= batch::MOST_BOARDS);

/// The fewest uncommon boards of a share that are worth gathering for the kernel. Fewer are solved
/// one by one, because the lists for gathering would cost more than the kernel saves.
const FEWEST_GATHERED: usize = 20;

/// Up to [`CHUNK_LEN`] boards. A board's *place* is its index among them.
pub(crate) struct Chunk {
    /// Each common board is in its own place, and the other places are gaps.
    pub common: Vec<Group<Common>>,
    pub others: ByClass,
}

impl Chunk {
    pub fn new() -> Self {
        Self { common: Vec::new(), others: ByClass::new() }
    }

    /// Replaces this share's boards with those of the source at `indices`. `not_taken` gets the place of
    /// each error, and of each board that is not for the kernel.
    pub fn read<S: Source>(
        &mut self,
        cpu: Cpu,
        source: S,
        indices: Range<usize>,
        not_taken: &mut dyn FnMut(usize, Result<Board, S::Error>),
    ) {
        let Self { common, others } = self;
        let group_count = indices.len().div_ceil(GROUP_LEN);
        // `resize` alone would allocate room for four groups, though a short batch needs only one.
        common.reserve_exact(group_count.saturating_sub(common.len()));
        common.resize(group_count, Group::empty());
        others.clear();
        let indices_of_group = |first: usize| first..indices.end.min(first + GROUP_LEN);
        for (first, group) in indices.clone().step_by(GROUP_LEN).zip(&mut *common) {
            read_common(cpu, source, indices_of_group(first), group);
        }
        let gathers = HAS_KERNELS && indices.len() - Group::count(common) >= FEWEST_GATHERED;
        for (first, group) in indices.clone().step_by(GROUP_LEN).zip(common) {
            let mut declined = low_bits(indices_of_group(first).len()) as u64 & !group.lanes;
            if gathers && declined != 0 {
                declined = read_uncommon(cpu, source, &indices, first, declined, others);
            }
            for lane in declined.set_bits().map(usize::from) {
                let index = first + lane - indices.start;
                let board = source.board(cpu, first + lane);
                if let Some(common_board) = board.as_ref().ok().and_then(CommonBoard::of) {
                    group.set(lane, common_board);
                    group.lanes |= 1 << lane;
                } else if gathers
                    && let Some(other) = board.as_ref().ok().and_then(UncommonBoard::of)
                {
                    others.add(index, other, indices.len());
                } else {
                    not_taken(index, board);
                }
            }
        }
    }
}

/// Takes the common boards that need no slow parser, and leaves gaps for the others. There must be
/// 1 to 64 `indices`.
pub(crate) fn read_common(
    cpu: Cpu,
    source: impl Source,
    indices: Range<usize>,
    group: &mut Group<Common>,
) {
    cpu.enter_for_batch(
        #[inline(always)]
        move |cpu| {
            let (all, mut declined) = (low_bits(indices.len()) as u64, 0);
            source.common_boards(
                cpu,
                indices,
                #[inline(always)]
                |lane, board| match board {
                    Some(board) => group.set(lane, board),
                    None => declined |= 1 << lane,
                },
            );
            group.lanes = all & !declined;
        },
    );
}

/// Takes the boards of the other classes that need no slow parser. `lanes` has a bit for each board
/// to try, from the index `first` on, and the result has one for each that was not taken.
fn read_uncommon(
    cpu: Cpu,
    source: impl Source,
    chunk: &Range<usize>,
    first: usize,
    lanes: u64,
    others: &mut ByClass,
) -> u64 {
    let (start, len) = (chunk.start, chunk.len());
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
