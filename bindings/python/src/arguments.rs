//! Converts numeric arguments from Python. A number that is out of range raises an exception. No
//! number wraps around.

use marble_escape::{Limit, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Converts any object that has `__index__`, such as a NumPy integer, to a seed. A seed that is out
/// of range raises a `ValueError` that gives the range.
pub fn seed(seed: &Bound<'_, PyAny>) -> PyResult<u64> {
    let seed = seed.py().import("operator")?.call_method1("index", (seed,))?;
    seed.extract().map_err(|_| {
        PyValueError::new_err(format!("seed must be from 0 to {}, not {seed}", u64::MAX))
    })
}

/// Checks that the argument `name` is at least `least`.
pub fn at_least(name: &str, value: i64, least: i64) -> PyResult<usize> {
    if value < least {
        return Err(PyValueError::new_err(format!("{name} must be {least} or more, not {value}")));
    }
    Ok(usize::try_from(value)?)
}

/// Converts the argument `limit`, where `None` means no limit.
pub fn limit(limit: Option<i64>) -> PyResult<Limit> {
    let Some(limit) = limit else { return Ok(Limit::NONE) };
    // No solution has 2³² tilts, so a larger limit means the same as none.
    Ok(at_least("limit", limit, 0)?.try_into().map_or(Limit::NONE, Limit::at_most))
}

pub fn size(rows: usize, columns: usize) -> PyResult<Size> {
    Size::new(rows, columns)
        .map_err(|error| PyValueError::new_err(format!("size {rows}x{columns}: {error}")))
}
