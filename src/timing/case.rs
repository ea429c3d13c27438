//! [`Case`], the unit of a benchmark: some work to time, and a check of its results. Each case
//! becomes one cell of a table. The work is a boxed closure, so that one stopwatch can time every
//! kind of solver.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::Range;

use super::Workload;
use crate::rungs::{Rung, rungs};
use crate::{Backend, Limit, Solver};

/// A number of boards that is just enough for a rough figure. The lowest rung, brute force, gets
/// only this many, because it takes milliseconds for each board.
pub const FEW_BOARDS: usize = 20;

/// The prefix of a row's name if its solver gets many boards in one call, as in `batch-avx2`.
pub const BATCH: &str = "batch-";

/// No board is won in 0 tilts. This number stands for an error, or for a result that the solver did
/// not write, so that the check finds both wrong.
const WRONG_TILTS: u32 = 0;

/// Work on a list of *items*, which are usually boards. Any range of the items can be timed.
pub struct Case<'a> {
    /// The name of what is timed, such as `bitboard`.
    pub row: String,
    /// The name of the input, such as `random`.
    pub column: String,
    /// The number of items.
    pub items: usize,
    /// Does the work for a range of the items.
    pub run: Box<dyn Fn(Range<usize>) + 'a>,
    /// Does the work for all the items, and returns the index of the first whose result is wrong.
    pub first_wrong_item: Box<dyn Fn() -> Option<usize> + 'a>,
}

impl<'a> Case<'a> {
    /// A case that calls `work` with each item's index. `is_right` checks an item's result, and is
    /// not timed.
    pub fn new<T>(
        [row, column]: [&str; 2],
        items: usize,
        work: impl Fn(usize) -> T + Clone + 'a,
        is_right: impl Fn(usize, T) -> bool + 'a,
    ) -> Self {
        let checked = work.clone();
        Self {
            row: row.into(),
            column: column.into(),
            items,
            // `black_box` keeps the compiler from dropping work whose result is unused.
            run: Box::new(move |range| range.for_each(|i| _ = black_box(&work(black_box(i))))),
            first_wrong_item: Box::new(move || (0..items).find(|&i| !is_right(i, checked(i)))),
        }
    }

    /// A case that calls `solve` with the index of each board of a workload. The results are
    /// checked against the naive solver's.
    pub fn solving(
        row: &str,
        boards: &'a Workload,
        limit: Limit,
        solve: impl Fn(usize) -> Option<u32> + Clone + 'a,
    ) -> Self {
        let is_right = move |i, tilts| tilts == boards.answer(i, limit);
        Self::new([row, &column(boards, limit)], boards.boards.len(), solve, is_right)
    }

    /// A case that calls `solve` once for a whole range of a workload's boards. `solve` fills in a
    /// slice of results, which start as copies of `blank`. For the check, `tilts` extracts the
    /// number of tilts from a result.
    pub fn in_batches<R: Clone + 'a>(
        row: &str,
        (boards, limit): (&'a Workload, Limit),
        blank: R,
        solve: impl Fn(Range<usize>, &mut [R]) + Clone + 'a,
        tilts: impl Fn(&R) -> Option<u32> + 'a,
    ) -> Self {
        let (items, checked) = (boards.boards.len(), solve.clone());
        // The results are allocated here, so that the allocation is not timed.
        let results = RefCell::new(vec![blank.clone(); items]);
        Self {
            row: row.into(),
            column: column(boards, limit),
            items,
            run: Box::new(move |range| {
                solve(range.clone(), black_box(&mut results.borrow_mut()[range]))
            }),
            first_wrong_item: Box::new(move || {
                let mut results = vec![blank.clone(); items];
                checked(0..items, &mut results);
                (0..items).find(|&i| tilts(&results[i]) != boards.answer(i, limit))
            }),
        }
    }

    /// Like [`Self::in_batches`], for a solver that gets the boards' texts and fills in their
    /// tilts.
    pub fn of_texts(
        row: &str,
        (boards, limit): (&'a Workload, Limit),
        solve: impl Fn(&[&str], &mut [Option<u32>]) + Clone + 'a,
    ) -> Self {
        let texts = Vec::from_iter(boards.texts.iter().map(String::as_str));
        let solve = move |range: Range<usize>, results: &mut [_]| solve(&texts[range], results);
        Self::in_batches(row, (boards, limit), Some(WRONG_TILTS), solve, |&tilts| tilts)
    }

    /// The cases of the ladder: each rung that can solve all these boards, and then the batch
    /// kernel on each SIMD back end. Every case goes from a board's text to its answer.
    pub fn of_ladder(boards: &'a Workload, limit: Limit) -> Vec<Self> {
        let takes_all = |rung: &Rung| boards.boards.iter().all(|board| rung.takes(board, limit));
        let case = |rung: Rung| {
            let all = boards.boards.len();
            Self::new(
                [rung.name(), &column(boards, limit)],
                if rung.is_slow() { all.min(FEW_BOARDS) } else { all },
                move |i| rung.solve(&boards.texts[i], limit),
                move |i, tilts| tilts == Ok(boards.answer(i, limit)),
            )
        };
        let batch = |solver: Solver| {
            Self::in_batches(
                &format!("{BATCH}{}", solver.backend()),
                (boards, limit),
                Ok(Some(WRONG_TILTS)),
                move |range, results| {
                    // The only error is for lengths that differ, and these are equal.
                    _ = solver.parse_and_solve_into(&boards.texts[range], limit, results)
                },
                |result| result.clone().unwrap_or(Some(WRONG_TILTS)),
            )
        };
        let with_vectors = Backend::available().filter(|&backend| backend != Backend::Portable);
        let batches = with_vectors.flat_map(Solver::with_backend).map(batch);
        rungs().into_iter().filter(takes_all).map(case).chain(batches).collect()
    }
}

/// The name of a workload's column. It includes the limit, unless that is the judge's 10 tilts.
fn column(boards: &Workload, limit: Limit) -> String {
    match limit {
        Limit::JUDGE => boards.name.into(),
        Limit::NONE => format!("{}, no limit", boards.name),
        Limit(tilts) => format!("{}, limit {tilts}", boards.name),
    }
}
