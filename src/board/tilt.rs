//! The rules of one tilt, for one board.
//!
//! No public function here is `#[inline]`. An inlined function would be compiled with the caller's
//! crate, and so be ten times slower in the caller's debug build.

use std::hint::select_unpredictable as select;

use super::mask::{Mask, first_column};
use super::{Board, Cell, Direction, Layout};

/// Where one tilt took the marbles, and what that means for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tilt {
    /// The board after the tilt. Unlike any other [`Board`], it may have a marble in a hole.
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

/// An [`Outcome`] without its board. `as i8` gives the number that stands for it in the arrays of
/// the C, Python and JavaScript functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i8)]
pub enum Status {
    /// Both marbles are still on the board.
    Playing = 0,
    /// Red fell and blue did not.
    Won = 1,
    /// Blue fell, with or without red.
    Lost = -1,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Playing(_) => Self::Playing,
            Outcome::Won => Self::Won,
            Outcome::Lost => Self::Lost,
        }
    }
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
    /// assert_eq!(board.tilt(Direction::Left).end_cells(), [1, 1, 1, 4]);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn tilt(&self, direction: Direction) -> Tilt {
        self.tilt_inlined(direction)
    }

    /// Plays one tilt in place. After a win or a loss, the board stays as it was before that tilt.
    ///
    /// ```
    /// use marble_escape::{Board, Direction, Status};
    ///
    /// let mut board = Board::parse("4 6\n######\n#.B.R#\n##O###\n######")?;
    /// assert_eq!(board.step(Direction::Left), Status::Playing);
    /// assert_eq!(board.step(Direction::Down), Status::Won);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn step(&mut self, direction: Direction) -> Status {
        self.step_inlined(direction)
    }

    #[inline(always)]
    pub(crate) fn tilt_inlined(&self, direction: Direction) -> Tilt {
        let (red, blue) = match self.layout.size().fits_8x8() {
            true => self.roll::<u64>(direction),
            false => self.roll::<u128>(direction),
        };
        Tilt { end: Self::new(self.layout, red, blue) }
    }

    /// [`Self::step`], for inlining into a batch's loop, which is compiled for the CPU's own
    /// instructions.
    #[inline(always)]
    pub(crate) fn step_inlined(&mut self, direction: Direction) -> Status {
        let tilt = self.tilt_inlined(direction);
        let status = tilt.status();
        (self.red, self.blue) =
            select(status == Status::Playing, tilt.end.marbles(), self.marbles());
        status
    }

    /// Red's and blue's cells after a tilt. Each marble first rolls as if it were alone. If both
    /// end on one floor cell, the rear marble retreats one cell. No branch depends on the walls,
    /// the marbles or the direction, because in a batch such a branch would often be mispredicted.
    /// `select` is an `if` without a branch.
    #[inline(always)]
    fn roll<M: Mask>(&self, direction: Direction) -> (u8, u8) {
        let red = stop::<M>(&self.layout, self.red, direction);
        let blue = stop::<M>(&self.layout, self.blue, direction);
        let one_cell = self.layout.size().step(direction) as u8;
        let forward = direction.is_forward();
        let collide = (red == blue) & !M::truncate(self.layout.holes()).has(red);
        let retreat = select(collide, select(forward, one_cell.wrapping_neg(), one_cell), 0);
        let red_is_ahead = (self.red > self.blue) == forward;
        select(red_is_ahead, (red, blue.wrapping_add(retreat)), (red.wrapping_add(retreat), blue))
    }
}

/// Where a lone marble ends: on the nearest cell of its line from which it cannot roll on. Those
/// cells are the `stops`.
///
/// ```text
///   row        # . R . O . . #
///   stops        0 0 0 1 0 1        for a tilt to the right
///   ahead          0 0 1 0 1        the lowest set bit is the stop
/// ```
#[inline(always)]
fn stop<M: Mask>(layout: &Layout, marble: u8, direction: Direction) -> u8 {
    // The array is written out, because a default release build does not inline `map`, and then
    // takes three times as long.
    let rolling = [
        layout.can_roll(Direction::Left),
        layout.can_roll(Direction::Right),
        layout.can_roll(Direction::Up),
        layout.can_roll(Direction::Down),
    ];
    let stops = !M::truncate(rolling[direction as usize]);
    // A vertical tilt must look only at the marble's column, which is the first column shifted up
    // to it. (A `Cell` counts the border, hence the `- 1`.) A horizontal tilt needs no mask,
    // because each row ends in a stop.
    let size = layout.size();
    let column = M::truncate(first_column(size.stride()));
    let column = column.shift_higher(size.cell(marble).column() as u32 - 1);
    let stops = stops & select(direction.is_vertical(), column, !M::EMPTY);
    // The marble's own cell and all higher cells.
    let higher = (!M::EMPTY).shift_higher(marble.into());
    select(
        direction.is_forward(),
        (stops & higher).lowest(),
        (stops & (!higher | M::only(marble))).highest(),
    )
}

impl Tilt {
    /// Whether the game is won, is lost or goes on.
    pub fn outcome(&self) -> Outcome {
        match self.status() {
            Status::Playing => Outcome::Playing(self.end),
            Status::Won => Outcome::Won,
            Status::Lost => Outcome::Lost,
        }
    }

    #[inline(always)]
    fn status(&self) -> Status {
        let (holes, fits_8x8) = (self.end.layout.holes(), self.end.layout.size().fits_8x8());
        let fell = |marble| if fits_8x8 { (holes as u64).has(marble) } else { holes.has(marble) };
        select(
            fell(self.end.blue),
            Status::Lost,
            select(fell(self.end.red), Status::Won, Status::Playing),
        )
    }

    /// Where red came to rest, or the hole that it fell into.
    pub fn red(&self) -> Cell {
        self.end.red()
    }

    /// Where blue came to rest, or the hole that it fell into.
    pub fn blue(&self) -> Cell {
        self.end.blue()
    }

    /// Both marbles' cells as the four numbers that the C, Python and JavaScript functions give:
    /// red's row and column, and then blue's.
    pub fn end_cells(&self) -> [u8; 4] {
        let (red, blue) = (self.red(), self.blue());
        // No board has more than 130 rows or columns.
        [red.row(), red.column(), blue.row(), blue.column()].map(|number| number as u8)
    }
}
