//! Solves a board, plays the solution, and asks for the hardest placement on the same layout.

use marble_escape::{Board, Limit, Outcome, PreparedLayout, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut board = Board::parse("4 6\n######\n#.B.R#\n##O###\n######\n")?;
    let moves = Solver::new().moves(&board, Limit::JUDGE).ok_or("no solution")?;
    println!("{} {moves}", moves.tilts());

    for direction in moves.iter() {
        match board.tilt(direction).outcome() {
            Outcome::Playing(next) => board = next,
            end => println!("{end:?} by tilting {direction:?}"),
        }
    }

    let (hardest, tilts) =
        PreparedLayout::new(board.layout()).hardest().ok_or("no placement wins")?;
    println!("red on {} and blue on {} take {tilts} tilts", hardest.red(), hardest.blue());
    Ok(())
}
