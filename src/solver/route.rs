//! Picks the engines for a batch: the batch kernel for its common boards, and the engines for single
//! boards for the rest, and for whatever the kernel leaves open.

use std::ops::Range;

use super::single;
use super::source::Source;
use crate::backend::Cpu;
use crate::board::mask::Mask;
use crate::board::{Board, Compact};
use crate::engine::answer::Answer;
use crate::engine::batch::{self, Answers, Group, LeftOpen, Plan};
use crate::engine::bitboard;

/// The boards that go to the kernel in one call: they fill many vectors, and stay in the cache.
pub(crate) const SHARE: usize = 4096;
const _: () = assert!(SHARE <= batch::MOST_BOARDS);

/// Fills `results` on this thread, each as `result` converts it.
pub(crate) fn solve<S: Source<A>, A: Answer, R>(
    cpu: Cpu,
    source: S,
    limit: u32,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    let plan = Plan::new(cpu, limit);
    if limit > 0 && results.len() >= plan.thresholds.batch {
        let kernel = |groups: &[Group]| batch::solve::<A>(cpu, groups, plan, &mut ());
        return in_shares(cpu, source, limit, kernel, results, result);
    }
    for (place, slot) in results.iter_mut().enumerate() {
        *slot = result(source.solve(cpu, place, limit));
    }
}

/// The same through a `kernel`, however few the boards are.
pub(crate) fn in_shares<S: Source<A>, A: Answer, R>(
    cpu: Cpu,
    source: S,
    limit: u32,
    mut kernel: impl FnMut(&[Group]) -> Answers,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    let mut groups = Vec::with_capacity(results.len().min(SHARE).div_ceil(Group::LEN));
    for (first, results) in (0..).step_by(SHARE).zip(results.chunks_mut(SHARE)) {
        read(cpu, source, first..first + results.len(), &mut groups, |place, board| {
            let answer = board.map(|board| bitboard::solve(cpu, &board, limit, &mut ()));
            results[place - first] = result(answer);
        });
        deliver(cpu, &groups, limit, &kernel(&groups), results, |answer| result(Ok(answer)));
    }
}

/// Makes `groups` the compact boards at those places. `other` gets each place that has none.
pub(crate) fn read<S: Source<A>, A: Answer>(
    cpu: Cpu,
    source: S,
    places: Range<usize>,
    groups: &mut Vec<Group>,
    mut other: impl FnMut(usize, Result<Board, S::Error>),
) {
    groups.resize(places.len().div_ceil(Group::LEN), Group::EMPTY);
    for (first, group) in places.clone().step_by(Group::LEN).zip(groups) {
        let declined = read_clean(cpu, source, first..places.end.min(first + Group::LEN), group);
        for lane in declined.cells().map(usize::from) {
            let board = source.board(cpu, first + lane);
            match board.as_ref().ok().and_then(Compact::of) {
                Some(compact) => {
                    group.set(lane, compact);
                    group.lanes |= 1 << lane;
                }
                None => other(first + lane, board),
            }
        }
    }
}

/// Takes the boards that need no slow parser, and returns a bit for each of the others.
pub(crate) fn read_clean<A: Answer>(
    cpu: Cpu,
    source: impl Source<A>,
    places: Range<usize>,
    group: &mut Group,
) -> u64 {
    cpu.enter_for_batch(
        #[inline(always)]
        move |cpu| {
            let (all, mut declined) = (!u64::MAX.unbounded_shl(places.len() as u32), 0);
            source.compact_boards(
                cpu,
                places,
                #[inline(always)]
                |lane, board| match board {
                    Some(board) => group.set(lane, board),
                    None => declined |= 1 << lane,
                },
            );
            group.lanes = all & !declined;
            declined
        },
    )
}

/// Fills the `results` of the places that have a board.
pub(crate) fn solve_groups<A: Answer, R>(
    cpu: Cpu,
    groups: &[Group],
    plan: Plan,
    results: &mut [R],
    result: impl Fn(Option<A>) -> R,
) {
    let answers = batch::solve::<A>(cpu, groups, plan, &mut ());
    deliver(cpu, groups, plan.limit, &answers, results, result);
}

/// The same from the kernel's `answers`.
fn deliver<A: Answer, R>(
    cpu: Cpu,
    groups: &[Group],
    limit: u32,
    answers: &Answers,
    results: &mut [R],
    result: impl Fn(Option<A>) -> R,
) {
    for (index, (group, slots)) in groups.iter().zip(results.chunks_mut(Group::LEN)).enumerate() {
        let answer = answers.of_group(index);
        // Without gaps, the compiler turns this into vector code.
        if group.lanes.trailing_ones() as usize == slots.len() {
            (0..slots.len().min(Group::LEN)).for_each(|lane| slots[lane] = result(answer(lane)));
        } else {
            group.filled().for_each(|lane| slots[lane] = result(answer(lane)));
        }
    }
    for &LeftOpen { place, is_deep } in &answers.open {
        let board = Group::board_at(groups, place).board();
        results[place] = result(match is_deep {
            true => bitboard::solve(cpu, &board, limit, &mut ()),
            false => single::solve(cpu, &board, limit),
        });
    }
}
