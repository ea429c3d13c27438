//! The fast parser. It takes a valid board in the clean form, with LF or CRLF, and declines
//! anything else without a reason: the forgiving reader then reads it or says what is wrong.
//!
//! The size line fixes the offset of every row, so nothing is searched for. A row's inner cells
//! are one load, and so is the *seam* that leads to the next row's:
//!
//! ```text
//!   5 6 ⏎ # # # # # # ⏎ # . R . . # ⏎ # B # . O # ⏎ # . . . . # ⏎ # # # # # #
//!           └─top─┘ └seam┘└cells┘ └seam┘└cells┘ └seam┘└cells┘ └seam┘└bottom┘
//! ```

use super::classify::{Classify, InWords, Kinds, walls_and_floor};
use crate::backend::Cpu;
use crate::board::mask::{FIRST_COLUMN, Mask};
use crate::board::{Board, Layout, Size};

/// The board at the start of `text`, and what follows its last row's last cell.
/// Call it inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn parse(cpu: Cpu, text: &[u8]) -> Option<(Board, &[u8])> {
    match cpu {
        Cpu::Portable => parse_with(InWords, text),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(simd) => parse_with(super::classify::InVectors(simd), text),
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx512(simd) => parse_with(super::classify::InVectors(simd), text),
        #[cfg(target_arch = "aarch64")]
        Cpu::Neon(simd) => parse_with(super::classify::InVectors(simd), text),
    }
}

/// What follows the LF or CRLF at the start of `text`.
#[inline(always)]
pub(super) fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn parse_with(classifier: impl Classify, text: &[u8]) -> Option<(Board, &[u8])> {
    // The commonest size gets a copy of the code in which every offset is a constant.
    if text.starts_with(b"10 10\n") {
        return Grid::new(text, 6, Size::new(10, 10).ok()?, false)?.compact(classifier);
    }
    let (rows, rest) = number(text)?;
    let (columns, rest) = number(rest.strip_prefix(b" ")?)?;
    let start = text.len() - after_line_end(rest)?.len();
    let grid = Grid::new(text, start, Size::new(rows, columns).ok()?, rest[0] == b'\r')?;
    if grid.size.is_compact() { grid.compact(classifier) } else { grid.large() }
}

/// A number of one to three digits, and what follows it.
#[inline(always)]
fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    let digits = text.iter().take(3).take_while(|byte| byte.is_ascii_digit());
    let (value, len) = digits
        .fold((0, 0), |(value, len), digit| (10 * value + usize::from(digit - b'0'), len + 1));
    (len > 0).then(|| (value, &text[len..]))
}

/// Text that is long enough for the rows that its size line announces.
#[derive(Clone, Copy)]
struct Grid<'a> {
    text: &'a [u8],
    /// The offsets of the top row's first cell, and just past the bottom row's last.
    start: usize,
    end: usize,
    /// The length of a row with its line end.
    pitch: usize,
    size: Size,
    crlf: bool,
}

const WALLS: u64 = b'#' as u64 * FIRST_COLUMN;

impl<'a> Grid<'a> {
    #[inline(always)]
    fn new(text: &'a [u8], start: usize, size: Size, crlf: bool) -> Option<Self> {
        let pitch = size.columns() + 1 + usize::from(crlf);
        let end = start + (size.rows() - 1) * pitch + size.columns();
        (end <= text.len()).then_some(Self { text, start, end, pitch, size, crlf })
    }

    #[inline(always)]
    fn compact(self, classifier: impl Classify) -> Option<(Board, &'a [u8])> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns());
        let mut frame = Frame::of(&self)?;
        frame.check_ends(&self, 0, width)?;
        // Always eight rows, so that there is no loop to mispredict. A short board repeats its last.
        let mut rows = [0; 8];
        let (mut row_end, last_row_end) = (self.offset(0, width), self.offset(height, width));
        for cells in &mut rows {
            row_end = last_row_end.min(row_end + self.pitch);
            let window: [u8; 12] = *self.text.get(row_end.wrapping_sub(8)..)?.first_chunk()?;
            *cells = u64::from_le_bytes(*window.first_chunk()?);
            frame.check_seam(*window.last_chunk()?);
        }
        // Each word *ends* with its row, so a narrow board comes out shifted.
        let shift = 8 - width;
        let kinds = classifier.classify(rows, (self.size.inside() as u64) << shift);
        self.board(frame, kinds.map(|mask| mask >> shift))
    }

