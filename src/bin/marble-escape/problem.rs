//! The judge's four problems: their limits, and what each wants printed.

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

    #[inline]
    pub fn write_answer(self, solver: Solver, board: &Board, limit: Limit, text: &mut Vec<u8>) {
        match self {
            Self::Possible => {
                text.extend([b'0' + u8::from(solver.min_tilts(board, limit).is_some()), b'\n'])
            }
            Self::Count | Self::Unlimited => write_count(solver.min_tilts(board, limit), text),
            Self::Moves => {
                let moves = solver.moves(board, limit);
                write_count(moves.as_ref().map(Moves::tilts), text);
                if let Some(moves) = moves {
                    text.extend(letters(&moves));
                    text.push(b'\n');
                }
            }
        }
    }
}

pub fn letters(moves: &Moves) -> impl Iterator<Item = u8> {
    moves.iter().map(|direction| Direction::letter(direction) as u8)
}

#[inline]
fn write_count(tilts: Option<u32>, text: &mut Vec<u8>) {
    match tilts {
        None => text.extend(b"-1\n"),
        Some(digit @ ..10) => text.extend([b'0' + digit as u8, b'\n']),
        Some(tilts) => writeln!(text, "{tilts}").expect("a Vec takes any write"),
    }
}
