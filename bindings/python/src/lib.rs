//! The Python package. It checks and converts arguments, and spreads a batch over threads. Whatever
//! solves, plays or generates is in the library.
//!
//! A doc comment on an exported item is its docstring, and its examples run as tests.

mod arguments;
mod arrays;
mod batch;
mod board;
mod chunk;
mod convert;
mod directions;
mod errors;
mod file;
mod generate;
mod memory;
mod play;
mod review;
mod shutdown;
mod solve;
mod threads;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::PyBoard,
        convert::{to_boards, to_grids, to_text},
        errors::{BoardError, GenerateError},
        generate::generate,
        play::{end_cells, move_values, step},
        review::review,
        solve::{count_solutions, min_tilts_batch, solve, solve_batch},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // The numpy crate would else run this at its first use, and panic on a Ctrl-C meanwhile.
        numpy::get_array_module(module.py())?;
        module.add("Review", crate::review::class(module.py())?)
    }
}
