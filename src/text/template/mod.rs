//! The fast parser for batches of boards of up to 10×10.
//!
//! In the clean form, all texts of one size are the same but for their inner cells. So each size
//! has a *template*, computed at compile time, which says what the fixed bytes must be, and where
//! the cells lie. Parsing is then one comparison with the template, and byte shuffles that gather
//! the cells. Apart from a short cut for 10×10, every size takes the same instructions, so mixed
//! sizes cause no mispredicted branches.
//!
//! The result is a [`Padded`] board, as the batch kernel takes it: an 8×8 grid that is filled up
//! with walls. The portable back end has no shuffles, and declines every board.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod by_rows;
mod skeleton;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use self::by_rows::RowsTemplate;
use self::skeleton::Skeleton;
use crate::backend::Cpu;
use crate::board::class::{Array, Class, SeveralHoles};
use crate::board::mask::Mask;
use crate::board::{CommonBoard, Padded, Size};

/// Calls `take` with the index and the board of each text. The board is `None` unless the text is a
/// common board in the clean form. This must be called inside [`Cpu::enter_for_batch`].
#[inline(always)]
pub(crate) fn texts(cpu: Cpu, texts: &[&[u8]], mut take: impl FnMut(usize, Option<CommonBoard>)) {
    const COMMONEST: Template = Template::new(Size::TEN_BY_TEN, b"\n");
    for (index, &text) in texts.iter().enumerate() {
        // The most common size gets its own copy of the code, in which its template is a constant.
        // A text of 10×10 has 116 bytes. So has one of 10×9 with CRLF, but not with a `1` at offset
        // 3. The template does not check the final line end, so this pattern does.
        if let Ok(text @ [_, _, _, b'1', .., b'\n']) = <&[u8; 116]>::try_from(text) {
            take(index, COMMONEST.read(cpu, text));
        } else if let Some(template) = Template::of_text(text) {
            take(index, template.read(cpu, text));
        } else {
            take(index, None);
        }
    }
}

/// Like [`texts`], for the first `count` grids of `cells`.
#[inline(always)]
pub(crate) fn grids(
    cpu: Cpu,
    size: Size,
    cells: &[u8],
    count: usize,
    mut take: impl FnMut(usize, Option<CommonBoard>),
) {
    const COMMONEST: Template = Template::new(Size::TEN_BY_TEN, b"");
    if size == Size::TEN_BY_TEN {
        for (index, grid) in cells.as_chunks::<100>().0[..count].iter().enumerate() {
            take(index, COMMONEST.read(cpu, grid));
        }
    } else if size.fits_8x8() {
        let template = Template::of_grids(size);
        for index in 0..count {
            take(index, template.read(cpu, &cells[index * size.cells()..]));
        }
    } else {
        (0..count).for_each(|index| take(index, None));
    }
}

/// Parses a text in the clean form of up to 10×10, which may have up to four holes. This must be
/// called inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn text_with_holes(cpu: Cpu, text: &[u8]) -> Option<Padded<SeveralHoles>> {
    Template::of_text(text)?.read(cpu, text)
}

/// Like [`text_with_holes`], for each grid of `cells` whose index has a bit in `indices`. The size
/// must be at most 10×10.
#[inline(always)]
pub(crate) fn grids_with_holes(
    cpu: Cpu,
    size: Size,
    cells: &[u8],
    indices: u64,
    mut take: impl FnMut(usize, Option<Padded<SeveralHoles>>),
) {
    let template = Template::of_grids(size);
    for index in indices.set_bits().map(usize::from) {
        take(index, template.read(cpu, &cells[index * size.cells()..]));
    }
}

/// One size's template, in the form for AVX-512 and in the form for narrower shuffles.
#[derive(Clone, Copy)]
struct Template {
    #[cfg(target_arch = "x86_64")]
    avx512: avx512::Avx512Template,
    by_rows: RowsTemplate,
    /// The length of the text up to and including its last wall.
    len: u8,
    /// The cells of the 8×8 grid that a board of this size has.
    inside: u64,
}

impl Template {
    /// An empty `line_end` gives the template of a grid, which has no size line either.
    const fn new(size: Size, line_end: &[u8]) -> Self {
        let skeleton = Skeleton::new(size, line_end);
        Self {
            #[cfg(target_arch = "x86_64")]
            avx512: avx512::Avx512Template::new(&skeleton),
            by_rows: RowsTemplate::new(&skeleton),
            len: skeleton.len as u8,
            inside: size.inside() as u64,
        }
    }

