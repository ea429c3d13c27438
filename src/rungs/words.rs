//! The idea: the work before the search handles eight cells at a time, as the bytes of a `u64`.
//!
//! Both parts are production code: the parser in `text/clean.rs` and `text/classify.rs`, and
//! `engine/bitboard/slides.rs`. The search is the last rung's.

use super::axes;
use crate::backend::Cpu;
use crate::engine::bitboard::slides;
use crate::engine::tally::Tally;
use crate::text;

#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, tally: &mut impl Tally) -> Option<Option<u32>> {
    let board = text::clean::alone(Cpu::Portable, text.as_bytes())?;
    Some(if board.layout().size().is_compact() {
        axes::search(&board, &slides::of_compact(board.layout()), limit, tally)
    } else {
        axes::search(&board, &slides::of_any_shape::<128>(board.layout()), limit, tally)
    })
}
