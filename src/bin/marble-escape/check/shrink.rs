//! Shrinks a failing board, because a mistake is easier to see on a small board.
//!
//! The search is greedy. It tries the boards that are one step smaller, moves to the first on which
//! the program still fails, and repeats until none fails or the time is up.

use std::collections::HashSet;
use std::time::Duration;

use indicatif::ProgressBar;
use marble_escape::Board;

use super::clock::Stopwatch;
use super::editable::EditableBoard;
use super::evidence::Evidence;
use super::process::Ending;
use super::tester::{Tester, Trial};
use crate::interrupt;

/// The result of shrinking.
pub struct Shrunk {
    /// The smallest failing board that was found, with its run.
    pub trial: Trial,
    /// Whether the program passes every board that is one step smaller.
    pub is_minimal: bool,
    /// Whether the program passed this same board when it was run again.
    pub is_flaky: bool,
}

/// Shrinks the board of a failed `trial`. The failures and passes on the way are added to
/// `evidence`.
pub fn shrink(
    tester: &Tester,
    mut trial: Trial,
    evidence: &mut Evidence,
    bar: &ProgressBar,
) -> Shrunk {
    // A board on which the program hangs costs two time-outs, because the tester repeats such a
    // run. So the budget grows with the time-out, to allow a few steps.
    let budget = tester.program.timeout.saturating_mul(10).max(Duration::from_secs(30));
    let (clock, mut passed) = (Stopwatch::start(), HashSet::<Board>::new());
    let is_minimal = loop {
        evidence.failures.push(trial.clone());
        let mut smaller = smaller_boards(&trial.board);
        smaller.retain(|board| !passed.contains(board));
        bar.reset();
        bar.set_length(smaller.len() as u64);
        bar.set_message(format!("shrinking a board of {}", trial.board.layout().size()));
        let boards = smaller.iter().copied().inspect(|_| bar.inc(1));
        match tester.find_first(boards, &clock, budget, |trial| !tester.accepts(trial)) {
            Ok(Some((index, found))) => {
                passed.extend(&smaller[..index]);
                trial = found;
            }
            // If the program can no longer be started, still report the failure that we have.
            Err(_) => break false,
            Ok(None) if clock.elapsed() > budget || interrupt::requested() => break false,
            Ok(None) => {
                passed.extend(smaller);
                break true;
            }
        }
    };
    // Run the final board once more, to detect a flaky program. A time-out needs no repeat, because
    // it has already happened twice.
    let again = (trial.run.ending != Ending::TimedOut).then_some(trial.board).into_iter();
    let pass = tester.find_first(again, &clock, Duration::MAX, |trial| tester.accepts(trial));
    let is_flaky = matches!(pass, Ok(Some(_)));
    evidence.add_passes(tester, passed.into_iter().chain(is_flaky.then_some(trial.board)));
    Shrunk { trial, is_minimal, is_flaky }
}

/// The valid boards that are one step smaller, the smallest first. One step removes any of these:
///
/// - a block of adjacent rows, or of adjacent columns;
/// - one row and one column;
/// - all inner walls, or one inner wall.
fn smaller_boards(board: &Board) -> Vec<Board> {
    let editable = EditableBoard::of(board);
    let without_columns = |editable: EditableBoard, max_removed| {
        without_rows(editable.transposed(), max_removed).map(EditableBoard::transposed)
    };
    let mut candidates: Vec<_> =
        without_rows(editable, usize::MAX).chain(without_columns(editable, usize::MAX)).collect();
    candidates
        .extend(without_rows(editable, 1).flat_map(|fewer_rows| without_columns(fewer_rows, 1)));
    candidates
        .push(editable.inner_walls().fold(editable, |cleared, wall| cleared.with(wall, b'.')));
    candidates.extend(editable.inner_walls().map(|wall| editable.with(wall, b'.')));
    candidates
        .sort_by_key(|editable| (editable.rows * editable.columns, editable.inner_walls().count()));

    // `seen` starts with the board itself, which is a candidate if it has no inner wall to remove.
    let mut seen = HashSet::from([*board]);
    candidates.iter().filter_map(EditableBoard::board).filter(|board| seen.insert(*board)).collect()
}

/// Every board that results from removing up to `max_removed` adjacent inner rows. At least one
/// inner row always stays.
fn without_rows(
    editable: EditableBoard,
    max_removed: usize,
) -> impl Iterator<Item = EditableBoard> {
    // The 3 rows that stay are the two borders and one inner row.
    (1..=max_removed.min(editable.rows - 3)).flat_map(move |len| {
        (1..editable.rows - len).map(move |first| editable.without_rows(first..first + len))
    })
}
