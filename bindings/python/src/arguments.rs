//! Numbers from Python, checked so that none is cut to fit.

use std::fmt::Display;
use std::ops::RangeInclusive;

use marble_escape::{Direction, Limit, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub fn within<T>(name: &str, value: impl Into<i128>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let (value, least, most) = (value.into(), range.start(), range.end());
    T::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        PyValueError::new_err(format!("{name} must be from {least} to {most}, not {value}"))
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

pub fn direction(number: i64) -> Option<Direction> {
    Direction::ALL.get(usize::try_from(number).ok()?).copied()
}
