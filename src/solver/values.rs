//! Move values: for each direction, the fewest tilts that win if that direction comes first.
//!
//! That could take four searches, one from each of the board's four *successors*: the boards after
//! one tilt. But the board's own shortest solution already gives the values of most directions (see
//! [`try_first`]). So each board is solved first, and only the successors whose values are still
//! unknown get a search. For a batch, those successors are solved as a second batch.

use std::fmt;
use std::hint::select_unpredictable as select;

use super::by_class::{Gathered, HAS_KERNELS};
use super::chunk::{CHUNK_LEN, Chunk};
use super::source::{Grids, Source};
use super::{LengthMismatch, Limit, Solver, route, single};
use crate::backend::Cpu;
use crate::board::class::{Class, Common};
use crate::board::mask::low_bits;
use crate::board::{Board, Direction, Moves, Size, Status};
use crate::engine::answer::Answer;
use crate::engine::batch::{self, GROUP_LEN, Group, Plan};
use crate::text::ParseError;

/// For each direction, the fewest tilts that win if that direction comes first, with no limit. The
/// first tilt is included in the count, even if it moves nothing. The default value has no win in
/// any direction.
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

    /// A hint for a player: the first tilt of [`Solver::moves`], and how many tilts that solution
    /// takes.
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
    /// For each direction, the fewest tilts that win if that direction comes first.
    pub fn move_values(self, board: &Board) -> MoveValues {
        value_one(self.cpu, board)
    }

    /// Writes each board's [`Self::move_values`] into `results`, on the calling thread. From about
    /// 32 boards on, it is faster than a call for each board.
    pub fn move_values_into(
        self,
        boards: &[Board],
        results: &mut [MoveValues],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check("boards", boards.len(), results.len())?;
        // A `Board` is always valid, so the error type is `Infallible`, and `Ok` always matches.
        value_all(self.cpu, boards, boards.len(), |index, Ok(values)| results[index] = values);
        Ok(())
    }

    /// Like [`Self::move_values_into`], for [grids](Board::from_grid) of one size that lie back to
    /// back. A bad grid gets its error as its result, and the other grids are still solved.
    pub fn move_values_grids(
        self,
        size: Size,
        cells: &[u8],
        results: &mut [Result<MoveValues, ParseError>],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check_grids(size, cells, results.len())?;
        let (grids, count) = (Grids { size, cells }, results.len());
        value_all(self.cpu, grids, count, |index, values| results[index] = values);
        Ok(())
    }
}

const NO_LIMIT: u32 = Limit::NONE.0;

/// The value of a direction that leaves no win. It is greater than any number of tilts.
const NEVER: u32 = u32::MAX;

/// The first tilt and the length of a board's shortest solution. Of several shortest solutions, the
/// engines give the first in the order L, R, U, D.
#[derive(Clone, Copy)]
struct Hint {
    first: Direction,
    tilts: u32,
}

impl Answer for Hint {
    const WANTS_MOVES: bool = true;

    #[inline(always)]
    fn new(tilts: u32, moves: impl FnOnce() -> Moves) -> Self {
        // A solution has at least one tilt, so the default is never used.
        Self { first: moves().iter().next().unwrap_or(Direction::Left), tilts }
    }

    #[inline(always)]
    fn from_path(tilts: u32, path: u64) -> Option<Self> {
        // A path has `tilts + 1` bits. The highest two are the first tilt's axis and way, which
        // together are its index in `Direction::ALL`. With 0 tilts the shift wraps, and `first` is
        // not used.
        let first = Direction::ALL[path.wrapping_shr(tilts.wrapping_sub(1)) as usize % 4];
        select(tilts > 0, Some(Self { first, tilts }), None)
    }
}

/// What one first tilt does to a board.
struct Tried {
    next: Board,
    /// Whether `value` is right. If not, the tilt's true value is one more than the fewest tilts
    /// that win `next`.
    is_known: bool,
    value: u32,
}

