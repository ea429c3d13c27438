//! A board without its marbles.

use super::mask::{Mask, first_column, low_bits};
use super::{Board, BoardError, Cell, Direction, Size, Tile};

/// The walls and holes of a board. It prints as a board does, without marbles, and `str::parse`
/// reads that back.
///
/// ```
/// use marble_escape::{Cell, Layout, Size};
///
/// // Bit 0 is the first cell inside the border, so a mask reads from right to left.
/// let layout = Layout::from_masks(Size::new(4, 5)?, 0b000_010, 0b100_000)?;
/// let board = layout.place(Cell::new(1, 1), Cell::new(1, 3))?;
/// assert_eq!(board.to_string(), "4 5\n#####\n#R#B#\n#..O#\n#####\n");
/// assert_eq!((layout.wall_mask(), layout.hole_mask()), (0b000_010, 0b100_000));
/// # Ok::<(), marble_escape::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The bits that stand for no cell of this size are set too, so that they stop a marble as a
    /// wall does.
    walls: u128,
    holes: u128,
    size: Size,
}

impl Layout {
    /// Builds a layout from one bit for each cell inside the border, row by row: cell
    /// `[row, column]` is bit `(row - 1) * (columns - 2) + (column - 1)`.
    #[inline]
    pub fn from_masks(size: Size, walls: u128, holes: u128) -> Result<Self, BoardError> {
        if (walls | holes) & !low_bits(size.inner_cells()) != 0 {
            return Err(BoardError::MaskTooLong);
        }
        let (walls, holes) = (size.spread_rows(walls), size.spread_rows(holes));
        if let Some(index) = (walls & holes).set_bits().next() {
            return Err(BoardError::WallOnHole(size.cell(index)));
        }
        if holes == 0 {
            return Err(BoardError::NoHole);
        }
        Ok(Self::new(size, walls, holes))
    }

    /// The masks must be valid, and their bits must be numbered as [`Size`] numbers cells.
    #[inline(always)]
    pub(crate) fn new(size: Size, walls: u128, holes: u128) -> Self {
        Self { walls: walls | !size.inside(), holes, size }
    }

    /// This layout with one cell inside the border changed. A hole must be left, so to move the
    /// only hole, add the new hole first.
    pub fn with_tile(&self, cell: Cell, tile: Tile) -> Result<Self, BoardError> {
        let bit = u128::only(self.size.index(cell).ok_or(BoardError::NotInside(cell))?);
        let set = |mask: u128, kind| if tile == kind { mask | bit } else { mask & !bit };
        let (walls, holes) = (set(self.walls, Tile::Wall), set(self.holes, Tile::Hole));
        if holes == 0 { Err(BoardError::NoHole) } else { Ok(Self { walls, holes, ..*self }) }
    }

    /// Puts the marbles on two different floor cells.
    pub fn place(&self, red: Cell, blue: Cell) -> Result<Board, BoardError> {
        let floor_index = |cell| {
            let index = self.size.index(cell).filter(|&index| self.floor().has(index));
            index.ok_or(BoardError::NotFloor(cell))
        };
        let board = Board::new(*self, floor_index(red)?, floor_index(blue)?);
        if red == blue { Err(BoardError::SharedCell(red)) } else { Ok(board) }
    }

    /// The number of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The walls inside the border, as [`Self::from_masks`] takes them.
    pub fn wall_mask(&self) -> u128 {
        self.size.gather_rows(self.walls)
    }

    /// The holes, as [`Self::from_masks`] takes them.
    pub fn hole_mask(&self) -> u128 {
        self.size.gather_rows(self.holes)
    }

    /// What a cell is made of. Everything beyond the border is wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        match self.size.index(cell) {
            Some(index) if self.holes.has(index) => Tile::Hole,
            Some(index) if !self.walls.has(index) => Tile::Floor,
            _ => Tile::Wall,
        }
    }

    /// The cells that a marble can be put on, row by row.
    pub fn floor_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        self.floor().set_bits().map(move |index| size.cell(index))
    }

    pub(crate) fn walls(&self) -> u128 {
        self.walls
    }

    pub(crate) fn holes(&self) -> u128 {
        self.holes
    }

    pub(crate) fn floor(&self) -> u128 {
        !(self.walls | self.holes)
    }

    /// The floor cells from which a marble can roll one cell further in this direction. On every
    /// other cell, a marble stops or falls.
    ///
    /// ```text
    ///   row      # . . O . # . . #
    ///   left       0 1 0 1 0 0 1
    ///   right      1 1 0 0 0 1 0
    /// ```
    #[inline(always)]
    pub(crate) fn can_roll(&self, direction: Direction) -> u128 {
        let open = !self.walls;
        let stride = self.size.stride();
        // A shift by one cell would carry a row's end into the neighbouring row, so `first_column`
        // masks that out. A board of one row of 128 cells has a stride of 128, which is too long
        // for an ordinary shift.
        self.floor()
            & match direction {
                Direction::Left => open << 1 & !first_column(stride),
                Direction::Right => (open & !first_column(stride)) >> 1,
                Direction::Up => open.unbounded_shl(stride as u32),
                Direction::Down => open.unbounded_shr(stride as u32),
            }
    }
}
