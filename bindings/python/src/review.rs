//! The Python function `review`, which grades a player's moves, and the named tuple that it
//! returns.

use marble_escape::{Solver, Status};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::board::valid_board;
use crate::directions;
use crate::shutdown::call;

/// Plays moves on one board until the moves run out or the game ends. Returns a `Review`, which
/// says where the player first went wrong.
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
    // The package exports the named tuple that `class` creates, and its `_make` takes a plain
    // tuple.
    let make = py.import("marble_escape")?.getattr("Review")?.getattr("_make")?;
    call(&make, &[fields.into_pyobject(py)?.as_any()])
}

const DOCSTRING: &str = r#"The result of `review`, as a named tuple.

- ``outcome`` is how the game stands after the moves: 0 still playing, 1 won, -1 lost.
- ``played`` is how many tilts were played before the moves ran out or the game ended.
- ``fewest`` is the fewest tilts that win the starting board.
- ``detour`` is the first tilt that does not begin a shortest solution of the board on which it is
  played, or ``None``.
- ``dead_end`` is the first tilt after which the game cannot be won, or ``None``.

Tilts are numbered from 1. A losing tilt counts as both a detour and a dead end. On an unsolvable
board, ``fewest``, ``detour`` and ``dead_end`` are all ``None``.

>>> review("4 6 ###### #.B.R# ##O### ######", "DL").dead_end
1
"#;

/// Creates the class `Review`. It is a named tuple, so that a review can be printed, compared and
/// pickled.
pub fn class(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let names = ("Review", "outcome played fewest detour dead_end");
    let module = [("module", "marble_escape")].into_py_dict(py)?;
    let class = py.import("collections")?.call_method("namedtuple", names, Some(&module))?;
    class.setattr("__doc__", DOCSTRING).map(|()| class)
}
