//! Calls into Python that are safe on a daemon thread while the interpreter exits. A daemon thread
//! is a thread that Python does not wait for at exit. The GIL is the lock that a thread must hold
//! to touch any Python object.
//!
//! Before version 3.14, an exiting Python ends a daemon thread when the thread next asks for the
//! GIL, by unwinding the thread's stack. Rust's destructors would then free Python objects without
//! holding the GIL, and crash. So this module parks the thread forever instead, as Python itself
//! does from 3.14 on. PyO3 has the same protection, but only where PyO3 takes the GIL itself, and
//! not where the Python code that it calls does.

use std::hint::black_box;
use std::{mem, thread};

use pyo3::exceptions::PyStopIteration;
use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

type Call = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
type UnwindingCall = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;

/// A guard that halts unwinding: its destructor never returns, so no later destructor runs.
struct ParkThreadOnDrop;

impl Drop for ParkThreadOnDrop {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

/// Calls `function(*arguments)`. Use this for any function that may run Python code or release the
/// GIL. With PyO3's own call, one exit in three crashed while four daemon threads were reading
/// files.
#[expect(unsafe_code, reason = "no safe call lets a destructor run when Python unwinds")]
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: &[&Bound<'py, PyAny>],
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = PyTuple::new(function.py(), arguments)?;
    // SAFETY: The two function types differ only in that `UnwindingCall` may unwind. `black_box`
    // keeps the compiler from seeing that the function was declared not to unwind.
    let call = black_box(unsafe { mem::transmute::<Call, UnwindingCall>(PyObject_CallObject) });
    let if_unwound = ParkThreadOnDrop;
    // SAFETY: A `Bound` proves that the GIL is held, and keeps its object alive. `arguments` is a
    // tuple, as `PyObject_CallObject` requires.
    let result = unsafe { call(function.as_ptr(), arguments.as_ptr()) };
    // The call has returned, so the guard's destructor must not run.
    mem::forget(if_unwound);
    // SAFETY: The result is a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), result) }
}

/// Iterates over a Python iterable through [`call`], because its `__iter__` and `__next__` may be
/// Python code. A plain list or tuple runs no Python code, so it is iterated directly, which is
/// faster.
pub fn items<'py>(
    iterable: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    static ITER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = iterable.py();
    let is_plain =
        iterable.is_exact_instance_of::<PyList>() || iterable.is_exact_instance_of::<PyTuple>();
    let mut iterator = match is_plain {
        true => iterable.try_iter()?,
        false => call(ITER.import(py, "builtins", "iter")?, &[iterable])?.cast_into()?,
    };
    Ok(std::iter::from_fn(move || {
        if is_plain {
            return iterator.next();
        }
        match iterator.getattr(intern!(py, "__next__")).and_then(|next| call(&next, &[])) {
            Err(end) if end.is_instance_of::<PyStopIteration>(py) => None,
            item => Some(item),
        }
    }))
}
