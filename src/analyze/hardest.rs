//! [`HardestSearch`], which looks for the one-hole board of a size that needs the most tilts.
//!
//! Small sizes can be searched exhaustively, and larger ones need simulated annealing. This file
//! spreads either search over threads, keeps the best layout, and reports progress.
//!
//! The exhaustive search counts through *patterns*, which are the arrangements of the walls, read
//! as binary numbers (see [`exhaustive`]). Annealing makes [`Walk`]s, each of which changes a
//! random layout one small step at a time.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::anneal::Walk;
use super::exhaustive::{self, Patterns};
use super::prepared::PreparedLayout;
use super::retrograde::most_tilts_above;
use crate::backend::Cpu;
use crate::board::{Board, Layout, Size};
use crate::random::Random;

/// The number of steps in a thread's first annealing walk. Each further walk is three times as
/// long, up to [`LONGEST_WALK`]. The first walks are short so that even a brief search completes a
/// walk, and so reaches the low temperatures.
const SHORTEST_WALK: u64 = 50_000;
const LONGEST_WALK: u64 = 2_500_000;

/// Looks for the one-hole board of a size that needs the most tilts.
///
/// There are two searches, [`Self::anneal`] and [`Self::exhaust`]. Both call `keep_going` every few
/// milliseconds, from any of their threads. Once it returns `false`, they stop and return the
/// hardest board so far. With the feature `parallel`, they run on every thread of the current rayon
/// pool.
///
/// ```
/// use marble_escape::{HardestSearch, Size};
///
/// let search = HardestSearch::new(Size::new(5, 5)?);
/// let record = search.exhaust(|_| true).expect("5×5 has solvable boards");
/// assert_eq!((record.tilts(), record.is_proven()), (7, true));
///
/// let search = HardestSearch::new(Size::new(10, 10)?);
/// let record = search.anneal(1, |progress| progress.best_tilts() < 40).unwrap();
/// assert!(record.tilts() >= 40);
/// # Ok::<(), marble_escape::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HardestSearch {
    size: Size,
}

/// The hardest board that a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    board: Board,
    tilts: u32,
    proven: bool,
}

/// The progress of a [`HardestSearch`], which its `keep_going` callback receives.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    best_tilts: u32,
    layouts: u64,
    fraction: Option<f64>,
}

impl HardestSearch {
    /// Creates a search among the boards of this size.
    pub fn new(size: Size) -> Self {
        Self { size }
    }

    /// Improves random layouts by simulated annealing, until `keep_going` returns `false`. Returns
    /// the hardest board that the search found, or `None` if it found no solvable board.
    pub fn anneal(
        &self,
        seed: u64,
        keep_going: impl Fn(&Progress) -> bool + Sync,
    ) -> Option<Record> {
        const LAYOUTS_PER_REPORT: u64 = 256;
        let shared = Shared::default();
        on_every_thread(|thread| {
            let mut random = Random::fork(seed, thread as u64);
            let (mut best, mut layouts, mut steps) = (0, 0u64, SHORTEST_WALK);
            while let Some(mut walk) = Walk::start(self.size, steps, &mut random) {
                while walk.step(&mut random).is_some() {
                    if walk.tilts > best {
                        best = walk.tilts;
                        shared.offer(best, 0, walk.layout);
                    }
                    layouts += 1;
                    if layouts.is_multiple_of(LAYOUTS_PER_REPORT)
                        && !shared.report(LAYOUTS_PER_REPORT, None, &keep_going)
                    {
                        return;
                    }
                }
                steps = LONGEST_WALK.min(3 * steps);
            }
        });
        shared.record(false)
    }

    /// Whether the size is small enough for [`Self::exhaust`] to end within about an hour. That
    /// holds for sizes with up to 34 cells inside the border, and also for 7×9, 9×7 and 8×8.
    pub fn can_exhaust(&self) -> bool {
        exhaustive::is_within_reach(self.size)
    }

