//! Writes the report on a failing board for the author of the program.
//!
//! The report has two parts. The *details* come first, and may scroll off the screen. The short
//! *verdict* comes last, after the board itself, so that it stays in view.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use marble_escape::{Limit, Solver};

use super::evidence::Evidence;
use super::invisible::escape_invisible;
use super::process::{Ending, MAX_OUTPUT_BYTES};
use super::shell::quoted;
use super::shrink::Shrunk;
use super::symptoms;
use super::tester::{self, Tester, Trial};
use crate::draw::{self, Replay};
use crate::terminal::{self, BOLD, RED, count_of};

/// The details quote at most this many lines of the program's output, and this many characters of
/// each line.
const DETAIL_LINES: usize = 10;
const DETAIL_LENGTH: usize = 200;
/// The verdict quotes at most this many lines, and this many characters of each line.
const BRIEF_LINES: usize = 3;
const BRIEF_LENGTH: usize = 60;

pub struct Report<'a> {
    pub tester: &'a Tester,
    pub shrunk: Shrunk,
    /// Names the board that failed first, before shrinking, such as "board 7".
    pub first_failure: String,
    /// A sentence for each likely cause.
    pub causes: Vec<String>,
    pub evidence: Evidence,
}

impl Report<'_> {
    /// The first part: the board and its solution, the program's output if it is too long for the
    /// verdict, the end of its standard error, and a command that repeats the run. `saved` is the
    /// file that the board was saved to.
    pub fn details(&self, saved: Option<&Path>) -> String {
        let Trial { board, run } = &self.shrunk.trial;
        let mut text = match symptoms::always_crashes(&self.evidence) {
            true => {
                format!("{RED}The program fails on every board{RED:#}{}.\n", self.error_summary().1)
            }
            false => self.board_and_solution(),
        };
        if brief(&run.output).ends_with('…') {
            let more = run.output.lines().nth(DETAIL_LINES).map(|_| "…");
            let lines = run.output.lines().take(DETAIL_LINES).chain(more);
            text += &section("The program printed", &indented(lines));
        }
        if !run.stderr_tail.trim().is_empty() {
            let skipped = run.stderr_tail.lines().count().saturating_sub(DETAIL_LINES);
            let lines = run.stderr_tail.lines().skip(skipped);
            text += &section("The end of its standard error", &indented(lines));
        }

        let command: Vec<_> = self.tester.program.argv.iter().map(|word| quoted(word)).collect();
        let command = self.tester.stack.wrap_command(&command.join(" "));
        let board = board.to_string().replace('\n', "\\n");
        // The command reads a file rather than a pipe, as the program did under `check`. Some
        // programs rely on that.
        let command = match saved {
            Some(path) => format!("{command} < {}", quoted(path.as_os_str())),
            None => format!("f=$(mktemp) && printf '{board}' > \"$f\" && {command} < \"$f\""),
        };
        text + &section("To see it again", &format!("    {command}\n"))
    }

    /// The kind of failure, the shrunk board, and a drawing of the board's shortest solution.
    fn board_and_solution(&self) -> String {
        let board = &self.shrunk.trial.board;
        let shrinking = if self.shrunk.is_minimal {
            "Shrunk as far as it goes"
        } else {
            "Shrinking was cut short at"
        };
        let text = format!(
            "{RED}{}{RED:#} on {}. {shrinking}:\n{}",
            self.error_summary().0,
            self.first_failure,
            indented(board.to_string().lines())
        );
        let solution = draw::text::draw(&Replay::of_solution(board), terminal::width());
        let title = match self.tilts_over_the_limit() {
            Some(_) => "The shortest solution, which is over the limit",
            None => "The right solution",
        };
        text + &section(title, &solution)
    }

    /// The last part: the likely causes, the kind of failure, and the expected and printed answers.
    /// Together with the board above it, the verdict fits a screen of 24 lines.
    pub fn verdict(&self) -> String {
        let Trial { board, run } = &self.shrunk.trial;
        let mut text = String::from("\n");
        for (index, cause) in self.causes.iter().enumerate() {
            let lead = if index == 0 { "Likely cause" } else { "Or" };
            text += &format!("{BOLD}{lead}:{BOLD:#} {cause}\n");
        }
        if self.shrunk.is_flaky {
            text += "A second run passed this board, so the program does not always do the same.\n";
        }
        if let Some(sentence) =
            symptoms::input_independence(&self.evidence).filter(|_| self.causes.is_empty())
        {
            text += &format!("{sentence}\n");
        }
        // A stack overflow raises SIGABRT in a Rust program, and SIGSEGV in a C program.
        let may_be_the_stack = matches!(run.ending.signal(), Some(libc::SIGSEGV | libc::SIGABRT));
        let stack = &self.tester.stack;
        let notes = [stack.note_if_raised(), stack.note_if_capped().filter(|_| may_be_the_stack)];
        for note in notes.iter().flatten() {
            text += &format!("{note}\n");
        }
        if run.ending == Ending::TimedOut {
            text += "If your judge allows more time, as Codetree does, raise --timeout.\n";
        }
        let (kind, detail) = self.error_summary();
        let reason = self.tilts_over_the_limit().map_or(String::new(), |tilts| {
            format!("  (a win takes {}, and only 10 are allowed)", count_of(tilts, "tilt"))
        });
        format!(
            "{text}{RED}{kind}{RED:#}{detail}\n{BOLD}Expected:{BOLD:#} {}{reason}\n\
             {BOLD}Printed:{BOLD:#}  {}\n",
            brief(&self.tester.expected(board)),
            brief(&run.output),
        )
    }

    /// The kind of failure, such as "Crash", and a detail in parentheses to print after it.
    fn error_summary(&self) -> (&'static str, String) {
        match self.shrunk.trial.run.ending {
            Ending::Finished => ("Wrong answer", String::new()),
            Ending::Crashed(status) => ("Crash", format!(" ({})", ExitStatus::from_raw(status))),
            Ending::TooMuchOutput => {
                ("Too much output", format!(" (over {} MiB)", MAX_OUTPUT_BYTES >> 20))
            }
            Ending::TimedOut => {
                let seconds = self.tester.program.timeout.as_secs_f64();
                ("Time-out", format!(" (killed after {seconds} s, twice)"))
            }
        }
    }

    /// The board's fewest tilts, if it can be won but not within the problem's limit.
    fn tilts_over_the_limit(&self) -> Option<u32> {
        let tilts = Solver::new().min_tilts(&self.shrunk.trial.board, Limit::NONE);
        tilts.filter(|&tilts| !self.tester.problem.limit().allows(tilts))
    }
}

