//! The program's error type. Every command returns a [`Failure`] to `main`, so that the form of the
//! messages and the exit statuses are decided in one place.

use std::io;
use std::process::ExitCode;

use marble_escape::{ParseError, ParseErrorKind as Kind};

use crate::terminal::{self, BLUE, BOLD, RED, escape_unprintable, is_unprintable};

pub enum Failure {
    /// Wrong usage that clap found.
    Arguments(clap::Error),
    /// Any other wrong usage.
    Usage(String),
    /// An operation failed, such as reading a file. The string is the message.
    Failed(String),
    /// The input named `source` has text that is not a valid board.
    InvalidInput { source: String, error: ParseError },
    /// The error has been printed already, and only the exit status is left to set.
    Reported,
    /// The reader of standard output has closed the pipe, as `head` does. The program ends quietly,
    /// with exit status 0.
    ClosedPipe,
}

impl Failure {
    /// The failure for an error in writing to standard output.
    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write the output: {error}")),
        }
    }

    /// Prints the message, and returns the exit status.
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

/// The first line of an error message. `{RED}` turns a style on, and `{RED:#}` turns it off.
fn headline(message: impl std::fmt::Display) -> String {
    format!("{RED}error{RED:#}{BOLD}: {}{BOLD:#}", escape_unprintable(message))
}

/// clap's message for wrong usage. clap quotes arguments verbatim, so an argument could send escape
/// sequences to the terminal. If any argument has an unprintable character, the message is
/// therefore escaped, and loses its colours.
fn usage_message(error: &clap::Error) -> String {
    if std::env::args_os().any(|argument| argument.to_string_lossy().contains(is_unprintable)) {
        error.render().to_string().lines().map(|line| escape_unprintable(line) + "\n").collect()
    } else {
        error.render().ansi().to_string()
    }
}

/// Formats a parse error as rustc does, with the line of input and a caret:
///
/// ```text
/// error: 'X' is not a cell (# . O R B)
///  --> board.txt:3:4
///   |
/// 3 | #R.XB#
///   |    ^
/// ```
fn snippet(source: &str, error: &ParseError) -> String {
    // `before` and `after` are the line's text on either side of the error, already safe to print.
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
