//! Adapts a Python file object to Rust's `Read`, so that the library's `Reader` can parse the file.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};

use crate::board::text_bytes;
use crate::errors::wrong_type;
use crate::{memory, shutdown};

/// How much to ask Python for at a time: bytes from a binary file, or characters from a text file.
const READ_LEN: usize = 64 << 10;

/// A Python object that has `read(size)`. The file is read one chunk at a time, so that invalid
/// input is rejected without waiting for its end, which may never come.
pub struct File {
    /// The file's bound method `read`, or `read1`.
    read: Py<PyAny>,
    /// Whether `read` returns a short chunk only at the end of the file. Such a file must not be
    /// read again after a short chunk, because a terminal would then wait for a second Ctrl-D.
    fills_each_chunk: bool,
    has_ended: bool,
    /// The last chunk from Python, and how much of it has been passed on. A text file counts in
    /// characters, so a chunk can have more than [`READ_LEN`] bytes.
    chunk: Cursor<Vec<u8>>,
}

impl File {
    /// Returns `None` if the object has no attribute `read`.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let py = object.py();
        let Some(mut read) = object.getattr_opt(intern!(py, "read"))? else { return Ok(None) };
        // Only the exact types get special treatment, because a subclass or a wrapper may do
        // anything in its `read`, such as decoding.
        let io = py.import(intern!(py, "io"))?;
        let has_type = |name| io.getattr(name).map(|class| object.get_type().is(class));
        if has_type("BufferedReader")? {
            // `read1` returns what a pipe holds now, whereas `read` would wait for a whole chunk.
            read = object.getattr(intern!(py, "read1"))?;
        }
        Ok(Some(Self {
            read: read.unbind(),
            fills_each_chunk: has_type("TextIOWrapper")?,
            has_ended: false,
            chunk: Cursor::default(),
        }))
    }

    fn read_chunk(&mut self, py: Python<'_>) -> PyResult<()> {
        let chunk = shutdown::call(self.read.bind(py), &[&READ_LEN.into_bound_py_any(py)?])?;
        let bytes = text_bytes(&chunk)?.ok_or_else(|| wrong_type("a file", "text", &chunk))?;
        self.has_ended = self.fills_each_chunk && chunk.len()? < READ_LEN;
        self.chunk.set_position(0);
        self.chunk.get_mut().clear();
        memory::extend(self.chunk.get_mut(), bytes)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 && !self.has_ended {
            // The parser runs without Python's global lock, the GIL. `try_attach` takes the GIL for
            // this one read, or returns `None` if Python is exiting.
            match Python::try_attach(|py| self.read_chunk(py)) {
                // PyO3's own conversion would turn Python's `InterruptedError` into
                // `ErrorKind::Interrupted`, which tells the caller to try again. So the exception
                // is only wrapped, and PyO3 unwraps it on the way back to Python.
                Some(result) => result.map_err(io::Error::other)?,
                None => return Err(io::Error::other("Python is exiting")),
            }
        }
        self.chunk.read(buffer)
    }
}
