//! The `check` command: tests the user's own solution, and finds a small board on which it fails.
//!
//! This is property-based testing, with our solver as the oracle. In these modules, *the program*
//! is the user's solution, and a *run* is one execution of the program on one board.
//!
//! 1. Choose boards. [`boards`] has the user's own boards and plain random ones. [`targeted`] makes
//!    boards that expose common mistakes, with the help of the deliberately wrong solvers in
//!    [`mistakes`].
//! 2. Run the program on each board. [`tester`] spreads the boards over threads and checks the
//!    answers. Each thread has a [`supervisor`] process, which runs the program with [`process`],
//!    times it with [`clock`], and cleans up with [`descendants`]. [`stack`] chooses the stack
//!    limit.
//! 3. Make the first failing board smaller, with [`shrink`].
//! 4. Look for a cause that fits all the [`evidence`]. [`diagnose`] asks [`symptoms`] about
//!    mistakes in input and output, and then compares the program with the [`models`] of wrong
//!    solvers.
//! 5. Print the board and the [`report`].

mod boards;
mod clock;
mod descendants;
mod diagnose;
mod editable;
mod evidence;
mod invisible;
mod mistakes;
mod models;
mod process;
mod report;
mod shell;
mod shrink;
mod stack;
pub mod supervisor;
mod symptoms;
mod targeted;
mod tester;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use marble_escape::Board;
use rustix::fs::{Stat, fstat, stat};

use self::clock::Stopwatch;
use self::evidence::Evidence;
use self::process::Program;
use self::report::Report;
use self::stack::Stack;
use self::targeted::TargetedBoards;
use self::tester::{Tester, Trial};
use crate::failure::Failure;
use crate::options::{self, Threads};
use crate::problem::Problem;
use crate::terminal::{self, count_of, escape_unprintable};
use crate::{interrupt, output};

/// Without `--count`, plain random boards follow the targeted boards until this many boards have
/// been made, or until [`DEFAULT_MAX_TIME`] has passed.
const DEFAULT_MAX_BOARDS: usize = 10_000;
const DEFAULT_MAX_TIME: Duration = Duration::from_secs(20);

/// Find a small board that breaks your own solution
///
/// The command is run once for each board, with the board on its standard input. On a failure, the
/// board goes to standard output and the explanation to standard error. A run that dies of a signal
/// is repeated with a stack limit of 256 MB, which later runs keep if it helps.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape check -- ./a.out
  marble-escape check --problem 15644 --save failing.txt -- python3 solution.py
  marble-escape check --boards failing.txt --count 1000 --timeout 10 -- java Main")]
