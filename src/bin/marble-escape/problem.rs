//! The judge's four variants of the puzzle, which differ in their limit on tilts and in what they
//! print. `solve` prints its answers with this module, and `check` gets its expected answers from
//! it.

use std::io::Write;

use marble_escape::{Board, Direction, Limit, Moves, Solver};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// 1 if 10 tilts are enough, else 0
    #[value(name = "13459")]
    Possible,
    /// The fewest tilts, or -1 if that is more than 10
    #[default]
    #[value(name = "13460")]
    Count,
    /// As 13460, with the moves on a second line
    #[value(name = "15644")]
    Moves,
    /// The fewest tilts with no limit, or -1
    #[value(name = "15653")]
    Unlimited,
}

impl Problem {
    pub fn limit(self) -> Limit {
        if self == Self::Unlimited { Limit::NONE } else { Limit::JUDGE }
    }

    /// The number on the first line of the answer. `tilts` is the fewest tilts, or `None` if there
    /// is no win within the limit.
    ///
    /// Only `check` calls this function, and `check` is compiled only on Unix.
    #[cfg(unix)]
    pub fn number(self, tilts: Option<u32>) -> i64 {
        if self == Self::Possible { tilts.is_some().into() } else { tilts.map_or(-1, i64::from) }
    }

    /// Solves the boards as one batch, and appends their answers to `text` in the judge's format.
    ///
    /// `limit` is usually [`Self::limit`]. It is a parameter because `solve --limit` replaces it.
    pub fn write_answers(self, boards: &[Board], limit: Limit, text: &mut Vec<u8>) {
        match self {
            Self::Possible => {
                for tilts in all_counts(boards, limit) {
                    text.extend([b'0' + u8::from(tilts.is_some()), b'\n']);
                }
            }
            Self::Count | Self::Unlimited => {
                all_counts(boards, limit).into_iter().for_each(|tilts| write_count(tilts, text));
            }
            Self::Moves => {
                for moves in shortest_moves(boards, limit) {
                    write_count(moves.as_ref().map(Moves::tilts), text);
                    if let Some(moves) = moves {
                        text.extend(letters(&moves));
                        text.push(b'\n');
                    }
                }
            }
        }
    }
}

fn all_counts(boards: &[Board], limit: Limit) -> Vec<Option<u32>> {
    let mut results = vec![None; boards.len()];
    Solver::new().min_tilts_into(boards, limit, &mut results).expect("the lengths are equal");
    results
}

pub fn shortest_moves(boards: &[Board], limit: Limit) -> Vec<Option<Moves>> {
    let mut results = vec![None; boards.len()];
    Solver::new().moves_into(boards, limit, &mut results).expect("the lengths are equal");
    results
}

/// The moves as the ASCII letters `L`, `R`, `U` and `D`.
pub fn letters(moves: &Moves) -> impl Iterator<Item = u8> {
    moves.iter().map(|direction| Direction::letter(direction) as u8)
}

/// Appends a line with the number of tilts, or with -1 for `None`.
#[inline]
fn write_count(tilts: Option<u32>, text: &mut Vec<u8>) {
    // The lines for -1 and for 1 to 10, each padded to three bytes. A win takes at least one tilt,
    // so index 0 is free for -1.
    const LINES: &[u8; 33] = b"-1\n1\n 2\n 3\n 4\n 5\n 6\n 7\n 8\n 9\n 10\n";
    let tilts = tilts.unwrap_or(0) as usize;
    match LINES.as_chunks::<3>().0.get(tilts) {
        // A branch on the line's length would often be mispredicted, so always write three bytes,
        // and then drop the padding.
        Some(line) => {
            text.extend(line);
            text.truncate(text.len() - usize::from(line[2] == b' '));
        }
        None => writeln!(text, "{tilts}").expect("a Vec takes any write"),
    }
}
