//! Helpers for the NumPy arrays in which the batch functions return their results.

use numpy::ndarray::{Dimension, IntoDimension};
use numpy::{Element, PyArray, PyArrayMethods, PyReadwriteArray};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PySlice, PyTuple};

use crate::shutdown::call;

/// Allocates an uninitialised, contiguous array for the caller to fill. This calls `numpy.empty`,
/// because the numpy crate's own constructors panic when memory runs out. The [`call`] is guarded,
/// in case Python exits meanwhile.
pub fn empty<'py, T: Element, D: Dimension>(
    py: Python<'py>,
    shape: impl IntoDimension<Dim = D>,
) -> PyResult<PyReadwriteArray<'py, T, D>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let shape = PyTuple::new(py, shape.into_dimension().slice())?;
    let array = call(EMPTY.import(py, "numpy", "empty")?, &[&shape, &T::get_dtype(py)])?;
    Ok(array.cast_into::<PyArray<T, D>>()?.try_into_readwrite()?)
}

/// Returns `results[:count]`, for an array or a list.
pub fn prefix<'py>(results: &Bound<'py, PyAny>, count: usize) -> PyResult<Bound<'py, PyAny>> {
    results.get_item(PySlice::new(results.py(), 0, count.try_into()?, 1))
}

/// Encodes an answer for an array: the number of tilts, or -1 for no win.
pub fn tilts_or_no_win(tilts: Option<u32>) -> i32 {
    tilts.map_or(-1, u32::cast_signed)
}
