//! New boards.

use marble_escape::{Generator, Size};
use wasm_bindgen::prelude::*;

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
        let mut generator = Generator::new(Size::new(rows, columns)?, seed).holes(holes);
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
