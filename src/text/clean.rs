//! The fast parser for one board. It takes a valid board in the clean form, or a grid. It declines
//! any other input without a reason, and the reader then reads that input or says what is wrong.
//!
//! The size fixes the offset of every row, so nothing has to be searched for. Up to eight inner
//! cells of a row are one load. So is the *seam* after the row's cells: its right wall, the line
//! end, and the next row's left wall. The first and the last corner are in no seam, and are checked
//! separately.
//!
//! ```text
//!   5 6 ⏎ # # # # # # ⏎ # . R . . # ⏎ # B # . O # ⏎ # . . . . # ⏎ # # # # # #
//!           └─top─┘ └seam┘└cells┘ └seam┘└cells┘ └seam┘└cells┘ └seam┘└─bot─┘
//!
//!   top, bot: the inner columns of the top and the bottom row
//! ```

use std::hint::select_unpredictable as select;

use super::classify::{Kinds, classify};
use super::large::Rows;
use crate::backend::Cpu;
use crate::board::class::{Class, Long};
use crate::board::mask::{FIRST_COLUMN, Mask};
use crate::board::{Board, Layout, Padded, Size};

/// The board with a size line at the start of `text`, and the text after its last cell. Every
/// parser in this file must be called inside [`Cpu::enter`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn with_size_line(cpu: Cpu, text: &[u8]) -> Option<(Board, &[u8])> {
    // The most common size gets its own copy of the code, in which every offset is a constant.
    if text.starts_with(b"10 10\n") {
        const TOP_ROW: usize = "10 10\n".len();
        return CleanRows::new(text, TOP_ROW, Size::TEN_BY_TEN, LineEnd::Lf)?.parse_8x8(cpu);
    }
    CleanRows::after_size_line(text)?.parse(cpu)
}

/// A board with a size line, if the text has nothing else but a final line end.
#[inline(always)]
pub(crate) fn whole_text(cpu: Cpu, text: &[u8]) -> Option<Board> {
    let (board, rest) = with_size_line(cpu, text)?;
    is_at_most_a_line_end(rest).then_some(board)
}

/// Like [`whole_text`], for a board above 10×10, in the form that the batch kernel takes: a square
/// of 16×16 bits that is padded with walls.
#[inline(always)]
pub(crate) fn large_text(cpu: Cpu, text: &[u8]) -> Option<Padded<Long>> {
    let rows = CleanRows::after_size_line(text)?;
    is_at_most_a_line_end(&text[rows.end..]).then_some(())?;
    rows.padded(cpu)
}

/// Like [`large_text`], for the grid at the start of `cells`.
#[inline(always)]
pub(crate) fn large_grid(cpu: Cpu, size: Size, cells: &[u8]) -> Option<Padded<Long>> {
    CleanRows::new(cells, 0, size, LineEnd::None)?.padded(cpu)
}

#[inline(always)]
fn is_at_most_a_line_end(text: &[u8]) -> bool {
    matches!(text, b"" | b"\n" | b"\r\n")
}

/// The board without a size line at the start of `text`, and the text after its last cell. Its rows
/// go on up to the first line that does not start with a wall.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn without_size_line(cpu: Cpu, text: &[u8]) -> Option<(Board, &[u8])> {
    // 10×10 gets its own copy of the code here too. `end + 1` is the start of the eleventh line,
    // where a wall would mean a taller board.
    if text.starts_with(b"##########\n")
        && let Some(rows) = CleanRows::new(text, 0, Size::TEN_BY_TEN, LineEnd::Lf)
        && text.get(rows.end + 1) != Some(&b'#')
        && let Some(found) = rows.parse_8x8(cpu)
    {
        return Some(found);
    }
    let columns = text.iter().position(|&cell| cell != b'#')?;
    let line_end = LineEnd::at(&text[columns..])?;
    // The first byte of each line. One row too many is enough for `Size::new` to refuse the board.
    let starts = text.iter().step_by(columns + line_end as usize).take(Size::LONGEST_SIDE + 1);
    let rows = starts.take_while(|&&cell| cell == b'#').count();
    CleanRows::new(text, 0, Size::new(rows, columns).ok()?, line_end)?.parse(cpu)
}