    #[inline(always)]
    fn of_grids(size: Size) -> &'static Self {
        static TEMPLATES: [Template; 64] = Template::of_every_size(b"");
        &TEMPLATES[(8 * (size.rows() - 3) + (size.columns() - 3)) % 64]
    }

    /// The templates of all sizes, at the index 8 × (rows − 3) + (columns − 3).
    const fn of_every_size(line_end: &[u8]) -> [Self; 64] {
        let (mut templates, mut index) = ([Self::new(Size::TEN_BY_TEN, line_end); 64], 0);
        while index < 64 {
            let Ok(size) = Size::new(3 + index / 8, 3 + index % 8) else { unreachable!() };
            templates[index] = Self::new(size, line_end);
            index += 1;
        }
        templates
    }

    /// The one template that could fit a text, from its size line and its length. `None` if no
    /// template can fit.
    #[inline(always)]
    fn of_text(text: &[u8]) -> Option<&'static Self> {
        static WITH_LF: [Template; 64] = Template::of_every_size(b"\n");
        static WITH_CRLF: [Template; 64] = Template::of_every_size(b"\r\n");
        // The first digit of each number is enough to choose a template, which then checks the
        // whole size line.
        let head: &[u8; 16] = text.first_chunk()?;
        // The number of columns starts at offset 3 after "10 ", and otherwise at offset 2. So the
        // byte at offset 1 decides: bit 4 is set in `0` and clear in a space. A comparison would
        // compile to `sete`, which writes only one byte of a register, and so has to wait for the
        // previous board's use of that register.
        let columns_at = 2 + usize::from(head[1] >> 4 & 1);
        // A table of nibbles from a first digit to the side less 3: `1` (for 10) gives 7, and `3`
        // to `9` give 0 to 6.
        let side = |digit: u8| (0x65_4321_0070u64 >> (4 * (digit % 16)) & 7) as usize;
        // `body` is the text without its final line end, if it has one.
        let ([body @ .., b'\r', b'\n'] | [body @ .., b'\n'] | body) = text;
        let index = 8 * side(head[0]) + side(head[columns_at]);
        [&WITH_LF[index], &WITH_CRLF[index]]
            .into_iter()
            .find(|template| usize::from(template.len) == body.len())
    }

    /// The board at the start of `text`, if it is valid and the class has room for its holes. The
    /// narrowest boards are declined unless a few more bytes, of any kind, follow their last wall.
    #[inline(always)]
    fn read<C: Class>(&self, cpu: Cpu, text: &[u8]) -> Option<Padded<C>> {
        cpu.prefetch_ahead(text);
        match cpu {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) => board(self.by_rows.cells(simd, text)?, self.inside),
            // This template puts walls in the cells that the board lacks, so all 64 count as
            // inside.
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(_, simd) => board(self.avx512.cells(simd, text)?, u64::MAX),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => board(self.by_rows.cells(simd, text)?, self.inside),
        }
    }
}

/// Validates and converts an 8×8 grid of characters. Only the cells in `inside` belong to the
/// board.
#[inline(always)]
fn board<S: Simd, C: Class>(cells: u8x64<S>, inside: u64) -> Option<Padded<C>> {
    let walls = cells.simd_eq(b'#').to_bitmask() | !inside;
    let others = !(walls | cells.simd_eq(b'.').to_bitmask());
    // `RowsTemplate` repeats a short board's last row in the rows that the board lacks. Those
    // copies have higher bits, so the lowest bit of each mask is always a real cell.
    let holes = cells.simd_eq(b'O').to_bitmask();
    let red = cells.simd_eq(b'R').to_bitmask().lowest();
    let blue = cells.simd_eq(b'B').to_bitmask().lowest();
    let mut board = Padded::<C> {
        walls: Array::repeat(walls),
        holes: Array::repeat(holes.lowest()),
        red,
        blue,
    };
    let hole_count = if C::IS_COMMON { 1 } else { (holes & inside).count_ones() };
    // `lowest` gives 64 for an empty mask, so the second test finds a missing marble or hole. The
    // marbles and holes must then be all the `others`, which rules out a second marble and an
    // unknown character. For a common board, it rules out a second hole too.
    let is_valid = others.count_ones() == 2 + hole_count && (holes.lowest() | red | blue) < 64;
    // At any size, the mask has 8 bits for a row, as that of a 10×10 board does.
    (is_valid && (C::IS_COMMON || board.set_holes(holes & inside, Size::TEN_BY_TEN)))
        .then_some(board)
}
