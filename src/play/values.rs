//! What each first tilt is worth. The boards are solved as one batch, and then those after the tilts.

use std::hint::select_unpredictable as select;
use std::{array, fmt};

use crate::backend::Cpu;
use crate::batches::{Grids, LengthMismatch};
use crate::board::Compact;
use crate::solve::batch::{self, Source};
use crate::{Board, Direction, Limit, ParseError, Size, Solver};

/// For each direction, the fewest tilts in all when that one comes first, with no limit. A tilt
/// that moves nothing still counts as one. The default has no win in any direction.
///
/// ```
/// use marble_escape::{Board, Direction, Solver};
///
/// let values = Solver::new().move_values(&Board::parse("4 6 ###### #.B.R# ##O### ######")?);
/// assert_eq!(Direction::ALL.map(|first| values.after(first)), [Some(2), Some(3), Some(3), None]);
/// assert_eq!(values.best(), Some((Direction::Left, 2)));
/// # Ok::<(), marble_escape::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveValues([u32; 4]);

impl MoveValues {
    /// The fewest tilts that win and start with this one, or `None` if it leaves no win.
    #[inline]
    pub fn after(&self, first: Direction) -> Option<u32> {
        Some(self.0[first as usize]).filter(|&tilts| tilts != NEVER)
    }

    /// The hint: the first tilt of [`Solver::moves`], and how many tilts that solution takes.
    pub fn best(&self) -> Option<(Direction, u32)> {
        let wins = Direction::ALL.into_iter().filter_map(|first| Some((first, self.after(first)?)));
        wins.min_by_key(|&(_, tilts)| tilts)
    }
}

impl Default for MoveValues {
    fn default() -> Self {
        Self([NEVER; 4])
    }
}

impl fmt::Debug for MoveValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(Direction::ALL.map(|first| (first, self.after(first)))).finish()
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
const BOARDS_AT_ONCE: usize = 1024;

/// A first tilt is a place in the list of answers. These come before those of the successors, so
/// that no branch depends on what a tilt does.
const WINS: usize = 0;
const LOSES: usize = 1;
const MOVES_NOTHING: usize = 2;
const SUCCESSORS: usize = 3;
/// Stands for no win, and is more than any count.
const NEVER: u32 = u32::MAX;

pub(crate) fn value_all<S: Source<u32>>(
    cpu: Cpu,
    source: S,
    count: usize,
    mut settle: impl FnMut(usize, Result<MoveValues, S::Error>),
) {
    let most = count.min(BOARDS_AT_ONCE);
    let (mut places, mut boards) = (Vec::with_capacity(most), Vec::with_capacity(most));
    let (mut parents, mut successors) = (Vec::with_capacity(most), Vec::with_capacity(4 * most));
    let mut answers = vec![NEVER; SUCCESSORS + 4 * most];
    answers[WINS] = 0;
    for start in (0..count).step_by(BOARDS_AT_ONCE) {
        for place in start..count.min(start + BOARDS_AT_ONCE) {
            match source.board(cpu, place) {
                Ok(board) => {
                    places.push(place);
                    boards.push(board);
                }
                Err(error) => settle(place, Err(error)),
            }
        }
        // A board without a win takes longest, and then none of its successors has one.
        let own = &mut answers[SUCCESSORS..][..boards.len()];
        solve(cpu, &boards, own);
        successors.clear();
        cpu.enter(
            #[inline(always)]
            |_| {
                for ((place, board), &tilts) in places.drain(..).zip(boards.drain(..)).zip(&*own) {
                    if tilts == NEVER {
                        settle(place, Ok(MoveValues::default()));
                        continue;
                    }
                    // Two copies, so that the first knows the size and that its masks have 64 bits.
                    let firsts = match Compact::of(&board) {
                        Some(compact) => try_each_tilt(compact.board(), &mut successors),
                        None => try_each_tilt(board, &mut successors),
                    };
                    parents.push((place, firsts));
                }
            },
        );
        solve(cpu, &successors, &mut answers[SUCCESSORS..][..successors.len()]);
        for (place, firsts) in parents.drain(..) {
            settle(place, Ok(values(firsts, &answers)));
        }
    }
}

fn solve(cpu: Cpu, boards: &[Board], answers: &mut [u32]) {
    batch::solve(cpu, boards, Limit::NONE.0, answers, |Ok(tilts)| tilts.unwrap_or(NEVER));
}

#[inline(always)]
fn try_each_tilt(board: Board, successors: &mut Vec<Board>) -> [usize; 4] {
    let mut firsts = [LOSES; 4];
    for direction in Direction::ALL {
        let (mut next, place) = (board, successors.len());
        let status = next.step(direction);
        let has_moved = next.marbles() != board.marbles();
        successors.push(next);
        successors.truncate(place + usize::from(has_moved));
        let unmoved = [LOSES, MOVES_NOTHING, WINS][(status as i8 + 1) as usize];
        firsts[direction as usize] = select(has_moved, SUCCESSORS + place, unmoved);
    }
    firsts
}

#[inline(always)]
fn values(firsts: [usize; 4], answers: &[u32]) -> MoveValues {
    let tilts = firsts.map(|first| answers[first].saturating_add(1));
    // The board's own answer needs no search: it is the best of the tilts that move something.
    let after_idling = tilts.into_iter().fold(NEVER, u32::min).saturating_add(1);
    MoveValues(array::from_fn(|way| select(firsts[way] == MOVES_NOTHING, after_idling, tilts[way])))
}
