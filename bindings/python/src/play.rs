//! The Python functions for playing a batch of games one tilt at a time: `move_values`, `step` and
//! `end_cells`.
//!
//! Each function allocates its arrays of results, and cuts them into a slice for each chunk of
//! boards. [`Batch::run`] then calls a closure with each chunk and its slices.

use marble_escape::{Direction, Solver, Status};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{empty, prefix, tilts_or_no_win};
use crate::batch::Batch;
use crate::chunk::{CHUNK_LEN, expect_same_len, write_answers};
use crate::directions;
use crate::errors::results_or_raise;
use crate::threads::Threads;

/// Returns, for each board and each direction L, R, U, D, the fewest tilts that win if that
/// direction is played first. The number includes the first tilt, even if that tilt moves nothing.
/// It is -1 if no win is possible after that tilt. The result is an ``int32`` array of shape
/// (count, 4).
///
/// >>> move_values(["4 6 ###### #.B.R# ##O### ######"])
/// array([[ 2,  3,  3, -1]], dtype=int32)
#[pyfunction]
#[pyo3(signature = (grids, threads=None))]
pub fn move_values<'py>(
    grids: &Bound<'py, PyAny>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, threads) = (grids.py(), Threads::new(threads)?);
    let (batch, solver) = (Batch::new(grids)?, Solver::new());
    let mut values = empty(py, (batch.len(), Direction::ALL.len()))?;
    // `as_chunks_mut` views the flat array as four numbers for each board.
    let chunks = values.as_slice_mut()?.as_chunks_mut().0.chunks_mut(CHUNK_LEN);
    let bad_board = batch.run(py, threads, chunks, |chunk, values| {
        chunk.solve(
            values,
            |size, cells, answers| solver.move_values_grids(size, cells, answers),
            |boards, answers| solver.move_values_into(boards, answers),
            |values| Direction::ALL.map(|first| tilts_or_no_win(values.after(first))),
        )
    })?;
    results_or_raise(bad_board, &values)
}

/// Tilts each board once. ``directions`` has one direction for each board: a letter of ``LRUD``, or
/// a number from 0 to 3.
///
/// Returns the new grids, and an ``int8`` array of outcomes: 0 still playing, 1 won, -1 lost. After
/// a win or a loss, the grid is returned as it was before the tilt.
///
/// >>> grids, outcomes = step(["4 6 ###### #.B.R# ##O### ######"] * 2, "LD")
/// >>> grids[:, 1].tobytes(), outcomes
/// (b'#BR..##.B.R#', array([ 0, -1], dtype=int8))
#[pyfunction]
#[pyo3(signature = (grids, directions, threads=None))]
pub fn step<'py>(
    grids: &Bound<'py, PyAny>,
    directions: &Bound<'py, PyAny>,
    threads: Option<i64>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let (py, threads, batch) = (grids.py(), Threads::new(threads)?, Batch::new(grids)?);
    let (size, count) = (batch.size(py)?, batch.len());
    let mut tilted = empty(py, (count, size.rows(), size.columns()))?;
    let (mut outcomes, directions) = (empty(py, count)?, direction_per_board(&batch, directions)?);
    let chunks = (tilted.as_slice_mut()?.chunks_mut(CHUNK_LEN * size.rows() * size.columns()))
        .zip(outcomes.as_slice_mut()?.chunks_mut(CHUNK_LEN))
        .zip(directions[..count].chunks(CHUNK_LEN));
    let bad_board = batch.run(py, threads, chunks, |chunk, ((cells, outcomes), directions)| {
        // `step_grids` validates and tilts the grids in place, so it works on the result array.
        chunk.copy_to(cells);
        let mut statuses = vec![Ok(Status::Playing); outcomes.len()];
        expect_same_len(Solver::new().step_grids(size, cells, directions, &mut statuses));
        write_answers(outcomes, statuses, |status| status as i8)
    })?;
    match bad_board {
        None => Ok((tilted.as_any().clone(), outcomes.as_any().clone())),
        Some(bad_board) => Err(bad_board.to_exception(
            py,
            (prefix(&tilted, bad_board.index)?, prefix(&outcomes, bad_board.index)?),
        )),
    }
}

/// Returns the cells where the marbles of each board end after one tilt. ``directions`` has one
/// direction for each board, as in `step`.
///
/// The result is an ``int32`` array of shape (count, 4): red's row and column, then blue's row and
/// column, counted from 0 and including the border. A marble that fell ends on its hole, so a game
/// can also draw the tilt that wins or loses.
///
/// >>> end_cells(["3 7 ####### #RB..O# #######"] * 2, [0, 1])
/// array([[1, 1, 1, 2],
///        [1, 5, 1, 5]], dtype=int32)
#[pyfunction]
#[pyo3(signature = (grids, directions, threads=None))]
pub fn end_cells<'py>(
    grids: &Bound<'py, PyAny>,
    directions: &Bound<'py, PyAny>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, threads, batch) = (grids.py(), Threads::new(threads)?, Batch::new(grids)?);
    let (mut ends, directions) =
        (empty(py, (batch.len(), 4))?, direction_per_board(&batch, directions)?);
    let chunks = ends.as_slice_mut()?.as_chunks_mut().0.chunks_mut(CHUNK_LEN);
    let chunks = chunks.zip(directions.chunks(CHUNK_LEN));
    let bad_board = batch.run(py, threads, chunks, |chunk, (ends, directions)| {
        let (boards, validity) = chunk.boards();
        for ((board, &direction), ends) in boards.iter().zip(directions).zip(ends) {
            *ends = board.tilt(direction).end_cells().map(i32::from);
        }
        validity
    })?;
    results_or_raise(bad_board, &ends)
}

/// Converts `directions`, and checks that there is one direction for each board.
fn direction_per_board(
    batch: &Batch<'_>,
    directions: &Bound<'_, PyAny>,
) -> PyResult<Vec<Direction>> {
    let (count, directions) = (batch.len(), directions::extract_many(directions)?);
    // If parsing stopped at an invalid board, the caller passed more than `count` boards, so extra
    // directions are not an error.
    if directions.len() == count || directions.len() > count && batch.known_bad_board().is_some() {
        return Ok(directions);
    }
    let message = format!("directions must have shape ({count},), not ({},)", directions.len());
    Err(PyValueError::new_err(message))
}
