//! The harness that times solvers against each other. `cargo bench` uses it, and the `race`
//! functions in this file offer it to a solver from another crate.
//!
//! A [`Workload`] is a set of boards, and a [`Case`] is one solver on one workload. The
//! [`stopwatch`] times the cases in turns, [`table`] turns the times into speed-ups, and
//! [`text_table`] lays those out as text.

pub(crate) mod case;
pub(crate) mod stopwatch;
pub(crate) mod table;
pub(crate) mod text_table;
mod workload;

use std::fmt;
use std::time::Duration;

pub use table::Table;
pub use workload::Workload;

use self::case::{Case, FEW_BOARDS};
use crate::{Board, Limit};

/// The time after which a race stops checking a solver's answers on a workload. A solver that is
/// too slow to finish is timed only on the boards that were checked.
const CHECK_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Times your solver against the ladder's solvers, from `naive` up, on the boards of `cargo bench`
/// with a limit of 10 tilts. A race takes about ten seconds, and its figures mean little without
/// `--release`.
///
/// `solve` gets a board's text in the clean form: a size line, and then the rows. It returns the
/// fewest tilts, or `None` if no win is within the limit. Its answers are checked against the naive
/// solver's before anything is timed. `name` labels your solver's row in the table.
///
/// ```no_run
/// # fn my_solver(_: &str) -> Option<u32> { None }
/// println!("{}", marble_escape::ladder::race("mine", my_solver)?);
/// # Ok::<(), marble_escape::ladder::WrongAnswer>(())
/// ```
pub fn race(name: &str, solve: impl Fn(&str) -> Option<u32>) -> Result<Table, WrongAnswer> {
    race_batch(name, one_by_one(solve))
}

/// Like [`race`], but for a solver that takes many boards in one call. `solve` gets any number of
/// texts, usually thousands, and fills in one result for each text.
///
/// ```no_run
/// use marble_escape::{Limit, Solver, ladder};
///
/// let table = ladder::race_batch("mine", |texts, results| {
///     for (text, result) in texts.iter().zip(results) {
///         *result = Solver::new().parse_and_solve(text, Limit::JUDGE).unwrap();
///     }
/// })?;
/// println!("{table}");
/// # Ok::<(), ladder::WrongAnswer>(())
/// ```
pub fn race_batch(
    name: &str,
    solve: impl Fn(&[&str], &mut [Option<u32>]),
) -> Result<Table, WrongAnswer> {
    let workloads = [Workload::random(), Workload::deep(), Workload::wide()];
    race_on_workloads(&workloads, Limit::JUDGE, name, &solve)
}

/// Times two solvers of your own against each other, such as the versions before and after a
/// change. Use this rather than two separate races, whose figures can differ by more than most
/// changes do.
///
/// The table's rows are `before` and `mine`. It shows the speed-up of `mine` over `before`, to two
/// decimals.
///
/// ```no_run
/// # fn old_solver(_: &str) -> Option<u32> { None }
/// # fn new_solver(_: &str) -> Option<u32> { None }
/// println!("{}", marble_escape::ladder::race_pair(old_solver, new_solver)?);
/// # Ok::<(), marble_escape::ladder::WrongAnswer>(())
/// ```
pub fn race_pair(
    before: impl Fn(&str) -> Option<u32>,
    mine: impl Fn(&str) -> Option<u32>,
) -> Result<Table, WrongAnswer> {
    let workloads = [Workload::random(), Workload::deep(), Workload::wide()];
    let (before, mine, limit) = (one_by_one(before), one_by_one(mine), Limit::JUDGE);
    let mut cases = Vec::new();
    for boards in &workloads {
        let checked_before = check_answers(boards, limit, &before)
            .map_err(|wrong| WrongAnswer { solver: "the solver from before", ..wrong })?;
        // A slow solver is checked on fewer boards. Both solvers must be timed on the same boards.
        let items = checked_before.min(check_answers(boards, limit, &mine)?);
        cases.push(Case { items, ..Case::of_texts(table::BEFORE, (boards, limit), &before) });
        cases.push(Case { items, ..Case::of_texts("mine", (boards, limit), &mine) });
    }
    Ok(Table::measure_pair(&cases.iter().collect::<Vec<_>>()))
}

