//! Parses one chunk of a batch into the batch kernel's input. A long batch is worked on a chunk at
//! a time, so that its memory is bounded.
//!
//! Each board goes to the first of three parsers that takes it: the fast one for common boards, the
//! fast one for the other classes, and the general one.

use std::ops::Range;

use super::by_class::{ByClass, HAS_KERNELS};
use super::source::Source;
use crate::backend::Cpu;
use crate::board::class::Common;
use crate::board::mask::{Mask, low_bits};
use crate::board::{Board, CommonBoard, UncommonBoard};
use crate::engine::batch::{self, GROUP_LEN, Group};

/// The most boards in a chunk. They are enough to fill many vectors, and few enough to stay in the
/// cache.
pub(crate) const CHUNK_LEN: usize = 4096;
const _: () = assert!(CHUNK_LEN <= batch::MOST_BOARDS);

/// The fewest uncommon boards in a chunk that are worth gathering for the kernel. Fewer boards are
/// solved one by one, because the lists would cost more than the kernel saves.
const FEWEST_GATHERED: usize = 20;

/// Up to [`CHUNK_LEN`] parsed boards.
pub(crate) struct Chunk {
    /// Each common board is at its own index in the chunk: 64 × its group + its lane. The lanes of
    /// the other boards are gaps, which have no bit in their group's `lanes`.
    pub common: Vec<Group<Common>>,
    pub others: ByClass,
}

impl Chunk {
    pub fn new() -> Self {
        Self { common: Vec::new(), others: ByClass::new() }
    }

    /// Replaces this chunk's boards with the source's boards at `indices`. `not_taken` is called
    /// with the index in the chunk of each error, and of each valid board that the kernel will not
    /// get.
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
        // The declined boards are not parsed yet, so errors count as uncommon boards here.
        let gathers = HAS_KERNELS && indices.len() - Group::count(common) >= FEWEST_GATHERED;
        for (first, group) in indices.clone().step_by(GROUP_LEN).zip(common) {
            let mut declined = low_bits(indices_of_group(first).len()) as u64 & !group.lanes;
            if gathers && declined != 0 {
                declined = read_uncommon(cpu, source, &indices, first, declined, others);
            }
            // The general parser reads the rest. A board that was declined only for the form of its
            // text can still go to the kernel.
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

/// Fills a group with the common boards that the fast parser takes, and leaves gaps for the other
/// boards. There must be 1 to 64 `indices`.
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

/// Adds to `others` the uncommon boards that the fast parsers take. `lanes` has a bit for each
/// board to try, counted from the source's index `first`. Returns the bits of the boards that were
/// not taken.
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
