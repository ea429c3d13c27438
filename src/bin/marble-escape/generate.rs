//! `generate`: seeded puzzles to order.

use std::io::{IsTerminal, stdout};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use marble_escape::internals::front_ends::Order;
use marble_escape::{Board, Generator, Limit, Moves, Size, Solver};

use crate::failure::Failure;
use crate::options::{self, Format, Threads};
use crate::output;
use crate::terminal::{self, counted};

/// Boards that come sooner than this after the last write wait for the next, which saves a system
/// call for each.
const BETWEEN_WRITES: Duration = Duration::from_millis(1);

/// Print distinct random boards, of a chosen difficulty if you like
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape generate --size 10x10 --count 1000 --tilts 11
  marble-escape generate --size 10x10 --count 1000 --tilts 5-15 --walls 25 --holes 2
  marble-escape generate --size 8x8 --tilts 20 --unique --seed 7 | marble-escape show")]
pub struct Generate {
    /// Rows and columns, the border included
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = options::size)]
    size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards on every machine
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Only boards whose answer is exactly K, or in a range such as 5-15, or 20- for 20 and more
    #[arg(long, value_name = "K", value_parser = tilts)]
    tilts: Option<(i64, Option<i64>)>,
    /// Only boards with one shortest solution
    #[arg(long)]
    unique: bool,
    /// Only boards that no sequence of tilts wins
    #[arg(long)]
    unsolvable: bool,
    /// The share of the inner cells that is wall [default: 5 to 40, drawn for each board]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    walls: Option<i64>,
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
        let mut boards = self.generator().map_err(Failure::Usage)?;
        let bar = if stdout().is_terminal() {
            ProgressBar::hidden()
        } else {
            terminal::progress_bar(self.count)
        };
        let (mut text, mut last_write) = (String::new(), Instant::now());
        for found in 0..self.count {
            let Some(board) = boards.next() else {
                output::print(text)?;
                let further = if found == 0 { "" } else { "further " };
                return Err(Failure::Failed(format!(
                    "gave up after {found} of {}: found no {further}{boards}; there may be none",
                    counted(self.count, "board"),
                )));
            };
            text += &match self.format {
                Format::Judge => board.to_string(),
                Format::Json => json(&board),
            };
            if last_write.elapsed() > BETWEEN_WRITES {
                output::print(std::mem::take(&mut text))?;
                last_write = Instant::now();
                // A quick run draws no bar over what the next program in a pipe prints.
                if bar.elapsed() > Duration::from_secs(1) {
                    bar.set_position(found + 1);
                }
            }
        }
        output::print(text)
    }

    fn generator(&self) -> Result<Generator, String> {
        let Self { size, seed, tilts, unique, unsolvable, walls, .. } = *self;
        let (holes, threads) = (self.holes.into(), self.threads.count());
        Order { size, seed, tilts, unique, unsolvable, walls, holes, threads }.generator()
    }
}

fn tilts(text: &str) -> Result<(i64, Option<i64>), &'static str> {
    let number = |text: &str| text.parse().map_err(|_| "write it as 11, 5-15 or 20-");
    match text.split_once('-').or_else(|| text.split_once("..")) {
        Some((fewest, "")) => Ok((number(fewest)?, None)),
        Some((fewest, most)) => Ok((number(fewest)?, Some(number(most)?))),
        None => Ok((number(text)?, Some(number(text)?))),
    }
}

fn percent(text: &str) -> Result<i64, &'static str> {
    text.strip_suffix('%').unwrap_or(text).parse().map_err(|_| "it must be a whole number")
}

fn json(board: &Board) -> String {
    let moves = Solver::new().moves(board, Limit::NONE);
    let object = serde_json::json!({
        "board": board.to_string(),
        "tilts": moves.as_ref().map(Moves::tilts),
        "moves": moves.as_ref().map(Moves::to_string),
    });
    format!("{object}\n")
}
