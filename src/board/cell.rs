//! Cells, what they are made of, and the four directions.

use std::fmt;

use super::MovesError;

/// A position on a board. Rows and columns count from 0 and include the border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell at `[row, column]`. The first cell inside the border is `[1, 1]`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, counted from the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, counted from the left.
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.row, self.column)
    }
}

/// What a cell is made of. A marble lies on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// `#`
    Wall,
    /// `.`
    Floor,
    /// `O`
    Hole,
}

impl Tile {
    /// The tile's character in board text.
    pub const fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Hole => 'O',
        }
    }
}

/// The direction of a tilt. The order, L R U D, breaks ties between shortest solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// `L`
    Left,
    /// `R`
    Right,
    /// `U`
    Up,
    /// `D`
    Down,
}

impl Direction {
    /// The four directions, in order.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// `L`, `R`, `U` or `D`.
    pub const fn letter(self) -> char {
        ['L', 'R', 'U', 'D'][self as usize]
    }

    /// The direction that a letter stands for, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter().eq_ignore_ascii_case(&letter))
    }

    /// Reads any sequence of tilts, such as a player's `LLD` or `l, l, d`. Blanks and commas are
    /// skipped.
    pub fn from_letters(text: &str) -> Result<Vec<Self>, MovesError> {
        let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        letters.map(|letter| Self::from_letter(letter).ok_or(MovesError::Letter(letter))).collect()
    }

    /// The direction with this axis and way. Forward is right or down, towards higher cell numbers.
    pub(crate) const fn along(vertical: bool, forward: bool) -> Self {
        match (vertical, forward) {
            (false, false) => Self::Left,
            (false, true) => Self::Right,
            (true, false) => Self::Up,
            (true, true) => Self::Down,
        }
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub(crate) const fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down)
    }
}

/// Converts 0, 1, 2 or 3 to L, R, U or D. That is the number that `as u8` gives, and that the
/// arrays of the C, Python and JavaScript functions use.
impl TryFrom<u8> for Direction {
    type Error = MovesError;

    fn try_from(number: u8) -> Result<Self, MovesError> {
        Self::ALL.get(usize::from(number)).copied().ok_or(MovesError::Number(number))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
