//! A player's moves, graded.

use marble_escape::{Solver, Status};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::board::valid_board;
use crate::directions;
use crate::shutdown::call;

/// Plays moves on one board until they or the game end, and returns a `Review`.
///
/// >>> review("4 6 ###### #.B.R# ##O### ######", "RLD")
/// Review(outcome=1, played=3, fewest=2, detour=1, dead_end=None)
#[pyfunction]
pub fn review<'py>(
    board: &Bound<'py, PyAny>,
    moves: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, board, moves) = (board.py(), valid_board(board)?, directions::extract_many(moves)?);
    let review = Solver::new().review(&board, moves);
    let outcome = Status::from(review.outcome()) as i8;
    let fields = (outcome, review.played(), review.fewest(), review.detour(), review.dead_end());
    let make = py.import("marble_escape")?.getattr("Review")?.getattr("_make")?;
    call(&make, &[fields.into_pyobject(py)?.as_any()])
}

const DOCSTRING: &str = r#"What `review` found.

It has the ``outcome`` as `step` gives it, the tilts ``played``, the board's own answer ``fewest``, the
first ``detour`` from a shortest solution, and the ``dead_end`` after which no win is left. Tilts count
from 1, and a loss is both. On an unsolvable board the last three are ``None``.

>>> review("4 6 ###### #.B.R# ##O### ######", "DL").dead_end
1
"#;

/// As a named tuple, a review prints, compares and pickles.
pub fn class(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let names = ("Review", "outcome played fewest detour dead_end");
    let module = [("module", "marble_escape")].into_py_dict(py)?;
    let class = py.import("collections")?.call_method("namedtuple", names, Some(&module))?;
    class.setattr("__doc__", DOCSTRING).map(|()| class)
}
