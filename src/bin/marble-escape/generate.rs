//! The `generate` command: prints seeded random boards from the library's [`Generator`], as they
//! are found.

use std::fmt::Write;
use std::io::{IsTerminal, stdout};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use marble_escape::internals::front_ends::try_take;
use marble_escape::{
    Board, GenerateError, Generator, GeneratorOptions, Limit, Moves, Size, Solver,
};

use crate::failure::Failure;
use crate::options::{Format, Threads};
use crate::output;
use crate::terminal::{self, count_of};

/// A board that is found within this time after the last write is buffered until the next write.
/// That saves a system call for each board when boards come quickly.
const MIN_WRITE_INTERVAL: Duration = Duration::from_millis(1);

/// Print distinct random boards, of a chosen difficulty if you like
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape generate --size 10x10 --count 1000 --tilts 11
  marble-escape generate --size 10x10 --count 1000 --tilts 5-15 --walls 25 --holes 2
  marble-escape generate --size 8x8 --tilts 20 --unique --seed 7 | marble-escape show")]
pub struct Generate {
    /// Rows and columns, the border included
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards on every machine
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Only boards whose answer is exactly K, or in a range such as 5-15, or 20- for 20 and more
    #[arg(long, value_name = "K", value_parser = tilts)]
    tilts: Option<RangeInclusive<u32>>,
    /// Only boards with one shortest solution
    #[arg(long)]
    unique: bool,
    /// Only boards that no sequence of tilts wins, although floor leads from red to a hole
    #[arg(long)]
    unsolvable: bool,
    /// The share of the inner cells that is wall [default: each board draws its own]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    walls: Option<u32>,
    /// How many holes each board has
    #[arg(long, value_name = "N", default_value_t = 1)]
    holes: u8,
    #[command(flatten)]
    threads: Threads,
    /// JSON adds the answer to each board
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Generate {
    pub fn run(&self) -> Result<(), Failure> {
        let mut boards = Generator::try_from(self.options())
            .map_err(|error| Failure::Usage(error.to_string()))?;
        // If the boards scroll by on the terminal, they already show the progress.
        let bar = if stdout().is_terminal() {
            ProgressBar::hidden()
        } else {
            terminal::progress_bar(self.count)
        };
        let (mut text, mut last_write) = (String::new(), Instant::now());
        // `try_take` gives the generator's next boards, or an error if the generator gives up or
        // memory runs out. This command never asks it to stop early.
        let keep_going = || true;
        for (found, board) in (1..).zip(try_take(&mut boards, self.count, &keep_going)) {
            let board = match board {
                Ok(board) => board,
                Err(error) => return output::print(text).and(Err(self.failure(&error))),
            };
            match self.format {
                Format::Judge => write!(text, "{board}").expect("a String takes any text"),
                Format::Json => text += &json(&board),
            }
            if last_write.elapsed() > MIN_WRITE_INTERVAL {
                output::print(&text)?;
                text.clear();
                last_write = Instant::now();
                // The bar stays hidden for the first second. Otherwise even a short run would draw
                // over what the next program in a pipe prints.
                if bar.elapsed() > Duration::from_secs(1) {
                    bar.set_position(found);
                }
            }
        }
        output::print(text)
    }

    fn failure(&self, error: &GenerateError) -> Failure {
        let (found, all) = (error.found(), count_of(self.count, "board"));
        let (further, wanted) = (if found == 0 { "" } else { "further " }, self.options());
        Failure::Failed(match error.is_out_of_memory() {
            true => format!("out of memory after {found} of {all}"),
            false => format!(
                "gave up after {found} of {all}: found no {further}{wanted}; there may be none"
            ),
        })
    }

    fn options(&self) -> GeneratorOptions {
        let mut options = GeneratorOptions::new(self.size);
        (options.seed, options.tilts) = (self.seed, self.tilts.clone());
        (options.one_solution, options.unsolvable) = (self.unique, self.unsolvable);
        (options.wall_percent, options.holes) = (self.walls, self.holes.into());
        options.threads = self.threads.count();
        options
    }
}

/// Parses the value of `--tilts`: `11`, `5-15` or `20-`. A range may also have `..` for the hyphen.
fn tilts(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let number = |text: &str| text.parse().map_err(|_| "write it as 11, 5-15 or 20-");
    match text.split_once('-').or_else(|| text.split_once("..")) {
        Some((fewest, "")) => Ok(number(fewest)?..=u32::MAX),
        Some((fewest, most)) => Ok(number(fewest)?..=number(most)?),
        None => Ok(number(text)?..=number(text)?),
    }
}

fn percent(text: &str) -> Result<u32, &'static str> {
    text.strip_suffix('%').unwrap_or(text).parse().map_err(|_| "it must be a whole number")
}

/// A line of JSON with the board and its solution.
fn json(board: &Board) -> String {
    let moves = Solver::new().moves(board, Limit::NONE);
    let object = serde_json::json!({
        "board": board.to_string(),
        "tilts": moves.as_ref().map(Moves::tilts),
        "moves": moves.as_ref().map(Moves::to_string),
    });
    format!("{object}\n")
}