/// Tilts a board whose `best` solution is known, and finds that tilt's value if no search is
/// needed. That is so if the tilt ends the game, moves nothing, is the best tilt, or is L or U when
/// the best tilt is its opposite. No branch depends on what the tilt does, because it would be
/// mispredicted.
#[inline(always)]
fn try_first(board: Board, first: Direction, best: Hint) -> Tried {
    let mut next = board;
    let status = next.step_inlined(first);
    // Suppose that the best tilt is R. L followed by R ends as R alone does, so L wastes at most
    // one tilt. And L cannot be as good as R, or the first shortest solution would start with L. So
    // the value of L is exactly one more than the best, unless L ends the game. The same holds for
    // U and D.
    //
    // L, R, U and D are 0 to 3, so `| 1` turns L into R, and U into D.
    let is_best_or_earlier_opposite = (first == best.first) | (first as u8 | 1 == best.first as u8);
    // The marbles are unchanged in two cases. A no-op wastes exactly one tilt. And if the tilt ends
    // the game, `step_inlined` leaves the marbles where they were.
    let is_known = is_best_or_earlier_opposite | (next.marbles() == board.marbles());
    let playing = best.tilts + u32::from(first != best.first);
    let over = select(status == Status::Won, 1, NEVER);
    Tried { next, is_known, value: select(status == Status::Playing, playing, over) }
}

#[inline(always)]
fn after_one_more(tilts: Option<u32>) -> u32 {
    tilts.map_or(NEVER, |tilts| tilts + 1)
}

fn value_one(cpu: Cpu, board: &Board) -> MoveValues {
    let Some(best) = single::solve(cpu, board, NO_LIMIT) else { return MoveValues::default() };
    MoveValues(Direction::ALL.map(|first| match try_first(*board, first, best) {
        Tried { is_known: true, value, .. } => value,
        Tried { next, .. } => after_one_more(single::solve(cpu, &next, NO_LIMIT)),
    }))
}

/// Calls `store` with the index and the result of each of the source's first `count` boards, in any
/// order.
pub(crate) fn value_all<S: Source>(
    cpu: Cpu,
    source: S,
    count: usize,
    mut store: impl FnMut(usize, Result<MoveValues, S::Error>),
) {
    // The batch is too short for the batch kernel to pay.
    if count < Plan::new::<Common>(cpu, NO_LIMIT).thresholds.batch {
        for index in 0..count {
            store(index, source.board(cpu, index).map(|board| value_one(cpu, &board)));
        }
        return;
    }
    let mut chunk = Chunk::new();
    for start in (0..count).step_by(CHUNK_LEN) {
        // The callback gets the errors, and the boards that the batch kernel will not get.
        chunk.read(cpu, source, start..count.min(start + CHUNK_LEN), &mut |index, board| {
            store(start + index, board.map(|board| value_one(cpu, &board)));
        });
        let mut store = |index: usize, values| store(start + index, Ok(MoveValues(values)));
        let values = value_groups(cpu, &chunk.common);
        Group::indices(&chunk.common).for_each(|index| store(index, values[index]));
        // `board::class` defines the three classes beside the common one. WebAssembly has no
        // kernels for them, so there the callback got their boards.
        if HAS_KERNELS {
            value_gathered(cpu, &chunk.others.several_holes, &mut store);
            value_gathered(cpu, &chunk.others.large, &mut store);
            value_gathered(cpu, &chunk.others.long, &mut store);
        }
    }
}

/// Finds the values of a chunk's boards of one uncommon class. `indices` has each board's index in
/// the chunk, which `store` gets.
fn value_gathered(
    cpu: Cpu,
    Gathered { groups, indices }: &Gathered<impl Class>,
    store: &mut dyn FnMut(usize, [u32; 4]),
) {
    if !indices.is_empty() {
        let values = value_groups(cpu, groups);
        indices.iter().zip(values).for_each(|(&index, values)| store(index.into(), values));
    }
}

