//! The three engines, which take parsed boards and give answers. No engine calls another: the
//! module `solver` picks one.
//!
//! Start with [`bitboard`], which is scalar code and takes any board. The [`tree`] kernel solves
//! one common board in SIMD lanes, and the [`batch`] kernel solves many boards at once. [`flood`]
//! is a quick test that proves many boards unsolvable.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod bitboard;
pub(crate) mod flood;
pub(crate) mod observer;
pub(crate) mod tree;
