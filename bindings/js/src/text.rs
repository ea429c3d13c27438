//! Parses the two kinds of text that can have any length: a batch of boards, and a string of
//! directions.

use marble_escape::{Board, Direction};
use wasm_bindgen::prelude::*;

use crate::error::{RangeError, board_error};

#[wasm_bindgen]
extern "C" {
    /// A JavaScript object with a method `add`, which receives the grids of a text.
    pub type Collector;

    /// Receives grids of one size, back to back. `cells` is a view of the module's memory and is
    /// valid only during the call, so JavaScript must copy the bytes.
    #[wasm_bindgen(method)]
    fn add(this: &Collector, cells: &[u8], rows: usize, columns: usize);
}

/// Parses the boards of a text, and passes them to `collector` in groups. A group here is not the
/// batch kernel's, but up to `max_grids` consecutive boards of the same size. Stops at the first
/// invalid board and returns its error, or returns `undefined` if every board is valid.
#[wasm_bindgen]
pub fn read_grids(text: &str, max_grids: usize, collector: &Collector) -> JsValue {
    let (mut group, mut bad_board) = (Vec::new(), JsValue::UNDEFINED);
    for (index, found) in Board::parse_all(text).enumerate() {
        let board = match found {
            Ok(board) => board,
            Err(error) => {
                bad_board = board_error(&error, Some(index));
                break;
            }
        };
        let is_other_size = |last: &Board| last.layout().size() != board.layout().size();
        if group.len() == max_grids || group.last().is_some_and(is_other_size) {
            send_part(&group, collector);
            group.clear();
        }
        group.push(board);
    }
    send_part(&group, collector);
    bad_board
}

/// Passes boards of one size to `collector`, as grids. Does nothing for an empty group.
fn send_part(group: &[Board], collector: &Collector) {
    let Some(size) = group.first().map(|board| board.layout().size()) else { return };
    let mut cells = Vec::new();
    for board in group {
        cells.extend_from_slice(&board.to_grid());
    }
    collector.add(&cells, size.rows(), size.columns());
}

/// Converts letters such as `LD` to directions as numbers from 0 to 3.
#[wasm_bindgen]
pub fn from_letters(letters: &str) -> Result<Vec<u8>, JsValue> {
    let moves = Direction::from_letters(letters).map_err(|it| RangeError::new(&it.to_string()))?;
    Ok(moves.into_iter().map(|direction| direction as u8).collect())
}