/// The four values of each board of the groups, at index 64 × its group + its lane. The boards are
/// solved as one batch, and the successors that need a search as a second batch.
fn value_groups(cpu: Cpu, groups: &[Group<impl Class>]) -> Vec<[u32; 4]> {
    let mut hints = vec![None; groups.len() * GROUP_LEN];
    route::solve_groups(cpu, groups, NO_LIMIT, &mut hints, |hint| hint);
    let FirstTilts { mut values, successors, slots } = cpu.enter(
        #[inline(always)]
        |cpu| {
            // The portable back end's threshold keeps every batch away from here. This assertion
            // lets the compiler drop that back end's copy of `try_all`, which shortens the build.
            assert!(!matches!(cpu, Cpu::Portable), "the portable back end has no batch kernel");
            try_all(groups, &hints)
        },
    );
    let mut found = vec![NEVER; slots.len()];
    route::solve_groups(cpu, &successors, NO_LIMIT, &mut found, after_one_more);
    let all = values.as_flattened_mut();
    slots.into_iter().zip(found).for_each(|(slot, value)| all[usize::from(slot)] = value);
    values
}

/// The four first tilts of many boards.
struct FirstTilts<C: Class> {
    /// Four values for each board. Those that need a search are not right yet.
    values: Vec<[u32; 4]>,
    /// The board to solve for each value that is still unknown.
    successors: Vec<Group<C>>,
    /// For each successor, where its value belongs: 4 × its board's index + its direction.
    slots: Vec<u16>,
}

/// Calls [`try_first`] for each solvable board and each direction, and packs the successors that
/// need a search into new groups, without gaps. `hints` is `None` for an unsolvable board.
#[inline(always)]
fn try_all<C: Class>(groups: &[Group<C>], hints: &[Option<Hint>]) -> FirstTilts<C> {
    // The successors of a chunk must fit into one call of the kernel, and their slots into a `u16`.
    const { assert!(4 * CHUNK_LEN <= batch::MOST_BOARDS) };
    // A board has at most three unknown values, because the best tilt's value is known. The `+ 1`
    // is room for a last successor that is stored but not kept.
    let most = 3 * hints.iter().flatten().count() + 1;
    let mut values = vec![[NEVER; 4]; hints.len()];
    let mut successors = vec![Group::empty(); most.div_ceil(GROUP_LEN)];
    let (mut slots, mut len) = (vec![0; most], 0);
    for (index, (&hint, values)) in hints.iter().zip(&mut values).enumerate() {
        let Some(best) = hint else { continue };
        // A group stores each board padded with walls to the size of its class.
        let padded = Group::board_at(groups, index);
        let board = padded.board();
        *values = for_each_direction(
            #[inline(always)]
            |first| {
                let Tried { next, is_known, value } = try_first(board, first, best);
                // The successor is stored in any case, and the next one overwrites it if its value
                // is known. A branch on that would be mispredicted.
                successors[len / GROUP_LEN].set(len % GROUP_LEN, padded.with_marbles_of(&next));
                slots[len] = 4 * index as u16 + first as u16;
                len += usize::from(!is_known);
                value
            },
        );
    }
    slots.truncate(len);
    successors.truncate(len.div_ceil(GROUP_LEN));
    // Mark the lanes that hold a successor.
    for (group, slots) in successors.iter_mut().zip(slots.chunks(GROUP_LEN)) {
        group.lanes = low_bits(slots.len()) as u64;
    }
    FirstTilts { values, successors, slots }
}

/// The calls are written out, so that each inlined copy of `work` has its direction as a constant.
#[inline(always)]
fn for_each_direction(mut work: impl FnMut(Direction) -> u32) -> [u32; 4] {
    [work(Direction::Left), work(Direction::Right), work(Direction::Up), work(Direction::Down)]
}
