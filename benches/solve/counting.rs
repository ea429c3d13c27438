//! The two modes of this program that `tools/instructions.py` uses to count a case's instructions
//! under valgrind. The first mode prints a workload's boards, and the second runs a case on them.
//! The boards go through a file, because generating them under valgrind would take minutes.

use marble_escape::internals::bench::{Case, Workload};
use marble_escape::{Board, Limit};

use crate::{batch_kernel, cases, data_sets};

/// Prints the first `count` boards of the workload that has this name.
pub fn print_boards(name: &str, count: &str) -> Result<(), String> {
    let count = count.parse().map_err(|_| "the count is no number")?;
    Workload::named(name)?.texts.iter().take(count).for_each(|text| print!("{text}"));
    Ok(())
}

/// Runs the case named `row` once over all its items, which are usually boards, and prints their
/// number.
pub fn run(row: &str, limit: &str, boards: Vec<Board>) -> Result<(), String> {
    let limit = Limit::at_most(limit.parse().map_err(|_| "the limit is no number")?);
    let boards = &Workload::new("counted", boards);
    // Each closure builds one list of cases. A list is built only if no earlier list has the row.
    let lists: [&dyn Fn() -> Vec<_>; _] = [
        &|| Case::of_ladder(boards, limit),
        &|| cases::calls(boards, limit),
        &|| data_sets::play(boards),
        &|| data_sets::batch_lengths(boards),
        &|| data_sets::conversions(boards),
        &|| batch_kernel::steps(boards),
        &data_sets::generation,
        &|| cases::layouts(boards),
    ];
    let mut cases = lists.into_iter().flat_map(|list| list());
    let case = cases.find(|case| case.row == row).ok_or(format!("there is no row {row:?}"))?;
    counted_pass(&case);
    println!("{}", case.items);
    Ok(())
}

/// The work that valgrind counts. Valgrind finds this function by its name, so it must not be
/// inlined or renamed.
#[inline(never)]
fn counted_pass(case: &Case) {
    (case.run)(0..case.items);
}
