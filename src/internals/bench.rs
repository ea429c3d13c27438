//! What `cargo bench` needs from inside the library: the timing harness, and single stages of the
//! solver that the write-up times.

pub use super::ablation::{Ablation, solve_ablated};
pub use super::trace::Trace;
use crate::engine::bitboard::{self, slides};
pub use crate::engine::observer::TracedState;
use crate::timing::Table;
pub use crate::timing::Workload;
pub use crate::timing::case::{BATCH, Case, FEW_BOARDS};
pub use crate::timing::stopwatch::Runner;
pub use crate::timing::table::{Estimate, NAIVE, Timing, method_notes};
pub use crate::timing::text_table::text_table;
use crate::{Board, Layout, Limit};

/// Times the cases in turns. In each of the `rounds`, every case runs for about 10 ms.
pub fn measure(cases: &[&Case], rounds: u32) -> Vec<Timing> {
    Table::measure(cases, rounds).cells
}

/// The idea that a row of the ladder's table adds, in a few words. A row that is no rung is the
/// batch kernel on some back end.
pub fn idea_of(row: &str) -> &'static str {
    let rung = crate::rungs::rungs().into_iter().find(|rung| rung.name() == row);
    rung.map_or("the batch kernel: many boards at once", |rung| rung.idea())
}

/// A limit in words, such as "with a limit of 10 tilts".
pub fn with_limit(limit: Limit) -> String {
    match limit {
        Limit::NONE => "with no limit".into(),
        Limit(tilts) => format!("with a limit of {tilts} tilts"),
    }
}

/// The parser of the ladder's lower rungs.
pub fn parse_cell_by_cell(text: &str) -> Option<Board> {
    crate::rungs::masks::parse(text)
}

/// The bitboard engine's slide tables for a board of up to 10×10.
pub fn slides_row_by_row(layout: &Layout) -> [[u8; 64]; 4] {
    slides::of_8x8(layout)
}

/// The slide tables as the ladder's lower rungs build them.
pub fn slides_cell_by_cell(layout: &Layout) -> [[u8; 128]; 4] {
    crate::rungs::tables::cell_by_cell(layout)
}

/// The bitboard engine's search alone, for a board of up to 10×10.
pub fn search(board: &Board, slides: &[[u8; 64]; 4], limit: Limit) -> Option<u32> {
    bitboard::search_small(board, slides, limit.0, &mut ())
}
