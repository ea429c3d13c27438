//! The kernel's output, by the places of its boards.

use super::group::{GROUP_LEN, Group};
use super::vector::Vector;
use crate::board::class::Class;
use crate::engine::answer::Answer;

/// A board that is left open, and a place without a board, read as having no win.
pub(crate) struct Answers {
    /// By group. 0 stands for no win.
    tilts: Vec<[i8; GROUP_LEN]>,
    /// As [`Answer::from_path`] takes them. Empty unless the moves are wanted.
    paths: Vec<[u64; GROUP_LEN]>,
    pub unresolved: Vec<Unresolved>,
}

/// A board for another engine: it is beyond the deep search, or too few boards were left for a stage.
#[derive(Clone, Copy)]
pub(crate) struct Unresolved {
    pub batch_index: usize,
    /// Whether it had got as far as the deep search.
    pub reached_graph_search: bool,
}

impl Answers {
    pub(super) fn none(groups: usize, wants_moves: bool) -> Self {
        let tilts = vec![[0; _]; groups];
        let paths = if wants_moves { vec![[0; _]; groups] } else { Vec::new() };
        Self { tilts, paths, unresolved: Vec::new() }
    }

    pub(super) fn all_unresolved(groups: &[Group<impl Class>], wants_moves: bool) -> Self {
        let unresolved = Group::indices(groups)
            .map(|batch_index| Unresolved { batch_index, reached_graph_search: false });
        Self { unresolved: unresolved.collect(), ..Self::none(groups.len(), wants_moves) }
    }

    #[inline(always)]
    pub(super) fn set_tilts(&mut self, batch_index: usize, tilts: i8) {
        self.tilts.as_flattened_mut()[batch_index] = tilts;
    }

    #[inline(always)]
    pub(super) fn set_path(&mut self, batch_index: usize, path: u64) {
        self.paths.as_flattened_mut()[batch_index] = path;
    }

    /// For a vector's worth of places, from `first` on.
    #[inline(always)]
    pub(super) fn set_all_tilts<V: Vector>(&mut self, first: usize, tilts: V) {
        tilts.store_slice(&mut self.tilts.as_flattened_mut()[first..][..V::LEN]);
    }

    #[inline(always)]
    pub(super) fn set_all_paths<V: Vector>(&mut self, first: usize, paths: V) {
        let slots = &mut self.paths.as_flattened_mut()[first..][..V::LEN];
        for (slot, &path) in slots.iter_mut().zip(paths.as_slice()) {
            *slot = u64::from(path as u8);
        }
    }

    /// A group's answers by their lanes. `A` must be what the kernel was asked for.
    #[inline(always)]
    pub fn of_group<A: Answer>(&self, index: usize) -> impl Fn(usize) -> Option<A> {
        let tilts = &self.tilts[index];
        let paths = if A::WANTS_MOVES { &self.paths[index] } else { &[0; _] };
        |lane| A::from_path(tilts[lane] as u32, paths[lane])
    }
}
