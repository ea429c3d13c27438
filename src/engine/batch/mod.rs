//! The batch kernel: a SIMD breadth-first search in which many boards share the lanes of a vector.
//!
//! ```text
//!   frontier = the start of each board, once for each axis
//!   viable   = by tilts left, the cells from which red could still fall in time        bound.rs
//!   for each depth up to 10:
//!       for each vector of states in the frontier:
//!           look up the walls of each lane's own board, by shuffles                    cells.rs
//!           tilt back and forward; a child that wins next solves its board             tilt.rs
//!           a child dies if blue fell, nothing moved or red's cell is not viable
//!       frontier = the live children of unsolved boards, by stream compaction          frontier.rs
//! ```
//!
//! [`search`] is that loop, and [`deep`] goes further with a visited set. What works on vectors is
//! `#[inline(always)]`, so that it is compiled for the CPU that its caller has entered. In a debug
//! build the larger functions are not: their locals would add up to a megabyte of stack.

pub(crate) mod bound;
mod cells;
pub(crate) mod deep;
mod frontier;
pub(crate) mod kernel;
mod queue;
pub(crate) mod search;
mod tilt;
pub(crate) mod vector;
mod visited;
pub(crate) mod window;
mod wins;
