//! The boards that are not aimed at anything: the user's own, and plain random ones.

use std::collections::HashSet;
use std::path::Path;

use marble_escape::internals::front_ends::Random;
use marble_escape::{Board, Size};

use super::editable::{EditableBoard, STRIDE};
use crate::failure::Failure;
use crate::input::Files;

/// A solution may rely on the judge's limits, so a board beyond them would blame it unfairly.
pub fn own(path: &Path) -> Result<Vec<Board>, Failure> {
    let legal = |(board, number): (Result<Board, Failure>, usize)| {
        let board = board?;
        let size = board.layout().size();
        let holes = EditableBoard::of(&board).cells.iter().filter(|&&cell| cell == b'O').count();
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

/// Endless boards of every size, for the mistakes that nobody has modelled. Every other one is
/// small, because the marbles, the hole and the border then meet in more ways.
pub fn plain(seed: u64) -> impl Iterator<Item = Board> {
    let (mut random, mut tiny) = (Random::new(seed), HashSet::new());
    let longest_sides = [6, 10].into_iter().cycle();
    // Only the tiny sizes have so few boards that repeats would waste runs.
    longest_sides.map(move |longest| random_board(3, longest, &mut random)).filter(move |board| {
        let size = board.layout().size();
        (size.rows() - 2) * (size.columns() - 2) > 9 || tiny.insert(*board)
    })
}

pub fn random_board(shortest: usize, longest: usize, random: &mut Random) -> Board {
    loop {
        let [rows, columns] = [(); 2].map(|()| shortest + random.below(longest - shortest + 1));
        let density = random.below(450);
        if let Some(board) = Size::new(rows, columns)
            .ok()
            .and_then(|size| random.board_with_density(size, 1, density))
        {
            return board;
        }
    }
}
