//! Boards and moves from text.

use marble_escape::{Board, Direction};
use wasm_bindgen::prelude::*;

use crate::error::{RangeError, board_error};

#[wasm_bindgen]
extern "C" {
    /// Whatever collects the grids of a text.
    pub type Collector;

    /// `cells` is a view of the module's memory, which lasts only for the call.
    #[wasm_bindgen(method)]
    fn add(this: &Collector, cells: &[u8], rows: usize, columns: usize);
}

/// Hands over the boards of a text, as grids of one size and at most `max_grids` at a time. Returns the
/// error of the bad board at which it stopped, or `undefined`.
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
            send_group(&group, collector);
            group.clear();
        }
        group.push(board);
    }
    send_group(&group, collector);
    bad_board
}

fn send_group(group: &[Board], collector: &Collector) {
    let Some(size) = group.first().map(|board| board.layout().size()) else { return };
    let mut cells = Vec::new();
    for board in group {
        cells.extend_from_slice(&board.to_grid());
    }
    collector.add(&cells, size.rows(), size.columns());
}

/// The number of each letter's direction.
#[wasm_bindgen]
pub fn from_letters(letters: &str) -> Result<Vec<u8>, JsValue> {
    let moves = Direction::from_letters(letters).map_err(|it| RangeError::new(&it.to_string()))?;
    Ok(moves.into_iter().map(|direction| direction as u8).collect())
}