fn one_by_one(solve: impl Fn(&str) -> Option<u32>) -> impl Fn(&[&str], &mut [Option<u32>]) {
    move |texts, results| texts.iter().zip(results).for_each(|(text, result)| *result = solve(text))
}

/// Like [`race`], but on your own boards and with your own limit. The table has one column, named
/// `own`, and only the rungs that can solve all the boards. If there are more than 50,000 boards,
/// the race uses a sample of them.
///
/// ```
/// use marble_escape::{Board, Limit, ladder};
///
/// let board = Board::parse("3 6\n######\n#R.OB#\n######")?;
/// let fault = ladder::race_on(&[board], Limit::NONE, "pessimist", |_| None).unwrap_err();
/// assert_eq!((fault.expected(), fault.found()), (Some(1), None));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
pub fn race_on(
    boards: &[Board],
    limit: Limit,
    name: &str,
    solve: impl Fn(&str) -> Option<u32>,
) -> Result<Table, WrongAnswer> {
    let workload = (!boards.is_empty()).then(|| Workload::own(boards.to_vec()));
    race_on_workloads(workload.as_slice(), limit, name, &one_by_one(solve))
}

/// Checks `solve` on each workload, and then times it beside the ladder.
fn race_on_workloads(
    workloads: &[Workload],
    limit: Limit,
    name: &str,
    solve: &impl Fn(&[&str], &mut [Option<u32>]),
) -> Result<Table, WrongAnswer> {
    let mut cases = Vec::new();
    for boards in workloads {
        let ladder = Case::of_ladder(boards, limit);
        let is_taken = ladder.iter().any(|case| case.row == name);
        let row = if is_taken { format!("your {name}") } else { name.to_owned() };
        let items = check_answers(boards, limit, solve)?;
        // The race leaves out brute force, which is the rung below `naive`.
        cases.extend(ladder.into_iter().skip_while(|case| case.row != table::NAIVE));
        // `items` limits the timing to the boards that were checked.
        cases.push(Case { items, ..Case::of_texts(&row, (boards, limit), solve) });
    }
    Ok(Table::measure(&cases.iter().collect::<Vec<_>>(), table::ROUNDS))
}

/// Compares a solver's answers with the naive solver's, until the boards or [`CHECK_TIME_LIMIT`]
/// run out. Returns the number of boards that were checked, counted from the first.
///
/// Each call to `solve` gets twice as many boards as the call before: 20, 40, 80 and so on. So a
/// slow solver does not overrun the time limit by much, and a batched solver is tested on both
/// short and long batches.
fn check_answers(
    workload: &Workload,
    limit: Limit,
    solve: impl Fn(&[&str], &mut [Option<u32>]),
) -> Result<usize, WrongAnswer> {
    let deadline = stopwatch::now() + CHECK_TIME_LIMIT;
    let (texts, mut done) = (Vec::from_iter(workload.texts.iter().map(String::as_str)), 0);
    while done < texts.len() && stopwatch::now() <= deadline {
        let batch = done..texts.len().min(2 * done + FEW_BOARDS);
        // No board takes 0 tilts, so a result that the solver does not write counts as wrong.
        let mut results = vec![Some(0); batch.len()];
        solve(&texts[batch.clone()], &mut results);
        done = batch.end;
        for (index, found) in batch.zip(results) {
            let expected = workload.answer(index, limit);
            if expected != found {
                return Err(WrongAnswer {
                    solver: "the solver",
                    board: workload.boards[index],
                    expected,
                    found,
                });
            }
        }
    }
    Ok(done)
}

/// The error of a [`race`]: a board on which your solver's answer differs from the naive solver's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongAnswer {
    solver: &'static str,
    board: Board,
    expected: Option<u32>,
    found: Option<u32>,
}

impl WrongAnswer {
    /// The board that got the wrong answer.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The naive solver's answer.
    pub fn expected(&self) -> Option<u32> {
        self.expected
    }

    /// Your solver's answer.
    pub fn found(&self) -> Option<u32> {
        self.found
    }
}

impl fmt::Display for WrongAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solver, board, expected, found } = self;
        write!(f, "{solver} returned {found:?}, not {expected:?}, for this board:\n{board}")
    }
}

impl std::error::Error for WrongAnswer {}
