//! The rungs of the ladder: solvers from a beginner's first try to the production engines. Each rung
//! has a file, and adds one idea to a rung below it. This file lists the rungs and runs them.
//! `docs/optimization.md` explains the ideas, and users reach the rungs through `ladder`.

mod axes;
mod bitset;
mod bound;
mod brute_force;
mod full_tree;
pub(crate) mod masks;
pub(crate) mod naive;
mod plain_vector;
mod small_table;
pub(crate) mod tables;
mod vectors;
mod words;

use std::fmt;

use self::vectors::VectorRung;
use crate::backend::{Backend, Cpu};
use crate::board::{Board, CommonBoard};
use crate::engine::observer::Observer;
use crate::solver::{Limit, single};

/// Every rung that this CPU can run, from the bottom up.
pub fn rungs() -> Vec<Rung> {
    let rung = |name, idea, method| Rung { name, idea, method };
    let mut rungs = vec![
        rung("brute-force", "no visited set", Method::BruteForce),
        rung("naive", "the textbook BFS", Method::Naive),
        rung("masks", "walls and holes in u128 masks", Method::Masks),
        rung("bitset", "16-bit states in a flat bitset", Method::Bitset),
        rung("tables", "slide tables", Method::Tables),
        rung("axes", "two children, not four", Method::Axes),
        rung("words", "SWAR parser and tables", Method::Words),
        rung("bitboard", "the bitboard engine: branchless BFS", Method::Production(Cpu::Portable)),
    ];
    let trees = [(Backend::Avx2, "tree-avx2"), (Backend::Neon, "tree-neon")];
    for (backend, name) in trees {
        let Ok(cpu) = Cpu::new(backend) else { continue };
        let vector = |name, idea, which| rung(name, idea, Method::Vector(which, cpu));
        rungs.extend([
            vector("plain-vector", "the move tree in SIMD lanes", VectorRung::PlainVector),
            vector("small-table", "slide tables of 32 entries", VectorRung::SmallTable),
            vector("full-tree", "lanes that are their own index", VectorRung::FullTree),
        ]);
        rungs.push(rung(name, "the tree kernel: that tree, pruned", Method::Production(cpu)));
    }
    rungs.push(rung("bound", "words again, pruned by a bound", Method::Bound));
    rungs
}

/// One solver of the ladder. It takes board text and gives the answer, validation included.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    name: &'static str,
    idea: &'static str,
    method: Method,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    BruteForce,
    Naive,
    Masks,
    Bitset,
    Tables,
    Axes,
    Words,
    Bound,
    Vector(VectorRung, Cpu),
    Production(Cpu),
}

impl Rung {
    /// A short name, such as `naive` or `bitboard`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The idea that this rung adds to a rung below it, in a few words.
    pub fn idea(&self) -> &'static str {
        self.idea
    }

    /// Whether the rung can take this board with this limit.
    pub fn takes(&self, board: &Board, limit: Limit) -> bool {
        self.takes_limit(limit)
            && (!matches!(self.method, Method::Bound | Method::Vector(..)) || is_common(board))
    }

    /// The fewest tilts for one board in the clean form.
    #[inline]
    pub fn solve(&self, text: &str, limit: Limit) -> Result<Option<u32>, Refused> {
        self.run(text, limit, &mut ())
    }

    /// The work that [`Self::solve`] does.
    pub fn work(&self, text: &str, limit: Limit) -> Result<Work, Refused> {
        let mut work = Work { states: 0, tilts: 0 };
        self.run(text, limit, &mut work).map(|_| work)
    }

    /// Whether the rung takes milliseconds for a board, so that it is timed on only a few.
    pub(crate) fn is_slow(&self) -> bool {
        matches!(self.method, Method::BruteForce)
    }

    /// A search without a visited set is ended only by its limit, and the rung `bound` has tables
    /// for ten tilts.
    fn takes_limit(&self, limit: Limit) -> bool {
        limit <= Limit::JUDGE
            || !matches!(self.method, Method::BruteForce | Method::Bound | Method::Vector(..))
    }

    // The rungs with a large queue on the stack are `#[inline(never)]`. If they were inlined here,
    // every other rung would have to touch all those stack pages too, which would spoil its timing.
    #[inline]
    fn run(
        &self,
        text: &str,
        limit: Limit,
        observer: &mut impl Observer,
    ) -> Result<Option<u32>, Refused> {
        let limit = if self.takes_limit(limit) { limit.0 } else { return Err(Refused) };
        let answer = match self.method {
            Method::BruteForce => brute_force::solve(text, limit, observer),
            Method::Naive => naive::solve(text, limit, |_, _| observer.count_work(1, 4)),
            Method::Masks => masks::solve(text, limit, observer),
            Method::Bitset => bitset::solve(text, limit, observer),
            Method::Tables => tables::solve(text, limit, observer),
            Method::Axes => axes::solve(text, limit, observer),
            Method::Words => words::solve(text, limit, observer),
            Method::Bound => bound::solve(text, limit, observer),
            Method::Vector(rung, cpu) => vectors::solve(rung, cpu, text, limit, observer),
            Method::Production(cpu) => {
                single::solve_clean_or(cpu, text.as_bytes(), limit, observer, || Err(Refused)).ok()
            }
        };
        answer.ok_or(Refused)
    }
}

/// Whether the board has at most 10×10 cells and one hole, as the SIMD rungs need.
#[inline(always)]
pub(crate) fn is_common(board: &Board) -> bool {
    CommonBoard::of(board).is_some()
}

/// The text is no valid board in the clean form, or the rung does not [take](Rung::takes) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused;

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this rung does not take this text with this limit")
    }
}

impl std::error::Error for Refused {}

/// The work of one search. A vector kernel counts every lane, whether or not it is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    states: usize,
    tilts: usize,
}

impl Work {
    /// The states whose tilts were tried.
    pub fn states(&self) -> usize {
        self.states
    }

    /// The tilts that were tried.
    pub fn tilts(&self) -> usize {
        self.tilts
    }
}

impl Observer for Work {
    fn count_work(&mut self, states: usize, tilts: usize) {
        self.states += states;
        self.tilts += tilts;
    }
}
