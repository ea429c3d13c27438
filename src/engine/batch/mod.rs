//! The batch kernel: a SIMD breadth-first search in which many boards share the lanes of a vector.
//!
//! ```text
//!   frontier = the start of each board, once for each axis
//!   viable   = the cells from which red could still fall in time                       bound.rs
//!   for each level:
//!       for each vector of states in the frontier:
//!           look up the walls of each lane's own board, by shuffles                    cells.rs
//!           tilt back and forward; a child that wins next solves its board             tilt.rs
//!           a child dies if blue fell, nothing moved or red's cell is not viable
//!       frontier = the live children of unsolved boards, by stream compaction          frontier.rs
//! ```
//!
//! [`pruned`] is that loop, for up to ten tilts. Before it, the [`unrolled`] settles the easy boards
//! with no frontier. After it, [`graph`] runs the loop with a visited set. The [`pipeline`] passes the
//! boards from each of these stages to the next, and [`solve`] is the way in.
//!
//! All of it is generic over a [`Class`] of boards. What differs between the classes is in [`mod@line`],
//! [`cells`] and [`hole`].
//!
//! What works on vectors is `#[inline(always)]`, so that it is compiled for the CPU that its caller
//! has entered. In a debug build the larger functions are not: their locals would add up to a
//! megabyte of stack.

mod answers;
mod boards;
pub(crate) mod bound;
mod cells;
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

/// Solves up to [`MOST_BOARDS`] boards, and says which of them it leaves open. It keeps no memory
/// between calls. A back end without vectors leaves all of them open.
#[inline]
pub(crate) fn solve<A: Answer, C: Class>(
    cpu: Cpu,
    groups: &[Group<C>],
    plan: Plan,
    observer: &mut impl Observer,
) -> Answers {
    // However many kinds of answer there are, the kernel is compiled for two. Only the common class
    // gets a copy without the code for moves: that saves 4% of the time, but doubles the build.
    let plan = Plan { wants_moves: A::WANTS_MOVES, ..plan };
    if const { A::WANTS_MOVES || !C::IS_COMMON } {
        at_widest::<C, true>(cpu, groups, plan, observer)
    } else {
        at_widest::<C, false>(cpu, groups, plan, observer)
    }
}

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
            // The other classes have been neither run nor timed with AVX-512's own instructions.
            if const { C::IS_COMMON } {
                solve_in::<i8x64<_>, C, MOVES>(avx512, groups, plan, observer)
            } else {
                solve_in::<i8x32<_>, C, MOVES>(avx2, groups, plan, observer)
            }
        }
        #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
        Cpu::Narrow(simd) => solve_in::<i8x16<_>, C, MOVES>(simd, groups, plan, observer),
    }
}
