//! Passes boards through the three stages. Each costs more than the one before, and settles many of
//! its boards. The rest wait until they fill the next stage's vectors:
//!
//! ```text
//!   opening, 3 tilts      a b c d e f g h     i j k l m n o p
//!   shallow, 10 tilts     a c f g i k l o
//!   deep                  c k …
//! ```
//!
//! The lists are on the stack, and only the small ones are zeroed. So a call of a few dozen boards
//! pays little for its memory, and nothing needs keeping for the next.

use fearless_simd::prelude::*;

use super::answers::{Answers, LeftOpen};
use super::boards::Boards;
use super::deep;
use super::frontier::Frontier;
use super::group::{GROUP_LEN, Group};
use super::opening::{self, GRANDCHILDREN_BYTES, Grandchildren, OPENING_TILTS};
use super::plan::Plan;
use super::shallow::{self, SHALLOW_TILTS, TreeFrontier};
use super::vector::Vector;
use super::waitlist::Waitlist;
use crate::board::class::Class;
use crate::board::mask::Mask;
use crate::engine::tally::Tally;

/// The most boards in a call, as a place has 16 bits.
pub(crate) const MOST_BOARDS: usize = 1 << 16;

/// [`solve`](super::solve) in vectors of any width. `MOVES` must be true if the plan wants the moves.
pub(crate) fn solve_in<V: Vector, C: Class, const MOVES: bool>(
    simd: V::Simd,
    groups: &[Group<C>],
    plan: Plan,
    tally: &mut impl Tally,
) -> Answers {
    debug_assert!(groups.len() * GROUP_LEN <= MOST_BOARDS);
    if Group::count(groups) < plan.thresholds.batch {
        return Answers::all_open(groups, plan.wants_moves);
    }
    let mut answers = Answers::none(groups.len(), plan.wants_moves);
    let mut sieve = Sieve::<V, C, _, MOVES> {
        simd,
        plan,
        for_shallow: &mut Waitlist::new(),
        for_deep: &mut Waitlist::new(),
        frontiers: &mut [Frontier::new(), Frontier::new()],
        answers: &mut answers,
        tally,
    };
    for place in (0..groups.len() * GROUP_LEN).step_by(V::LEN) {
        let group = &groups[place / GROUP_LEN];
        if group.lanes >> (place % GROUP_LEN) != 0 {
            sieve.opening(group, place);
            sieve.run_stages_with(V::LEN);
        }
    }
    sieve.run_stages_with(1);
    answers
}

struct Sieve<'a, V: Vector, C: Class, T, const MOVES: bool> {
    simd: V::Simd,
    plan: Plan,
    for_shallow: &'a mut Waitlist<C, GRANDCHILDREN_BYTES>,
    for_deep: &'a mut Waitlist<C, 0>,
    frontiers: &'a mut [TreeFrontier<V, MOVES>; 2],
    answers: &'a mut Answers,
    tally: &'a mut T,
}

/// Each stage is a function of its own, so that only one at a time has its lists on the stack.
impl<V: Vector, C: Class, T: Tally, const MOVES: bool> Sieve<'_, V, C, T, MOVES> {
    /// Runs the stages for which at least so many boards wait.
    #[inline(always)]
    fn run_stages_with(&mut self, boards: usize) {
        if self.for_shallow.len() >= boards {
            self.shallow();
        }
        while self.for_deep.len() >= boards {
            self.deep();
        }
    }

    #[inline(never)]
    fn opening(&mut self, group: &Group<C>, place: usize) {
        let Self { simd, plan, for_shallow, answers, tally, .. } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                let boards = group.boards::<V>(*simd, place);
                let found = opening::search(&boards, *tally);
                let is_too_long = found.tilts.simd_gt(plan.limit.min(OPENING_TILTS) as i8);
                let tilts = found.tilts & (!is_too_long).to_vector();
                answers.set_all_tilts(place, tilts);
                if MOVES && plan.wants_moves {
                    answers.set_all_paths(place, found.path);
                }
                if plan.limit > OPENING_TILTS {
                    let unsolved = boards.lanes & tilts.simd_eq(0).to_bitmask();
                    for_shallow.push(&boards, &found.grandchildren.0, unsolved);
                }
            },
        )
    }

    #[inline(never)]
    fn shallow(&mut self) {
        let Self { simd, plan, for_shallow, for_deep, frontiers, answers, tally } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                let (boards, bytes) = for_shallow.pop::<V>(*simd);
                let count = boards.lanes.count_ones() as usize;
                if plan.limit > SHALLOW_TILTS && count < plan.thresholds.shallow_before_deep {
                    return for_deep.push(&boards, &[], boards.lanes);
                }
                if count < plan.thresholds.shallow {
                    return leave_open(&boards, boards.lanes, false, answers);
                }
                let grandchildren = Grandchildren(bytes);
                let found = shallow::search::<V, C, MOVES>(
                    &boards,
                    &grandchildren,
                    plan,
                    frontiers,
                    *tally,
                );
                for lane in found.tilts.simd_gt(0).to_bitmask().cells().map(usize::from) {
                    let place = boards.place(lane);
                    answers.set_tilts(place, found.tilts[lane % V::LEN]);
                    if MOVES && plan.wants_moves {
                        answers.set_path(place, found.paths[lane % V::LEN].into());
                    }
                }
                if found.undecided != 0 {
                    for_deep.push(&boards, &[], found.undecided);
                }
            },
        )
    }

    #[inline(never)]
    fn deep(&mut self) {
        let Self { simd, plan, for_deep, answers, tally, .. } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                let (boards, []) = for_deep.pop::<V>(*simd);
                let count = boards.lanes.count_ones() as usize;
                let mut open = boards.lanes;
                if count >= plan.thresholds.deep {
                    tally.add_deep_boards(count);
                    open = deep::search::<V, C, MOVES>(&boards, plan, answers, *tally);
                }
                leave_open(&boards, open, true, answers);
            },
        )
    }
}

#[inline(always)]
fn leave_open<V: Vector>(
    boards: &Boards<V, impl Class>,
    lanes: u64,
    is_deep: bool,
    answers: &mut Answers,
) {
    for lane in lanes.cells() {
        answers.open.push(LeftOpen { place: boards.place(lane.into()), is_deep });
    }
}
