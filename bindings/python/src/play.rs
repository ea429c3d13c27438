//! Steps, end cells and move values.

use marble_escape::{Direction, Solver, Status};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{empty, first, or_no_win};
use crate::batch::Batch;
use crate::directions;
use crate::errors::unless;
use crate::share::{SHARE, fits, settle};
use crate::threads::Threads;

/// For each board and each of L, R, U, D: the fewest tilts in all when that one comes first, or -1
/// if it leaves no win. A tilt that moves nothing still counts. The result is ``int32``, of shape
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
    let shares = values.as_slice_mut()?.as_chunks_mut().0.chunks_mut(SHARE);
    let fault = batch.run(py, threads, shares, |share, values| {
        share.answer(
            values,
            |size, cells, answers| solver.move_values_grids(size, cells, answers),
            |boards, answers| solver.move_values_into(boards, answers),
            |values| Direction::ALL.map(|first| or_no_win(values.after(first))),
        )
    })?;
    unless(fault, &values)
}

/// Tilts each board once, in its own direction: a letter, or 0 to 3. Returns new grids, and ``int8``
/// outcomes: 0 still playing, 1 won, -1 lost. After a win or a loss, a grid stays as it was.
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
    let (mut outcomes, directions) = (empty(py, count)?, one_for_each(&batch, directions)?);
    let shares = (tilted.as_slice_mut()?.chunks_mut(SHARE * size.rows() * size.columns()))
        .zip(outcomes.as_slice_mut()?.chunks_mut(SHARE))
        .zip(directions[..count].chunks(SHARE));
    let fault = batch.run(py, threads, shares, |share, ((cells, outcomes), directions)| {
        share.copy_to(cells);
        let mut statuses = vec![Ok(Status::Playing); outcomes.len()];
        fits(Solver::new().step_grids(size, cells, directions, &mut statuses));
        settle(outcomes, statuses, |status| status as i8)
    })?;
    match fault {
        None => Ok((tilted.as_any().clone(), outcomes.as_any().clone())),
        Some(fault) => {
            Err(fault.raise(py, (first(&tilted, fault.index)?, first(&outcomes, fault.index)?)))
        }
    }
}

/// Where a tilt takes the marbles of each board, in its own direction: red's row and
/// column, and then blue's, from 0 and with the border. A marble that fell ends on its hole, so a game
/// can draw its last tilt too. The result is ``int32``, of shape (count, 4).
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
    let (mut ends, directions) = (empty(py, (batch.len(), 4))?, one_for_each(&batch, directions)?);
    let shares = ends.as_slice_mut()?.as_chunks_mut().0.chunks_mut(SHARE);
    let shares = shares.zip(directions.chunks(SHARE));
    let fault = batch.run(py, threads, shares, |share, (ends, directions)| {
        let (boards, read) = share.boards();
        for ((board, &direction), ends) in boards.iter().zip(directions).zip(ends) {
            *ends = board.tilt(direction).end_cells().map(i32::from);
        }
        read
    })?;
    unless(fault, &ends)
}

fn one_for_each(batch: &Batch<'_>, directions: &Bound<'_, PyAny>) -> PyResult<Vec<Direction>> {
    let (count, directions) = (batch.len(), directions::many(directions)?);
    // A list that was read only up to its fault is longer than `count`.
    if directions.len() == count || directions.len() > count && batch.known_fault().is_some() {
        return Ok(directions);
    }
    let message = format!("directions must have shape ({count},), not ({},)", directions.len());
    Err(PyValueError::new_err(message))
}
