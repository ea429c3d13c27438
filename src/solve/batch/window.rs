//! The boards that the kernel searches together, and what it finds out about them.

use super::cells::Cells;
use super::tilt::Axis;
use super::vector::Vector;
use crate::board::{Board, Compact, Moves};
use crate::solve::answer::Answer;

/// As many boards as the widest vector has lanes.
pub(super) const BOARDS: usize = 64;

/// Compact boards with one hole, field by field, so that a vector takes many at once.
pub(super) struct Window {
    pub len: usize,
    /// Each board's place in its batch.
    pub places: [usize; BOARDS],
    /// A byte for each row.
    walls: [[i8; 8]; BOARDS],
    hole: [i8; BOARDS],
    red: [i8; BOARDS],
    blue: [i8; BOARDS],
}

impl Window {
    pub const EMPTY: Self = Self {
        len: 0,
        places: [0; BOARDS],
        walls: [[0; 8]; BOARDS],
        hole: [0; BOARDS],
        red: [0; BOARDS],
        blue: [0; BOARDS],
    };

    #[inline(always)]
    pub fn push(&mut self, place: usize, Compact { walls, hole, red, blue }: Compact) {
        let lane = self.len % BOARDS;
        self.walls[lane] = walls.to_le_bytes().map(u8::cast_signed);
        (self.hole[lane], self.red[lane], self.blue[lane]) = (hole as i8, red as i8, blue as i8);
        self.places[lane] = place;
        self.len += 1;
    }

    #[inline(always)]
    pub fn push_from(&mut self, other: &Self, from: usize) {
        let (lane, from) = (self.len % BOARDS, from % BOARDS);
        self.places[lane] = other.places[from];
        self.walls[lane] = other.walls[from];
        self.hole[lane] = other.hole[from];
        (self.red[lane], self.blue[lane]) = (other.red[from], other.blue[from]);
        self.len += 1;
    }

    /// A bit for each board.
    #[inline(always)]
    pub fn lanes(&self) -> u64 {
        u64::MAX.unbounded_shr((BOARDS - self.len) as u32)
    }

    /// The walls and holes of a vector's worth of boards, from `first` on.
    #[inline(always)]
    pub fn axes<V: Vector>(&self, simd: V::Simd, first: usize) -> [Axis<V>; 2] {
        let rows = Cells::of_masks(simd, self.walls[first..][..V::LEN].as_flattened());
        Axis::both(rows, row_and_column(simd, &self.hole[first..]))
    }

    /// Their red and blue marbles.
    #[inline(always)]
    pub fn marbles<V: Vector>(&self, simd: V::Simd, first: usize) -> [[V; 2]; 2] {
        [row_and_column(simd, &self.red[first..]), row_and_column(simd, &self.blue[first..])]
    }

    /// A board again, filled up with walls to 10×10.
    #[inline(always)]
    pub fn board(&self, lane: usize) -> Board {
        let walls = u64::from_le_bytes(self.walls[lane].map(i8::cast_unsigned));
        let [hole, red, blue] = [&self.hole, &self.red, &self.blue].map(|cells| cells[lane] as u8);
        Compact { walls, hole, red, blue }.board()
    }
}

#[inline(always)]
fn row_and_column<V: Vector>(simd: V::Simd, cells: &[i8]) -> [V; 2] {
    let cells = V::from_slice(simd, &cells[..V::LEN]);
    [cells.shifted_down(3), cells & 7]
}

/// What the search of a window found, with a bit or an entry for each board.
pub(super) struct Findings {
    /// 0 if no win was found.
    pub tilts: [i8; BOARDS],
    /// If the moves are wanted: a bit for each tilt, the last lowest, under one for the first axis.
    pub paths: [u16; BOARDS],
    /// The boards without a win.
    pub unsolved: u64,
    /// Of those, the ones whose search was given up, because a level had too many states.
    pub unsearched: u64,
    /// And the ones that may have a win within the limit, but beyond the kernel's depth.
    pub too_deep: u64,
}

impl Findings {
    pub const NONE: Self = Self {
        tilts: [0; BOARDS],
        paths: [u16::MAX; BOARDS],
        unsolved: 0,
        unsearched: 0,
        too_deep: 0,
    };

    #[inline(always)]
    pub fn answer<A: Answer>(&self, lane: usize) -> Option<A> {
        let (tilts, path) = (self.tilts[lane] as u32, u32::from(self.paths[lane]));
        (tilts > 0).then(|| A::new(tilts, || Moves::from_path(tilts, path >> tilts == 1, path)))
    }
}
