//! New boards.

use std::ops::RangeInclusive;

use marble_escape::Generator;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{self, at_least, within};
use crate::arrays::{empty, first};
use crate::errors::{gave_up, wrong_type};
use crate::threads::{Threads, Watch};

/// The grids of ``count`` distinct boards: those that the program's ``generate`` prints for the
/// same seed, on any machine and any number of threads.
///
/// ``tilts`` is the answer that each board must have, or a pair (fewest, most) that includes both
/// ends; the most may be ``None``. ``unique`` asks for one shortest solution, and ``unsolvable`` for
/// none. ``walls`` is the percentage of the inner cells that is wall; without it, each board has
/// its own, from 5 to 40.
///
/// Raises `GenerateError` after some seconds' work without a new board.
///
/// >>> grids = generate(8, 8, 100, seed=7, tilts=(5, 9), walls=25, holes=2)
/// >>> grids.shape, sorted(set(min_tilts_batch(grids).tolist()))
/// ((100, 8, 8), [5, 6, 7, 8, 9])
#[pyfunction]
#[pyo3(signature = (
    rows, columns, count, seed=0, tilts=None,
    *, unique=false, unsolvable=false, walls=None, holes=1, threads=None
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn generate<'py>(
    py: Python<'py>,
    rows: i64,
    columns: i64,
    count: i64,
    seed: i128,
    tilts: Option<&Bound<'py, PyAny>>,
    unique: bool,
    unsolvable: bool,
    walls: Option<i64>,
    holes: i64,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let size = arguments::size(at_least("rows", rows, 3)?, at_least("columns", columns, 3)?)?;
    let count = at_least("count", count, 0)?;
    let mut boards = Generator::new(size, within("seed", seed, 0..=u64::MAX)?)
        .holes(at_least("holes", holes, 1)?)
        .threads(Threads::new(threads)?.count(count));
    if let Some(tilts) = tilts {
        boards = boards.tilts_in(range(tilts)?);
    }
    if let Some(walls) = walls {
        boards = boards.wall_percent(within("walls", walls, 0..=100)?);
    }
    if unique {
        boards = boards.one_solution();
    }
    if unsolvable && (unique || tilts.is_some()) {
        return Err(PyValueError::new_err("unsolvable goes with neither tilts nor unique"));
    } else if unsolvable {
        boards = boards.unsolvable();
    }

    let mut grids = empty(py, (count, size.rows(), size.columns()))?;
    let cells = grids.as_slice_mut()?;
    let found = Watch::over(py, |watch| boards.fill_grids(cells, || watch.keep_going()))?;
    if found < count {
        let text =
            format!("gave up after {found} of {count}: found no new {boards}; there may be none");
        return Err(gave_up(text, first(&grids, found)?));
    }
    Ok(grids.as_any().clone())
}

fn range(tilts: &Bound<'_, PyAny>) -> PyResult<RangeInclusive<u32>> {
    let (fewest, most) = (tilts.extract::<i64>().map(|exactly| (exactly, Some(exactly))))
        .or_else(|_| tilts.extract())
        .map_err(|_| wrong_type("tilts", "an int, or a tuple (fewest, most) of ints", tilts))?;
    let fewest = within("tilts", fewest, 0..=u32::MAX)?;
    Ok(fewest
        ..=most.map_or(Ok(u32::MAX), |most| within("the most tilts", most, fewest..=u32::MAX))?)
}
