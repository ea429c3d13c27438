//! What each first tilt is worth. The boards are solved as one batch. That settles most tilts, and
//! the boards that the others lead to are solved as a second batch.

use std::fmt;
use std::hint::select_unpredictable as select;

use super::source::{Grids, Source};
use super::{LengthMismatch, Limit, Solver, sieve};
use crate::backend::Cpu;
use crate::board::{Board, Compact, Direction, Moves, Size, Status};
use crate::engine::answer::Answer;
use crate::engine::batch::window::BOARDS;
use crate::text::ParseError;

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
        let Some(best) = self.solve(board, Limit::NONE) else { return MoveValues::default() };
        MoveValues(Direction::ALL.map(|first| match try_first(*board, first, best) {
            Tried { is_known: true, value, .. } => value,
            Tried { next, .. } => after_one_more(self.min_tilts(&next, Limit::NONE)),
        }))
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
const BOARDS_AT_ONCE: usize = 4096;

/// Stands for no win, and is more than any count.
const NEVER: u32 = u32::MAX;

/// The start and the length of a board's first shortest solution.
#[derive(Clone, Copy)]
struct Hint {
    first: Direction,
    tilts: u32,
}

impl Answer for Hint {
    const WANTS_MOVES: bool = true;

    #[inline(always)]
    fn new(tilts: u32, moves: impl FnOnce() -> Moves) -> Self {
        Self { first: moves().iter().next().unwrap_or(Direction::Left), tilts }
    }

    #[inline(always)]
    fn from_path(tilts: u32, path: u32) -> Option<Self> {
        let first = Direction::ALL[(path << 1 >> tilts) as usize % 4];
        select(tilts > 0, Some(Self { first, tilts }), None)
    }
}

struct Tried {
    next: Board,
    /// Otherwise the value takes a search from `next`.
    is_known: bool,
    value: u32,
}

/// Tilts a board whose `best` solution is known. No branch depends on what the tilt does.
#[inline(always)]
fn try_first(board: Board, first: Direction, best: Hint) -> Tried {
    let mut next = board;
    let status = next.step(first);
    // Left and then right ends as right alone does, and likewise on the other axis. So the opposite
    // of the best tilt wastes at most one. If it comes earlier, it cannot be as good.
    let is_best_or_earlier_opposite = (first == best.first) | (first as u8 | 1 == best.first as u8);
    let is_known = is_best_or_earlier_opposite | (next.marbles() == board.marbles());
    let playing = best.tilts + u32::from(first != best.first);
    let over = select(status == Status::Won, 1, NEVER);
    Tried { next, is_known, value: select(status == Status::Playing, playing, over) }
}

#[inline(always)]
fn after_one_more(tilts: Option<u32>) -> u32 {
    tilts.map_or(NEVER, |tilts| tilts + 1)
}

pub(crate) fn value_all<S: Source<u32>>(
    cpu: Cpu,
    source: S,
    count: usize,
    mut settle: impl FnMut(usize, Result<MoveValues, S::Error>),
) {
    let (mut places, mut boards) = (Vec::new(), Vec::new());
    for first in (0..count).step_by(BOARDS) {
        let (end, mut compact) = (count.min(first + BOARDS), [None; BOARDS]);
        if count >= BOARDS {
            cpu.enter_for_batch(
                #[inline(always)]
                |cpu| source.compact_boards(cpu, first..end, |index, board| compact[index] = board),
            );
        }
        for (place, board) in (first..end).zip(compact) {
            if let Some(board) = board {
                places.push(place);
                boards.push(board);
            } else {
                let board = source.board(cpu, place);
                settle(place, board.map(|board| Solver { cpu }.move_values(&board)));
            }
        }
        if boards.len() >= BOARDS_AT_ONCE || end == count {
            for (place, values) in places.drain(..).zip(value_compact(cpu, &boards)) {
                settle(place, Ok(MoveValues(values)));
            }
            boards.clear();
        }
    }
}

fn value_compact(cpu: Cpu, boards: &[Compact]) -> Vec<[u32; 4]> {
    let mut hints = vec![None; boards.len()];
    sieve::solve(cpu, boards, Limit::NONE.0, &mut hints, |Ok(hint)| hint);
    let (mut values, successors, slots) = cpu.enter(
        #[inline(always)]
        |_| try_all(boards, &hints),
    );
    let mut found = vec![NEVER; successors.len()];
    sieve::solve(cpu, &successors[..], Limit::NONE.0, &mut found, |Ok(tilts)| {
        after_one_more(tilts)
    });
    let all = values.as_flattened_mut();
    slots.into_iter().zip(found).for_each(|(slot, value)| all[slot as usize] = value);
    values
}

/// The values that are known, and for each of the others a successor and its slot among the values.
#[inline(always)]
fn try_all(boards: &[Compact], hints: &[Option<Hint>]) -> (Vec<[u32; 4]>, Vec<Compact>, Vec<u32>) {
    let mut values = vec![[NEVER; 4]; boards.len()];
    let (mut successors, mut slots, mut len) = (boards.repeat(4), vec![0; 4 * boards.len()], 0);
    for (index, ((&board, &hint), values)) in (0..).zip(boards.iter().zip(hints).zip(&mut values)) {
        let Some(best) = hint else { continue };
        *values = for_each_direction(
            #[inline(always)]
            |first| {
                let Tried { next, is_known, value } = try_first(board.board(), first, best);
                // Stored in any case: a branch on whether to keep it would mispredict.
                let (red, blue) = next.marbles();
                successors[len] = Compact { red, blue, ..board };
                slots[len] = 4 * index + first as u32;
                len += usize::from(!is_known);
                value
            },
        );
    }
    successors.truncate(len);
    (values, successors, slots)
}

/// Unrolled, so that each copy of `work` has its direction as a constant.
#[inline(always)]
fn for_each_direction(mut work: impl FnMut(Direction) -> u32) -> [u32; 4] {
    [work(Direction::Left), work(Direction::Right), work(Direction::Up), work(Direction::Down)]
}
