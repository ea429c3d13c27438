//! Explains a counterexample to the author of the program.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::judge::{Counterexample, Judge};
use super::process::{End, MOST_OUTPUT};
use super::shrink::Shrunk;
use crate::draw::{self, Replay};
use crate::terminal::{self, BOLD, RED, is_unprintable, printable};

/// How much of the program's output is quoted.
const LINES: usize = 10;
const LINE_LENGTH: usize = 200;

pub fn explain(judge: &Judge, shrunk: &Shrunk, number: usize, saved: Option<&Path>) -> String {
    let Counterexample { board, run } = &shrunk.counterexample;
    let (fault, ending) = match run.end {
        End::Exited(status) if status.success() => ("Wrong answer", "exit status 0".into()),
        End::Exited(status) => {
            let code = status.code();
            ("Crash", code.map_or(status.to_string(), |code| format!("exit status {code}")))
        }
        End::Flooded => {
            ("Too much output", format!("killed after printing over {} MiB", MOST_OUTPUT >> 20))
        }
        End::TimedOut | End::Cancelled => {
            ("Time-out", format!("killed after {} s", judge.program.timeout.as_secs_f64()))
        }
    };
    let shrinking =
        if shrunk.is_minimal { "Shrunk as far as it goes" } else { "Shrinking was cut short at" };
    let (output, errors) =
        (String::from_utf8_lossy(&run.output), String::from_utf8_lossy(&run.error_tail));

    let mut text = format!(
        "{RED}{fault}{RED:#} on board {number}. {shrinking}:\n{}",
        indented(board.to_string().lines())
    );
    text += &section("Expected", &indented(judge.expected(board).lines()));
    text += &section("The program printed", &first_lines(output.trim_end()));
    text += &section("It ended with", &indented([ending.as_str()]));
    if !errors.trim().is_empty() {
        let skipped = errors.lines().count().saturating_sub(LINES);
        text += &section("The end of its standard error", &indented(errors.lines().skip(skipped)));
    }
    text += &section(
        "The right solution",
        &draw::text::draw(&Replay::of_solution(board), terminal::width()),
    );

    let command: Vec<_> = judge.program.words.iter().map(|word| quoted(word)).collect();
    let command = match saved {
        Some(path) => format!("{} < {}", command.join(" "), quoted(path.as_os_str())),
        None => {
            format!("printf '{}' | {}", board.to_string().replace('\n', "\\n"), command.join(" "))
        }
    };
    text + &section("To see it again", &format!("    {command}"))
}

fn section(title: &str, body: &str) -> String {
    format!("\n{BOLD}{title}:{BOLD:#}\n{body}")
}

fn first_lines(text: &str) -> String {
    if text.is_empty() {
        return indented(["(nothing)"]);
    }
    indented(text.lines().take(LINES).chain(text.lines().nth(LINES).map(|_| "…")))
}

fn indented<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let cut = |line: &str| line.replace('\t', "    ").chars().take(LINE_LENGTH).collect::<String>();
    lines.into_iter().map(|line| format!("    {}\n", printable(cut(line)))).collect()
}

/// A word as a shell reads it back, with nothing unprintable in it.
fn quoted(word: &OsStr) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "+,-./:@_".contains(character);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) if !text.contains(is_unprintable) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    }
}
