//! Directions from Python: letters of `LRUD`, or numbers from 0 to 3.

use std::fmt::Display;

use marble_escape::Direction;
use numpy::prelude::*;
use numpy::{PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;

use crate::arrays::numpy;

/// Messages call it `name`.
pub fn one(direction: &Bound<'_, PyAny>, name: impl Display) -> PyResult<Direction> {
    let known = match direction.extract::<&str>() {
        Ok(letter) => letter.parse().ok().and_then(Direction::from_letter),
        Err(_) => numbered(direction.extract()?),
    };
    let reason = || format!("{name} must be L, R, U, D or 0 to 3, not {direction:?}");
    known.ok_or_else(|| PyValueError::new_err(reason()))
}

/// A string of letters, or what NumPy takes for a number or a list.
pub fn many(directions: &Bound<'_, PyAny>) -> PyResult<Vec<Direction>> {
    if let Ok(letters) = directions.extract() {
        return Direction::from_letters(letters)
            .map_err(|error| PyValueError::new_err(error.to_string()));
    }
    let py = directions.py();
    let array = numpy(py)?.call_method1(intern!(py, "atleast_1d"), (directions,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if array.ndim() > 1 {
        let message = format!("directions must have one axis, not {}", array.getattr("shape")?);
        return Err(PyValueError::new_err(message));
    }
    match array.dtype().kind() {
        b'i' | b'u' => from_numbers(&array),
        // NumPy takes an empty list for floats.
        kind if b"OTU".contains(&kind) || array.is_empty() => {
            let items = array.call_method0(intern!(py, "tolist"))?.try_iter()?.enumerate();
            items.map(|(index, item)| one(&item?, format_args!("direction {index}"))).collect()
        }
        _ => Err(PyTypeError::new_err(format!(
            "directions must be letters or integers, not {}",
            array.dtype()
        ))),
    }
}

fn from_numbers(array: &Bound<'_, PyUntypedArray>) -> PyResult<Vec<Direction>> {
    let py = array.py();
    // The copy is aligned and contiguous. A `uint64` that does not fit turns negative.
    let numbers = array.call_method1(intern!(py, "astype"), (numpy::dtype::<i64>(py),))?;
    let numbers: PyReadonlyArrayDyn<i64> = numbers.extract()?;
    let numbers = numbers.as_slice()?;
    if let Some(index) = numbers.iter().position(|&number| numbered(number).is_none()) {
        let given = array.get_item(index)?;
        let message = format!("direction {index} must be 0 to 3, for L, R, U, D, not {given}");
        return Err(PyValueError::new_err(message));
    }
    Ok(numbers.iter().map(|&number| Direction::ALL[number as usize % 4]).collect())
}

fn numbered(number: i64) -> Option<Direction> {
    u8::try_from(number).ok()?.try_into().ok()
}
