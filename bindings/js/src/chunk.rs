//! The calls for a batch, which JavaScript hands over one chunk at a time.
//!
//! JavaScript copies a chunk's grids straight into a buffer in the module's memory, and copies the
//! results out of another. The buffers are allocated once, so that a call for one grid allocates
//! next to nothing, and a long batch stays in the CPU's cache.

use marble_escape::{Board, Direction, Limit, MoveValues, ParseError, Size, Solver, Status};
use wasm_bindgen::prelude::*;

use crate::error::board_error;
use crate::numbers::{direction, tilts_or_no_win};

const SAME_COUNT: &str = "the grids, directions and results are all cut to `count`";

/// The buffers for one chunk of a batch. JavaScript creates one `Chunk` and reuses it. For each
/// chunk, JavaScript fills the buffers, calls [`Self::start`], and then calls one method that works
/// on the grids, such as [`Self::min_tilts`].
///
/// Each of those methods writes the results for the grids before the first invalid grid, and stores
/// that grid's error for [`Self::error`].
#[wasm_bindgen]
pub struct Chunk {
    /// Grids of one size, back to back.
    cells: Box<[u8]>,
    /// The direction in which to tilt each grid, as a number from 0 to 3.
    directions: Box<[u8]>,
    /// The results: one number or four for each grid, depending on the method.
    numbers: Box<[i32]>,
    size: Size,
    /// The number of grids in this chunk.
    count: usize,
    /// The index of the chunk's first grid in the whole batch.
    first_index: usize,
    /// The `BoardError` of this chunk's first invalid grid.
    error: Option<JsValue>,
}

#[wasm_bindgen]
impl Chunk {
    /// Allocates the buffers. They never move, so their addresses stay valid.
    pub fn create(max_grids: usize, max_cells: usize) -> Self {
        Self {
            cells: vec![0; max_cells].into(),
            directions: vec![0; max_grids].into(),
            numbers: vec![0; 4 * max_grids].into(),
            // A placeholder until the first call of `start`.
            size: Size::new(3, 3).expect("this is the smallest size"),
            count: 0,
            first_index: 0,
            error: None,
        }
    }

    /// Where the buffer of grids is in the module's memory.
    pub fn cells_address(&mut self) -> *mut u8 {
        self.cells.as_mut_ptr()
    }

    /// Where the buffer of directions is in the module's memory.
    pub fn directions_address(&mut self) -> *mut u8 {
        self.directions.as_mut_ptr()
    }

    /// Where the buffer of results is in the module's memory.
    pub fn numbers_address(&mut self) -> *mut i32 {
        self.numbers.as_mut_ptr()
    }

    /// Records the size and the number of the grids that are now in the buffer, and clears the
    /// previous chunk's error.
    pub fn start(&mut self, rows: usize, columns: usize, count: usize, first_index: usize) {
        self.size = Size::new(rows, columns).expect("`arguments.ts` has checked the size");
        (self.count, self.first_index, self.error) = (count, first_index, None);
    }

    /// Whether a grid of this chunk was invalid. This call is faster than [`Self::error`], because
    /// it passes a plain number to JavaScript.
    pub fn has_error(&self) -> bool {
        self.error.is_some()
    }

    /// The error of this chunk's first invalid grid, or `undefined`.
    pub fn error(&self) -> JsValue {
        self.error.clone().into()
    }

    /// Writes the fewest tilts for each grid. JavaScript passes `u32::MAX` for no limit.
    pub fn min_tilts(&mut self, limit: u32) {
        let (limit, mut results) = (Limit::at_most(limit), vec![Ok(None); self.count]);
        Solver::new()
            .min_tilts_grids(self.size, self.grids(), limit, &mut results)
            .expect(SAME_COUNT);
        self.write_numbers(results, |tilts| [tilts_or_no_win(tilts)]);
    }

    /// Writes four move values for each grid.
    pub fn move_values(&mut self) {
        let mut results = vec![Ok(MoveValues::default()); self.count];
        Solver::new().move_values_grids(self.size, self.grids(), &mut results).expect(SAME_COUNT);
        self.write_numbers(results, |values| {
            Direction::ALL.map(|first| tilts_or_no_win(values.after(first)))
        });
    }

    /// Tilts each grid in place, and writes its outcome.
    pub fn step(&mut self) {
        let directions = Vec::from_iter(self.iter_directions());
        let (len, mut results) = (self.grids().len(), vec![Ok(Status::Playing); self.count]);
        Solver::new()
            .step_grids(self.size, &mut self.cells[..len], &directions, &mut results)
            .expect(SAME_COUNT);
        self.write_numbers(results, |status| [status as i32]);
    }

    /// Writes the cells where each grid's marbles end after its tilt: red's row and column, then
    /// blue's row and column.
    pub fn end_cells(&mut self) {
        let tilts = self.iter_boards().zip(self.iter_directions());
        let ends = tilts.map(|(board, direction)| Ok(board?.tilt(direction).end_cells())).collect();
        self.write_numbers(ends, |ends: [u8; 4]| ends.map(i32::from));
    }

    /// Returns the chunk's boards as one text in the clean form.
    pub fn text(&mut self) -> String {
        let mut text = String::new();
        self.for_each_valid(self.iter_boards().collect(), |_, _, board| text += &board.to_string());
        text
    }

    fn grids(&self) -> &[u8] {
        &self.cells[..self.count * self.size.rows() * self.size.columns()]
    }

    fn iter_boards(&self) -> impl Iterator<Item = Result<Board, ParseError>> {
        let grids = self.grids().chunks(self.size.rows() * self.size.columns());
        grids.map(|grid| Board::from_grid(self.size, grid))
    }

    fn iter_directions(&self) -> impl Iterator<Item = Direction> {
        self.directions[..self.count].iter().copied().map(direction)
    }

    /// Writes `N` numbers for each result into the buffer of results, up to the first error.
    fn write_numbers<T, const N: usize>(
        &mut self,
        results: Vec<Result<T, ParseError>>,
        to_numbers: impl Fn(T) -> [i32; N],
    ) {
        self.for_each_valid(results, |numbers, index, result| {
            // `as_chunks_mut` views the buffer as arrays of `N` numbers.
            numbers.as_chunks_mut().0[index] = to_numbers(result);
        });
    }

    /// Calls `use_result` with the buffer of results, an index and the result at that index. Stops
    /// at the first error, and stores that error for [`Self::error`].
    fn for_each_valid<T>(
        &mut self,
        results: Vec<Result<T, ParseError>>,
        mut use_result: impl FnMut(&mut [i32], usize, T),
    ) {
        for (index, result) in results.into_iter().enumerate() {
            match result {
                Ok(result) => use_result(&mut self.numbers, index, result),
                Err(error) => {
                    self.error = Some(board_error(&error, Some(self.first_index + index)));
                    return;
                }
            }
        }
    }
}
