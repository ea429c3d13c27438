//! New boards.

use marble_escape::{Generator, GeneratorOptions, Size};
use wasm_bindgen::prelude::*;

use crate::error::RangeError;

/// A [`Generator`].
#[wasm_bindgen]
pub struct Boards {
    generator: Generator,
    cells_of_one: usize,
}

#[wasm_bindgen]
impl Boards {
    /// `tilts` is empty, or the fewest and the most. An option that makes no sense is a `RangeError`.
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
    pub fn description(&self) -> String {
        self.generator.to_string()
    }
}