/// A board from its grid, which must be all of `cells`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn grid(cpu: Cpu, size: Size, cells: &[u8]) -> Option<Board> {
    let (board, rest) = match size {
        Size::TEN_BY_TEN => {
            CleanRows::new(cells, 0, Size::TEN_BY_TEN, LineEnd::None)?.parse_8x8(cpu)?
        }
        _ => CleanRows::new(cells, 0, size, LineEnd::None)?.parse(cpu)?,
    };
    rest.is_empty().then_some(board)
}

/// The line end between two rows. A grid has none. Each variant's value is its length in bytes.
#[derive(Clone, Copy)]
enum LineEnd {
    None = 0,
    Lf = 1,
    CrLf = 2,
}

impl LineEnd {
    #[inline(always)]
    fn at(text: &[u8]) -> Option<Self> {
        match text {
            [b'\n', ..] => Some(Self::Lf),
            [b'\r', b'\n', ..] => Some(Self::CrLf),
            _ => None,
        }
    }

    /// The bytes of a seam as a little-endian number, and a mask of the bytes that belong to the
    /// seam. `_` fills it up to four bytes.
    #[inline(always)]
    fn seam(self) -> (u32, u32) {
        let (seam, its_bytes) = match self {
            Self::None => (b"##__", 0xffff),
            Self::Lf => (b"#\n#_", 0xff_ffff),
            Self::CrLf => (b"#\r\n#", 0xffff_ffff),
        };
        (u32::from_le_bytes(*seam), its_bytes)
    }
}

/// What follows the LF or CRLF at the start of `text`. A CR alone gives `None`, so a CRLF that is
/// cut in two is left to the reader.
#[inline(always)]
pub(super) fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.get(LineEnd::at(text)? as usize..)
}

/// The valid size at the start of `text`, and what follows it.
#[inline(always)]
pub(super) fn size(text: &[u8]) -> Option<(Size, &[u8])> {
    let (rows, rest) = number(text)?;
    let (columns, rest) = number(rest.strip_prefix(b" ")?)?;
    Some((Size::new(rows, columns).ok()?, rest))
}

/// A number of one to three digits, and the text after it. It does not branch on the length,
/// because the sizes in a batch may vary at random.
#[inline(always)]
fn number(text: &[u8]) -> Option<(usize, &[u8])> {
    let [a, b, c] = text.first_chunk()?.map(|byte| usize::from(byte.wrapping_sub(b'0')));
    let (has_two, has_three) = (b < 10, b.max(c) < 10);
    let value = select(has_two, select(has_three, 100 * a + 10 * b + c, 10 * a + b), a);
    (a < 10).then(|| (value, &text[1 + usize::from(has_two) + usize::from(has_three)..]))
}

/// A text that should have the clean rows of a known size. So far, only its length has been
/// checked.
#[derive(Clone, Copy)]
struct CleanRows<'a> {
    text: &'a [u8],
    /// The offsets of the top row's first cell, and just past the bottom row's last.
    start: usize,
    end: usize,
    /// The length of a row with its line end.
    pitch: usize,
    size: Size,
    line_end: LineEnd,
}

/// Eight walls: `FIRST_COLUMN` has a 1 in each byte.
const WALLS: u64 = b'#' as u64 * FIRST_COLUMN;

impl<'a> CleanRows<'a> {
    /// `start` is the offset of the top row, which is 0 if the text has no size line.
    #[inline(always)]
    fn new(text: &'a [u8], start: usize, size: Size, line_end: LineEnd) -> Option<Self> {
        let pitch = size.columns() + line_end as usize;
        let end = start + (size.rows() - 1) * pitch + size.columns();
        (end <= text.len()).then_some(Self { text, start, end, pitch, size, line_end })
    }

    #[inline(always)]
    fn after_size_line(text: &'a [u8]) -> Option<Self> {
        let (size, rest) = size(text)?;
        let line_end = LineEnd::at(rest)?;
        Self::new(text, text.len() - rest.len() + line_end as usize, size, line_end)
    }

    #[inline(always)]
    fn parse(self, cpu: Cpu) -> Option<(Board, &'a [u8])> {
        match self.size.fits_8x8() {
            true => self.parse_8x8(cpu),
            // `call` is never inlined, so small boards do not pay for this code's stack frame.
            false => cpu.call(
                #[inline(always)]
                move |cpu| match self.padded(cpu) {
                    Some(board) => Some((board.board_of_size(self.size), &self.text[self.end..])),
                    None => self.by_strips(cpu),
                },
            ),
        }
    }

