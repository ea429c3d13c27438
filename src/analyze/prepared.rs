//! [`PreparedLayout`], the public interface of the retrograde search. It keeps the search's table
//! of answers, so that many questions about one layout need only one search.

use std::fmt;

use super::retrograde::{self, Answers};
use crate::backend::Cpu;
use crate::board::{Board, BoardError, Cell, Direction, Layout, Moves, Outcome};
use crate::solver::Solver;

/// A layout that is solved for every placement of the marbles, with no limit on tilts.
///
/// Preparing a layout costs as much as solving about ten placements one by one. After that, finding
/// the fewest tilts for any placement is a table lookup.
///
/// ```
/// use marble_escape::{Board, Cell, PreparedLayout};
///
/// let board = Board::parse("5 6\n######\n#R.#B#\n#....#\n##O#.#\n######")?;
/// let prepared = PreparedLayout::new(board.layout());
/// assert_eq!(prepared.min_tilts(board.red(), board.blue())?, Some(2));
/// assert_eq!(prepared.min_tilts(Cell::new(2, 2), Cell::new(1, 1))?, Some(1));
/// assert_eq!(prepared.placements(), 8 * 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PreparedLayout {
    layout: Layout,
    answers: Answers,
}

impl PreparedLayout {
    /// Solves every placement of the marbles on `layout`.
    pub fn new(layout: &Layout) -> Self {
        Self::on(Cpu::chosen(), layout)
    }

    /// Like [`Self::new`], but on the given back end.
    pub(crate) fn on(cpu: Cpu, layout: &Layout) -> Self {
        Self { layout: *layout, answers: retrograde::answers(cpu, layout) }
    }

    /// The layout that was prepared.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The fewest tilts that win with the marbles on these cells, or `None` if no sequence of tilts
    /// wins. Returns an error if [`Layout::place`] refuses the cells.
    pub fn min_tilts(&self, red: Cell, blue: Cell) -> Result<Option<u32>, BoardError> {
        Ok(self.look_up(&self.layout.place(red, blue)?))
    }

    /// A shortest solution with the marbles on these cells, or `None` if there is no solution. Of
    /// several shortest solutions, it returns the first in the order L, R, U, D.
    pub fn moves(&self, red: Cell, blue: Cell) -> Result<Option<Moves>, BoardError> {
        let mut board = self.layout.place(red, blue)?;
        Ok(self.look_up(&board).map(|tilts| {
            // After the winning tilt, `board` stays as it is, and this iterator would repeat that
            // tilt for ever. The `zip` below ends it.
            let directions = std::iter::from_fn(|| {
                let (direction, next) = self.best_tilts(board).next()?;
                board = next.unwrap_or(board);
                Some(direction)
            });
            Moves::collect(tilts, (0..tilts).zip(directions))
        }))
    }

    /// The number of different shortest solutions with the marbles on these cells, or 0 if there is
    /// no solution. The count saturates at `u64::MAX`.
    pub fn shortest_solutions(&self, red: Cell, blue: Cell) -> Result<u64, BoardError> {
        let board = self.layout.place(red, blue)?;
        // The table has no counts of solutions, so it only spares an unsolvable board the search.
        Ok(self.look_up(&board).map_or(0, |_| Solver::new().shortest_solutions(&board)))
    }

    /// The number of ways to place the marbles, which is the number of ordered pairs of different
    /// floor cells.
    pub fn placements(&self) -> usize {
        let floor = self.layout.floor().count_ones() as usize;
        floor * floor.saturating_sub(1)
    }

    /// How many of the placements can be won.
    pub fn solvable_placements(&self) -> usize {
        self.answers.solvable
    }

    /// A placement that needs the most tilts, as a board, and its number of tilts. Returns `None`
    /// if no placement can be won.
    pub fn hardest(&self) -> Option<(Board, u32)> {
        self.answers
            .hardest()
            .map(|((red, blue), tilts)| (Board::new(self.layout, red, blue), tilts))
    }

    /// The `(red, blue)` cells of every placement whose answer is exactly `tilts`, in ascending
    /// order. `tilts` must be at least 1.
    pub(crate) fn placements_of(&self, tilts: u32) -> Vec<(u8, u8)> {
        self.answers.placements_of(tilts)
    }

    /// The directions that start a shortest solution of `board`, which must be solvable. Each comes
    /// with the board after that tilt, or with `None` if the tilt wins.
    fn best_tilts(&self, board: Board) -> impl Iterator<Item = (Direction, Option<Board>)> {
        let one_less = self.look_up(&board).map(|tilts| tilts - 1);
        Direction::ALL.into_iter().filter_map(move |direction| {
            match board.tilt_inlined(direction).outcome() {
                Outcome::Won => Some((direction, None)),
                Outcome::Playing(next) if self.look_up(&next) == one_less => {
                    Some((direction, Some(next)))
                }
                _ => None,
            }
        })
    }

    /// The fewest tilts that win `board`, which must have this layout.
    #[inline]
    pub(crate) fn look_up(&self, board: &Board) -> Option<u32> {
        self.answers.tilts(board.marbles())
    }
}

impl fmt::Debug for PreparedLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PreparedLayout").field("layout", &self.layout).finish_non_exhaustive()
    }
}
