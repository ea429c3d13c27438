//! Races a solver of your own against the ladder: `cargo run --release --example race`.

use std::collections::HashSet;
use std::process::ExitCode;

use marble_escape::{Board, Direction, Outcome, ladder};

/// Put yours here. This one is a breadth-first search with a hash set.
fn my_solver(text: &str) -> Option<u32> {
    let start = Board::parse(text).expect("the race hands out valid boards");
    let (mut level, mut seen) = (vec![start], HashSet::new());
    for tilts in 1..=10 {
        for board in std::mem::take(&mut level) {
            for direction in Direction::ALL {
                match board.tilt(direction).outcome() {
                    Outcome::Won => return Some(tilts),
                    Outcome::Playing(next) if seen.insert(next) => level.push(next),
                    _ => {}
                }
            }
        }
    }
    None
}

fn main() -> ExitCode {
    match ladder::race("mine", my_solver) {
        Ok(table) => print!("{table}"),
        Err(wrong_answer) => {
            eprint!("{wrong_answer}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
