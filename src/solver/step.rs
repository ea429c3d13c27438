//! Plays one tilt on each grid of a batch, as a game server or a training loop does.

use super::{LengthMismatch, Solver};
use crate::backend::Cpu;
use crate::board::print::FLOOR;
use crate::board::{Board, Direction, Size, Status};
use crate::text::{self, ParseError};

impl Solver {
    /// [`Board::step`] for [grids](Board::from_grid) of one size that lie back to back. Each grid
    /// is tilted in place, in its own direction. A bad grid gets its error as its result and stays
    /// as it is, and the other grids are still tilted.
    ///
    /// ```
    /// use marble_escape::{Direction, Size, Solver, Status};
    ///
    /// let mut cells = ["######", "#R.BO#", "######"].concat().repeat(2).into_bytes();
    /// let (directions, mut results) = ([Direction::Left, Direction::Right], vec![Ok(Status::Won); 2]);
    /// Solver::new().step_grids(Size::new(3, 6)?, &mut cells, &directions, &mut results)?;
    /// assert_eq!(results, [Ok(Status::Playing), Ok(Status::Lost)]);
    /// assert_eq!([&cells[6..12], &cells[24..30]], [b"#RB.O#", b"#R.BO#"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step_grids(
        self,
        size: Size,
        cells: &mut [u8],
        directions: &[Direction],
        results: &mut [Result<Status, ParseError>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check_grids(size, cells, results.len())?;
        LengthMismatch::check("directions", directions.len(), results.len())?;
        let games = cells.chunks_exact_mut(size.cells()).zip(directions).zip(results);
        self.cpu.enter_for_batch(
            #[inline(always)]
            |cpu| {
                for ((grid, &direction), result) in games {
                    *result = step(cpu, size, grid, direction);
                }
            },
        );
        Ok(())
    }
}

#[inline(always)]
fn step(cpu: Cpu, size: Size, grid: &mut [u8], direction: Direction) -> Result<Status, ParseError> {
    // `play` is inlined twice. In the first copy, the compiler knows that the masks have 64 bits,
    // and the parser is inlined too. Larger boards and bad grids take the second copy.
    match if size.fits_8x8() { text::clean::grid(cpu, size, grid) } else { None } {
        Some(board) => Ok(play(board, grid, direction)),
        None => Ok(play(text::grid::parse(cpu, size, grid)?, grid, direction)),
    }
}

/// Tilts the board, erases the marbles from its grid, and writes them on their new cells. A tilt
/// that ends the game leaves them where they were.
#[inline(always)]
fn play(mut board: Board, grid: &mut [u8], direction: Direction) -> Status {
    let columns = board.layout().size().columns();
    board.write_marbles(grid, columns, [FLOOR; 2]);
    let status = board.step_inlined(direction);
    board.write_marbles(grid, columns, *b"RB");
    status
}
