//! The batch kernel: a SIMD breadth-first search in which the states of many boards share the lanes
//! of a vector. One board has too few states to fill a vector, but 32 boards have enough.
//!
//! ```text
//!   frontier = the start of each board, once for each axis
//!   viable   = the cells from which red could still fall in time                       bound.rs
//!   for each level:
//!       for each vector of states in the frontier:
//!           fetch the walls of each lane's own board, by shuffles                      cells.rs
//!           tilt back and forward; a child that can win next solves its board           tilt.rs
//!           a child dies if blue fell, if nothing moved, or if red's cell is not viable
//!       frontier = the live children of the unsolved boards, compressed             frontier.rs
//! ```
//!
//! That loop is the [`pruned`] search, which goes up to ten tilts. Before it, the [`unrolled`]
//! search solves the easiest boards without a frontier, so the loop really begins with the states
//! after two tilts. After it, the [`graph`] search runs a similar loop with a visited set, for up
//! to 63 tilts. The [`pipeline`] passes the boards from each of these stages to the next, and
//! [`solve`] is the way in. Read [`vector`] first for the instructions.
//!
//! All the code is generic over the vector type `V`, and over a [`Class`] `C` of boards, which
//! fixes their largest size and their number of holes. The classes differ mainly in [`mod@line`],
//! [`cells`] and [`hole`].
//!
//! Functions that work on vectors are `#[inline(always)]`, so that they are compiled with the CPU
//! features of the stage that calls them. In a debug build the larger functions are not inlined,
//! because their locals would add up to a megabyte of stack.

mod answers;
mod boards;
pub(crate) mod bound;
pub(crate) mod cells;
mod delayed;
mod frontier;
mod graph;
mod group;
mod hole;
mod inlining;
mod line;
mod parents;
mod pending;
mod pipeline;
mod plan;
mod progress;
mod pruned;
mod tilt;
mod unrolled;
mod vector;
mod visited;
mod wins;

#[allow(unused_imports, reason = "each target has only some widths")]
use fearless_simd::{i8x16, i8x32, i8x64};

pub(crate) use self::answers::{Answers, Unresolved};
pub(crate) use self::group::{GROUP_LEN, Group};
pub(crate) use self::pipeline::{MOST_BOARDS, solve_in};
pub(crate) use self::plan::Plan;
use super::answer::Answer;
use super::observer::Observer;
use crate::backend::Cpu;
use crate::board::class::Class;

/// Solves up to [`MOST_BOARDS`] boards, and lists those that it leaves unresolved for another
/// engine. On a back end without vectors, all boards are unresolved. No memory is kept between
/// calls.
#[inline]
pub(crate) fn solve<A: Answer, C: Class>(
    cpu: Cpu,
    groups: &[Group<C>],
    plan: Plan,
    observer: &mut impl Observer,
) -> Answers {
    // Only the common class gets a second copy of the kernel, without the code for moves. Such a
    // copy saves 4% of the time, but copies for all classes would double the time of a build. The
    // other classes skip that code at run time, by `plan.wants_moves`.
    let plan = Plan { wants_moves: A::WANTS_MOVES, ..plan };
    if const { A::WANTS_MOVES || !C::IS_COMMON } {
        at_widest::<C, true>(cpu, groups, plan, observer)
    } else {
        at_widest::<C, false>(cpu, groups, plan, observer)
    }
}

/// Runs the kernel with the back end's widest vectors. `MOVES` says whether the code for moves is
/// compiled in.
fn at_widest<C: Class, const MOVES: bool>(
    cpu: Cpu,
    groups: &[Group<C>],
    plan: Plan,
    observer: &mut impl Observer,
) -> Answers {
    match cpu {
        Cpu::Portable => Answers::all_unresolved(groups, plan.wants_moves),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) => solve_in::<i8x32<_>, C, MOVES>(simd, groups, plan, observer),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx512(avx2, avx512) => {
            // The other classes stay with AVX2, because they have been neither run nor timed with
            // AVX-512's own instructions.
            if const { C::IS_COMMON } {
                solve_in::<i8x64<_>, C, MOVES>(avx512, groups, plan, observer)
            } else {
                solve_in::<i8x32<_>, C, MOVES>(avx2, groups, plan, observer)
            }
        }
        // NEON and SIMD128, whose vectors have 16 lanes.
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Cpu::Narrow(simd) => solve_in::<i8x16<_>, C, MOVES>(simd, groups, plan, observer),
    }
}