pub struct Check {
    /// The Baekjoon problem that the command solves
    #[arg(long, value_enum, default_value_t)]
    problem: Problem,
    /// The same seed gives the same boards
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many boards to make [default: 300, and up to 10,000 for as long as 20 seconds]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Try the boards in this file first
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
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
        if self.count == Some(0) && self.boards.is_none() {
            return Err(Failure::Usage("--count 0 tries nothing without --boards".into()));
        }
        if let (Some(boards), Some(save)) = (&self.boards, &self.save)
            && is_same_file(boards, save)
        {
            let message = "--save names the file of --boards, and would replace its boards";
            return Err(Failure::Usage(message.into()));
        }
        let own = self.boards.as_deref().map(boards::own).transpose()?.unwrap_or_default();
        interrupt::catch()?;
        let tester = Tester {
            problem: self.problem,
            program: Program { argv: self.command.clone(), timeout: self.timeout },
            stack: Stack::inherited().into(),
        };
        self.threads.pool()?.install(|| self.search(&tester, &own))
    }

    /// Tries the user's `own` boards, then the targeted boards, then plain random ones. It shrinks,
    /// diagnoses and reports the first failure, or says that there was none.
    fn search(&self, tester: &Tester, own: &[Board]) -> Result<(), Failure> {
        let (targeted, clock) = (TargetedBoards::new(self.problem, self.seed), Stopwatch::start());
        let count = self.count.unwrap_or(DEFAULT_MAX_BOARDS);
        let has_time = |_: &Board| self.count.is_some() || clock.elapsed() < DEFAULT_MAX_TIME;
        let own_and_targeted = || own.iter().copied().chain(targeted.boards());
        let boards = own_and_targeted().chain(boards::random(self.seed).take_while(has_time));
        let boards = boards.take(count.saturating_add(own.len()));

        let bar = terminal::progress_bar(count.saturating_add(own.len()) as u64);
        bar.set_message("trying boards");
        let (tried, slowest_micros) = (AtomicUsize::new(0), AtomicU64::new(0));
        // The search has no time budget of its own, because `has_time` ends the boards. Without
        // `--count`, the bar shows whichever is further along: the boards or the time.
        let failure = tester.find_first(boards, &clock, Duration::MAX, |trial| {
            let by_time = clock.elapsed().div_duration_f64(DEFAULT_MAX_TIME) * count as f64;
            let done = tried.fetch_add(1, Relaxed) as u64;
            bar.set_position(if self.count.is_some() { done } else { done.max(by_time as u64) });
            slowest_micros.fetch_max(trial.run.time.as_micros() as u64, Relaxed);
            !tester.accepts(trial)
        })?;

        if let Some((index, trial)) = failure {
            let mut evidence = Evidence::default();
            // The program passed every board before `index`. Those boards were not kept, but the
            // same seed gives them again.
            evidence.add_passes(
                tester,
                own_and_targeted().chain(boards::random(self.seed)).take(index),
            );
            let shrunk = shrink::shrink(tester, trial, &mut evidence, &bar);
            bar.set_message("looking for the cause");
            evidence.add_sample(tester);
            let causes = diagnose::likely_causes(tester, &targeted, &evidence);
            bar.finish_and_clear();
            let first_failure = match self.boards.as_deref().filter(|_| index < own.len()) {
                Some(path) => {
                    format!("board {} of {}", index + 1, escape_unprintable(path.display()))
                }
                None => format!("board {}", index + 1),
            };
            return self.report(&Report { tester, shrunk, first_failure, causes, evidence });
        }
        bar.finish_and_clear();
        let tried = count_of(tried.into_inner(), "board");
        if interrupt::requested() {
            return Err(Failure::Failed(format!("cut short, with no failure in {tried}")));
        }
        output::print(format!("No failure in {tried}.\n"))?;
        let slowest = Duration::from_micros(slowest_micros.into_inner());
        let seconds = slowest.as_secs_f64();
        terminal::print_stderr(format!("The slowest run took {seconds:.3} s."));
        if let Some(note) = tester.stack.note_if_raised() {
            terminal::print_stderr(note);
        }
        Ok(())
    }

    /// Saves the failing board, prints it, and explains the failure. If saving or printing the
    /// board fails, the other steps still happen.
    fn report(&self, report: &Report<'_>) -> Result<(), Failure> {
        let Trial { board, .. } = report.shrunk.trial;
        let saved =
            self.save.as_deref().map(|path| match std::fs::write(path, board.to_string()) {
                Ok(()) => Ok(path),
                Err(error) => {
                    Err(Failure::Failed(format!("cannot write {}: {error}", path.display())))
                }
            });
        let saved = saved.transpose();
        terminal::print_stderr(report.details(*saved.as_ref().unwrap_or(&None)));
        let printed = output::print(board.to_string());
        [saved.err(), printed.err()].iter().flatten().for_each(Failure::report);
        terminal::print_stderr(report.verdict().trim_end());
        Err(Failure::Reported)
    }
}

/// Whether writing to `output` would overwrite `input`, even through a link or another path. An
/// `input` of `-` means standard input.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let input = if input == Path::new("-") { fstat(io::stdin()) } else { stat(input) };
    let identity = |file: Stat| (file.st_dev, file.st_ino);
    input.is_ok_and(|input| stat(output).map(identity) == Ok(identity(input)))
}