/// A bold title above `body`. `{BOLD}` turns the style on, and `{BOLD:#}` turns it off.
fn section(title: &str, body: &str) -> String {
    format!("\n{BOLD}{title}:{BOLD:#}\n{body}")
}

/// The start of an output, for the verdict. It ends in `…` if it was cut. Later lines are indented
/// to align with the first, which follows "Expected: ".
fn brief(output: &str) -> String {
    let lines: Vec<_> = tester::lines(output).into_iter().map(with_indent_shown).collect();
    let cut = |line: &String| line.chars().take(BRIEF_LENGTH).collect::<String>();
    let shown: Vec<_> = lines.iter().take(BRIEF_LINES).map(cut).collect();
    match shown.join("\n          ") {
        _ if lines.is_empty() => "(nothing)".into(),
        text if shown == lines => text,
        text => text + " …",
    }
}

/// Escapes a line's invisible characters, and also a leading space, which makes an answer wrong but
/// is hard to see.
fn with_indent_shown(line: &str) -> String {
    match line.strip_prefix(' ') {
        Some(rest) => format!("{}{}", ' '.escape_unicode(), escape_invisible(rest)),
        None => escape_invisible(line),
    }
}

/// Formats lines as an indented block, with long lines cut and invisible characters escaped.
fn indented<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let cut =
        |line: &str| line.replace('\t', "    ").chars().take(DETAIL_LENGTH).collect::<String>();
    lines.into_iter().map(|line| format!("    {}\n", escape_invisible(&cut(line)))).collect()
}
