//! What this crate's own tests, benchmarks and program need from its inside.
//!
//! **Not part of the API.** Anything here may change or go in any release.

use std::io::Read;

pub use crate::analyze::random::Random;
use crate::solve::dispatch;
use crate::solve::general::{self, slides};
use crate::solve::tree::lanes::Lanes32;
pub use crate::text::is_unprintable;
use crate::{Board, Layout, Limit, Moves, ParseError, PreparedLayout, Reader, Solver, text};

/// [`Board::parse`] on the solver's back end.
pub fn parse(solver: Solver, text: &[u8]) -> Result<Board, ParseError> {
    text::parse(solver.cpu, text)
}

/// The fast parser alone, on the solver's back end.
pub fn parse_clean(solver: Solver, text: &[u8]) -> Option<Board> {
    solver.cpu.enter(
        #[inline(always)]
        |cpu| text::parse_clean(cpu, text),
    )
}

/// The parser of the ladder's lower rungs.
#[cfg(feature = "ladder")]
pub fn parse_cell_by_cell(text: &str) -> Option<Board> {
    crate::ladder::masks::parse(text)
}

/// The forgiving reader alone.
pub fn parse_forgiving(text: &[u8]) -> Result<Board, ParseError> {
    text::parse_forgiving(None, text)
}

/// A [`Reader`] that never asks the fast parser.
pub fn forgiving_reader<R: Read>(source: R) -> Reader<R> {
    Reader::with_parser(source, None)
}

/// [`PreparedLayout::new`] on the solver's back end.
pub fn prepare(solver: Solver, layout: &Layout) -> PreparedLayout {
    PreparedLayout::on(solver.cpu, layout)
}

/// The general engine's tables for a board of up to 10×10.
pub fn slides_row_by_row(layout: &Layout) -> [[u8; 64]; 4] {
    slides::of_compact(layout)
}

/// The tables of the ladder's lower rungs.
#[cfg(feature = "ladder")]
pub fn slides_cell_by_cell(layout: &Layout) -> [[u8; 128]; 4] {
    crate::ladder::tables::cell_by_cell(layout)
}

/// The general engine's search alone, for a board of up to 10×10.
pub fn search(board: &Board, slides: &[[u8; 64]; 4], limit: Limit) -> Option<u32> {
    general::search_small(board, slides, limit.0, &mut ())
}

/// The count and the moves from the NEON back end's source, on whatever vectors this CPU has.
#[inline]
pub fn solve_in_plain_lanes(board: &Board, limit: Limit) -> (Option<u32>, Option<Moves>) {
    fearless_simd::dispatch!(fearless_simd::Level::new(), simd => (
        dispatch::solve_in(Lanes32(simd), board, limit.0, &mut ()),
        dispatch::solve_in(Lanes32(simd), board, limit.0, &mut ()),
    ))
}

/// The measuring code that `cargo bench` shares with [`ladder::race`](crate::ladder::race()).
#[cfg(feature = "ladder")]
pub mod bench {
    use crate::ladder::Table;
    pub use crate::ladder::race::Workload;
    pub use crate::ladder::race::case::{Case, FEW_BOARDS};
    pub use crate::ladder::race::table::{BASELINE, Timing};

    /// Times the cases in alternating slices.
    pub fn measure(cases: &[&Case]) -> Table {
        Table::measure(cases)
    }

    /// A table's cells.
    pub fn cells(table: &Table) -> &[Timing] {
        &table.cells
    }

    /// A table without its notes.
    pub fn grid(table: &Table, title: &str) -> String {
        table.grid(title)
    }
}
