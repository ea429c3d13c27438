//! Tests of the program, run as its users run it.

#[cfg(unix)]
mod check;
mod commands;
mod docs;
#[cfg(unix)]
mod processes;
mod solve;

use std::io::Write;
use std::process::{Command, Output, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_marble-escape");

/// Solved by LD.
const TWO_TILTS: &str = "4 6\n######\n#.B.R#\n##O###\n######\n";
const UNSOLVABLE: &str = "3 5\n#####\n#OBR#\n#####\n";

#[derive(Debug, PartialEq)]
struct Finished {
    status: i32,
    out: String,
    errors: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let [out, errors] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code().unwrap(), out, errors }
    }
}

fn program(arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split_whitespace()).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    // A faulty solution that panics would else spend its time on a backtrace.
    command.env_remove("RUST_BACKTRACE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Finished {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may rightly end without reading everything.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap().into()
    })
}

fn run(arguments: &str, input: &str) -> Finished {
    finish(&mut program(arguments), input)
}

/// The output of a run that must succeed.
fn output(arguments: &str, input: &str) -> String {
    let finished = run(arguments, input);
    assert_eq!(finished.status, 0, "{arguments}: {}", finished.errors);
    finished.out
}
