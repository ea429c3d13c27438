//! The test boards that target no particular mistake: the user's own, and plain random ones.

use std::collections::HashSet;
use std::path::Path;

use marble_escape::internals::front_ends::Random;
use marble_escape::{Board, Size};

use super::editable::STRIDE;
use crate::failure::Failure;
use crate::input::Files;

/// Reads the file of `--boards`. A board that the judge would not allow is an error, because a
/// correct solution may rely on the judge's limits: one hole, and at most [`STRIDE`] (10) rows and
/// columns.
pub fn own(path: &Path) -> Result<Vec<Board>, Failure> {
    let legal = |(board, number): (Result<Board, Failure>, usize)| {
        let board = board?;
        let size = board.layout().size();
        let holes = board.to_grid().iter().filter(|&&cell| cell == b'O').count();
        let violation = match holes {
            _ if size.rows().max(size.columns()) > STRIDE => format!("is {size}"),
            1 => return Ok(board),
            _ => format!("has {holes} holes"),
        };
        Err(Failure::Failed(format!(
            "board {number} of {} {violation}; the judge's boards are at most 10x10, with one hole",
            path.display()
        )))
    };
    Files::only(path).boards().zip(1..).map(legal).collect()
}

/// An endless sequence of random boards with 3 to 10 rows and columns, for the mistakes that no
/// [targeted](super::targeted) board exposes. Every second board is drawn at 6×6 or smaller,
/// because the marbles, the hole and the border interact more often on a small board.
pub fn random(seed: u64) -> impl Iterator<Item = Board> {
    let (mut random, mut tiny) = (Random::new(seed), HashSet::new());
    let longest_sides = [6, 10].into_iter().cycle();
    // Skip repeats, but only among boards of up to 9 inner cells. Larger sizes have so many boards
    // that repeats are rare.
    longest_sides.map(move |longest| random_board(3, longest, &mut random)).filter(move |board| {
        let size = board.layout().size();
        (size.rows() - 2) * (size.columns() - 2) > 9 || tiny.insert(*board)
    })
}

/// A random one-hole board with `shortest..=longest` rows and columns, and a wall density below
/// 45%. It draws again if the size, such as 3×3 or 3×4, has no room for the marbles and the hole.
pub fn random_board(shortest: usize, longest: usize, random: &mut Random) -> Board {
    loop {
        let [rows, columns] = [(); 2].map(|()| shortest + random.below(longest - shortest + 1));
        let (holes, walls_per_thousand) = (1, random.below(450));
        if let Some(board) = Size::new(rows, columns)
            .ok()
            .and_then(|size| random.board_with_density(size, holes, walls_per_thousand))
        {
            return board;
        }
    }
}
