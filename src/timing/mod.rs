//! Timing solvers against each other: the measuring code of `cargo bench`, and the same for a
//! solver from another crate.

pub(crate) mod case;
pub(crate) mod grid;
pub(crate) mod stopwatch;
pub(crate) mod table;
mod workload;

use std::fmt;
use std::time::Duration;

pub use table::Table;
pub use workload::Workload;

use self::case::{Case, FEW_BOARDS};
use crate::{Board, Limit};

/// A solver that needs longer for a workload is timed on the boards that it got through.
const CHECK_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Races your solver against the ladder, from `naive` up, on the boards of `cargo bench` with a
/// limit of 10 tilts. It takes about ten seconds, and means little without `--release`.
///
/// `solve` gets a board's text in the clean form, and returns the fewest tilts, or `None` if no
/// win is within the limit. Its answers are checked against the naive solver's before anything is
/// timed. `name` is its row in the table.
///
/// ```no_run
/// # fn my_solver(_: &str) -> Option<u32> { None }
/// println!("{}", marble_escape::ladder::race("mine", my_solver)?);
/// # Ok::<(), marble_escape::ladder::WrongAnswer>(())
/// ```
pub fn race(name: &str, solve: impl Fn(&str) -> Option<u32>) -> Result<Table, WrongAnswer> {
    race_batch(name, one_by_one(solve))
}

/// [`race`] for a solver that takes many boards in a call. `solve` gets any number of texts, usually
/// thousands, and fills in as many results.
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

/// Races two solvers of your own against each other, such as those from before and after a change. Their
/// rows are `before` and `mine`, and the table has the second's speed over the first's, to two decimals.
/// Two separate runs can differ by more than most changes do.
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
        // A slow one gets fewer boards, and then so does the other.
        let items = checked_before.min(check_answers(boards, limit, &mine)?);
        cases.push(Case { items, ..Case::of_texts(table::BEFORE, (boards, limit), &before) });
        cases.push(Case { items, ..Case::of_texts("mine", (boards, limit), &mine) });
    }
    Ok(Table::measure_pair(&cases.iter().collect::<Vec<_>>()))
}

fn one_by_one(solve: impl Fn(&str) -> Option<u32>) -> impl Fn(&[&str], &mut [Option<u32>]) {
    move |texts, results| texts.iter().zip(results).for_each(|(text, result)| *result = solve(text))
}

/// [`race`] on your own boards, in a column named `own`, and with your own limit. Only the rungs
/// that take all the boards run. Of more than 50,000 boards, a sample is used.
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
        cases.extend(ladder.into_iter().skip_while(|case| case.row != table::NAIVE));
        cases.push(Case { items, ..Case::of_texts(&row, (boards, limit), solve) });
    }
    Ok(Table::measure(&cases.iter().collect::<Vec<_>>(), table::ROUNDS))
}

/// Returns how many of the first boards were checked. Each call gets twice as many as the last, so
/// that a slow solver is soon let off, and a batched one meets short batches and long ones.
fn check_answers(
    boards: &Workload,
    limit: Limit,
    solve: impl Fn(&[&str], &mut [Option<u32>]),
) -> Result<usize, WrongAnswer> {
    let deadline = stopwatch::now() + CHECK_TIME_LIMIT;
    let (texts, mut done) = (Vec::from_iter(boards.texts.iter().map(String::as_str)), 0);
    while done < texts.len() && stopwatch::now() <= deadline {
        let batch = done..texts.len().min(2 * done + FEW_BOARDS);
        // No board takes 0 tilts, so a result that is left alone is wrong.
        let mut results = vec![Some(0); batch.len()];
        solve(&texts[batch.clone()], &mut results);
        done = batch.end;
        for (index, found) in batch.zip(results) {
            let expected = boards.answer(index, limit);
            if expected != found {
                return Err(WrongAnswer {
                    solver: "the solver",
                    board: boards.boards[index],
                    expected,
                    found,
                });
            }
        }
    }
    Ok(done)
}

/// A board on which a solver in a [`race`] differs from the naive one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongAnswer {
    solver: &'static str,
    board: Board,
    expected: Option<u32>,
    found: Option<u32>,
}

impl WrongAnswer {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The naive solver's answer.
    pub fn expected(&self) -> Option<u32> {
        self.expected
    }

    /// The other solver's answer.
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
