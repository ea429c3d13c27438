//! Exposes the library's generator to `ts/generate.ts`, which fetches the boards one chunk at a
//! time.

use marble_escape::{GenerateError, Generator, GeneratorOptions, Size};
use wasm_bindgen::prelude::*;

use crate::error::RangeError;

/// A [`Generator`] that returns its boards as grids.
#[wasm_bindgen]
pub struct GridGenerator {
    generator: Generator,
    grid_len: usize,
    /// How many boards all the calls of [`Self::take`] have returned so far.
    taken: usize,
    error: Option<GenerateError>,
}

#[wasm_bindgen]
impl GridGenerator {
    /// `tilts` is `[fewest, most]`, or empty to accept any board. Throws a `RangeError` if the
    /// library rejects the options.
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
    ) -> Result<Self, JsValue> {
        let mut options = GeneratorOptions::new(Size::new(rows, columns).map_err(JsError::from)?);
        options.tilts = tilts.first_chunk().map(|&[fewest, most]| fewest..=most);
        (options.seed, options.one_solution, options.unsolvable) = (seed, unique, unsolvable);
        (options.wall_percent, options.holes) = (walls, holes);
        let generator =
            Generator::try_from(options).map_err(|it| RangeError::new(&it.to_string()))?;
        Ok(Self { generator, grid_len: rows * columns, taken: 0, error: None })
    }

    /// Returns the grids of the next `count` boards. If the generator stops early, there are fewer
    /// grids, and [`Self::stop_reason`] says why.
    pub fn take(&mut self, count: usize) -> Vec<u8> {
        let mut cells = vec![0; count * self.grid_len];
        let keep_going = || true;
        self.error = self.generator.try_fill_grids(&mut cells, keep_going).err();
        // The error counts the boards of earlier calls too.
        let found = self.error.as_ref().map_or(count, |error| error.found() - self.taken);
        self.taken += found;
        cells.truncate(found * self.grid_len);
        cells
    }

    /// Why the last call of [`Self::take`] gave too few boards, or `undefined`.
    pub fn stop_reason(&self) -> Option<String> {
        self.error.as_ref().map(GenerateError::to_string)
    }
}