    /// Parses a board of up to 10×10.
    #[inline(always)]
    fn parse_8x8(self, cpu: Cpu) -> Option<(Board, &'a [u8])> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns());
        let mut border = BorderCheck::of(&self)?;
        border.check_ends(&self, 0, width)?;
        // `offset(row, width)` is a row's right wall, where its seam starts. The first inner row is
        // loaded separately, because it may end within the text's first eight bytes.
        let mut rows = [self.word_before(self.offset(1, width))?; 8];
        border.check_seam(self.load(self.offset(1, width))?);
        // This always loads eight rows, so that no loop has a length to mispredict. A shorter board
        // repeats its last row.
        let (mut row_end, last_row_end) = (self.offset(1, width), self.offset(height, width));
        for cells in &mut rows[1..] {
            row_end = last_row_end.min(row_end + self.pitch);
            // Eight bytes that end with the row's cells, and four that start with its seam.
            let window: [u8; 12] = self.load(row_end.checked_sub(8)?)?;
            *cells = u64::from_le_bytes(*window.first_chunk()?);
            border.check_seam(*window.last_chunk()?);
        }
        border.is_intact().then_some(())?;
        // Each word *ends* with its row's last cell, so that no load passes the end of the text.
        // The cells of a narrow board are therefore in the high bytes, and its masks must be
        // shifted down.
        let shift = 8 - width;
        let kinds = classify(cpu, rows, (self.size.inside() as u64) << shift);
        self.board(kinds.map(|mask| mask >> shift))
    }

    /// Parses a board above 10×10 with vectors. It declines on the portable back end, above 17 rows
    /// or columns, and in the cases that [`Rows::board`] lists.
    #[inline(always)]
    fn padded(self, cpu: Cpu) -> Option<Padded<Long>> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns());
        if self.size.fits_8x8() || height.max(width) > Long::LONGEST_SIDE {
            return None;
        }
        let (text, seam) = (self.text.get(self.start..)?, self.line_end.seam());
        // This prefetches the text of a later board. One prefetch covers 128 bytes, and a large
        // board has up to twice as many.
        cpu.prefetch_ahead(text);
        cpu.prefetch_ahead(&text[text.len().min(128)..]);
        let rows = Rows { text, pitch: self.pitch, size: self.size, seam };
        match cpu {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => rows.board(simd),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => rows.board(simd),
        }
    }

    /// Parses a board above 10×10 of any shape. It first copies the inner cells into one array, row
    /// after row, where each cell's index is its number. It does so in vertical strips of eight
    /// columns, with one load for each row of a strip. Then it classifies 64 cells at a time.
    #[inline(always)]
    fn by_strips(self, cpu: Cpu) -> Option<(Board, &'a [u8])> {
        let (height, width) = (self.size.inner_rows(), self.size.inner_columns());
        let mut border = BorderCheck::of(&self)?;
        // Each load ends with its strip's last column. The first strip may be narrower than eight
        // columns, and then its stores also write wrong bytes before the row. The rows above and
        // the later strips overwrite those, and for the first row they fall into the spare word 0.
        let mut words = [[0; 8]; 1 + 16];
        let mut strip = 0..(width - 1) % 8 + 1;
        while strip.end <= width {
            border.check_ends(&self, strip.start, strip.len())?;
            for row in (0..height).rev() {
                border.check_seam(self.load(self.offset(row + 1, width))?);
                let cells = self.word_before(self.offset(row + 1, strip.end))?;
                // This is `row * width + strip.end`: the store starts 8 bytes before the strip's
                // end, and word 0 adds 8 again. The remainder only drops the bounds check.
                let target = (row * width + strip.end - 1) % 128 + 1;
                words.as_flattened_mut()[target..][..8].copy_from_slice(&cells.to_le_bytes());
            }
            strip = strip.end..strip.end + 8;
        }
        border.is_intact().then_some(())?;
        let (mut kinds, inside) = ([0u128; 5], self.size.inside());
        for half in 0..self.size.inner_cells().div_ceil(64).min(2) {
            let rows = std::array::from_fn(|word| u64::from_le_bytes(words[1 + 8 * half + word]));
            let part = classify(cpu, rows, (inside >> (64 * half)) as u64);
            (0..5).for_each(|kind| kinds[kind] |= u128::from(part[kind]) << (64 * half));
        }
        self.board(kinds)
    }

    /// The offset of a cell in the text. Row 0 is the top wall, but column 0 is the first inner
    /// column.
    #[inline(always)]
    fn offset(&self, row: usize, column: usize) -> usize {
        self.start + row * self.pitch + 1 + column
    }

    /// The eight bytes before `end`, with zeros for any that would lie before the text.
    #[inline(always)]
    fn word_before(&self, end: usize) -> Option<u64> {
        match end.checked_sub(8) {
            Some(start) => self.load(start).map(u64::from_le_bytes),
            None => self.load(0).map(|bytes| u64::from_le_bytes(bytes) << (8 * (8 - end))),
        }
    }

    #[inline(always)]
    fn load<const N: usize>(&self, offset: usize) -> Option<[u8; N]> {
        self.text.get(offset..offset + N)?.try_into().ok()
    }

    /// Checks the masks, and returns the board and the text after it.
    #[inline(always)]
    fn board<M: Mask>(self, kinds: Kinds<M>) -> Option<(Board, &'a [u8])> {
        let inside = M::truncate(self.size.inside());
        let [walls, floor, holes, red, blue] = kinds.map(|mask| mask & inside);
        let (red, blue) = (red.set_bits().next()?, blue.set_bits().next()?);
        // Only the first red and the first blue count as known. So one comparison refuses both a
        // second marble and a character that is no cell.
        let known = walls | floor | holes | M::only(red) | M::only(blue);
        if known != inside || holes == M::EMPTY {
            return None;
        }
        let layout = Layout::new(self.size, walls.into(), holes.into());
        Some((Board::new(layout, red, blue), &self.text[self.end..]))
    }
}

