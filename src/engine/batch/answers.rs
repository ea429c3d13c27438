//! The batch kernel's output: the tilts and the path of each board, by its index in the batch.

use super::group::{GROUP_LEN, Group};
use super::vector::Vector;
use crate::board::class::Class;
use crate::engine::answer::Answer;

/// The answers of a batch. An unresolved board reads as having no win, and so does an index that
/// has no board.
pub(crate) struct Answers {
    /// The fewest tilts of each board, group by group. 0 stands for no win.
    tilts: Vec<[i8; GROUP_LEN]>,
    /// Each board's path, as [`Answer::from_path`] takes it. Empty unless the moves are wanted.
    paths: Vec<[u64; GROUP_LEN]>,
    pub unresolved: Vec<Unresolved>,
}

/// A board that another engine must solve. Either it has too many states or tilts for the kernel,
/// or too few boards were left to make the next stage worth running.
#[derive(Clone, Copy)]
pub(crate) struct Unresolved {
    pub batch_index: usize,
    /// Whether the board probably has no win within ten tilts, so that the tree kernel is not worth
    /// trying.
    pub skips_tree_kernel: bool,
}

impl Answers {
    pub(super) fn none(groups: usize, wants_moves: bool) -> Self {
        let tilts = vec![[0; _]; groups];
        let paths = if wants_moves { vec![[0; _]; groups] } else { Vec::new() };
        Self { tilts, paths, unresolved: Vec::new() }
    }

    pub(super) fn all_unresolved(groups: &[Group<impl Class>], wants_moves: bool) -> Self {
        let unresolved = Group::indices(groups)
            .map(|batch_index| Unresolved { batch_index, skips_tree_kernel: false });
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

    /// Sets the tilts of one vector of boards, from the batch index `first` on.
    #[inline(always)]
    pub(super) fn set_all_tilts<V: Vector>(&mut self, first: usize, tilts: V) {
        tilts.store_slice(&mut self.tilts.as_flattened_mut()[first..][..V::LEN]);
    }

    /// Sets the paths of one vector of boards. These paths come from the unrolled search, and so
    /// fit into a byte.
    #[inline(always)]
    pub(super) fn set_all_paths<V: Vector>(&mut self, first: usize, paths: V) {
        let slots = &mut self.paths.as_flattened_mut()[first..][..V::LEN];
        for (slot, &path) in slots.iter_mut().zip(paths.as_slice()) {
            *slot = u64::from(path as u8);
        }
    }

    /// A function from a lane of the group with this `index` to its answer. `A` must be the kind of
    /// answer that the kernel was asked for.
    #[inline(always)]
    pub fn of_group<A: Answer>(&self, index: usize) -> impl Fn(usize) -> Option<A> {
        let tilts = &self.tilts[index];
        let paths = if A::WANTS_MOVES { &self.paths[index] } else { &[0; _] };
        |lane| A::from_path(tilts[lane] as u32, paths[lane])
    }
}
