//! The rung `words`. The parser and the slide tables use SWAR: they handle eight cells at a time,
//! as the bytes of a `u64`.
//!
//! Both are production code. The parser is in `text/clean.rs` and `text/classify.rs`, and the
//! tables are in `engine/bitboard/slides.rs`. The search is that of the rung `axes`.

use super::axes;
use crate::backend::Cpu;
use crate::engine::bitboard::slides;
use crate::engine::observer::Observer;
use crate::text;

#[inline(never)]
pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let board = text::clean::whole_text(Cpu::Portable, text.as_bytes())?;
    Some(if board.layout().size().fits_8x8() {
        axes::search(&board, &slides::of_8x8(board.layout()), limit, observer)
    } else {
        axes::search(&board, &slides::of_any_shape::<128>(board.layout()), limit, observer)
    })
}
