//! The boards of a batch that are not common, sorted by the class of the kernel that takes them.
//!
//! The common boards stay in their places in a batch, because they are usually all of it. The others
//! may be scattered among them, so each class gathers its boards to fill its vectors.

use crate::board::class::{Class, Large, Long, SeveralHoles};
use crate::board::{Board, Padded};
use crate::engine::batch::{GROUP_LEN, Group};

/// Whether the kernel is compiled for these classes. It would make the npm package half as large again.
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

    /// Returns whether a class takes the board.
    #[inline(always)]
    pub fn add(&mut self, place: usize, board: &Board) -> bool {
        match board.layout().size().is_compact() {
            true => Padded::of(board).map(|board| self.several_holes.push(place, board)).is_some(),
            false => Padded::of(board).map(|board| self.add_large(place, board)).is_some(),
        }
    }

    #[inline(always)]
    pub fn add_large(&mut self, place: usize, board: Padded<Long>) {
        match board.as_large() {
            Some(board) => self.large.push(place, board),
            None => self.long.push(place, board),
        }
    }

    /// Empties the lists, and keeps their memory.
    pub fn clear(&mut self) {
        self.several_holes.clear();
        self.large.clear();
        self.long.clear();
    }
}

/// Boards of one class, side by side, each with the place that its result belongs in.
pub(crate) struct Gathered<C: Class> {
    pub groups: Vec<Group<C>>,
    pub places: Vec<u16>,
}

impl<C: Class> Gathered<C> {
    fn new() -> Self {
        Self { groups: Vec::new(), places: Vec::new() }
    }

    #[inline(always)]
    fn push(&mut self, place: usize, board: Padded<C>) {
        let (index, lane) = (self.places.len() / GROUP_LEN, self.places.len() % GROUP_LEN);
        if lane == 0 {
            self.add_group();
        }
        self.groups[index].set(lane, board);
        self.groups[index].lanes |= 1 << lane;
        self.places.push(place as u16);
    }

    #[inline(never)]
    fn add_group(&mut self) {
        self.groups.push(Group::empty());
        self.places.reserve(GROUP_LEN);
    }

    fn clear(&mut self) {
        self.groups.clear();
        self.places.clear();
    }
}
