//! The rules of one tilt.

use super::mask::Mask;
use super::{Board, Cell, Direction};

/// Where one tilt took the marbles, and what that means for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tilt {
    /// Unlike any other board, this one may have a marble in a hole.
    end: Board,
}

/// How the game stands after a tilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Both marbles are still on the board.
    Playing(Board),
    /// Red fell and blue did not.
    Won,
    /// Blue fell, with or without red.
    Lost,
}

impl Board {
    /// Plays one tilt.
    ///
    /// ```
    /// use marble_escape::{Board, Cell, Direction, Outcome};
    ///
    /// let board = Board::parse("3 7\n#######\n#.R.OB#\n#######")?;
    /// assert_eq!(board.tilt(Direction::Right).outcome(), Outcome::Won);
    /// assert_eq!(board.tilt(Direction::Left).outcome(), Outcome::Lost);
    /// assert_eq!(board.tilt(Direction::Left).red(), Cell::new(1, 1));
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn tilt(&self, direction: Direction) -> Tilt {
        let rolling = self.layout.rolling(direction);
        let step = self.layout.size().step(direction) as u8;
        let roll = |mut marble: u8, other: u8| {
            while rolling.has(marble) {
                let next = if direction.is_forward() { marble + step } else { marble - step };
                if next == other && !self.layout.holes().has(other) {
                    break;
                }
                marble = next;
            }
            marble
        };
        // The marble in front goes first, so that it blocks the other only where it ends.
        let mut end = *self;
        if (self.red > self.blue) == direction.is_forward() {
            end.red = roll(end.red, end.blue);
            end.blue = roll(end.blue, end.red);
        } else {
            end.blue = roll(end.blue, end.red);
            end.red = roll(end.red, end.blue);
        }
        Tilt { end }
    }
}

impl Tilt {
    /// Whether the game is won, is lost or goes on.
    pub fn outcome(&self) -> Outcome {
        let holes = self.end.layout.holes();
        if holes.has(self.end.blue) {
            Outcome::Lost
        } else if holes.has(self.end.red) {
            Outcome::Won
        } else {
            Outcome::Playing(self.end)
        }
    }

    /// Where red came to rest, or the hole that it fell into.
    pub fn red(&self) -> Cell {
        self.end.red()
    }

    /// Where blue came to rest, or the hole that it fell into.
    pub fn blue(&self) -> Cell {
        self.end.blue()
    }
}
