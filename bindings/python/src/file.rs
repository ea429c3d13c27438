//! A Python file as a source of bytes.

use std::io::{self, Cursor, Read};

use pyo3::intern;
use pyo3::prelude::*;

use crate::board::text;
use crate::errors::wrong_type;

const CHUNK: usize = 64 << 10;

/// Reads a chunk at a time, so that bad or endless input is refused without waiting for its end.
pub struct File {
    read: Py<PyAny>,
    /// A text file counts in characters, so a chunk can be longer than was asked for.
    chunk: Cursor<Vec<u8>>,
}

impl File {
    /// `None` if the object is no open file.
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        // `read1` gives what a pipe has now, where `read` would wait for a whole chunk.
        let read = match object.getattr_opt(intern!(object.py(), "read1"))? {
            None => object.getattr_opt(intern!(object.py(), "read"))?,
            read1 => read1,
        };
        Ok(read.map(|read| Self { read: read.unbind(), chunk: Cursor::default() }))
    }

    fn next_chunk(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let chunk = self.read.bind(py).call1((CHUNK,))?;
        Ok(text(&chunk)?.ok_or_else(|| wrong_type("a file", "text", &chunk))?.to_vec())
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(Python::attach(|py| self.next_chunk(py))?);
        }
        self.chunk.read(buffer)
    }
}
