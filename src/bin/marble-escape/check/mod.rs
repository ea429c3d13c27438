//! `check`: finds a small board on which somebody's solution fails.
//!
//! `traps` chooses the boards, with the help of `mistakes`. `judge` runs the program on them
//! through `process`. The first failure goes to `shrink`, and then to `report`.

mod judge;
mod mistakes;
mod process;
mod report;
mod shrink;
mod sketch;
mod traps;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use self::judge::Judge;
use self::process::Program;
use self::shrink::Shrunk;
use self::traps::Traps;
use crate::failure::Failure;
use crate::options::{self, Threads};
use crate::problem::Problem;
use crate::terminal::{self, counted};
use crate::{interrupt, output};

/// Find a small board that breaks your own solution
///
/// The command is run once for each board, with the board on its standard input. On a failure, the
/// board goes to standard output and the explanation to standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape check -- ./a.out
  marble-escape check --problem 15644 --save failing.txt -- python3 solution.py
  marble-escape check --count 1000 --timeout 10 -- java Main")]
pub struct Check {
    /// The Baekjoon problem that the command solves
    #[arg(long, value_enum, default_value_t)]
    problem: Problem,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many boards to try
    #[arg(long, value_name = "N", default_value = "300")]
    count: NonZero<usize>,
    /// How long one run may take
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, default_value = "3")]
    timeout: Duration,
    /// Also write the failing board to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Check {
    pub fn run(&self) -> Result<(), Failure> {
        interrupt::catch()?;
        let judge = Judge {
            problem: self.problem,
            program: Program::new(self.command.clone(), self.timeout),
        };
        match self.threads.pool()?.install(|| self.search(&judge))? {
            Some((number, shrunk)) => self.report(&judge, number, &shrunk),
            None if interrupt::requested() => {
                Err(Failure::Failed("interrupted, with no failure so far".into()))
            }
            None => {
                output::print(format!("No failure in {}.\n", counted(self.count.get(), "board")))
            }
        }
    }

    /// The number of the first board that failed, and what it shrank to.
    fn search(&self, judge: &Judge) -> Result<Option<(usize, Shrunk)>, Failure> {
        let traps = Traps::new(self.problem, self.seed);
        let bar = terminal::progress_bar(self.count.get() as u64).with_message("trying boards");
        let board_at = |index| {
            bar.inc(1);
            traps.board(index)
        };
        let failure = judge.first_failure(self.count.get(), board_at, || false)?;
        Ok(failure.map(|(index, found)| (index + 1, shrink::shrink(judge, found, &bar))))
    }

    /// The board is printed and explained even if it cannot be saved, and the other way round.
    fn report(&self, judge: &Judge, number: usize, shrunk: &Shrunk) -> Result<(), Failure> {
        let board = shrunk.counterexample.board.to_string();
        let saved = self.save.as_deref().map(|path| match std::fs::write(path, &board) {
            Ok(()) => Ok(path),
            Err(error) => Err(Failure::Failed(format!("cannot write {}: {error}", path.display()))),
        });
        let saved = saved.transpose();
        terminal::note(
            report::explain(judge, shrunk, number, *saved.as_ref().unwrap_or(&None)) + "\n",
        );
        if let Err(failure) = output::print(&board) {
            failure.report();
        }
        saved.and(Err(Failure::Reported))
    }
}
