//! The live states of a level, packed. Each block has a list of its own, because a state can only
//! look up its board from within its block.
//!
//! ```text
//!              block 0             block 1
//!   children   a - - b c - … -     - x - - y - … z
//!              - d - - - e … -     - - - - - - … w
//!   lists      a b c d e           x y z w
//! ```

use fearless_simd::prelude::*;

use super::tilt::{Children, States};
use super::vector::Vector;

/// The most vectors that a level's states of one axis may fill, which is also the states for each
/// board. Boards that need eight tilts or more have about six.
pub(crate) const MOST_VECTORS: usize = 32;

pub(crate) struct Frontier<V> {
    /// For each lane, the number of vectors that have a state there.
    heights: V,
    /// A stream for each field of [`States`], in which each block has an equal share. The share's
    /// last lanes are for a store that hangs over the end.
    streams: Box<[Stream; 4]>,
}

/// Enough for the widest vector.
type Stream = [i8; 64 * (MOST_VECTORS + 1)];

impl<V: Vector> Frontier<V> {
    const CAPACITY: usize = MOST_VECTORS * V::BLOCK;
    const SHARE: usize = Self::CAPACITY + V::BLOCK;

    #[inline(always)]
    pub fn new(simd: V::Simd) -> Self {
        Self { heights: V::splat(simd, 0), streams: Box::new([[0; _]; _]) }
    }

    /// Becomes the live ones among `children` whose boards are still `unsolved`. Returns how many
    /// vectors they fill, or `None` if they do not fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pack(
        &mut self,
        children: &[Children<V>],
        unsolved: V,
        with_path: bool,
    ) -> Option<usize> {
        let (mut lens, streams) = ([0; 2], &mut *self.streams);
        for children in children {
            let unsolved = unsolved.pick(children.board).simd_lt(0);
            lens = Self::append(streams, lens, children.going(0), unsolved, with_path);
            lens = Self::append(streams, lens, children.going(1), unsolved, with_path);
        }
        let whole = by_block::<V>(unsolved.token(), lens.map(|len| len / V::BLOCK));
        let rest = by_block::<V>(unsolved.token(), lens.map(|len| len % V::BLOCK));
        self.heights = whole - V::places(unsolved.token()).simd_lt(rest).to_vector();
        let longest = lens[0].max(lens[1]);
        (longest < Self::CAPACITY).then_some(longest.div_ceil(V::BLOCK))
    }

    /// Always stores whole blocks, and the next store overwrites the lanes that were not kept. A
    /// list that grows too long wraps around, which needs no branch.
    #[inline(always)]
    fn append(
        streams: &mut [Stream; 4],
        lens: [usize; 2],
        states: States<V>,
        unsolved: V::Mask,
        with_path: bool,
    ) -> [usize; 2] {
        let keep = (states.alive & unsolved).to_bitmask();
        let places = V::packing(states.board.token(), keep);
        let fields = [states.board, states.lines, states.positions, states.path];
        let ends = [lens[0] % Self::CAPACITY, Self::SHARE + lens[1] % Self::CAPACITY];
        for (stream, field) in streams.iter_mut().zip(&fields[..3 + usize::from(with_path)]) {
            field.pick(places).store_blocks(stream, ends);
        }
        let in_first = keep & (u64::MAX >> (64 - V::BLOCK));
        let in_second = keep.unbounded_shr(V::BLOCK as u32);
        [lens[0] + in_first.count_ones() as usize, lens[1] + in_second.count_ones() as usize]
    }

    /// A block's worth of states from each list.
    #[inline(always)]
    pub fn vector(&self, index: usize) -> States<V> {
        States {
            board: self.load(0, index),
            lines: self.load(1, index),
            positions: self.load(2, index),
            path: self.load(3, index),
            alive: self.heights.simd_gt(index as i8),
        }
    }

    #[inline(always)]
    fn load(&self, field: usize, index: usize) -> V {
        let first = &self.streams[field][index % MOST_VECTORS * V::BLOCK..];
        V::load_blocks(self.heights.token(), [first, first.get(Self::SHARE..).unwrap_or_default()])
    }
}

#[inline(always)]
pub(crate) fn by_block<V: Vector>(simd: V::Simd, [first, second]: [usize; 2]) -> V {
    let in_first = V::Mask::from_bitmask(simd, u64::MAX >> (64 - V::BLOCK));
    in_first.select(V::splat(simd, first as i8), V::splat(simd, second as i8))
}
