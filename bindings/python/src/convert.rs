//! A batch in each of its forms.

use marble_escape::Board;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::{empty, filled};
use crate::batch::Batch;
use crate::board::PyBoard;
use crate::errors::{Fault, unless};
use crate::share::{SHARE, write_grids};
use crate::threads::Threads;

/// A batch as a new array of grids. Its boards must have one size.
///
/// >>> to_grids("Two boards:\n3 5 ##### #BOR# #####\n3 5 ##### #OBR# #####").shape
/// (2, 3, 5)
#[pyfunction]
pub fn to_grids<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, batch) = (batch.py(), Batch::new(batch)?);
    let size = batch.size(py)?;
    let mut grids = empty(py, (batch.len(), size.rows(), size.columns()))?;
    let shares = grids.as_slice_mut()?.chunks_mut(SHARE * size.rows() * size.columns());
    let fault = batch.run(py, Threads::EVERY_CORE, shares, |share, cells| {
        let (boards, read) = share.boards();
        write_grids(&boards, cells);
        read
    })?;
    unless(fault, &grids)
}

/// A batch as one text, with a size line before each board: what the program reads and prints.
///
/// >>> to_text(to_grids(["#####\n#bOr#\n#####"] * 2))
/// '3 5\n#####\n#BOR#\n#####\n3 5\n#####\n#BOR#\n#####\n'
#[pyfunction]
pub fn to_text(batch: &Bound<'_, PyAny>) -> PyResult<String> {
    let (texts, fault) =
        each_share(batch, |boards| boards.iter().map(ToString::to_string).collect::<String>())?;
    match fault {
        None => Ok(texts.concat()),
        Some(fault) => Err(fault.raise(batch.py(), texts.concat())),
    }
}

/// A batch as a list of `Board`, which may have any mix of sizes.
///
/// >>> [board.shape for board in to_boards("3 5 ##### #BOR# #####\n3 6 ###### #B.OR# ######")]
/// [(3, 5), (3, 6)]
#[pyfunction]
pub fn to_boards<'py>(batch: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (shares, fault) = each_share(batch, <[_]>::to_vec)?;
    let boards = PyList::empty(batch.py());
    for board in shares.into_iter().flatten() {
        batch.py().check_signals()?;
        boards.append(PyBoard(board))?;
    }
    unless(fault, &boards)
}

/// Converts the boards before the first fault, a share at a time.
fn each_share<T: Clone + Default + Send>(
    batch: &Bound<'_, PyAny>,
    convert: impl Fn(&[Board]) -> T + Sync,
) -> PyResult<(Vec<T>, Option<Fault>)> {
    let (py, batch) = (batch.py(), Batch::new(batch)?);
    let mut shares = filled(batch.len().div_ceil(SHARE), T::default())?;
    let fault = batch.run(py, Threads::EVERY_CORE, shares.iter_mut(), |share, slot| {
        let (boards, read) = share.boards();
        *slot = convert(&boards);
        read
    })?;
    shares.truncate(fault.as_ref().map_or(usize::MAX, |fault| fault.index / SHARE + 1));
    Ok((shares, fault))
}
