//! Numbers from Python, checked so that none is cut to fit.

use marble_escape::{Limit, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Takes whatever has `__index__`, which PyO3's own conversion to 128 bits does not.
pub fn seed(seed: &Bound<'_, PyAny>) -> PyResult<u64> {
    let seed = seed.py().import("operator")?.call_method1("index", (seed,))?;
    seed.extract().map_err(|_| {
        PyValueError::new_err(format!("seed must be from 0 to {}, not {seed}", u64::MAX))
    })
}

/// For numbers that have no upper bound worth naming.
pub fn at_least(name: &str, value: i64, least: i64) -> PyResult<usize> {
    if value < least {
        return Err(PyValueError::new_err(format!("{name} must be {least} or more, not {value}")));
    }
    Ok(usize::try_from(value)?)
}

pub fn limit(limit: Option<i64>) -> PyResult<Limit> {
    let Some(limit) = limit else { return Ok(Limit::NONE) };
    // No solution is as long as a limit that does not fit.
    Ok(at_least("limit", limit, 0)?.try_into().map_or(Limit::NONE, Limit::at_most))
}

pub fn size(rows: usize, columns: usize) -> PyResult<Size> {
    Size::new(rows, columns)
        .map_err(|error| PyValueError::new_err(format!("size {rows}x{columns}: {error}")))
}
