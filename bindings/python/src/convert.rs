//! The Python functions that convert a batch to an array of grids, to a text or to a list of
//! boards.

use std::io::Write;
use std::ops::Range;

use marble_escape::Size;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arrays::empty;
use crate::batch::Batch;
use crate::board::PyBoard;
use crate::chunk::{CHUNK_LEN, write_grids};
use crate::errors::results_or_raise;
use crate::memory::{filled, push};
use crate::threads::Threads;

/// Converts a batch to a new ``uint8`` array of shape (count, rows, columns). All the boards must
/// have the same size.
///
/// >>> to_grids("Two boards:\n3 5 ##### #BOR# #####\n3 5 ##### #OBR# #####").shape
/// (2, 3, 5)
#[pyfunction]
pub fn to_grids<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, batch) = (batch.py(), Batch::new(batch)?);
    let size = batch.size(py)?;
    let mut grids = empty(py, (batch.len(), size.rows(), size.columns()))?;
    let chunks = grids.as_slice_mut()?.chunks_mut(CHUNK_LEN * size.rows() * size.columns());
    let bad_board = batch.run(py, Threads::EVERY_CORE, chunks, |chunk, cells| {
        let (boards, validity) = chunk.boards();
        write_grids(&boards, cells);
        validity
    })?;
    results_or_raise(bad_board, &grids)
}

/// Converts a batch to one text, with a size line before each board. The ``marble-escape`` program
/// reads and prints this form.
///
/// >>> to_text(to_grids(["#####\n#bOr#\n#####"] * 2))
/// '3 5\n#####\n#BOR#\n#####\n3 5\n#####\n#BOR#\n#####\n'
#[pyfunction]
pub fn to_text<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
    let (py, batch) = (batch.py(), Batch::new(batch)?);
    // Each board's size gives the length of its text. So the whole text is allocated first, and
    // each chunk writes its own slice of it.
    let mut text = filled(text_len(&batch, 0..batch.len()), 0)?;
    let (mut slices, mut rest) = (Vec::new(), &mut text[..]);
    for first in (0..batch.len()).step_by(CHUNK_LEN) {
        let slice;
        (slice, rest) =
            rest.split_at_mut(text_len(&batch, first..batch.len().min(first + CHUNK_LEN)));
        push(&mut slices, slice)?;
    }
    let bad_board = batch.run(py, Threads::EVERY_CORE, slices.into_iter(), |chunk, mut text| {
        let (boards, validity) = chunk.boards();
        for board in boards.iter() {
            write!(text, "{board}").expect("the text is as long as its boards need");
        }
        validity
    })?;
    let Some(bad_board) = bad_board else { return PyString::from_bytes(py, &text) };
    let partial = PyString::from_bytes(py, &text[..text_len(&batch, 0..bad_board.index)])?;
    Err(bad_board.to_exception(py, partial))
}

/// The length in bytes of the text that [`to_text`] writes for the boards at `indices`.
fn text_len(batch: &Batch<'_>, indices: Range<usize>) -> usize {
    let board_text_len = |size: Size| {
        let digits = |number: usize| number.ilog10() as usize + 1;
        let size_line = digits(size.rows()) + " ".len() + digits(size.columns()) + "\n".len();
        size_line + size.rows() * (size.columns() + "\n".len())
    };
    match batch {
        Batch::Grids(size, _) => indices.len().saturating_mul(board_text_len(*size)),
        Batch::Boards(boards, _) => {
            boards[indices].iter().map(|it| board_text_len(it.layout().size())).sum()
        }
    }
}

/// Converts a batch to a list of `Board`. The boards may have any mix of sizes.
///
/// >>> [board.shape for board in to_boards("3 5 ##### #BOR# #####\n3 6 ###### #B.OR# ######")]
/// [(3, 5), (3, 6)]
#[pyfunction]
pub fn to_boards<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, batch) = (batch.py(), Batch::new(batch)?);
    let mut valid = filled(batch.len(), None)?;
    let bad_board =
        batch.run(py, Threads::EVERY_CORE, valid.chunks_mut(CHUNK_LEN), |chunk, valid| {
            let (boards, validity) = chunk.boards();
            valid.iter_mut().zip(boards.iter()).for_each(|(slot, &board)| *slot = Some(board));
            validity
        })?;
    let boards = PyList::empty(py);
    // The first invalid grid has left a `None`, and the list ends there.
    for board in valid.into_iter().map_while(|board| board) {
        py.check_signals()?;
        boards.append(PyBoard(board))?;
    }
    results_or_raise(bad_board, &boards)
}
