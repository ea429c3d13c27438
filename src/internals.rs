//! What this crate's own tests, benchmarks and program need from its inside.
//!
//! **Not part of the API.** Anything here may change or go in any release.

use std::io::Read;

use crate::board::Compact;
pub use crate::random::Random;
use crate::solve::dispatch;
use crate::solve::general::{self, slides};
use crate::solve::tree::lanes::Lanes32;
pub use crate::text::pieces::{Middle, Part, Pieces};
pub use crate::text::{decoded, is_unprintable};
use crate::{Board, Layout, Limit, Moves, ParseError, PreparedLayout, Reader, Size, Solver, text};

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

/// The fast parser alone, on a grid.
pub fn grid_quickly(solver: Solver, size: Size, cells: &[u8]) -> Option<Board> {
    text::grid::quickly(solver.cpu, size, cells)
}

/// What the parser of batches takes of up to 64 texts, each filled up with walls to 10×10.
pub fn texts_by_form(solver: Solver, texts: &[&[u8]]) -> Vec<Option<Board>> {
    let mut boards = vec![None; texts.len()];
    let take = |index: usize, board: Option<Compact>| boards[index] = board.map(Compact::board);
    solver.cpu.enter(|cpu| text::form::texts(cpu, (texts.len(), |index| texts[index]), take));
    boards
}

/// The same for the first grid of `cells`.
pub fn grid_by_form(solver: Solver, size: Size, cells: &[u8]) -> Option<Board> {
    let mut board = None;
    solver.cpu.enter(|cpu| text::form::grids(cpu, (1, size, cells), |_, found| board = found));
    board.map(Compact::board)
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

/// What the searches for hard boards ask about a layout, on the solver's back end.
pub fn most_tilts_above(solver: Solver, known: u32, layout: &Layout) -> Option<u32> {
    crate::analyze::backward::most_tilts_above(solver.cpu, known, layout)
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

/// The count and the moves from the source for NEON, on whatever vectors this CPU has.
#[inline]
pub fn solve_in_plain_lanes(board: &Board, limit: Limit) -> (Option<u32>, Option<Moves>) {
    fearless_simd::dispatch!(fearless_simd::Level::new(), simd => (
        dispatch::solve_in(Lanes32(simd), board, limit.0, &mut ()),
        dispatch::solve_in(Lanes32(simd), board, limit.0, &mut ()),
    ))
}

/// The batch kernel, without the choice between it and single calls. Limits must be at least 1.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub mod batch {
    use fearless_simd::{i8x16, i8x32, i8x64};

    use crate::backend::Cpu;
    use crate::solve::answer::Answer;
    use crate::solve::batch::in_windows;
    use crate::solve::batch::kernel::{Kernel, Work};
    use crate::{Board, Limit, Moves, Solver};

    /// The lanes of a vector, with the counts and the moves that they give.
    pub type Width = (usize, Vec<Option<u32>>, Vec<Option<Moves>>);

    /// Runs the source of each width on the vectors that this CPU has, if it has any.
    #[inline]
    pub fn at_every_width(boards: &[Board], limit: Limit) -> Vec<Width> {
        let at = |lanes: usize, kernel: &dyn Fn(bool) -> Kernel| {
            (
                lanes,
                solve(&mut kernel(false), boards, limit),
                solve(&mut kernel(true), boards, limit),
            )
        };
        #[cfg(target_arch = "x86_64")]
        let simd = fearless_simd::Level::new().as_avx2();
        #[cfg(target_arch = "aarch64")]
        let simd = fearless_simd::Level::new().as_neon();
        #[cfg(target_feature = "simd128")]
        let simd = fearless_simd::Level::new().as_wasm_simd128();
        let Some(simd) = simd.map(|simd| (simd, simd)) else { return Vec::new() };
        vec![
            at(16, &|moves| Kernel::new::<i8x16<_>, i8x16<_>>(simd, moves)),
            at(32, &|moves| Kernel::new::<i8x32<_>, i8x32<_>>(simd, moves)),
            at(64, &|moves| Kernel::new::<i8x64<_>, i8x32<_>>(simd, moves)),
        ]
    }

    /// What the kernel of the solver's back end does for these boards.
    pub fn work(solver: Solver, boards: &[Board], limit: Limit) -> Work {
        Kernel::of(solver.cpu, false).map_or(Work::default(), |mut kernel| {
            solve::<u32>(&mut kernel, boards, limit);
            kernel.work
        })
    }

    fn solve<A: Answer>(kernel: &mut Kernel, boards: &[Board], limit: Limit) -> Vec<Option<A>> {
        let mut answers: Vec<_> = boards.iter().map(|_| None).collect();
        let settle = |place: usize, Ok(answer)| answers[place] = answer;
        in_windows(kernel, Cpu::chosen(), boards, boards.len(), limit.0, settle);
        answers
    }
}

/// The measuring code that `cargo bench` shares with [`ladder::race`](crate::ladder::race()).
#[cfg(feature = "ladder")]
pub mod bench {
    use crate::ladder::Table;
    pub use crate::ladder::race::Workload;
    pub use crate::ladder::race::case::{BATCH, Case, FEW_BOARDS};
    pub use crate::ladder::race::table::{BASELINE, Timing};
    pub use crate::ladder::tour::Tour;
    pub use crate::ladder::without::{solve_without, solve_without_forms};
    pub use crate::solve::batch::without::Without;
    pub use crate::solve::tally::Seen;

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
