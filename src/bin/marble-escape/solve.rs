//! The `solve` command: reads a stream of boards, and prints their answers in the same order.
//!
//! The input goes through the ordered [`pipeline`] in chunks, one for each `read` call. A chunk
//! usually starts and ends in the middle of a board, so the work has two parts:
//!
//! - Any thread parses and solves the chunk's *interior*, the whole boards in its middle.
//! - The chunks' two ends are joined, parsed and solved in the stream's order. Errors are handled
//!   in that step too.
//!
//! A chunk's answers are printed without waiting for more input, so another program can talk to
//! `solve` over pipes.

use std::io;

use marble_escape::internals::front_ends::{Interior, Scanner, decoded};
use marble_escape::{Board, Limit, ParseError};

use crate::answers::AnswerWriter;
use crate::failure::Failure;
use crate::input::{Files, InputReporter};
use crate::options::{Format, Threads};
use crate::problem::Problem;
use crate::{output, pipeline};

/// Print the fewest tilts for each board
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  marble-escape solve board.txt
  marble-escape solve --problem 15644 --limit none board.txt
  marble-escape solve --format json --keep-going notes.md")]
pub struct Solve {
    #[command(flatten)]
    files: Files,
    /// The Baekjoon problem to answer
    #[arg(long, value_enum, default_value_t)]
    problem: Problem,
    /// The most tilts allowed, in place of the problem's limit
    #[arg(long, value_name = "N|none", value_parser = limit)]
    limit: Option<Limit>,
    /// The output format. JSON distinguishes a board over the limit from an unsolvable one
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    /// Print `error` for a bad board and go on; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

/// Parses the value of `--limit`.
fn limit(text: &str) -> Result<Limit, &'static str> {
    let digits = text.strip_prefix('+').unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number && text != "none" {
        return Err("it must be a whole number or `none`");
    }
    // Only `none` and a number that overflows a `u32` fail to parse. Such a number means no limit
    // too, because no board needs that many tilts.
    Ok(text.parse().map_or(Limit::NONE, Limit::at_most))
}

impl Solve {
    pub fn run(&self) -> Result<(), Failure> {
        let limit = self.limit.unwrap_or(self.problem.limit());
        let writer = AnswerWriter { problem: self.problem, limit, format: self.format };
        let mut outcome = Ok(());
        for source in self.files.sources() {
            let failure = match source {
                Ok((reporter, bytes)) => {
                    let stream = Stream::new(reporter, writer, self.keep_going);
                    // `decoded` turns UTF-16 with a byte order mark into UTF-8, and passes any
                    // other bytes on.
                    match pipeline::run(Box::new(decoded(bytes)), stream, self.threads) {
                        Ok(()) => continue,
                        // Under `--keep-going`, the stream has printed its errors, so `report`
                        // prints nothing more. The next file is still read.
                        Err(Failure::Reported) => Failure::Reported,
                        Err(failure) => return Err(failure),
                    }
                }
                Err(failure) if self.keep_going => failure,
                Err(failure) => return Err(failure),
            };
            failure.report();
            outcome = Err(Failure::Reported);
        }
        outcome
    }
}

/// The pipeline's job for one input file: the state that passes from each chunk to the next.
struct Stream {
    reporter: InputReporter,
    writer: AnswerWriter,
    keep_going: bool,
    /// Whether an error was reported and skipped under `--keep-going`.
    had_failure: bool,
    /// Parses all the text that the workers' interiors do not cover.
    scanner: Scanner,
    /// The answers that are not printed yet.
    answers: Vec<u8>,
}

/// One thread's state: the interior of its current chunk, and the answers for the interior's
/// boards.
struct Worker {
    writer: AnswerWriter,
    interior: Interior,
    answers: Vec<u8>,
}

impl pipeline::Job for Stream {
    type Worker = Worker;

    fn worker(&self) -> Worker {
        Worker { writer: self.writer, interior: Interior::default(), answers: Vec::new() }
    }

    fn prepare(worker: &mut Worker, chunk: &[u8]) {
        worker.answers.clear();
        worker.writer.write_answers(worker.interior.read(chunk), &mut worker.answers);
    }

    fn deliver(&mut self, worker: &Worker, chunk: io::Result<&[u8]>) -> Result<(), Failure> {
        // The stream ends with an empty chunk or with a read error.
        let is_last = !matches!(chunk, Ok([_, ..]));
        let answered = self.answer(worker, chunk).and_then(|()| self.print());
        if is_last || answered.is_err() {
            self.reporter.end_progress();
        }
        answered?;
        if is_last && self.had_failure { Err(Failure::Reported) } else { Ok(()) }
    }
}

impl Stream {
    fn new(reporter: InputReporter, writer: AnswerWriter, keep_going: bool) -> Self {
        let (scanner, answers) = (Scanner::default(), Vec::new());
        Self { reporter, writer, keep_going, had_failure: false, scanner, answers }
    }

    /// Collects a chunk's answers in order: for the boards before the interior, in it, and after
    /// it.
    fn answer(&mut self, worker: &Worker, chunk: io::Result<&[u8]>) -> Result<(), Failure> {
        let chunk = match chunk {
            Ok(chunk) => chunk,
            Err(error) => return self.fail(self.reporter.cannot_read(error)),
        };
        // `interior` is the index in `found` where the interior's boards belong. It is `None` if
        // the scanner could not use the interior, and has parsed the whole chunk itself.
        let (mut found, interior) = self.scanner.join(chunk, &worker.interior);
        let (head, tail) = found.make_contiguous().split_at(interior.unwrap_or(0));
        self.answer_each(head)?;
        if interior.is_some() {
            self.answers.extend(&worker.answers);
        }
        self.answer_each(tail)
    }

    /// Answers each board and handles each error, in order. The boards between two errors are
    /// solved as one batch.
    fn answer_each(&mut self, found: &[Result<Board, ParseError>]) -> Result<(), Failure> {
        for group in found.split_inclusive(Result::is_err) {
            let boards = Vec::from_iter(group.iter().flatten().copied());
            self.writer.write_answers(&boards, &mut self.answers);
            if let [.., Err(error)] = group {
                if self.keep_going {
                    self.writer.write_error(error, &mut self.answers);
                }
                self.fail(self.reporter.invalid_input(error.clone()))?;
            }
        }
        Ok(())
    }

    /// Prints the answers that precede a failure. Then it returns the failure or, under
    /// `--keep-going`, reports the failure and lets the stream go on.
    fn fail(&mut self, failure: Failure) -> Result<(), Failure> {
        self.print()?;
        if !self.keep_going {
            return Err(failure);
        }
        self.reporter.report(&failure);
        self.had_failure = true;
        Ok(())
    }

    fn print(&mut self) -> Result<(), Failure> {
        output::print(self.answers.drain(..).as_slice())
    }
}
