//! The two modes in which `tools/instructions.py` has valgrind count a case's instructions. Boards go
//! through a file, because drawing them under valgrind would take minutes.

use marble_escape::internals::bench::{Case, Workload};
use marble_escape::{Board, Limit};

use crate::{cases, data_sets};

pub fn print_boards(name: &str, count: &str) -> Result<(), String> {
    let count = count.parse().map_err(|_| "the count is no number")?;
    Workload::named(name)?.texts.iter().take(count).for_each(|text| print!("{text}"));
    Ok(())
}

/// Runs a row once, and prints how many boards that took.
pub fn run(row: &str, limit: &str, boards: Vec<Board>) -> Result<(), String> {
    let limit = Limit::at_most(limit.parse().map_err(|_| "the limit is no number")?);
    let boards = &Workload::new("counted", boards);
    // A group is set up only if the row is in no earlier one.
    let groups: [&dyn Fn() -> Vec<_>; _] = [
        &|| Case::of_ladder(boards, limit),
        &|| cases::calls(boards, limit),
        &|| data_sets::play(boards),
        &|| data_sets::batch_lengths(boards),
        &|| data_sets::conversions(boards),
        &data_sets::generation,
        &|| cases::layouts(boards),
    ];
    let mut cases = groups.into_iter().flat_map(|group| group());
    let case = cases.find(|case| case.row == row).ok_or(format!("there is no row {row:?}"))?;
    counted_pass(&case);
    println!("{}", case.items);
    Ok(())
}

/// Valgrind knows this function by its name.
#[inline(never)]
fn counted_pass(case: &Case) {
    (case.run)(0..case.items);
}
