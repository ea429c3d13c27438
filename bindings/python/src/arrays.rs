//! Room for results. A batch that is too large for it raises `MemoryError`.

use std::collections::TryReserveError;

use numpy::ndarray::{Dimension, IntoDimension};
use numpy::{Element, PyArray, PyArrayMethods, PyReadwriteArray};
use pyo3::exceptions::PyMemoryError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyTuple};

/// A contiguous array, to be filled. The numpy crate's constructors are quicker, but they panic when
/// memory runs out, so they make only the smallest.
pub fn empty<'py, T: Element, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
) -> PyResult<PyReadwriteArray<'py, T, D>> {
    let shape = shape.into_dimension();
    if shape.size_checked().is_some_and(|size| size <= 256) {
        return Ok(PyArray::zeros(py, shape, false).try_into_readwrite()?);
    }
    let arguments = (PyTuple::new(py, shape.slice())?, T::get_dtype(py));
    let array = numpy(py)?.call_method1(intern!(py, "empty"), arguments)?;
    Ok(array.cast_into::<PyArray<T, D>>()?.try_into_readwrite()?)
}

pub fn filled<T: Clone>(count: usize, value: T) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(out_of_memory)?;
    items.resize(count, value);
    Ok(items)
}

pub fn push<T>(items: &mut Vec<T>, item: T) -> PyResult<()> {
    items.try_reserve(1).map(|()| items.push(item)).map_err(out_of_memory)
}

pub fn out_of_memory(error: TryReserveError) -> PyErr {
    PyMemoryError::new_err(error.to_string())
}

/// `results[:count]`
pub fn first<'py>(results: &Bound<'py, PyAny>, count: usize) -> PyResult<Bound<'py, PyAny>> {
    results.get_item(PySlice::new(results.py(), 0, count.try_into()?, 1))
}

pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: pyo3::sync::PyOnceLock<Py<PyModule>> = pyo3::sync::PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

/// The number that stands for an answer in arrays.
pub fn or_no_win(tilts: Option<u32>) -> i32 {
    tilts.map_or(-1, u32::cast_signed)
}
