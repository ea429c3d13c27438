//! Runs the program on boards, several at a time, and decides whether it was right.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use marble_escape::{Board, Direction, Outcome};

use super::process::{End, Program, Run};
use crate::failure::Failure;
use crate::interrupt;
use crate::problem::Problem;

pub struct Judge {
    pub problem: Problem,
    pub program: Program,
}

pub struct Counterexample {
    pub board: Board,
    pub run: Run,
}

impl Judge {
    /// The failure with the lowest index below `count`, whichever thread meets it. Boards are
    /// started in order, on the threads of the current pool, until `stop` or Ctrl-C.
    pub fn first_failure(
        &self,
        count: usize,
        board_at: impl Fn(usize) -> Board + Sync,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Option<(usize, Counterexample)>, Failure> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let failures = rayon::broadcast(|_| {
            loop {
                let index = next.fetch_add(1, Relaxed);
                let cancelled = || index >= end.load(Relaxed) || stop() || interrupt::requested();
                if cancelled() {
                    return None;
                }
                if let Some(found) = self.try_board(board_at(index), cancelled).transpose() {
                    end.fetch_min(index, Relaxed);
                    return Some((index, found));
                }
            }
        });
        let first = failures.into_iter().flatten().min_by_key(|(index, _)| *index);
        first.map(|(index, found)| Ok((index, found?))).transpose()
    }

    fn try_board(
        &self,
        board: Board,
        cancelled: impl Fn() -> bool,
    ) -> Result<Option<Counterexample>, Failure> {
        let run = self.program.run(&board.to_string(), cancelled).map_err(|error| {
            Failure::Usage(format!("cannot run {}: {error}", self.program.words[0].display()))
        })?;
        let passed = match run.end {
            End::Exited(status) => {
                status.success() && self.accepts(&board, &String::from_utf8_lossy(&run.output))
            }
            End::Cancelled => true,
            End::TimedOut | End::Flooded => false,
        };
        Ok((!passed).then_some(Counterexample { board, run }))
    }

    pub fn expected(&self, board: &Board) -> String {
        let mut text = Vec::new();
        self.problem.write_answers(&[*board], self.problem.limit(), &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    fn accepts(&self, board: &Board, output: &str) -> bool {
        let expected = self.expected(board);
        match (&lines(&expected)[..], &lines(output)[..]) {
            ([tilts, best], [their_tilts, path]) => {
                tilts == their_tilts && path.len() == best.len() && wins(board, path)
            }
            (expected, output) => expected == output,
        }
    }
}

/// The lines without trailing white space.
fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether a path in capital letters wins, with its last tilt.
fn wins(board: &Board, path: &str) -> bool {
    let end = path.chars().try_fold(Outcome::Playing(*board), |outcome, letter| {
        let direction =
            Direction::from_letter(letter).filter(|direction| direction.letter() == letter)?;
        let Outcome::Playing(board) = outcome else { return None };
        Some(board.tilt(direction).outcome())
    });
    end == Some(Outcome::Won)
}
