//! Boards as the kernel holds them between its stages, and what it finds out about them.

use super::cells::Cells;
use super::tilt::Axis;
use super::vector::Vector;
use crate::board::{Board, Compact};
use crate::engine::answer::Answer;

/// As many boards as the widest vector has lanes.
pub(crate) const BOARDS: usize = 64;
/// The bytes of a board: the walls of eight rows, and the cells of the hole, red and blue.
const BOARD_BYTES: usize = 11;
/// The bytes of its states after two tilts.
pub(crate) const STATE_BYTES: usize = 12;

/// Boards that follow each other in a batch, each in the lane of its place.
pub(crate) struct Parsed {
    /// A bit for each lane that has a board.
    pub lanes: u64,
    walls: [[i8; 8]; BOARDS],
    cells: [[i8; BOARDS]; 3],
}

impl Parsed {
    pub const EMPTY: Self = Self { lanes: 0, walls: [[0; 8]; BOARDS], cells: [[0; BOARDS]; 3] };

    #[inline(always)]
    pub fn set(&mut self, lane: usize, Compact { walls, hole, red, blue }: Compact) {
        let ([holes, reds, blues], lane) = (&mut self.cells, lane % BOARDS);
        self.walls[lane] = walls.to_le_bytes().map(u8::cast_signed);
        (holes[lane], reds[lane], blues[lane]) = (hole as i8, red as i8, blue as i8);
    }

    /// A vector's worth of boards, from lane `first` on.
    #[inline(always)]
    pub fn boards<V: Vector>(&self, simd: V::Simd, first: usize) -> Boards<V> {
        let rows = Cells::of_masks(simd, self.walls[first..][..V::LEN].as_flattened());
        Boards { rows, cells: load(simd, &self.cells, first) }
    }
}

/// A board in each lane.
pub(crate) struct Boards<V> {
    rows: Cells<V>,
    /// Those of the hole, red and blue.
    cells: [V; 3],
}

impl<V: Vector> Boards<V> {
    #[inline(always)]
    pub fn axes(&self) -> [Axis<V>; 2] {
        Axis::both(self.rows, row_and_column(self.cells[0]))
    }

    /// Red's row and column, and blue's.
    #[inline(always)]
    pub fn marbles(&self) -> [[V; 2]; 2] {
        [row_and_column(self.cells[1]), row_and_column(self.cells[2])]
    }
}

#[inline(always)]
fn row_and_column<V: Vector>(cells: V) -> [V; 2] {
    [cells.shifted_down(3), cells & 7]
}

/// Boards from anywhere in a batch that wait for a stage, as a structure of arrays. A stage takes
/// the first 64, and there is room for those that hang over.
pub(crate) struct Window {
    pub len: usize,
    /// A board's place in its batch is the sum of these two: that of its vector, and its lane there.
    places: [usize; 2 * BOARDS],
    lanes: [i8; 2 * BOARDS],
    bytes: [[i8; 2 * BOARDS]; BOARD_BYTES + STATE_BYTES],
}

impl Window {
    pub const EMPTY: Self = Self { len: 0, places: [0; _], lanes: [0; _], bytes: [[0; _]; _] };

    /// Adds the boards that have a bit in `keep`, with their states. Lane 0 is at `place`.
    #[inline(always)]
    pub fn append<V: Vector>(
        &mut self,
        (boards, states): (&Boards<V>, &[V; STATE_BYTES]),
        keep: u64,
        place: usize,
    ) {
        let lanes = V::packing(states[0].token(), keep);
        let start = self.len.min(2 * BOARDS - V::LEN);
        let in_first = (keep << (64 - V::BLOCK)).count_ones() as usize;
        let fields = boards.rows.0.iter().chain(&boards.cells).chain(states);
        for (bytes, field) in self.bytes.iter_mut().zip(fields) {
            field.pick(lanes).store_blocks(bytes, [start, start + in_first]);
        }
        let numbers = V::from_fn(lanes.token(), |lane| lane as i8);
        numbers.pick(lanes).store_blocks(&mut self.lanes, [start, start + in_first]);
        self.places[start..][..V::LEN].fill(place);
        self.len = start + keep.count_ones() as usize;
    }

    /// Adds one board, without its states.
    #[inline(always)]
    pub fn push_from(&mut self, other: &Self, from: usize) {
        let (lane, from) = (self.len % BOARDS, from % BOARDS);
        (0..BOARD_BYTES).for_each(|field| self.bytes[field][lane] = other.bytes[field][from]);
        (self.places[lane], self.len) = (other.place(from), lane + 1);
    }

    #[inline(always)]
    pub fn place(&self, lane: usize) -> usize {
        self.places[lane] + self.lanes[lane] as usize
    }

    /// Drops the first 64 boards.
    pub fn advance(&mut self) {
        self.bytes.iter_mut().for_each(|bytes| bytes.copy_within(BOARDS.., 0));
        self.places.copy_within(BOARDS.., 0);
        self.lanes.copy_within(BOARDS.., 0);
        self.len = self.len.saturating_sub(BOARDS);
    }

    /// A bit for each of the first 64 boards.
    #[inline(always)]
    pub fn lanes(&self) -> u64 {
        !u64::MAX.unbounded_shl(self.len as u32)
    }

    /// A vector's worth of boards, from lane `first` on.
    #[inline(always)]
    pub fn boards<V: Vector>(&self, simd: V::Simd, first: usize) -> Boards<V> {
        let rows = Cells(load(simd, &self.bytes, first));
        Boards { rows, cells: load(simd, &self.bytes[8..], first) }
    }

    #[inline(always)]
    pub fn states<V: Vector>(&self, simd: V::Simd, first: usize) -> [V; STATE_BYTES] {
        load(simd, &self.bytes[BOARD_BYTES..], first)
    }

    /// One board again, filled up with walls to 10×10.
    pub fn board(&self, lane: usize) -> Board {
        let [rows @ .., hole, red, blue]: [u8; BOARD_BYTES] =
            std::array::from_fn(|field| self.bytes[field][lane] as u8);
        Compact { walls: u64::from_le_bytes(rows), hole, red, blue }.board()
    }
}

#[inline(always)]
fn load<V: Vector, const N: usize, const LEN: usize>(
    simd: V::Simd,
    fields: &[[i8; LEN]],
    first: usize,
) -> [V; N] {
    let mut vectors = [V::splat(simd, 0); N];
    for (vector, bytes) in vectors.iter_mut().zip(fields) {
        *vector = V::from_slice(simd, &bytes[first..][..V::LEN]);
    }
    vectors
}

/// What a stage found, with a bit or an entry for each of 64 boards.
pub(crate) struct Findings {
    /// 0 if no win was found.
    pub tilts: [i8; BOARDS],
    /// If the moves are wanted: see [`Answer::from_path`].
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
        A::from_path(self.tilts[lane] as u32, self.paths[lane].into())
    }
}
