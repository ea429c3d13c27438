//! The two modes in which `tools/instructions.py` has valgrind count a case's instructions. Boards go
//! through a file, because drawing them under valgrind would take minutes.

use marble_escape::internals::bench::{Case, Workload};
use marble_escape::{Board, Limit};

use crate::cases;

pub fn print_boards(name: &str, count: &str) -> Result<(), String> {
    let count = count.parse().map_err(|_| "the count is no number")?;
    let workload = match name {
        "random" => Workload::random(),
        "deep" => Workload::deep(),
        "wide" => Workload::wide(),
        "mixed" => Workload::mixed(),
        "large" => Workload::large(),
        _ => return Err(format!("there is no workload named {name:?}")),
    };
    workload.texts.iter().take(count).for_each(|text| print!("{text}"));
    Ok(())
}

/// Runs a row of the ladder, the calls or the layouts once, and prints how many boards that took.
pub fn run(row: &str, limit: &str, boards: Vec<Board>) -> Result<(), String> {
    let limit = Limit::at_most(limit.parse().map_err(|_| "the limit is no number")?);
    let boards = &Workload::new("counted", boards);
    let others = std::iter::once_with(|| cases::calls(boards, limit)).flatten();
    let others = others.chain(std::iter::once_with(|| cases::layouts(boards)).flatten());
    let mut cases = Case::of_ladder(boards, limit).into_iter().chain(others);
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
