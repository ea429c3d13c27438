//! The three engines: parsed boards in, answers out. None calls another; the solver picks one.
//! Start with [`bitboard`], which takes any board. [`tree`] and [`batch`] are SIMD kernels for the
//! common case.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod bitboard;
pub(crate) mod flood;
pub(crate) mod observer;
pub(crate) mod tree;
