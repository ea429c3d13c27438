//! Converts directions from Python. A direction is a letter of `LRUD`, or a number from 0 to 3 in
//! that order.

use std::fmt::Display;

use marble_escape::Direction;
use numpy::prelude::*;
use numpy::{PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::memory;
use crate::shutdown::call;

/// Converts one letter or number. Error messages call the argument `name`.
pub fn extract_one(direction: &Bound<'_, PyAny>, name: impl Display) -> PyResult<Direction> {
    let bad_direction = |given: &dyn Display| {
        PyValueError::new_err(format!("{name} must be L, R, U, D or 0 to 3, not {given}"))
    };
    if let Ok(letter) = direction.extract::<&str>() {
        let known = letter.parse().ok().and_then(Direction::from_letter);
        // The message quotes at most 40 characters of the string, with escapes.
        known.ok_or_else(|| bad_direction(&format!("'{}'", format!("{letter:.40}").escape_debug())))
    } else {
        let number = direction.extract()?;
        from_number(number).ok_or_else(|| bad_direction(&number))
    }
}

/// Converts a string of letters, or anything that `numpy.atleast_1d` turns into one axis of
/// integers or letters, such as a number, a list or an array.
pub fn extract_many(directions: &Bound<'_, PyAny>) -> PyResult<Vec<Direction>> {
    if let Ok(letters) = directions.extract() {
        return from_letters(letters);
    }
    static AT_LEAST_1D: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = directions.py();
    let array = call(AT_LEAST_1D.import(py, "numpy", "atleast_1d")?, &[directions])?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if array.ndim() > 1 {
        let message = format!("directions must have one axis, not {}", array.getattr("shape")?);
        return Err(PyValueError::new_err(message));
    }
    match array.dtype().kind() {
        // NumPy's kinds for signed and unsigned integers.
        b'i' | b'u' => from_numbers(&array),
        // Objects (O) and strings (T, U) are converted one by one. An empty array of any dtype is
        // accepted too, because NumPy gives an empty list a float dtype.
        kind if b"OTU".contains(&kind) || array.is_empty() => {
            let mut directions = Vec::new();
            for item in array.call_method0(intern!(py, "tolist"))?.try_iter()? {
                let direction =
                    extract_one(&item?, format_args!("direction {}", directions.len()))?;
                memory::push(&mut directions, direction)?;
            }
            Ok(directions)
        }
        _ => Err(PyTypeError::new_err(format!(
            "directions must be letters or integers, not {}",
            array.dtype()
        ))),
    }
}

/// Converts a string in short pieces, because `Direction::from_letters` would abort the process if
/// its allocation failed. The only large allocation then goes through [`memory`].
fn from_letters(mut letters: &str) -> PyResult<Vec<Direction>> {
    const PIECE_BYTES: usize = 4096;
    let mut directions = Vec::new();
    while !letters.is_empty() {
        let piece;
        (piece, letters) = letters.split_at(letters.floor_char_boundary(PIECE_BYTES));
        let more =
            Direction::from_letters(piece).map_err(|it| PyValueError::new_err(it.to_string()))?;
        memory::extend(&mut directions, &more)?;
    }
    Ok(directions)
}

fn from_numbers(array: &Bound<'_, PyUntypedArray>) -> PyResult<Vec<Direction>> {
    let py = array.py();
    // `astype` makes an aligned and contiguous copy. A `uint64` that is too large for an `i64`
    // turns negative, so the check below still rejects it.
    let numbers = call(&array.getattr(intern!(py, "astype"))?, &[&numpy::dtype::<i64>(py)])?;
    let numbers: PyReadonlyArrayDyn<i64> = numbers.extract()?;
    let numbers = numbers.as_slice()?;
    if let Some(index) = numbers.iter().position(|&number| from_number(number).is_none()) {
        let given = array.get_item(index)?;
        let message = format!("direction {index} must be 0 to 3, for L, R, U, D, not {given}");
        return Err(PyValueError::new_err(message));
    }
    let mut directions = Vec::new();
    memory::reserve(&mut directions, numbers.len())?;
    directions.extend(numbers.iter().map(|&number| Direction::ALL[number as usize % 4]));
    Ok(directions)
}

fn from_number(number: i64) -> Option<Direction> {
    u8::try_from(number).ok()?.try_into().ok()
}
