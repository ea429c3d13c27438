//! The `marble-escape` program: parses the arguments, runs one command, and sets the exit status.
//!
//! Each command has a module of the same name. The other modules hold what the commands share, such
//! as input, output and errors. The solvers themselves are in the library.

mod analyze;
mod answers;
#[cfg(unix)]
mod check;
mod completions;
mod draw;
mod failure;
mod generate;
mod hardest;
mod input;
mod interrupt;
mod options;
mod output;
mod pipeline;
mod problem;
mod show;
mod solve;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use marble_escape::{Backend, Solver};

use crate::failure::Failure;

const EXAMPLES: &str = if cfg!(unix) {
    "  printf '3 6\\n######\\n#R.OB#\\n######\\n' | marble-escape
  marble-escape show board.txt
  marble-escape check -- python3 solution.py"
} else {
    "  marble-escape solve board.txt
  marble-escape show board.txt"
};

/// Solves the two-marble tilt puzzle (Baekjoon 13460): tilt the board until red drops into the
/// hole and blue does not.
///
/// With no command, it solves the boards on standard input, like a judge solution. A board is its
/// size, then its rows: # wall, . floor, O hole, R red marble, B blue marble.
#[derive(Parser)]
#[command(name = "marble-escape", max_term_width = 100, after_help = format!("\
Examples:
{EXAMPLES}

MARBLE_ESCAPE_BACKEND=portable|avx2|avx512|neon picks the back end.
Exit status: 0 done, 1 refused input or a failed operation, 2 wrong usage."))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Show(show::Show),
    Analyze(analyze::Analyze),
    Generate(generate::Generate),
    Hardest(hardest::Hardest),
    #[cfg(unix)]
    Check(check::Check),
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    run().map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Failure> {
    // The solvers read this environment variable themselves, but ignore a bad value. This call only
    // reports a bad value.
    Backend::from_env()
        .map_err(|error| Failure::Usage(format!("MARBLE_ESCAPE_BACKEND: {error}")))?;
    // A judge runs a solution with no arguments. That case needs no argument parser, so skip
    // building one.
    if std::env::args_os().len() == 1 {
        return solve::Solve::default().run();
    }
    // `check` starts copies of this program as its supervisors, with a flag that clap does not
    // know.
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|first| first == check::supervisor::FLAG) {
        return check::supervisor::serve(std::env::args_os().skip(2).collect());
    }
    // The `check` command is compiled only on Unix. Say so, rather than call the command unknown.
    if cfg!(not(unix)) && std::env::args_os().nth(1).is_some_and(|first| first == "check") {
        return Err(Failure::Usage(
            "check needs Unix or WSL, to watch over a program's processes".into(),
        ));
    }
    let version = format!("{} (back end: {})", env!("CARGO_PKG_VERSION"), Solver::new().backend());
    let mut program = Arguments::command().version(version);
    let matches = program.try_get_matches_from_mut(std::env::args_os());
    let arguments = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => arguments,
        Err(wrong) if wrong.use_stderr() => return Err(Failure::Arguments(wrong)),
        // clap also returns the text of `--help` and `--version` as an error.
        Err(help) => return help.print().map_err(Failure::output),
    };
    match arguments.command {
        None => solve::Solve::default().run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Show(command)) => command.run(),
        Some(Command::Analyze(command)) => command.run(),
        Some(Command::Generate(command)) => command.run(),
        Some(Command::Hardest(command)) => command.run(),
        #[cfg(unix)]
        Some(Command::Check(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(&mut program),
    }
}
