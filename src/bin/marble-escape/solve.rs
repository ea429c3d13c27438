//! `solve`: a stream of boards in, a stream of answers out.
//!
//! Boards are answered in batches of whatever one read brought, which bounds the memory and
//! flushes the answers before the next wait. From the first large batch on, one thread reads the
//! next batch while the others solve this one.

use std::io::Write;

use marble_escape::{Board, Limit, ParseErrorKind, Solver, Verdict};
use rayon::prelude::*;

use crate::failure::Failure;
use crate::input::{Boards, Files};
use crate::options::{Format, Threads};
use crate::output;
use crate::problem::{Problem, letters};

/// The boards that one thread solves at a time.
const SHARE: usize = 128;
/// A smaller batch is solved sooner than another thread wakes up.
const WORTH_SHARING: usize = 4 * SHARE;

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
    /// JSON tells a board over the limit from an unsolvable one
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    threads: Threads,
    /// Print `error` for a bad board and go on; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

fn limit(text: &str) -> Result<Limit, &'static str> {
    match text.parse() {
        Ok(tilts) => Ok(Limit::at_most(tilts)),
        Err(error) if text == "none" || *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Ok(Limit::NONE)
        }
        Err(_) => Err("it must be a whole number or `none`"),
    }
}

impl Solve {
    pub fn run(&self) -> Result<(), Failure> {
        let mut stream =
            Stream { input: self.files.boards(), batch: Batch::default(), had_failure: false };
        stream.batch.fill(&mut stream.input);
        let mut may_share = None;
        while !stream.batch.is_end() {
            if stream.batch.is_worth_sharing()
                && *may_share.get_or_insert_with(|| self.threads.count() > 1)
            {
                self.threads.pool()?.install(|| self.on_many_threads(&mut stream))?;
            } else {
                self.on_this_thread(&mut stream)?;
            }
        }
        if stream.had_failure { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Answers the batch and reads the next.
    fn on_this_thread(&self, stream: &mut Stream) -> Result<(), Failure> {
        output::print(self.answers(&stream.batch.boards))?;
        if let Some(failure) = stream.batch.failure.take() {
            if !self.keep_going {
                return Err(failure);
            }
            output::print(self.error_line(&failure))?;
            stream.input.report(&failure);
            stream.had_failure = true;
        }
        stream.batch.fill(&mut stream.input);
        Ok(())
    }

    /// Answers all the remaining batches.
    fn on_many_threads(&self, stream: &mut Stream) -> Result<(), Failure> {
        let mut next = Batch::default();
        while !stream.batch.is_end() {
            if !stream.batch.is_worth_sharing() {
                self.on_this_thread(stream)?;
                continue;
            }
            // Reading comes first, so that it stays on this thread. A thread that took it on
            // while solving could wait for input with the answers still unwritten.
            let ((), written) = rayon::join(
                || next.fill(&mut stream.input),
                || {
                    let shares = stream.batch.boards.par_chunks(SHARE).with_max_len(1);
                    output::print(
                        shares.map(|boards| self.answers(boards)).collect::<Vec<_>>().concat(),
                    )
                },
            );
            written?;
            std::mem::swap(&mut stream.batch, &mut next);
        }
        Ok(())
    }

    fn answers(&self, boards: &[Board]) -> Vec<u8> {
        let (solver, limit) = (Solver::new(), self.limit.unwrap_or(self.problem.limit()));
        let mut text = Vec::with_capacity(3 * boards.len());
        for board in boards {
            match self.format {
                Format::Judge => self.problem.write_answer(solver, board, limit, &mut text),
                Format::Json => write_json(&solver.verdict(board, limit), &mut text),
            }
        }
        text
    }

    /// What stands in the place of a bad board's answer. A file with no board has no such place.
    fn error_line(&self, failure: &Failure) -> String {
        let Failure::Refused { error, .. } = failure else { return String::new() };
        match self.format {
            _ if error.kind() == ParseErrorKind::NoBoard => String::new(),
            Format::Judge => "error\n".into(),
            Format::Json => {
                let object = serde_json::json!({
                    "status": "error",
                    "tilts": null,
                    "moves": null,
                    "message": error.kind().to_string(),
                    "line": error.line(),
                    "column": error.column(),
                });
                format!("{object}\n")
            }
        }
    }
}

/// Without a JSON library, which would take longer than the search. Nothing here needs escaping.
fn write_json(verdict: &Verdict, text: &mut Vec<u8>) {
    let (status, moves) = match verdict {
        Verdict::Solved(moves) => ("solved", moves),
        Verdict::OverLimit(moves) => ("over-limit", moves),
        Verdict::Unsolvable => {
            return text.extend(b"{\"status\":\"unsolvable\",\"tilts\":null,\"moves\":null}\n");
        }
    };
    write!(text, r#"{{"status":"{status}","tilts":{},"moves":""#, moves.tilts())
        .expect("a Vec takes any write");
    text.extend(letters(moves));
    text.extend(b"\"}\n");
}

struct Stream {
    input: Boards,
    /// Read, and not answered yet.
    batch: Batch,
    had_failure: bool,
}

#[derive(Default)]
struct Batch {
    boards: Vec<Board>,
    /// What came after the boards.
    failure: Option<Failure>,
}

impl Batch {
    /// Waits for one board, and takes all that came with it.
    fn fill(&mut self, input: &mut Boards) {
        self.boards.clear();
        while self.failure.is_none() && (self.boards.is_empty() || input.is_ready()) {
            match input.next() {
                Some(Ok(board)) => self.boards.push(board),
                Some(Err(failure)) => self.failure = Some(failure),
                None => break,
            }
        }
    }

    fn is_end(&self) -> bool {
        self.boards.is_empty() && self.failure.is_none()
    }

    fn is_worth_sharing(&self) -> bool {
        self.boards.len() >= WORTH_SHARING && self.failure.is_none()
    }
}
