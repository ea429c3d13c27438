//! `Vec` operations that raise Python's `MemoryError` when memory runs out.
//!
//! Rust aborts the process when an ordinary allocation fails. So every `Vec` that can be as large
//! as a batch is allocated through these functions.

use std::collections::TryReserveError;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// The fallible form of `vec![value; count]`.
pub fn filled<T: Clone>(count: usize, value: T) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, count)?;
    items.resize(count, value);
    Ok(items)
}

pub fn push<T>(items: &mut Vec<T>, item: T) -> PyResult<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

pub fn extend<T: Copy>(items: &mut Vec<T>, more: &[T]) -> PyResult<()> {
    reserve(items, more.len())?;
    items.extend_from_slice(more);
    Ok(())
}

pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> PyResult<()> {
    items.try_reserve(more).map_err(out_of_memory)
}

fn out_of_memory(error: TryReserveError) -> PyErr {
    PyMemoryError::new_err(error.to_string())
}
