//! The native module of the Python package, built with PyO3. This crate checks and converts
//! arguments, and spreads a batch over threads. All solving, playing and generating is done by the
//! `marble_escape` library.
//!
//! The doc comment of an exported item becomes its Python docstring, and the examples in the
//! docstrings run as tests.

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
        // Load NumPy's array module now. Otherwise the numpy crate would load the module at its
        // first use, and would panic if a Ctrl-C arrived during that load.
        numpy::get_array_module(module.py())?;
        module.add("Review", crate::review::class(module.py())?)
    }
}
