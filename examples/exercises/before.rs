//! The version of your solver that `examples/pair.rs` races the current one against. Copy
//! `examples/race.rs` over this file before each change. Until you do, both are the same solver.

pub(crate) use crate::mine::my_solver;
