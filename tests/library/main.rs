//! Tests of the library, through its public API, on every back end that this CPU has.
//! On WebAssembly, the modules that import `wasm_bindgen_test` run.

mod agreement;
mod allocation;
mod analysis;
mod api;
mod batches;
#[cfg(feature = "capi")]
mod capi;
#[cfg(feature = "capi")]
mod capi_games;
#[cfg(not(target_arch = "wasm32"))]
mod classes;
#[cfg(not(target_arch = "wasm32"))]
mod embedded;
mod examples;
#[cfg(not(target_arch = "wasm32"))]
mod fuzzing;
mod generator;
mod grids;
#[cfg(unix)]
mod guard_pages;
#[cfg(not(target_arch = "wasm32"))]
mod layouts;
#[cfg(not(target_arch = "wasm32"))]
mod pieces;
mod play;
mod puzzles;
mod race;
mod reading;
mod reference;
mod rules;
mod samples;
#[cfg(feature = "serde")]
mod serialize;
mod templates;
#[cfg(not(target_arch = "wasm32"))]
mod typos;
mod work;

use marble_escape::{Backend, Board, Solver};

use crate::samples::{of_every_size, seeded};

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver::with_backend(backend).unwrap())
}

fn vector_solvers() -> impl Iterator<Item = Solver> {
    solvers().filter(|solver| solver.backend() != Backend::Portable)
}

/// A board from its rows, with spaces between them.
fn board(rows: &str) -> Board {
    Board::parse(rows.replace(' ', "\n")).unwrap()
}
