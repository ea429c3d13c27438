//! What each first tilt is worth. The boards after those tilts are solved as one batch.

use crate::backend::Cpu;
use crate::batches::{Grids, LengthMismatch};
use crate::solve::batch::{self, Source};
use crate::{Board, Direction, Limit, ParseError, Size, Solver, Status};

/// For each direction, the fewest tilts in all when that one comes first, with no limit. A tilt
/// that moves nothing still counts as one. The default has no win in any direction.
///
/// ```
/// use marble_escape::{Board, Direction, Solver};
///
/// let values = Solver::new().move_values(&Board::parse("###### #.B.R# ##O### ######".replace(' ', "\n"))?);
/// assert_eq!(Direction::ALL.map(|first| values.after(first)), [Some(2), Some(3), Some(3), None]);
/// assert_eq!(values.best(), Some((Direction::Left, 2)));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveValues([Option<u32>; 4]);

impl MoveValues {
    /// The fewest tilts that win and start with this one, or `None` if it leaves no win.
    pub fn after(&self, first: Direction) -> Option<u32> {
        self.0[first as usize]
    }

    /// The hint: the first tilt of [`Solver::moves`], and how many tilts that solution takes.
    pub fn best(&self) -> Option<(Direction, u32)> {
        let wins = Direction::ALL.into_iter().filter_map(|first| Some((first, self.after(first)?)));
        wins.min_by_key(|&(_, tilts)| tilts)
    }
}

impl Solver {
    /// What each first tilt leads to.
    pub fn move_values(self, board: &Board) -> MoveValues {
        let mut values = MoveValues::default();
        value_all(self.cpu, &[*board][..], 1, |_, Ok(found)| values = found);
        values
    }

    /// Writes each board's [`Self::move_values`] into `results`, on the calling thread. From a few
    /// dozen boards on, that is faster than a call for each.
    pub fn move_values_into(
        self,
        boards: &[Board],
        results: &mut [MoveValues],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check("boards", boards.len(), results.len())?;
        value_all(self.cpu, boards, boards.len(), |place, Ok(values)| results[place] = values);
        Ok(())
    }

    /// Like [`Self::move_values_into`], for [grids](Board::from_grid) of one size that lie back to
    /// back. A bad grid gets its error and stops nothing.
    pub fn move_values_grids(
        self,
        size: Size,
        cells: &[u8],
        results: &mut [Result<MoveValues, ParseError>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check_grids(size, cells, results.len())?;
        let (grids, count) = (Grids { size, cells }, results.len());
        value_all(self.cpu, grids, count, |place, values| results[place] = values);
        Ok(())
    }
}

/// The boards whose successors make one batch: they fill many windows, and stay in the cache.
const BOARDS_AT_ONCE: usize = 512;

/// What a first tilt leaves to do.
#[derive(Clone, Copy)]
enum First {
    Wins,
    Loses,
    MovesNothing,
    /// The board after it has this place in the batch.
    LeadsTo(usize),
}

pub(crate) fn value_all<S: Source<u32>>(
    cpu: Cpu,
    source: S,
    count: usize,
    mut settle: impl FnMut(usize, Result<MoveValues, S::Error>),
) {
    let most = count.min(BOARDS_AT_ONCE);
    let (mut parents, mut successors) = (Vec::with_capacity(most), Vec::with_capacity(4 * most));
    let mut answers = vec![None; 4 * most];
    for start in (0..count).step_by(BOARDS_AT_ONCE) {
        successors.clear();
        for place in start..count.min(start + BOARDS_AT_ONCE) {
            match source.board(cpu, place) {
                Ok(board) => parents.push((place, try_each_tilt(cpu, &board, &mut successors))),
                Err(error) => settle(place, Err(error)),
            }
        }
        let answers = &mut answers[..successors.len()];
        batch::solve(cpu, &successors[..], Limit::NONE.0, answers, |Ok(answer)| answer);
        parents.drain(..).for_each(|(place, firsts)| settle(place, Ok(values(firsts, answers))));
    }
}

fn try_each_tilt(cpu: Cpu, board: &Board, successors: &mut Vec<Board>) -> [First; 4] {
    cpu.enter(
        #[inline(always)]
        |_| {
            let mut firsts = [First::Loses; 4];
            for direction in Direction::ALL {
                let mut next = *board;
                firsts[direction as usize] = match next.step(direction) {
                    Status::Won => First::Wins,
                    Status::Lost => First::Loses,
                    Status::Playing if next.marbles() == board.marbles() => First::MovesNothing,
                    Status::Playing => {
                        successors.push(next);
                        First::LeadsTo(successors.len() - 1)
                    }
                };
            }
            firsts
        },
    )
}

fn values(firsts: [First; 4], answers: &[Option<u32>]) -> MoveValues {
    let value = |first, if_nothing_moves: Option<u32>| match first {
        First::Wins => Some(1),
        First::Loses => None,
        First::MovesNothing => Some(if_nothing_moves? + 1),
        First::LeadsTo(place) => Some(answers[place]? + 1),
    };
    // The board's own answer needs no search: it is the best of the tilts that move something.
    let own = firsts.into_iter().filter_map(|first| value(first, None)).min();
    MoveValues(firsts.map(|first| value(first, own)))
}
