//! The `show` command: draws each board's solution, or the user's own moves, tilt by tilt.

use marble_escape::{Board, Direction};

use crate::draw::{self, Replay};
use crate::failure::Failure;
use crate::input::Files;
use crate::{output, terminal};

/// Draw the solution tilt by tilt
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  marble-escape show board.txt
  marble-escape show --moves LDRU board.txt
  marble-escape show --svg board.txt > solution.svg")]
pub struct Show {
    #[command(flatten)]
    files: Files,
    /// Play these moves instead, and say where they go wrong
    #[arg(long, value_name = "LDRU…", value_parser = Direction::from_letters)]
    // clap reads a type that is spelled `Vec` as an option that may repeat. With the full path, the
    // whole list is one value.
    moves: Option<std::vec::Vec<Direction>>,
    /// Write one SVG picture of all the boards
    #[arg(long)]
    svg: bool,
}

impl Show {
    pub fn run(&self) -> Result<(), Failure> {
        if self.svg {
            return self.draw_svg();
        }
        let width = terminal::width();
        for (index, board) in self.files.boards().enumerate() {
            let picture = draw::text::draw(&self.replay(&board?), width);
            output::print_styled(&if index == 0 { picture } else { format!("\n{picture}") })?;
        }
        Ok(())
    }

    /// Draws all the boards in one picture. If a board is invalid, the boards before it are still
    /// drawn.
    fn draw_svg(&self) -> Result<(), Failure> {
        let mut boards = Vec::new();
        let read = self.files.boards().try_for_each(|board| board.map(|board| boards.push(board)));
        if !boards.is_empty() {
            draw::svg::draw(boards.iter().map(|board| self.replay(board)))
                .try_for_each(output::print)?;
        }
        read
    }

    fn replay(&self, board: &Board) -> Replay {
        match &self.moves {
            Some(directions) => Replay::of_moves(board, directions),
            None => Replay::of_solution(board),
        }
    }
}
