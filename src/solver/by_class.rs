//! Collects the boards of a batch that are not common, in one list for each of the batch kernel's
//! other [classes](crate::board::class).
//!
//! The common boards keep their indices in their chunk, because usually there are no others. The
//! other boards may be scattered among them, and would leave most lanes of a vector empty. So each
//! class gathers its boards side by side, and remembers where they came from.

use crate::board::class::{Class, Large, Long, SeveralHoles};
use crate::board::{Padded, UncommonBoard};
use crate::engine::batch::{GROUP_LEN, Group};

/// Whether the batch kernel is compiled for these classes. Their kernels would add half to the size
/// of the WebAssembly module, which every user of a page downloads.
pub(super) const HAS_KERNELS: bool = !cfg!(target_family = "wasm");

pub(crate) struct ByClass {
    pub several_holes: Gathered<SeveralHoles>,
    pub large: Gathered<Large>,
    pub long: Gathered<Long>,
}

impl ByClass {
    pub fn new() -> Self {
        Self { several_holes: Gathered::new(), large: Gathered::new(), long: Gathered::new() }
    }

    /// Adds the board that has this `index` in its chunk. `most` is the chunk's length, which is
    /// the most boards that one class can get.
    #[inline(always)]
    pub fn add(&mut self, index: usize, board: UncommonBoard, most: usize) {
        match board {
            UncommonBoard::SeveralHoles(board) => self.several_holes.push(index, board, most),
            // Such a board comes in the class `Long`, and moves to the smaller `Large` if it fits.
            UncommonBoard::LargeOrLong(board) => match board.as_large() {
                Some(board) => self.large.push(index, board, most),
                None => self.long.push(index, board, most),
            },
        }
    }

    /// Empties the lists, and keeps their memory.
    pub fn clear(&mut self) {
        self.several_holes.clear();
        self.large.clear();
        self.long.clear();
    }
}

/// The boards of one class without gaps, and the index that each of them has in its chunk.
pub(crate) struct Gathered<C: Class> {
    pub groups: Vec<Group<C>>,
    pub indices: Vec<u16>,
}

impl<C: Class> Gathered<C> {
    fn new() -> Self {
        Self { groups: Vec::new(), indices: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, index: usize, board: Padded<C>, most: usize) {
        let (group, lane) = (self.indices.len() / GROUP_LEN, self.indices.len() % GROUP_LEN);
        if lane == 0 {
            self.add_group(most);
        }
        self.groups[group].set(lane, board);
        self.groups[group].lanes |= 1 << lane;
        self.indices.push(index as u16);
    }

    /// Adds an empty group. The first call reserves room for `most` boards, because growing would
    /// copy the groups again and again.
    #[inline(never)]
    fn add_group(&mut self, most: usize) {
        self.groups.reserve_exact(most.div_ceil(GROUP_LEN).saturating_sub(self.groups.len()));
        self.indices.reserve_exact(most.saturating_sub(self.indices.len()));
        self.groups.push(Group::empty());
    }

    fn clear(&mut self) {
        self.groups.clear();
        self.indices.clear();
    }
}
