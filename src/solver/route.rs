//! Picks the engines for a batch. The batch kernel gets the boards that fit one of its classes. The
//! engines for single boards get the rest, and whatever the kernel leaves unresolved. A short batch
//! goes to them entirely.
//!
//! A [`Source`] is the caller's texts, grids or boards, and a [`SourceOf`] can also solve one of
//! them alone. The type [`Answer`] says whether the caller wants the number of tilts or the moves.
//! `&mut ()` is the observer that records nothing.

use super::by_class::{ByClass, Gathered, HAS_KERNELS};
use super::chunk::{CHUNK_LEN, Chunk};
use super::single;
use super::source::{Source, SourceOf};
use crate::backend::Cpu;
use crate::board::class::{Class, Common};
use crate::engine::answer::Answer;
use crate::engine::batch::{self, Answers, GROUP_LEN, Group, Plan, Unresolved};
use crate::engine::bitboard;

/// Solves as many boards of the source as there are `results`, on this thread. `result` converts
/// each answer or error into the caller's type.
pub(crate) fn solve<S: SourceOf<A>, A: Answer, R>(
    cpu: Cpu,
    source: S,
    limit: u32,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    let plan = Plan::new::<Common>(cpu, limit);
    // The kernel needs a limit of at least 1, and pays only from `thresholds.batch` boards on. On
    // the portable back end, no batch reaches that threshold.
    if limit > 0 && results.len() >= plan.thresholds.batch {
        let kernel = |groups: &[Group<Common>]| batch::solve::<A, _>(cpu, groups, plan, &mut ());
        return in_chunks(cpu, source, limit, kernel, results, result);
    }
    for (index, slot) in results.iter_mut().enumerate() {
        *slot = result(source.solve(cpu, index, limit));
    }
}

/// Like [`solve`], but it parses the boards for the batch kernel however few they are. `limit` must
/// be at least 1. `kernel` solves each chunk's common boards. It is a parameter so that the tests
/// and benchmarks can vary it.
pub(crate) fn in_chunks<S: Source, A: Answer, R>(
    cpu: Cpu,
    source: S,
    limit: u32,
    mut kernel: impl FnMut(&[Group<Common>]) -> Answers,
    results: &mut [R],
    result: impl Fn(Result<Option<A>, S::Error>) -> R,
) {
    let mut chunk = Chunk::new();
    for (first, results) in (0..).step_by(CHUNK_LEN).zip(results.chunks_mut(CHUNK_LEN)) {
        // The callback gets the errors, and the boards that the batch kernel will not get. No such
        // board is common, so the tree kernel cannot take it either.
        chunk.read(cpu, source, first..first + results.len(), &mut |index, board| {
            let answer = board.map(|board| bitboard::solve(cpu, &board, limit, &mut ()));
            results[index] = result(answer);
        });
        // Common boards keep their indices in the chunk, so their groups may have gaps. The boards
        // of each other class are gathered without gaps, beside a list of their indices.
        let answers = kernel(&chunk.common);
        deliver(cpu, &chunk.common, limit, &answers, results, |answer| result(Ok(answer)));
        // WebAssembly has no kernels for the other classes, so there the callback got their boards.
        if HAS_KERNELS {
            let store = &mut |index: usize, answer| results[index] = result(Ok(answer));
            solve_other_classes(cpu, &chunk.others, limit, store);
        }
    }
}

/// Solves a chunk's uncommon boards. `store` gets each board's index in its chunk, and its answer.
/// It is `dyn` so that this function is not compiled again for each source.
fn solve_other_classes<A: Answer>(
    cpu: Cpu,
    boards: &ByClass,
    limit: u32,
    store: &mut dyn FnMut(usize, Option<A>),
) {
    solve_gathered(cpu, &boards.several_holes, limit, store);
    solve_gathered(cpu, &boards.large, limit, store);
    solve_gathered(cpu, &boards.long, limit, store);
}

fn solve_gathered<A: Answer>(
    cpu: Cpu,
    Gathered { groups, indices }: &Gathered<impl Class>,
    limit: u32,
    store: &mut dyn FnMut(usize, Option<A>),
) {
    if indices.is_empty() {
        return;
    }
    let mut answers = Vec::from_iter(indices.iter().map(|_| None));
    solve_groups(cpu, groups, limit, &mut answers, |answer| answer);
    indices.iter().zip(answers).for_each(|(&index, answer)| store(index.into(), answer));
}

/// Solves the groups' boards, and writes each one's result at its *batch index*, which is 64 × its
/// group + its lane. A *gap* is a lane without a board, and its result stays as it is.
pub(crate) fn solve_groups<A: Answer, C: Class, R>(
    cpu: Cpu,
    groups: &[Group<C>],
    limit: u32,
    results: &mut [R],
    result: impl Fn(Option<A>) -> R,
) {
    let answers = batch::solve::<A, C>(cpu, groups, Plan::new::<C>(cpu, limit), &mut ());
    deliver(cpu, groups, limit, &answers, results, result);
}

/// Copies the kernel's `answers` into the results, and solves the boards that it has left
/// unresolved.
fn deliver<A: Answer, R>(
    cpu: Cpu,
    groups: &[Group<impl Class>],
    limit: u32,
    answers: &Answers,
    results: &mut [R],
    result: impl Fn(Option<A>) -> R,
) {
    for (group_index, (group, slots)) in
        groups.iter().zip(results.chunks_mut(GROUP_LEN)).enumerate()
    {
        let answer = answers.of_group(group_index);
        // If the group has no gaps, the compiler turns this plain loop into vector code. The `min`
        // changes nothing, but tells the compiler that `lane` is below 64.
        if group.lanes.trailing_ones() as usize == slots.len() {
            (0..slots.len().min(GROUP_LEN)).for_each(|lane| slots[lane] = result(answer(lane)));
        } else {
            group.filled().for_each(|lane| slots[lane] = result(answer(lane)));
        }
    }
    // The loop above gave the unresolved boards a placeholder, which is now overwritten.
    for &Unresolved { batch_index: index, skips_tree_kernel } in &answers.unresolved {
        let board = Group::board_at(groups, index).board();
        // A board that reached the graph search skips the tree kernel, because it probably has no
        // win within ten tilts.
        results[index] = result(match skips_tree_kernel {
            true => bitboard::solve(cpu, &board, limit, &mut ()),
            false => single::solve(cpu, &board, limit),
        });
    }
}
