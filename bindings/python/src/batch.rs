//! Turns a Python argument into a batch of boards, and cuts the batch into chunks for the threads.
//!
//! Every batch function accepts the same forms: an array of grids, an iterable of boards, a text, a
//! file, a path or a single board. [`Batch::new`] reduces them to the two variants of [`Batch`],
//! and [`Batch::run`] hides the remaining difference behind [`Chunk`].
//!
//! [`call`] and [`shutdown::items`] call a Python function and iterate over a Python object, with a
//! guard in case Python exits meanwhile. [`push`] raises `MemoryError` where `Vec::push` would
//! abort.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use marble_escape::{Board, ParseError, ReadError, Reader, Size};
use numpy::ndarray::{ArrayView3, Axis};
use numpy::prelude::*;
use numpy::{PyReadonlyArray3, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments;
use crate::board::{borrow_cells, is_one_board, parse_board, text_bytes};
use crate::chunk::{CHUNK_LEN, Chunk};
use crate::errors::{BadBoard, wrong_type};
use crate::file::File;
use crate::memory::push;
use crate::shutdown::{self, call};
use crate::threads::{Interruptible, SignalChecker, Threads};

/// An upper bound on the length of one board's text in the clean form.
const MAX_CLEAN_BOARD_BYTES: usize = 1024;

/// The boards of one call.
pub enum Batch<'py> {
    /// A NumPy array of shape (count, rows, columns), which is read in place. The grids are not
    /// validated until their chunk is worked on.
    Grids(Size, PyReadonlyArray3<'py, u8>),
    /// Parsed boards. Parsing stops at the first invalid board, so these are the boards before it,
    /// and then that board's error, if there is one.
    Boards(Vec<Board>, Option<BadBoard>),
}

impl<'py> Batch<'py> {
    /// Converts any form of batch. An invalid board is not an error yet, because its exception must
    /// carry the results for the boards before it.
    pub fn new(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = object.py();
        if let Ok(array) = object.cast::<PyUntypedArray>()
            && !holds_texts(array)
        {
            // An array with two axes is one grid. `array[None]` makes it a batch of one.
            let array = match array.ndim() {
                2 => &array.get_item(py.None())?.cast_into()?,
                _ => array,
            };
            let grids = borrow_cells(array, "grids", "(count, rows, columns)")?;
            Ok(Self::Grids(arguments::size(grids.shape()[1], grids.shape()[2])?, grids))
        } else if let Some(text) = text_bytes(object)? {
            // Try a short text as a single board first, because setting up a `Reader`'s buffer
            // takes longer than solving one board.
            match (text.len() <= MAX_CLEAN_BOARD_BYTES).then(|| Board::parse(text)) {
                Some(Ok(board)) => Ok(Self::Boards(vec![board], None)),
                _ => Self::read(py, text),
            }
        } else if is_one_board(object) {
            // This test must come before the next, because a list of rows is a list too.
            Self::collect(PyList::new(py, [object])?.as_any())
        } else if object.is_exact_instance_of::<PyList>() {
            Self::collect(object)
        } else if object.hasattr(intern!(py, "read_bytes"))? {
            // The method `read_bytes` marks a path, such as a `pathlib.Path`. Its file is closed
            // even if reading fails.
            let file = call(&object.getattr(intern!(py, "open"))?, &[intern!(py, "rb")])?;
            let batch = Self::new(&file);
            call(&file.getattr(intern!(py, "close"))?, &[]).and(batch)
        } else if let Some(file) = File::new(object)? {
            Self::read(py, file)
        } else {
            Self::collect(object)
        }
    }

    /// Parses a text or a file up to its first invalid board, without holding Python's global lock,
    /// the GIL.
    fn read(py: Python<'_>, text: impl Read + Send) -> PyResult<Self> {
        // Of the two `?` below, the first raises a Ctrl-C, and the second a `MemoryError`.
        let (boards, error) = SignalChecker::without_gil(py, |signals| {
            let mut boards = Vec::new();
            for found in Reader::new(Interruptible(text, signals)) {
                match found {
                    Ok(board) => push(&mut boards, board)?,
                    Err(error) => return Ok((boards, Some(error))),
                }
            }
            PyResult::Ok((boards, None))
        })??;
        match error {
            None => Ok(Self::Boards(boards, None)),
            Some(ReadError::Parse(error)) => Ok(Self::ending_in_error(boards, error)),
            Some(ReadError::Io(error)) => Err(error.into()),
            Some(other) => Err(PyValueError::new_err(other.to_string())),
        }
    }

    /// Parses each item of an iterable as one board, up to the first invalid board.
    fn collect(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let (py, mut boards) = (object.py(), Vec::new());
        let wanted = "an array of grids, a list of boards, a text or a file";
        let items = shutdown::items(object).map_err(|error| {
            match error.is_instance_of::<PyTypeError>(py) {
                true => wrong_type("a batch", wanted, object),
                false => error,
            }
        })?;
        for item in items {
            py.check_signals()?;
            match parse_board(&item?).map_err(|error| with_board_index(py, error, boards.len()))? {
                Ok(board) => push(&mut boards, board)?,
                Err(error) => return Ok(Self::ending_in_error(boards, error)),
            }
        }
        Ok(Self::Boards(boards, None))
    }

    /// A batch of valid `boards`, followed by one board that failed with `error`.
    fn ending_in_error(boards: Vec<Board>, error: ParseError) -> Self {
        let bad_board = BadBoard { index: boards.len(), error };
        Self::Boards(boards, Some(bad_board))
    }

    /// The number of grids, or of the boards that were parsed before any invalid board.
    pub fn len(&self) -> usize {
        match self {
            Self::Grids(_, grids) => grids.shape()[0],
            Self::Boards(boards, _) => boards.len(),
        }
    }

    /// The invalid board at which parsing stopped, if any. An array has none at this point, because
    /// its grids have not been validated yet.
    pub fn known_bad_board(&self) -> Option<&BadBoard> {
        match self {
            Self::Grids(..) => None,
            Self::Boards(_, bad_board) => bad_board.as_ref(),
        }
    }

    /// The size that all the boards have. An error if their sizes differ, or if a batch of parsed
    /// boards is empty.
    pub fn size(&self, py: Python<'_>) -> PyResult<Size> {
        let mut sizes = match self {
            Self::Grids(size, _) => return Ok(*size),
            Self::Boards(boards, _) => boards.iter().map(|board| board.layout().size()).enumerate(),
        };
        // If the very first board is invalid, the batch only looks empty, so that board's error is
        // raised instead.
        let Some((_, size)) = sizes.next() else {
            let empty = || PyValueError::new_err("the batch is empty, so its grids have no size");
            return Err(self
                .known_bad_board()
                .map_or_else(empty, |bad_board| bad_board.to_exception(py, py.None())));
        };
        match sizes.find(|&(_, other)| other != size) {
            None => Ok(size),
            Some((index, other)) => Err(PyValueError::new_err(format!(
                "grids need one size, but board 0 is {size} and board {index} is {other}"
            ))),
        }
    }

    /// Calls `work` for each chunk of the batch, and returns the batch's first invalid board, if
    /// any.
    ///
    /// `results` must yield one item for each chunk, typically the slice of the output array that
    /// `work` fills. In an error from `work`, the index counts from the start of the chunk. In the
    /// return value, the index counts from the start of the batch.
    pub fn run<R>(
        &self,
        py: Python<'_>,
        threads: Threads,
        mut results: impl ExactSizeIterator<Item = R> + Send,
        work: impl Fn(Chunk<'_>, R) -> Result<(), BadBoard> + Sync,
    ) -> PyResult<Option<BadBoard>> {
        let count = self.len();
        // Only a thread that holds the GIL may use `self`, but these plain views of its data may go
        // to other threads.
        let (grids, boards) = match self {
            Self::Grids(size, grids) => (Some((*size, grids.as_array())), &[][..]),
            Self::Boards(boards, _) => (None, &boards[..]),
        };
        let job = |(chunk_index, results)| {
            let indices = chunk_index * CHUNK_LEN..count.min((chunk_index + 1) * CHUNK_LEN);
            let chunk = match grids {
                Some((size, grids)) => Chunk::Grids(size, contiguous(grids, indices)),
                None => Chunk::Boards(&boards[indices]),
            };
            work(chunk, results).map_err(|BadBoard { index, error }| BadBoard {
                index: chunk_index * CHUNK_LEN + index,
                error,
            })
        };
        let bad_board = match count {
            // Keep the GIL for a single board, because the work takes less time than releasing the
            // GIL and taking it again.
            1 => results.next().and_then(|results| job((0, results)).err()),
            _ => threads.run(py, results.enumerate(), job)?,
        };
        Ok(bad_board.or_else(|| self.known_bad_board().cloned()))
    }
}

/// Whether an array has one axis of strings or objects, as a column of a table does. Such an array
/// is a list of boards, not an array of cells.
fn holds_texts(array: &Bound<'_, PyUntypedArray>) -> bool {
    // NumPy's kinds: O is objects, S is bytes, and T and U are strings.
    array.ndim() == 1 && b"OSTU".contains(&array.dtype().kind())
}

/// Prefixes the message of a `ValueError` or a `TypeError` with the board's index in the batch.
fn with_board_index(py: Python<'_>, error: PyErr, index: usize) -> PyErr {
    let message = || format!("board {index}: {}", error.value(py));
    if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message())
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message())
    } else {
        error
    }
}

/// The cells of the grids at `indices`, back to back. The cells are borrowed if they already lie
/// that way in memory, and copied otherwise.
fn contiguous(mut grids: ArrayView3<'_, u8>, indices: Range<usize>) -> Cow<'_, [u8]> {
    grids.slice_axis_inplace(Axis(0), indices.into());
    grids.to_slice().map(Cow::Borrowed).unwrap_or_else(|| {
        let mut cells = Vec::with_capacity(grids.len());
        for grid in grids.outer_iter() {
            match grid.as_slice() {
                Some(grid) => cells.extend_from_slice(grid),
                None => grid.iter().for_each(|&cell| cells.push(cell)),
            }
        }
        Cow::Owned(cells)
    })
}
