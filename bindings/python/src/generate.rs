//! The Python function `generate`, which fills a NumPy array from the library's `Generator`.

use std::ops::RangeInclusive;
use std::time::Instant;

use marble_escape::{GenerateError, Generator, GeneratorOptions};
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{self, at_least};
use crate::arrays::{empty, prefix};
use crate::errors::{generate_error, wrong_type};
use crate::threads::{SignalChecker, Threads};

/// Generates ``count`` distinct boards, as a ``uint8`` array of shape (count, rows, columns). They
/// are the boards that the command ``marble-escape generate`` prints for the same seed and options,
/// on any machine and with any number of threads.
///
/// - ``tilts`` is the length that each board's shortest solution must have. It may also be a pair
///   (fewest, most) that includes both ends, where most may be ``None`` for no upper bound.
/// - ``unique`` asks for boards that have exactly one shortest solution.
/// - ``unsolvable`` asks for boards that have no solution.
/// - ``walls`` is the percentage of the inner cells that are walls. By default, each board gets a
///   random percentage of its own.
/// - ``holes`` is the number of holes in each board.
///
/// Changing any of these options gives independent boards, so you can use the same seed for every
/// part of a data set.
///
/// Raises `GenerateError` if some seconds of work find no new board.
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
    #[pyo3(from_py_with = arguments::seed)] seed: u64,
    tilts: Option<&Bound<'py, PyAny>>,
    unique: bool,
    unsolvable: bool,
    walls: Option<i64>,
    holes: i64,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let size = arguments::size(at_least("rows", rows, 3)?, at_least("columns", columns, 3)?)?;
    let count = at_least("count", count, 0)?;
    let mut options = GeneratorOptions::new(size);
    (options.seed, options.one_solution, options.unsolvable) = (seed, unique, unsolvable);
    options.tilts = tilts.map(tilt_range).transpose()?;
    options.wall_percent = walls.map(|walls| to_u32("walls", walls)).transpose()?;
    options.holes = at_least("holes", holes, 1)?;
    let threads = Threads::new(threads)?;
    let generator =
        Generator::try_from(options).map_err(|it| PyValueError::new_err(it.to_string()))?;

    let mut grids = empty(py, (count, size.rows(), size.columns()))?;
    let (cells, grid_len) = (grids.as_slice_mut()?, size.rows() * size.columns());
    // After a Ctrl-C, `fill` stops with an error, but the `?` raises `KeyboardInterrupt` instead.
    match SignalChecker::without_gil(py, |signals| {
        fill(generator, threads, cells, grid_len, signals)
    })? {
        Ok(()) => Ok(grids.as_any().clone()),
        Err(error) if error.is_out_of_memory() => Err(PyMemoryError::new_err(error.to_string())),
        Err(error) => {
            let text = format!("gave up after {} of {count}: {error}", error.found());
            Err(generate_error(text, prefix(&grids, error.found())?))
        }
    }
}

/// Fills `cells` with grids of `grid_len` bytes each.
///
/// The cost of a board depends heavily on the options, so it is measured. The first grids are
/// generated on this thread, in rounds that double the total. Once their time shows that threads
/// are worth starting, several threads generate all the rest.
fn fill(
    mut generator: Generator,
    threads: Threads,
    cells: &mut [u8],
    grid_len: usize,
    signals: &SignalChecker,
) -> Result<(), GenerateError> {
    let (start, count, mut found) = (Instant::now(), cells.len() / grid_len, 0);
    while found < count {
        let end = match threads.worthwhile_count(start.elapsed(), found, count - found) {
            Some(thread_count) => {
                generator = generator.threads(thread_count);
                count
            }
            None => (2 * found).clamp(1, count),
        };
        let round = &mut cells[found * grid_len..end * grid_len];
        generator.try_fill_grids(round, || signals.keep_going())?;
        found = end;
    }
    Ok(())
}

/// Converts the argument `tilts`: one number, or a pair (fewest, most) whose most may be `None`.
fn tilt_range(tilts: &Bound<'_, PyAny>) -> PyResult<RangeInclusive<u32>> {
    let (fewest, most) = if tilts.is_instance_of::<PyList>() || tilts.is_instance_of::<PyTuple>() {
        match tilts.len()? {
            2 => (tilts.get_item(0)?.extract()?, tilts.get_item(1)?.extract()?),
            items => {
                return Err(PyTypeError::new_err(format!(
                    "tilts must have 2 items (fewest, most), not {items}: for several answers, make a call for each"
                )));
            }
        }
    } else if tilts.hasattr("__index__")? {
        let exactly = tilts.extract()?;
        (exactly, Some(exactly))
    } else {
        return Err(wrong_type("tilts", "an int, or a list or tuple (fewest, most)", tilts));
    };
    Ok(to_u32("tilts", fewest)?..=most.map_or(Ok(u32::MAX), |most| to_u32("tilts", most))?)
}

fn to_u32(name: &str, value: i64) -> PyResult<u32> {
    let reason = || format!("{name} must be from 0 to {}, not {value}", u32::MAX);
    value.try_into().map_err(|_| PyValueError::new_err(reason()))
}
