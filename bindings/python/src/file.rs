//! A Python file as a source of bytes.

use std::io::{self, Cursor, Read};

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, intern};

use crate::board::text_bytes;
use crate::errors::wrong_type;
use crate::{memory, shutdown};

const READ_LEN: usize = 64 << 10;

/// Reads a chunk at a time, so that bad or endless input is refused without waiting for its end.
pub struct File {
    read: Py<PyAny>,
    /// Whether `read` gives less than it is asked for only at the end. A terminal ends once for each
    /// Ctrl-D, so such a file must not be asked again.
    fills_each_chunk: bool,
    has_ended: bool,
    /// A text file counts in characters, so a chunk can be longer than was asked for.
    chunk: Cursor<Vec<u8>>,
}

impl File {
    /// `None` if the object is no open file.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let py = object.py();
        let Some(mut read) = object.getattr_opt(intern!(py, "read"))? else { return Ok(None) };
        // A subclass or a wrapper may do anything in `read`, such as decode, so only the exact type counts.
        let io = py.import(intern!(py, "io"))?;
        let has_type = |name| io.getattr(name).map(|class| object.get_type().is(class));
        if has_type("BufferedReader")? {
            // It gives what a pipe has now, where `read` would wait for a whole chunk.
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
            match Python::try_attach(|py| self.read_chunk(py)) {
                // PyO3's own conversion would make an `InterruptedError` a reason to try again.
                Some(result) => result.map_err(io::Error::other)?,
                None => return Err(io::Error::other("Python is exiting")),
            }
        }
        self.chunk.read(buffer)
    }
}
