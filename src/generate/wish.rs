//! Which boards a generator is asked for.

use std::fmt;

use crate::board::Size;

#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub size: Size,
    pub answer: Answer,
    pub one_solution: bool,
    pub holes: usize,
    pub wall_percent: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Any,
    /// The fewest and the most tilts.
    Between(u32, u32),
    Unsolvable,
}

impl Wish {
    /// The number of inner walls, if it is fixed.
    pub fn walls(&self) -> Option<usize> {
        let cells = self.size.inner_cells();
        self.wall_percent.map(|percent| (cells * percent.min(100) as usize + 50) / 100)
    }

    /// Whether there is plainly no such board.
    pub fn is_hopeless(&self) -> bool {
        let cells = self.size.inner_cells();
        let fits = self.holes.saturating_add(2 + self.walls().unwrap_or(0)) <= cells;
        let has_answer = match self.answer {
            Answer::Any => true,
            // A shortest solution never meets a placement twice.
            Answer::Between(fewest, most) => fewest.max(1) <= most.min(cells.pow(2) as u32),
            Answer::Unsolvable => !self.one_solution,
        };
        !(fits && has_answer && self.holes > 0)
    }

    /// Whether each attempt goes on with the random numbers where the last one stopped. That is what
    /// these wishes' boards for a seed are. For any other, each attempt has a sequence of its own.
    pub fn is_one_chain(&self) -> bool {
        let is_any_or_exact = match self.answer {
            Answer::Any => true,
            Answer::Between(fewest, most) => fewest == most,
            Answer::Unsolvable => false,
        };
        is_any_or_exact && self.holes == 1 && self.wall_percent.is_none()
    }

    /// Whether it takes an attempt to know where the next one starts.
    pub fn has_uneven_attempts(&self) -> bool {
        self.is_one_chain() && self.answer != Answer::Any
    }
}

impl fmt::Display for Wish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unsolvable = if self.answer == Answer::Unsolvable { "unsolvable " } else { "" };
        write!(f, "{unsolvable}{} board", self.size)?;
        match self.answer {
            Answer::Between(1, 1) => write!(f, " of exactly 1 tilt")?,
            Answer::Between(fewest, u32::MAX) => write!(f, " of {fewest} or more tilts")?,
            Answer::Between(fewest, most) if fewest == most => {
                write!(f, " of exactly {most} tilts")?
            }
            Answer::Between(fewest, most) => write!(f, " of {fewest} to {most} tilts")?,
            Answer::Any | Answer::Unsolvable => {}
        }
        let extras = [
            self.one_solution.then(|| "one shortest solution".into()),
            (self.holes != 1).then(|| format!("{} holes", self.holes)),
            self.wall_percent.map(|percent| format!("{percent}% walls")),
        ];
        let mut extras = extras.into_iter().flatten().enumerate();
        extras.try_for_each(|(i, extra)| {
            write!(f, " {} {extra}", if i == 0 { "with" } else { "and" })
        })
    }
}