    #[inline(never)]
    fn large(self) -> Option<(Board, &'a [u8])> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns());
        let mut frame = Frame::of(&self)?;
        let (mut walls, mut floor) = (0, 0);
        for column in (0..width).step_by(8) {
            let count = (width - column).min(8);
            frame.check_ends(&self, column, count)?;
            // From the bottom up, so that each row is shifted by the same distance.
            let (mut strip_walls, mut strip_floor) = (0u128, 0u128);
            for row in (1..height + 1).rev() {
                frame.check_seam(self.load(self.offset(row, width))?);
                let (row_walls, row_floor) = walls_and_floor(self.cells(row, column, count)?);
                strip_walls = strip_walls.wrapping_shl(width as u32) | u128::from(row_walls);
                strip_floor = strip_floor.wrapping_shl(width as u32) | u128::from(row_floor);
            }
            walls |= strip_walls << column;
            floor |= strip_floor << column;
        }
        let character = |index| {
            let cell = self.size.cell(index);
            self.text[self.offset(cell.row(), cell.column() - 1)]
        };
        self.board(frame, Kinds::with_rest(walls, floor, self.size.inside(), character))
    }

    /// Where a cell is in the text. Rows count from the top wall, columns from the first inner one.
    #[inline(always)]
    fn offset(&self, row: usize, column: usize) -> usize {
        self.start + row * self.pitch + 1 + column
    }

    /// Up to eight cells of a row below the top. The load ends with them, because only before
    /// them is there sure to be enough text.
    #[inline(always)]
    fn cells(&self, row: usize, column: usize, count: usize) -> Option<u64> {
        let word = self.load(self.offset(row, column + count) - 8)?;
        Some(u64::from_le_bytes(word) >> (64 - 8 * count))
    }

    #[inline(always)]
    fn load<const N: usize>(&self, offset: usize) -> Option<[u8; N]> {
        self.text.get(offset..)?.first_chunk().copied()
    }

    #[inline(always)]
    fn board<M: Mask>(self, frame: Frame, kinds: Kinds<M>) -> Option<(Board, &'a [u8])> {
        let inside = M::truncate(self.size.inside());
        let Kinds { walls, floor, holes, red, blue } = kinds.map(|mask| mask & inside);
        let (red, blue) = (red.cells().next()?, blue.cells().next()?);
        // A second red or blue marble is missing here, like any character that is no cell.
        let known = walls | floor | holes | M::only(red) | M::only(blue);
        if known != inside || holes == M::EMPTY || !frame.is_whole() {
            return None;
        }
        let layout = Layout::new(self.size, walls.into(), holes.into());
        Some((Board::new(layout, red, blue), &self.text[self.end..]))
    }
}

/// Collects every bit by which the border and the line ends differ from what they must be.
struct Frame {
    seam: u32,
    /// A seam with LF has only three bytes.
    seam_bytes: u32,
    seam_faults: u32,
    wall_faults: u64,
}

impl Frame {
    /// Starts with the first and last character and the top row's seam.
    #[inline(always)]
    fn of(grid: &Grid) -> Option<Self> {
        let (seam, seam_bytes) =
            if grid.crlf { (b"#\r\n#", u32::MAX) } else { (b"#\n#_", 0xff_ffff) };
        let corners = (grid.text.get(grid.start)? ^ b'#') | (grid.text.get(grid.end - 1)? ^ b'#');
        let seam = u32::from_le_bytes(*seam);
        let mut frame = Self { seam, seam_bytes, seam_faults: 0, wall_faults: corners.into() };
        frame.check_seam(grid.load(grid.offset(0, grid.size.inner_columns()))?);
        Some(frame)
    }

    #[inline(always)]
    fn check_seam(&mut self, found: [u8; 4]) {
        self.seam_faults |= u32::from_le_bytes(found) ^ self.seam;
    }

    /// Checks up to eight inner columns of the top and bottom rows.
    #[inline(always)]
    fn check_ends(&mut self, grid: &Grid, column: usize, count: usize) -> Option<()> {
        let top = u64::from_le_bytes(grid.load(grid.offset(0, column))?);
        let bottom = grid.cells(grid.size.rows() - 1, column, count)?;
        self.wall_faults |= ((top ^ WALLS) | (bottom ^ WALLS)) << (64 - 8 * count);
        Some(())
    }

    #[inline(always)]
    fn is_whole(&self) -> bool {
        self.seam_faults & self.seam_bytes == 0 && self.wall_faults == 0
    }
}
