//! One board: the class `Board`, and what else stands for one.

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

/// A valid board, from its text, its list of rows or its grid. It is immutable, and can be hashed and
/// pickled. ``np.asarray`` gives its grid, and a notebook shows it as a picture.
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

    /// The rows and the columns, the border included.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let size = self.0.layout().size();
        (size.rows(), size.columns())
    }

    /// The row and the column of the red marble, from 0.
    #[getter]
    fn red(&self) -> (usize, usize) {
        row_and_column(self.0.red())
    }

    /// The row and the column of the blue marble, from 0.
    #[getter]
    fn blue(&self) -> (usize, usize) {
        row_and_column(self.0.blue())
    }

    /// The board after a tilt, and the outcome, as `step` gives them. A direction is a letter of
    /// ``LRUD``, or 0 to 3.
    ///
    /// >>> board, outcome = Board("4 6 ###### #.B.R# ##O### ######").tilt("L")
    /// >>> board.red, outcome, board.tilt("D")[1]
    /// ((1, 2), 0, 1)
    fn tilt(&self, direction: &Bound<'_, PyAny>) -> PyResult<(Self, i8)> {
        let mut board = self.0;
        let status = board.step(directions::extract_one(direction, "direction")?);
        Ok((Self(board), status as i8))
    }

    /// NumPy converts the result to `dtype` itself.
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

    fn _repr_svg_(&self) -> String {
        self.0.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }

    /// A pickle holds the text, which every later release reads.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

fn row_and_column(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.column())
}

pub fn valid_board(object: &Bound<'_, PyAny>) -> PyResult<Board> {
    parse_board(object)?.map_err(|error| bad_single_board(object.py(), error))
}

/// The outer error is for an object that cannot stand for a board at all.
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

/// Whether an object is one board, and no batch. A list is one if it starts with a row of walls.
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

/// A row is a text, or a list of characters.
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

pub fn text_bytes<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<Option<&'a [u8]>> {
    match object.cast::<PyString>() {
        Ok(text) => Ok(Some(text.to_str()?.as_bytes())),
        Err(_) => Ok(object.cast::<PyBytes>().ok().map(PyBytesMethods::as_bytes)),
    }
}

/// Borrows an array of cells, which messages call `name`.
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
