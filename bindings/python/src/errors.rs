//! The package's exception classes, `BoardError` and `GenerateError`, and the functions that build
//! exceptions. Both classes carry partial results, so that a long call's work is not lost.

use marble_escape::ParseError;
use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::prefix;

create_exception!(
    marble_escape,
    BoardError,
    PyValueError,
    r#"Raised when a board is not valid. In a batch, the error is for the first invalid board.

- ``index`` is the board's index in the batch, from 0.
- ``line`` and ``column`` locate the error, and count from 1. For a grid, they are the row and the
  column within that grid.
- ``partial`` is the result that the call would have returned for the boards before the invalid
  board. It is ``None`` if there is no such result, as in a function that takes a single board.

>>> try:
...     min_tilts_batch(["3 5 ##### #BOR# #####", "3 5\n#####\n#BXR#\n#####"])
... except BoardError as error:
...     print(error, error.partial)
board 1, line 3, column 3: 'X' is not a cell (# . O R B) [1]
"#
);

create_exception!(
    marble_escape,
    GenerateError,
    PyValueError,
    "Raised when `generate` gives up. There may be no more boards with the requested options.

``partial`` holds the grids that were found before that."
);

/// The error of an invalid board, and the board's index in its batch or chunk.
#[derive(Clone)]
pub struct BadBoard {
    pub index: usize,
    pub error: ParseError,
}

impl BadBoard {
    /// Builds the `BoardError` for this board. `partial` holds the results for the boards before
    /// it.
    pub fn to_exception<'py>(&self, py: Python<'py>, partial: impl IntoPyObject<'py>) -> PyErr {
        self.to_exception_with_message(py, format!("board {}, {}", self.index, self.error), partial)
    }

    fn to_exception_with_message<'py>(
        &self,
        py: Python<'py>,
        text: String,
        partial: impl IntoPyObject<'py>,
    ) -> PyErr {
        with_attributes(py, BoardError::new_err(text), |exception| {
            exception.setattr("index", self.index)?;
            exception.setattr("line", self.error.line())?;
            exception.setattr("column", self.error.column())?;
            exception.setattr("partial", partial)
        })
    }
}

/// Returns `results`, which has an entry for each board. If a board was invalid, raises a
/// `BoardError` instead, whose `partial` is the entries before that board.
pub fn results_or_raise<'py>(
    bad_board: Option<BadBoard>,
    results: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    match bad_board {
        Some(bad_board) => {
            Err(bad_board.to_exception(results.py(), prefix(results, bad_board.index)?))
        }
        None => Ok(results.clone()),
    }
}

/// Builds the `BoardError` of a function that takes one board. Its message has no board index.
pub fn bad_single_board(py: Python<'_>, error: ParseError) -> PyErr {
    let text = error.to_string();
    BadBoard { index: 0, error }.to_exception_with_message(py, text, py.None())
}

/// Builds a `GenerateError`. `partial` holds the grids that were found.
pub fn generate_error(text: String, partial: Bound<'_, PyAny>) -> PyErr {
    with_attributes(partial.py(), GenerateError::new_err(text), |exception| {
        exception.setattr("partial", partial)
    })
}

pub fn wrong_type(name: &str, wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(given) => PyTypeError::new_err(format!("{name} must be {wanted}, not {given}")),
        Err(error) => error,
    }
}

/// Lets `set` add attributes to an exception, and returns that exception, or else the error of
/// `set`. Plain attributes survive pickling, so the exception keeps its details when it comes back
/// from a worker process.
fn with_attributes<'py>(
    py: Python<'py>,
    error: PyErr,
    set: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<()>,
) -> PyErr {
    set(error.value(py)).err().unwrap_or(error)
}
