//! The package's own exceptions.

use marble_escape::ParseError;
use pyo3::create_exception;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::prefix;

create_exception!(
    marble_escape,
    BoardError,
    PyValueError,
    r#"A board is not valid.

``index`` is its place in the batch, from 0. ``line`` and ``column`` count from 1, and in a grid
they are its row and column. ``partial`` is what the call gives for the boards before it, or
``None`` if it has nothing to give.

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
    "`generate` gave up: there may be no further such board. ``partial`` has those that it found."
);

/// A board that is not valid, and its place in a batch.
#[derive(Clone)]
pub struct BadBoard {
    pub index: usize,
    pub error: ParseError,
}

impl BadBoard {
    pub fn raise<'py>(&self, py: Python<'py>, partial: impl IntoPyObject<'py>) -> PyErr {
        self.raise_with_message(py, format!("board {}, {}", self.index, self.error), partial)
    }

    fn raise_with_message<'py>(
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

/// The results, which have an entry for each board, unless there was a fault.
pub fn results_or_raise<'py>(
    bad_board: Option<BadBoard>,
    results: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    match bad_board {
        Some(bad_board) => Err(bad_board.raise(results.py(), prefix(results, bad_board.index)?)),
        None => Ok(results.clone()),
    }
}

pub fn bad_single_board(py: Python<'_>, error: ParseError) -> PyErr {
    let text = error.to_string();
    BadBoard { index: 0, error }.raise_with_message(py, text, py.None())
}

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

/// Attributes survive pickling, so an exception can come back from a worker process.
fn with_attributes<'py>(
    py: Python<'py>,
    error: PyErr,
    set: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<()>,
) -> PyErr {
    set(error.value(py)).err().unwrap_or(error)
}
