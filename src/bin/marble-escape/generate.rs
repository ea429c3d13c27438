//! `generate`: seeded puzzles to order.

use std::io::{IsTerminal, stdout};
use std::time::Duration;

use indicatif::ProgressBar;
use marble_escape::{Board, Generator, Limit, Moves, Size, Solver};

use crate::failure::Failure;
use crate::options::{self, Format};
use crate::output;
use crate::terminal::{self, counted};

/// Print distinct random boards, of an exact difficulty if you like
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape generate --size 10x10 --count 1000 --tilts 11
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
    /// Only boards whose answer is exactly K
    #[arg(long, value_name = "K")]
    tilts: Option<u32>,
    /// Only boards with one shortest solution
    #[arg(long)]
    unique: bool,
    /// JSON adds the answer to each board
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Generate {
    pub fn run(&self) -> Result<(), Failure> {
        let mut boards = Generator::new(self.size, self.seed);
        if let Some(tilts) = self.tilts {
            boards = boards.tilts(tilts);
        }
        if self.unique {
            boards = boards.one_solution();
        }
        let bar = if stdout().is_terminal() {
            ProgressBar::hidden()
        } else {
            terminal::progress_bar(self.count)
        };
        for found in 0..self.count {
            let board = boards.next().ok_or_else(|| self.gave_up(found))?;
            output::print(match self.format {
                Format::Judge => board.to_string(),
                Format::Json => json(&board),
            })?;
            // A quick run draws no bar over what the next program in a pipe prints.
            if bar.elapsed() > Duration::from_secs(1) {
                bar.set_position(found + 1);
            }
        }
        Ok(())
    }

    fn gave_up(&self, found: u64) -> Failure {
        let tilts = self
            .tilts
            .map(|tilts| format!(" of exactly {}", counted(tilts, "tilt")))
            .unwrap_or_default();
        let unique = if self.unique { " with one shortest solution" } else { "" };
        Failure::Failed(format!(
            "gave up after {found} of {}: found no {}{} board{tilts}{unique}; there may be none",
            counted(self.count, "board"),
            if found == 0 { "" } else { "further " },
            self.size,
        ))
    }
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