    /// Tries every layout, which proves that the result is the hardest board, unless `keep_going`
    /// stops the search early. Returns `None` if the search found no solvable board, or if
    /// [`Self::can_exhaust`] is false.
    pub fn exhaust(&self, keep_going: impl Fn(&Progress) -> bool + Sync) -> Option<Record> {
        const PATTERNS_PER_CHUNK: u64 = 1 << 12;
        let patterns = self.can_exhaust().then(|| Patterns::of(self.size))?;
        let (shared, next) = (Shared::default(), AtomicU64::new(0));
        on_every_thread(|_| {
            let mut best = 0;
            loop {
                // Each thread takes the next chunk of patterns, and skips the layouts that do not
                // beat its own `best`. With a shared `best`, the threads' timing would decide among
                // layouts that tie.
                let start = next.fetch_add(PATTERNS_PER_CHUNK, Relaxed);
                let (end, mut layouts) = (patterns.count().min(start + PATTERNS_PER_CHUNK), 0);
                for pattern in start..end {
                    for layout in patterns.layouts(pattern, best) {
                        if let Some(tilts) = most_tilts_above(Cpu::chosen(), best, &layout) {
                            best = tilts;
                            shared.offer(tilts, pattern, layout);
                        }
                        layouts += 1;
                    }
                }
                let fraction = end as f64 / patterns.count() as f64;
                if start >= end || !shared.report(layouts, Some(fraction), &keep_going) {
                    return;
                }
            }
        });
        // A thread finishes every chunk that it takes. So if all chunks were taken, the record is
        // proven.
        shared.record(next.into_inner() >= patterns.count())
    }
}

/// The data that the threads of a search share.
#[derive(Default)]
struct Shared {
    best: Mutex<Option<(Rank, Layout)>>,
    layouts: AtomicU64,
    stopped: AtomicBool,
}

/// Orders the candidates for the hardest layout: more tilts win, and then the smaller pattern
/// number. Breaking ties this way makes an exhaustive search give the same board on any number of
/// threads. Annealing has no patterns, and passes 0.
type Rank = (u32, Reverse<u64>);

impl Shared {
    /// Keeps `layout` if it ranks above the best layout so far.
    fn offer(&self, tilts: u32, pattern: u64, layout: Layout) {
        let rank = (tilts, Reverse(pattern));
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.is_none_or(|(best, _)| rank > best) {
            *best = Some((rank, layout));
        }
    }

    fn best(&self) -> Option<(Rank, Layout)> {
        *self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds `layouts` to the count of solved layouts, and calls `keep_going`. Returns whether to
    /// continue, which is false once any thread has been told to stop.
    fn report(
        &self,
        layouts: u64,
        fraction: Option<f64>,
        keep_going: impl Fn(&Progress) -> bool,
    ) -> bool {
        let best_tilts = self.best().map_or(0, |((tilts, _), _)| tilts);
        let layouts = self.layouts.fetch_add(layouts, Relaxed) + layouts;
        if !keep_going(&Progress { best_tilts, layouts, fraction }) {
            self.stopped.store(true, Relaxed);
        }
        !self.stopped.load(Relaxed)
    }

    /// The best layout, with the marbles on its hardest placement.
    fn record(&self, proven: bool) -> Option<Record> {
        let (board, tilts) = PreparedLayout::new(&self.best()?.1).hardest()?;
        Some(Record { board, tilts, proven })
    }
}

fn on_every_thread(work: impl Fn(usize) + Sync) {
    #[cfg(feature = "parallel")]
    rayon::broadcast(|thread| work(thread.index()));
    #[cfg(not(feature = "parallel"))]
    work(0);
}

impl Record {
    /// The board, with the marbles on the cells that need the most tilts.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The fewest tilts that win the board.
    pub fn tilts(&self) -> u32 {
        self.tilts
    }

    /// Whether the search tried every layout, so that no one-hole board of this size needs more
    /// tilts.
    pub fn is_proven(&self) -> bool {
        self.proven
    }
}

impl Progress {
    /// The number of tilts that the hardest board so far needs.
    pub fn best_tilts(&self) -> u32 {
        self.best_tilts
    }

    /// The number of layouts that the search has solved so far.
    pub fn layouts(&self) -> u64 {
        self.layouts
    }

    /// The fraction of an exhaustive search that is done, from 0 to 1. It is `None` for annealing,
    /// which has no end.
    pub fn fraction(&self) -> Option<f64> {
        self.fraction
    }
}
