//! Grades a player's moves.

use super::{Limit, Solver};
use crate::board::{Board, Direction, Outcome};

/// How a player's moves went. Tilts count from 1. On an unsolvable board no tilt is a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review {
    outcome: Outcome,
    played: usize,
    fewest: Option<u32>,
    detour: Option<usize>,
    dead_end: Option<usize>,
}

impl Review {
    /// How the game stands after the tilts that were played.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// How many tilts were played before the moves or the game ended.
    pub fn played(&self) -> usize {
        self.played
    }

    /// The fewest tilts that win the board, with no limit, or `None` if it is unsolvable.
    pub fn fewest(&self) -> Option<u32> {
        self.fewest
    }

    /// The first tilt that is not the start of any shortest solution of the board as it stood
    /// before that tilt. A dead end is a detour too.
    pub fn detour(&self) -> Option<usize> {
        self.detour
    }

    /// The first tilt after which the game cannot be won any more. A losing tilt is a dead end.
    pub fn dead_end(&self) -> Option<usize> {
        self.dead_end
    }
}

impl Solver {
    /// Plays a player's moves until they or the game end, and finds the first mistakes. That takes
    /// one search for the board, and one after each tilt that moves a marble, up to a dead end.
    ///
    /// ```
    /// use marble_escape::{Board, Direction, Outcome, Solver};
    ///
    /// let board = Board::parse("4 6 ###### #.B.R# ##O### ######")?;
    /// let review = Solver::new().review(&board, Direction::from_letters("RLD")?);
    /// assert_eq!((review.outcome(), review.played(), review.fewest()), (Outcome::Won, 3, Some(2)));
    /// assert_eq!((review.detour(), review.dead_end()), (Some(1), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(self, board: &Board, moves: impl IntoIterator<Item = Direction>) -> Review {
        self.review_any(board, &mut moves.into_iter())
    }

    /// The work of [`Self::review`]. This method is not generic, so it is compiled with this crate,
    /// and is fast even in the caller's debug build.
    fn review_any(self, board: &Board, moves: &mut dyn Iterator<Item = Direction>) -> Review {
        let fewest = self.min_tilts(board, Limit::NONE);
        let outcome = Outcome::Playing(*board);
        let mut review = Review { outcome, played: 0, fewest, detour: None, dead_end: None };
        let mut tilts_left = fewest;
        while let Outcome::Playing(board) = review.outcome
            && let Some(direction) = moves.next()
        {
            (review.outcome, review.played) = (board.tilt(direction).outcome(), review.played + 1);
            // Once no win is left, the tilts are still played, but no longer graded.
            let Some(before) = tilts_left else { continue };
            tilts_left = match review.outcome {
                Outcome::Playing(next) if next == board => Some(before),
                Outcome::Playing(next) => self.min_tilts(&next, Limit::NONE),
                Outcome::Won => Some(0),
                Outcome::Lost => None,
            };
            if tilts_left != Some(before - 1) {
                review.detour.get_or_insert(review.played);
            }
            review.dead_end = tilts_left.is_none().then_some(review.played);
        }
        review
    }
}
