//! Probes: functions that run one private part of the library alone, on a chosen back end, so that
//! the tests and benchmarks can reach it.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub mod kernels;

use crate::engine::batch::Group;
use crate::solver::chunk;
use crate::solver::source::{Grids, Source, Texts, text_filler};
use crate::{Board, Layout, ParseError, PreparedLayout, Size, Solver, text};

/// [`Board::parse`] on the solver's back end.
pub fn parse(solver: Solver, text: &[u8]) -> Result<Board, ParseError> {
    text::parse(solver.cpu, text)
}

/// The fast parser for one board, without the reader that takes what it declines.
pub fn parse_clean(solver: Solver, text: &[u8]) -> Option<Board> {
    solver.cpu.enter(
        #[inline(always)]
        |cpu| text::clean::whole_text(cpu, text),
    )
}

/// Like [`parse_clean`], for a grid.
pub fn parse_clean_grid(solver: Solver, size: Size, cells: &[u8]) -> Option<Board> {
    solver.cpu.enter(
        #[inline(always)]
        |cpu| text::clean::grid(cpu, size, cells),
    )
}

/// The board that the fast parser for batches, `text::template`, makes of each of up to 64 texts,
/// padded with walls to 10×10. A text that it declines gives `None`.
pub fn texts_by_template(solver: Solver, texts: &[&[u8]]) -> Vec<Option<Board>> {
    by_template(solver, Texts(&text_filler(texts)), texts.len())
}

/// Like [`texts_by_template`], for the first grid of `cells`.
pub fn grid_by_template(solver: Solver, size: Size, cells: &[u8]) -> Option<Board> {
    by_template(solver, Grids { size, cells }, 1)[0]
}

/// This calls the same function as a batch does, so the test gets exactly the batch's parser.
fn by_template(solver: Solver, source: impl Source, count: usize) -> Vec<Option<Board>> {
    let mut group = [Group::empty()];
    chunk::read_common(solver.cpu, source, 0..count, &mut group[0]);
    let is_taken = |lane: usize| group[0].lanes >> lane & 1 == 1;
    let board = |lane| is_taken(lane).then(|| Group::board_at(&group, lane).board());
    (0..count).map(board).collect()
}

/// Reads a board by the five rules, even if the fast parser would take it.
pub fn read_by_rules(text: &[u8]) -> Result<Board, ParseError> {
    text::reader::one_board(text::reader::decoded(text))
}

/// [`PreparedLayout::new`] on the solver's back end.
pub fn prepare(solver: Solver, layout: &Layout) -> PreparedLayout {
    PreparedLayout::on(solver.cpu, layout)
}

/// The most tilts that any placement of the layout needs, if that is more than `known`. The
/// searches for hard boards ask this. It runs on the solver's back end.
pub fn most_tilts_above(solver: Solver, known: u32, layout: &Layout) -> Option<u32> {
    crate::analyze::retrograde::most_tilts_above(solver.cpu, known, layout)
}

/// The most tilts that any placement needs, from the simpler of the two retrograde searches, which
/// works cell by cell. The benchmarks compare it with the other search, so it gets its fastest form
/// on every back end: 64-bit masks, if the layout fits them.
pub fn most_tilts_by_cells(solver: Solver, layout: &Layout) -> u32 {
    let answers = None;
    solver.cpu.enter(
        #[inline(always)]
        |_| crate::analyze::retrograde::by_cells::search_at_its_size(layout, answers),
    )
}
