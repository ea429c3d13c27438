//! The Python functions that solve boards: for the moves, for the fewest tilts, or for the number
//! of shortest solutions.
//!
//! Each batch function allocates its results, and cuts them into a slice for each chunk of boards.
//! [`Batch::run`] then calls a closure with each chunk and its slice.

use marble_escape::{Moves, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arguments;
use crate::arrays::{empty, tilts_or_no_win};
use crate::batch::Batch;
use crate::board::valid_board;
use crate::chunk::CHUNK_LEN;
use crate::errors::results_or_raise;
use crate::memory::{filled, push};
use crate::threads::Threads;

/// Returns a shortest solution of one board as a string of letters, or ``None`` if the board cannot
/// be won within ``limit`` tilts. If there are several shortest solutions, the result is the first
/// in the order L, R, U, D.
///
/// >>> solve("4 6\n######\n#.B.R#\n##O###\n######")
/// 'LD'
/// >>> solve("4 6\n######\n#.B.R#\n##O###\n######", limit=1) is None
/// True
#[pyfunction]
#[pyo3(signature = (text, limit=None))]
pub fn solve(text: &Bound<'_, PyAny>, limit: Option<i64>) -> PyResult<Option<String>> {
    let moves = Solver::new().moves(&valid_board(text)?, arguments::limit(limit)?);
    Ok(moves.as_ref().map(Moves::to_string))
}

/// Returns a list with the result of `solve` for each board of a batch.
///
/// >>> solve_batch(["4 6 ###### #.B.R# ##O### ######", "3 5 ##### #OBR# #####"])
/// ['LD', None]
#[pyfunction]
#[pyo3(signature = (grids, limit=None, threads=None))]
pub fn solve_batch<'py>(
    grids: &Bound<'py, PyAny>,
    limit: Option<i64>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, limit, threads) = (grids.py(), arguments::limit(limit)?, Threads::new(threads)?);
    let (batch, solver) = (Batch::new(grids)?, Solver::new());
    let mut all_moves = filled(batch.len(), None)?;
    let bad_board =
        batch.run(py, threads, all_moves.chunks_mut(CHUNK_LEN), |chunk, all_moves| {
            chunk.solve(
                all_moves,
                |size, cells, answers| solver.moves_grids(size, cells, limit, answers),
                |boards, answers| solver.moves_into(boards, limit, answers),
                |moves| moves,
            )
        })?;
    // The strings are made only now, because making a Python object needs Python's global lock, and
    // the chunks are solved without that lock.
    let (solutions, mut letters) = (PyList::empty(py), Vec::new());
    for moves in all_moves {
        py.check_signals()?;
        solutions
            .append(moves.map(|moves| moves_to_string(py, &moves, &mut letters)).transpose()?)?;
    }
    results_or_raise(bad_board, &solutions)
}

/// Makes a Python string of the moves' letters, using `letters` as a scratch buffer. Unlike PyO3's
/// conversion of a `String`, this raises `MemoryError` when memory runs out.
fn moves_to_string<'py>(
    py: Python<'py>,
    moves: &Moves,
    letters: &mut Vec<u8>,
) -> PyResult<Bound<'py, PyString>> {
    letters.clear();
    for direction in moves {
        push(letters, direction.letter() as u8)?;
    }
    PyString::from_bytes(py, letters)
}

/// Returns the fewest tilts that win each board of a batch, as an ``int32`` array. A board that
/// cannot be won within ``limit`` tilts gets -1.
///
/// >>> min_tilts_batch(generate(10, 10, 3, tilts=11))
/// array([11, 11, 11], dtype=int32)
/// >>> min_tilts_batch(generate(10, 10, 3, tilts=11), limit=10)
/// array([-1, -1, -1], dtype=int32)
#[pyfunction]
#[pyo3(signature = (grids, limit=None, threads=None))]
pub fn min_tilts_batch<'py>(
    grids: &Bound<'py, PyAny>,
    limit: Option<i64>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, limit, threads) = (grids.py(), arguments::limit(limit)?, Threads::new(threads)?);
    let (batch, solver) = (Batch::new(grids)?, Solver::new());
    let mut tilts = empty(py, batch.len())?;
    let chunks = tilts.as_slice_mut()?.chunks_mut(CHUNK_LEN);
    let bad_board = batch.run(py, threads, chunks, |chunk, tilts| {
        chunk.solve(
            tilts,
            |size, cells, answers| solver.min_tilts_grids(size, cells, limit, answers),
            |boards, answers| solver.min_tilts_into(boards, limit, answers),
            tilts_or_no_win,
        )
    })?;
    results_or_raise(bad_board, &tilts)
}

/// Returns how many different shortest solutions each board has, as a ``uint64`` array. An
/// unsolvable board gets 0.
///
/// >>> count_solutions(["4 6 ###### #.B.R# ##O### ######", "4 4 #### #R.# #BO# ####"])
/// array([1, 0], dtype=uint64)
#[pyfunction]
#[pyo3(signature = (grids, threads=None))]
pub fn count_solutions<'py>(
    grids: &Bound<'py, PyAny>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, threads, batch) = (grids.py(), Threads::new(threads)?, Batch::new(grids)?);
    let mut counts = empty(py, batch.len())?;
    let chunks = counts.as_slice_mut()?.chunks_mut(CHUNK_LEN);
    let bad_board = batch.run(py, threads, chunks, |chunk, counts| {
        let (boards, validity) = chunk.boards();
        for (board, count) in boards.iter().zip(counts) {
            *count = Solver::new().shortest_solutions(board);
        }
        validity
    })?;
    results_or_raise(bad_board, &counts)
}
