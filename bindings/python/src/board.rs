//! The Python class `Board`, and the conversion of the other objects that can stand for one board:
//! a text, a list of rows or a grid.

use marble_escape::{Board, Cell, ParseError};
use numpy::ndarray::Dimension;
use numpy::prelude::*;
use numpy::{Ix2, PyArray, PyReadonlyArray, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple, PyType};

use crate::arrays::empty;
use crate::errors::{bad_single_board, wrong_type};
use crate::{arguments, directions, memory, shutdown};

/// A valid board, made from its text, its list of rows or its grid. A board is immutable, and can
/// be hashed and pickled. ``np.asarray(board)`` gives its grid, and a notebook shows it as a
/// picture.
///
/// >>> board = Board("4 6 ###### #.B.R# ##O### ######")
/// >>> print(board, end="")
/// 4 6
/// ######
/// #.B.R#
/// ##O###
/// ######
/// >>> board.shape, board.red, board.blue
/// ((4, 6), (1, 4), (1, 2))
#[pyclass(name = "Board", module = "marble_escape", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    #[new]
    fn new(board: &Bound<'_, PyAny>) -> PyResult<Self> {
        valid_board(board).map(Self)
    }

    /// The numbers of rows and columns, including the border.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let size = self.0.layout().size();
        (size.rows(), size.columns())
    }

    /// The red marble's (row, column), counted from 0 and including the border.
    #[getter]
    fn red(&self) -> (usize, usize) {
        row_and_column(self.0.red())
    }

    /// The blue marble's (row, column), counted from 0 and including the border.
    #[getter]
    fn blue(&self) -> (usize, usize) {
        row_and_column(self.0.blue())
    }

    /// Returns the board after one tilt, and the outcome: 0 still playing, 1 won, -1 lost. After a
    /// win or a loss, the returned board is unchanged, as in `step`. The direction is a letter of
    /// ``LRUD``, or a number from 0 to 3.
    ///
    /// >>> board, outcome = Board("4 6 ###### #.B.R# ##O### ######").tilt("L")
    /// >>> board.red, outcome, board.tilt("D")[1]
    /// ((1, 2), 0, 1)
    fn tilt(&self, direction: &Bound<'_, PyAny>) -> PyResult<(Self, i8)> {
        let mut board = self.0;
        let status = board.step(directions::extract_one(direction, "direction")?);
        Ok((Self(board), status as i8))
    }

    /// Returns the board's grid as a new ``uint8`` array. ``dtype`` is ignored, because NumPy
    /// converts the result itself.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables)] dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a Board's grid is always a copy"));
        }
        let mut grid = empty::<u8, _>(py, self.shape())?;
        grid.as_slice_mut()?.copy_from_slice(&self.0.to_grid());
        Ok(grid.as_any().clone())
    }

    // A Jupyter notebook calls the method of this name to draw an object.
    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    /// Pickles the board as its text, because every later release can read that text.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

fn row_and_column(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.column())
}

/// Converts the argument of a function that takes one board. Raises `BoardError` if the board is
/// invalid.
pub fn valid_board(object: &Bound<'_, PyAny>) -> PyResult<Board> {
    parse_board(object)?.map_err(|error| bad_single_board(object.py(), error))
}

/// Parses a text, a `Board`, a list of rows or a grid.
///
/// The outer error means that the object cannot stand for a board at all, for example because of
/// its type. The inner error means that the object describes an invalid board.
pub fn parse_board(object: &Bound<'_, PyAny>) -> PyResult<Result<Board, ParseError>> {
    if let Some(text) = text_bytes(object)? {
        Ok(Board::parse(text))
    } else if let Ok(board) = object.cast::<PyBoard>() {
        Ok(Ok(board.get().0))
    } else if is_list(object) {
        Ok(Board::parse(joined_rows(object)?))
    } else if let Ok(array) = object.cast::<PyUntypedArray>() {
        let grid = borrow_cells::<Ix2>(array, "a grid", "(rows, columns)")?;
        let size = arguments::size(grid.shape()[0], grid.shape()[1])?;
        Ok(Board::from_grid(size, &Vec::from_iter(grid.as_array().iter().copied())))
    } else {
        Err(wrong_type("a board", "a str, bytes, Board, list of rows or uint8 array", object))
    }
}

/// Whether an object is a single board rather than a batch: a `Board`, or a list or tuple of rows.
///
/// `["#####", "#ROB#", "#####"]` is one board, but `["3 5 ##### #ROB# #####"]` is a batch. The test
/// is whether the first item is a row of walls.
pub fn is_one_board(object: &Bound<'_, PyAny>) -> bool {
    let are_walls = |row: &[u8]| row.starts_with(b"#") && row.iter().all(|&cell| cell == b'#');
    let is_top_row = |first: Bound<'_, PyAny>| match text_bytes(&first) {
        Ok(Some(text)) => are_walls(text.trim_ascii()),
        _ => {
            let mut row = Vec::new();
            is_list(&first) && add_row(&mut row, &first).is_ok() && are_walls(&row)
        }
    };
    object.is_instance_of::<PyBoard>()
        || is_list(object) && object.get_item(0).is_ok_and(is_top_row)
}

fn is_list(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>()
}

/// Joins a list of rows into one text, with a line for each row.
fn joined_rows(rows: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let mut joined = Vec::new();
    for (index, row) in shutdown::items(rows)?.enumerate() {
        if index > 0 {
            memory::push(&mut joined, b'\n')?;
        }
        add_row(&mut joined, &row?)?;
    }
    Ok(joined)
}

/// Appends one row to the text `rows`. A row is a text, or a list of characters.
fn add_row(rows: &mut Vec<u8>, row: &Bound<'_, PyAny>) -> PyResult<()> {
    if let Some(text) = text_bytes(row)? {
        return memory::extend(rows, text);
    }
    let not_a_row = |_| wrong_type("a row", "a str, or a list of characters", row);
    for column in 0..row.len().map_err(not_a_row)? {
        let cell: char = row.get_item(column).and_then(|cell| cell.extract()).map_err(not_a_row)?;
        memory::extend(rows, cell.encode_utf8(&mut [0; char::MAX_LEN_UTF8]).as_bytes())?;
    }
    Ok(())
}

/// The bytes of a `str` (as UTF-8) or of a `bytes` object. `None` for any other type.
pub fn text_bytes<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<Option<&'a [u8]>> {
    match object.cast::<PyString>() {
        Ok(text) => Ok(Some(text.to_str()?.as_bytes())),
        Err(_) => Ok(object.cast::<PyBytes>().ok().map(PyBytesMethods::as_bytes)),
    }
}

/// Borrows a `uint8` array with the number of axes that `D` has. Error messages call the array
/// `name`, and give `shape` as the shape that was expected.
pub fn borrow_cells<'py, D: Dimension>(
    array: &Bound<'py, PyUntypedArray>,
    name: &str,
    shape: &str,
) -> PyResult<PyReadonlyArray<'py, u8, D>> {
    if let Ok(cells) = array.cast::<PyArray<u8, D>>() {
        Ok(cells.try_readonly()?)
    } else if Some(array.ndim()) == D::NDIM {
        Err(PyTypeError::new_err(format!("{name} must have dtype uint8, not {}", array.dtype())))
    } else {
        let given = array.getattr("shape")?;
        Err(PyValueError::new_err(format!("{name} must have shape {shape}, not {given}")))
    }
}
