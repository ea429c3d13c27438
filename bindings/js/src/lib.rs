//! The WebAssembly module behind the TypeScript in `ts/`. That checks the arguments and cuts a batch
//! into shares; this converts a share for the library.
//!
//! Text is read with `str::parse`, which leaves the decoder of UTF-16 and its tables out.

use marble_escape::{
    Board, Direction, Generator, Limit, MoveValues, ParseError, Size, Solver, Status,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    type BoardError;

    #[wasm_bindgen(constructor)]
    fn new(reason: &str, line: f64, column: usize, index: Option<usize>) -> BoardError;
}

/// `index` is the board's place in its batch, if it has one.
fn thrown(error: &ParseError, index: Option<usize>) -> JsValue {
    BoardError::new(&error.kind().to_string(), error.line() as f64, error.column(), index).into()
}

/// The back end in use.
#[wasm_bindgen]
pub fn backend() -> String {
    Solver::new().backend().name().into()
}

/// Why this is no size, if it is none.
#[wasm_bindgen]
pub fn size_fault(rows: usize, columns: usize) -> Option<String> {
    Size::new(rows, columns).err().map(|error| error.to_string())
}

fn size(rows: usize, columns: usize) -> Result<Size, JsError> {
    Ok(Size::new(rows, columns)?)
}

fn board(text: &str) -> Result<Board, JsValue> {
    text.parse().map_err(|error| thrown(&error, None))
}

/// The moves for one board.
#[wasm_bindgen]
pub fn solve(text: &str, limit: u32) -> Result<Option<String>, JsValue> {
    Ok(Solver::new().moves(&board(text)?, Limit::at_most(limit)).map(|moves| moves.to_string()))
}

/// The number of columns, and then the grid.
#[wasm_bindgen]
pub fn to_grid(text: &str) -> Result<Vec<u8>, JsValue> {
    let board = board(text)?;
    Ok([vec![board.layout().size().columns() as u8], board.to_grid()].concat())
}

/// Grids that lie back to back, and the place of the first in its batch. Each method gives the
/// results before the first bad grid, whose error is then in [`Self::fault`].
#[wasm_bindgen]
pub struct Share {
    size: Size,
    cells: Vec<u8>,
    first: usize,
    fault: JsValue,
}

#[wasm_bindgen]
impl Share {
    /// Takes a copy of the cells.
    #[wasm_bindgen(constructor)]
    pub fn new(cells: Vec<u8>, rows: usize, columns: usize, first: usize) -> Result<Self, JsError> {
        Ok(Self { size: size(rows, columns)?, cells, first, fault: JsValue::UNDEFINED })
    }

    /// The error of the first bad grid, or `undefined`.
    pub fn fault(&self) -> JsValue {
        self.fault.clone()
    }

    /// The grids, as [`Self::step`] has left them.
    pub fn cells(&self) -> Vec<u8> {
        self.cells.clone()
    }

    /// A number for each board.
    pub fn min_tilts(&mut self, limit: u32) -> Result<Vec<i32>, JsError> {
        let mut results = vec![Ok(None); self.len()];
        let limit = Limit::at_most(limit);
        Solver::new().min_tilts_grids(self.size, &self.cells, limit, &mut results)?;
        Ok(self.settle(results, or_no_win))
    }

    /// Four numbers for each board.
    pub fn move_values(&mut self) -> Result<Vec<i32>, JsError> {
        let mut results = vec![Ok(MoveValues::default()); self.len()];
        Solver::new().move_values_grids(self.size, &self.cells, &mut results)?;
        let numbers = |values: MoveValues| Direction::ALL.map(|way| or_no_win(values.after(way)));
        Ok(self.settle(results, numbers).into_flattened())
    }

    /// An outcome for each board. The directions are from 0 to 3.
    pub fn step(&mut self, directions: &[u8]) -> Result<Vec<i8>, JsError> {
        let directions =
            Vec::from_iter(directions.iter().map(|&way| Direction::ALL[usize::from(way % 4)]));
        let mut results = vec![Ok(Status::Playing); self.len()];
        Solver::new().step_grids(self.size, &mut self.cells, &directions, &mut results)?;
        Ok(self.settle(results, |status| status as i8))
    }

    /// The boards in the clean form.
    pub fn text(&mut self) -> String {
        let grids = self.cells.chunks(self.size.rows() * self.size.columns());
        let boards = grids.map(|grid| Board::from_grid(self.size, grid)).collect();
        self.settle(boards, |board| board.to_string()).concat()
    }

    fn len(&self) -> usize {
        self.cells.len() / (self.size.rows() * self.size.columns())
    }

    fn settle<A, R>(
        &mut self,
        results: Vec<Result<A, ParseError>>,
        convert: impl Fn(A) -> R,
    ) -> Vec<R> {
        let mut converted = Vec::with_capacity(results.len());
        for result in results {
            match result {
                Ok(answer) => converted.push(convert(answer)),
                Err(error) => {
                    self.fault = thrown(&error, Some(self.first + converted.len()));
                    break;
                }
            }
        }
        converted
    }
}

fn or_no_win(tilts: Option<u32>) -> i32 {
    tilts.map_or(-1, u32::cast_signed)
}

/// A [`Generator`].
#[wasm_bindgen]
pub struct Boards {
    generator: Generator,
    cells_of_one: usize,
}

#[wasm_bindgen]
impl Boards {
    /// `tilts` is empty, or the fewest and the most.
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "only `generate.ts` calls it")]
    pub fn new(
        rows: usize,
        columns: usize,
        seed: u64,
        tilts: &[u32],
        unique: bool,
        unsolvable: bool,
        walls: Option<u32>,
        holes: usize,
    ) -> Result<Self, JsError> {
        let mut generator = Generator::new(size(rows, columns)?, seed).holes(holes);
        if let &[fewest, most] = tilts {
            generator = generator.tilts_in(fewest..=most);
        }
        if let Some(percent) = walls {
            generator = generator.wall_percent(percent);
        }
        if unique {
            generator = generator.one_solution();
        }
        if unsolvable {
            generator = generator.unsolvable();
        }
        Ok(Self { generator, cells_of_one: rows * columns })
    }

    /// The grids of the next `count` boards, or of fewer if the generator gives up.
    pub fn take(&mut self, count: usize) -> Vec<u8> {
        let mut cells = vec![0; count * self.cells_of_one];
        let found = self.generator.fill_grids(&mut cells, || true);
        cells.truncate(found * self.cells_of_one);
        cells
    }

    /// What it looks for, in words.
    pub fn wish(&self) -> String {
        self.generator.to_string()
    }
}