/// Checks the border and the line ends without a branch for each row. It accumulates their bytes,
/// and compares them only once at the end.
struct BorderCheck {
    line_end: LineEnd,
    /// The AND and the OR of all seams. Both equal the expected seam only if every seam does.
    in_every_seam: u32,
    in_any_seam: u32,
    /// Not 0 if the top or bottom row has a character that is no wall.
    wall_mismatches: u64,
}

impl BorderCheck {
    /// Starts with the top left corner, the bottom right corner, and the seam after the top row.
    #[inline(always)]
    fn of(rows: &CleanRows) -> Option<Self> {
        let corners = (rows.text.get(rows.start)? ^ b'#') | (rows.text.get(rows.end - 1)? ^ b'#');
        let seam = u32::from_le_bytes(rows.load(rows.offset(0, rows.size.inner_columns()))?);
        let (line_end, wall_mismatches) = (rows.line_end, corners.into());
        Some(Self { line_end, in_every_seam: seam, in_any_seam: seam, wall_mismatches })
    }

    #[inline(always)]
    fn check_seam(&mut self, found: [u8; 4]) {
        self.in_every_seam &= u32::from_le_bytes(found);
        self.in_any_seam |= u32::from_le_bytes(found);
    }

    /// Checks `count` inner columns of the top and bottom rows, from `column` on. `count` is at
    /// most 8. The result is `None` only if the text is too short for the loads.
    #[inline(always)]
    fn check_ends(&mut self, rows: &CleanRows, column: usize, count: usize) -> Option<()> {
        let top = u64::from_le_bytes(rows.load(rows.offset(0, column))?);
        let bottom =
            rows.load(rows.offset(rows.size.rows() - 1, column + count).checked_sub(8)?)?;
        // To stay inside the text, the top load starts with those columns, and the bottom load ends
        // with them. The shifts drop the other bytes.
        let other_bits = 64 - 8 * count;
        self.wall_mismatches |=
            (top ^ WALLS) << other_bits | (u64::from_le_bytes(bottom) ^ WALLS) >> other_bits;
        Some(())
    }

    #[inline(always)]
    fn is_intact(&self) -> bool {
        let (seam, its_bytes) = self.line_end.seam();
        let seam_mismatches = (self.in_every_seam ^ seam) | (self.in_any_seam ^ seam);
        seam_mismatches & its_bytes == 0 && self.wall_mismatches == 0
    }
}
