//! Probes for the SIMD kernels. Some run the code that is meant for other CPUs on this CPU's
//! vectors, so that every machine tests it. Others count the batch kernel's work. Each limit must
//! be at least 1. `&mut ()` is the observer that records nothing.

use fearless_simd::{Level, Simd, i8x16, i8x32, i8x64};

use crate::backend::Cpu;
use crate::board::class::{Class, Common};
use crate::engine::answer::Answer;
use crate::engine::batch::{self, Answers, Group, Plan, solve_in};
use crate::engine::observer::Observer;
use crate::engine::tree::shuffles::GenericShuffles;
use crate::solver::chunk::Chunk;
use crate::solver::{route, single};
use crate::{Board, Limit, Moves, Solver};

/// The fewest tilts and the moves from the tree kernel as NEON runs it. `None` if this CPU has no
/// vectors.
#[inline]
pub fn tree_with_generic_shuffles(
    board: &Board,
    limit: Limit,
) -> Option<(Option<u32>, Option<Moves>)> {
    let simd = vectors()?;
    Some(simd.vectorize(
        #[inline(always)]
        || {
            // The two calls differ in their result type: the tilts, and then the moves.
            // `Cpu::Portable` is only for the bitboard engine, which gets what the tree leaves.
            let count =
                single::solve_in(Cpu::Portable, GenericShuffles(simd), board, limit.0, &mut ());
            (count, single::solve_in(Cpu::Portable, GenericShuffles(simd), board, limit.0, &mut ()))
        },
    ))
}

/// A vector's number of lanes, with the fewest tilts and the moves that the kernel finds at that
/// width.
pub type Width = (usize, Vec<Option<u32>>, Vec<Option<Moves>>);

/// Runs every stage of the batch kernel at each width, if this CPU has vectors.
#[inline]
pub fn at_every_width(boards: &[Board], Limit(limit): Limit) -> Vec<Width> {
    let Some(simd) = vectors() else { return Vec::new() };
    let plan = Plan::without_thresholds(limit);
    // The last generic argument of `solve_in` says whether the code for moves is compiled in.
    macro_rules! at {
        ($lanes:literal, $vector:ty) => {
            (
                $lanes,
                solve(boards, limit, |groups| {
                    solve_in::<$vector, _, false>(simd, groups, plan, &mut ())
                }),
                solve(boards, limit, |groups| {
                    solve_in::<$vector, _, true>(
                        simd,
                        groups,
                        Plan { wants_moves: true, ..plan },
                        &mut (),
                    )
                }),
            )
        };
    }
    vec![at!(16, i8x16<_>), at!(32, i8x32<_>), at!(64, i8x64<_>)]
}

/// What the batch kernel has done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// The lanes that it tilted, including those that held no state worth searching.
    pub lanes: usize,
    /// The boards that it searched with a visited set.
    pub graph_searched: usize,
    /// The boards that it left to the other engines.
    pub unresolved: usize,
}

impl Observer for Work {
    #[inline(always)]
    fn count_work(&mut self, states: usize, _: usize) {
        self.lanes += states;
    }

    #[inline(always)]
    fn count_graph_search(&mut self, boards: usize) {
        self.graph_searched += boards;
    }
}

/// What the kernel of the solver's back end does for these boards.
#[inline]
pub fn work(Solver { cpu }: Solver, boards: &[Board], Limit(limit): Limit) -> Work {
    let mut work = Work::default();
    solve::<u32>(boards, limit, |groups| {
        let answers =
            batch::solve::<u32, _>(cpu, groups, Plan::new::<Common>(cpu, limit), &mut work);
        work.unresolved += answers.unresolved.len();
        answers
    });
    work
}

/// How many of up to 4,096 boards the batch kernel resolves in each class but the common one. The
/// classes are, in order: up to 10×10 with several holes, large, and long.
#[inline]
pub fn resolved_by_other_classes(
    Solver { cpu }: Solver,
    boards: &[Board],
    limit: Limit,
) -> [usize; 3] {
    let mut chunk = Chunk::new();
    // The callback ignores the boards that the kernel will not get.
    chunk.read(cpu, boards, 0..boards.len(), &mut |_, _| ());
    let others = chunk.others;
    [
        resolved(cpu, &others.several_holes.groups, limit),
        resolved(cpu, &others.large.groups, limit),
        resolved(cpu, &others.long.groups, limit),
    ]
}

fn resolved<C: Class>(cpu: Cpu, groups: &[Group<C>], Limit(limit): Limit) -> usize {
    let answers = batch::solve::<u32, C>(cpu, groups, Plan::new::<C>(cpu, limit), &mut ());
    Group::count(groups) - answers.unresolved.len()
}

/// The token for AVX2, NEON or SIMD128, if this CPU has it, whichever back end was chosen.
fn vectors() -> Option<impl Simd> {
    #[cfg(target_arch = "x86_64")]
    return Level::new().as_avx2();
    #[cfg(target_arch = "aarch64")]
    return Level::new().as_neon();
    #[cfg(target_feature = "simd128")]
    return Level::new().as_wasm_simd128();
}

/// Solves a batch as the solver does, but with `kernel` for the common boards.
fn solve<A: Answer>(
    boards: &[Board],
    limit: u32,
    kernel: impl FnMut(&[Group<Common>]) -> Answers,
) -> Vec<Option<A>> {
    let mut answers: Vec<_> = boards.iter().map(|_| None).collect();
    route::in_chunks(Cpu::chosen(), boards, limit, kernel, &mut answers, |Ok(answer)| answer);
    answers
}
