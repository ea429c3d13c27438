//! [`Solver`]'s methods for many boards. Each method checks its lengths, wraps its input as a
//! [source](super::source), and leaves the work to [`route`].

use std::fmt;

use super::source::{Grids, Texts, text_filler};
use super::{Limit, Solver, route};
use crate::board::{Board, Moves, Size};
use crate::engine::answer::Answer;
use crate::text::ParseError;

impl Solver {
    /// [`Self::min_tilts`] for each board, in order. With the feature `parallel`, a batch of more
    /// than a few thousand boards is shared among the threads of the current rayon pool.
    ///
    /// ```
    /// use marble_escape::{Board, Limit, Solver};
    ///
    /// let boards = [Board::parse("3 5 ##### #BOR# #####")?, Board::parse("3 5 ##### #OBR# #####")?];
    /// assert_eq!(Solver::new().min_tilts_batch(&boards, Limit::JUDGE), [Some(1), None]);
    /// # Ok::<(), marble_escape::ParseError>(())
    /// ```
    pub fn min_tilts_batch(self, boards: &[Board], limit: Limit) -> Vec<Option<u32>> {
        let mut results = vec![None; boards.len()];
        #[cfg(feature = "parallel")]
        if boards.len() > 2 * BOARDS_PER_TASK {
            use rayon::prelude::*;
            let chunks =
                boards.par_chunks(BOARDS_PER_TASK).zip(results.par_chunks_mut(BOARDS_PER_TASK));
            chunks.for_each(|(boards, results)| self.answer_all(boards, limit, results));
            return results;
        }
        self.answer_all(boards, limit, &mut results);
        results
    }

    /// Writes each board's [`Self::min_tilts`] into `results`. It always works on the calling
    /// thread. From about 32 boards on, it is faster than a call for each board.
    ///
    /// ```
    /// use marble_escape::{Board, Limit, Solver};
    ///
    /// let boards = [Board::parse("3 5 ##### #BOR# #####")?, Board::parse("3 5 ##### #OBR# #####")?];
    /// let mut results = [None; 2];
    /// Solver::new().min_tilts_into(&boards, Limit::JUDGE, &mut results)?;
    /// assert_eq!(results, [Some(1), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn min_tilts_into(
        self,
        boards: &[Board],
        limit: Limit,
        results: &mut [Option<u32>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check("boards", boards.len(), results.len())?;
        self.answer_all(boards, limit, results);
        Ok(())
    }

    /// Like [`Self::min_tilts_into`], with each board's [`Self::moves`].
    pub fn moves_into(
        self,
        boards: &[Board],
        limit: Limit,
        results: &mut [Option<Moves>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check("boards", boards.len(), results.len())?;
        self.answer_all(boards, limit, results);
        Ok(())
    }

    /// Like [`Self::min_tilts_into`], with each text's [`Self::parse_and_solve`]. A bad text gets
    /// its error as its result, and the other texts are still solved.
    pub fn parse_and_solve_into(
        self,
        texts: &[impl AsRef<[u8]>],
        limit: Limit,
        results: &mut [Result<Option<u32>, ParseError>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check("texts", texts.len(), results.len())?;
        self.answer_texts(Texts(&text_filler(texts)), limit, results);
        Ok(())
    }

    /// The work of [`Self::parse_and_solve_into`]. This method is not generic, so it is compiled
    /// with this crate, and is fast even in the caller's debug build.
    fn answer_texts(
        self,
        texts: Texts,
        limit: Limit,
        results: &mut [Result<Option<u32>, ParseError>],
    ) {
        route::solve(self.cpu, texts, limit.0, results, |result| result);
    }

    /// Like [`Self::min_tilts_into`], for [grids](Board::from_grid) of one size that lie back to
    /// back, as in an array of shape (count, rows, columns). A bad grid gets its error as its
    /// result, and the other grids are still solved.
    ///
    /// ```
    /// use marble_escape::{Limit, Size, Solver};
    ///
    /// let (good, without_hole) = (["#####", "#BOR#", "#####"], ["#####", "#B.R#", "#####"]);
    /// let cells = good.concat() + &without_hole.concat();
    /// let mut results = vec![Ok(None); 2];
    /// Solver::new().min_tilts_grids(Size::new(3, 5)?, cells.as_bytes(), Limit::JUDGE, &mut results)?;
    /// assert_eq!(results[0], Ok(Some(1)));
    /// assert!(results[1].is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn min_tilts_grids(
        self,
        size: Size,
        cells: &[u8],
        limit: Limit,
        results: &mut [Result<Option<u32>, ParseError>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check_grids(size, cells, results.len())?;
        route::solve(self.cpu, Grids { size, cells }, limit.0, results, |result| result);
        Ok(())
    }

    /// Like [`Self::min_tilts_grids`], with each grid's [`Self::moves`].
    pub fn moves_grids(
        self,
        size: Size,
        cells: &[u8],
        limit: Limit,
        results: &mut [Result<Option<Moves>, ParseError>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check_grids(size, cells, results.len())?;
        route::solve(self.cpu, Grids { size, cells }, limit.0, results, |result| result);
        Ok(())
    }

    fn answer_all<A: Answer>(self, boards: &[Board], limit: Limit, results: &mut [Option<A>]) {
        // Boards that are already parsed have no errors, so the pattern `Ok` always matches.
        route::solve(self.cpu, boards, limit.0, results, |Ok(answer)| answer);
    }
}

/// The number of boards that one thread takes at a time.
#[cfg(feature = "parallel")]
const BOARDS_PER_TASK: usize = 2048;

/// A batch does not have exactly one board for each of its results. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthMismatch {
    unit: &'static str,
    given: usize,
    room: usize,
}

impl LengthMismatch {
    /// `given` is how many `unit`s the batch has, such as "boards", and `room` is how many the
    /// results call for.
    pub(crate) fn check(unit: &'static str, given: usize, room: usize) -> Result<(), Self> {
        if given == room { Ok(()) } else { Err(Self { unit, given, room }) }
    }

    pub(crate) fn check_grids(size: Size, cells: &[u8], results: usize) -> Result<(), Self> {
        Self::check("cells", cells.len(), results.saturating_mul(size.cells()))
    }
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { unit, given, room } = self;
        write!(f, "the results have room for {room} {unit}, but the batch has {given}")
    }
}

impl std::error::Error for LengthMismatch {}
