//! The ways in which the program fails, their messages and their exit statuses.

use std::io;
use std::process::ExitCode;

use marble_escape::{ParseError, ParseErrorKind as Kind};

use crate::terminal::{self, BLUE, BOLD, RED, escape_unprintable, is_unprintable};

pub enum Failure {
    /// Wrong usage that the parser of arguments found.
    Arguments(clap::Error),
    /// Any other wrong usage.
    Usage(String),
    /// An operation failed.
    Failed(String),
    /// A source of boards holds something that is no valid board.
    InvalidInput { source: String, error: ParseError },
    /// Something failed, and has been explained already.
    Reported,
    /// Whoever read the output has gone.
    ClosedPipe,
}

impl Failure {
    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write the output: {error}")),
        }
    }

    pub fn exit(self) -> ExitCode {
        self.report();
        ExitCode::from(match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) | Self::InvalidInput { .. } | Self::Reported => 1,
            Self::Arguments(_) | Self::Usage(_) => 2,
        })
    }

    pub fn report(&self) {
        match self {
            Self::Arguments(error) => {
                terminal::print_stderr(usage_message(error).trim_end());
                if error.kind() == clap::error::ErrorKind::InvalidSubcommand {
                    terminal::print_stderr(
                        "To solve the boards in a file: marble-escape solve FILE",
                    );
                }
            }
            Self::Usage(message) | Self::Failed(message) => {
                terminal::print_stderr(headline(message))
            }
            Self::InvalidInput { source, error } => terminal::print_stderr(snippet(source, error)),
            Self::Reported | Self::ClosedPipe => {}
        }
    }
}

fn headline(message: impl std::fmt::Display) -> String {
    format!("{RED}error{RED:#}{BOLD}: {}{BOLD:#}", escape_unprintable(message))
}

/// clap quotes the arguments as they are, so its colours stay only if those are harmless.
fn usage_message(error: &clap::Error) -> String {
    if std::env::args_os().any(|argument| argument.to_string_lossy().contains(is_unprintable)) {
        error.render().to_string().lines().map(|line| escape_unprintable(line) + "\n").collect()
    } else {
        error.render().ansi().to_string()
    }
}

/// ```text
/// error: 'X' is not a cell (# . O R B)
///  --> board.txt:3:4
///   |
/// 3 | #R.XB#
///   |    ^
/// ```
fn snippet(source: &str, error: &ParseError) -> String {
    let (line, (before, after)) = (error.line().to_string(), error.excerpt());
    let margin = " ".repeat(line.len());
    let location = format!(
        "{margin}{BLUE}-->{BLUE:#} {}:{line}:{}",
        escape_unprintable(source),
        error.column()
    );
    if error.kind() == Kind::NoBoard {
        let help = "a board is a line `ROWS COLUMNS`, then its rows of # . O R B";
        return format!(
            "{}\n{location}\n{margin} {BLUE}={BLUE:#} help: {help}",
            headline(error.reason())
        );
    }
    let pointer = match error.kind() {
        Kind::NoRed | Kind::NoBlue | Kind::Board(_) => {
            format!("{BLUE}={BLUE:#} note: the fault is in the board as a whole")
        }
        _ => format!(
            "{BLUE}|{BLUE:#} {}{RED}^{RED:#}",
            " ".repeat(console::measure_text_width(before))
        ),
    };
    let lines = [
        headline(error.reason()),
        location,
        format!("{BLUE}{margin} |{BLUE:#}"),
        format!("{BLUE}{line} |{BLUE:#} {before}{after}"),
        format!("{margin} {pointer}"),
    ];
    lines.join("\n")
}
