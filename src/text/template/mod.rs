//! The parser of batches. Each size of up to 10×10 has a *template*: where its cells lie, and which bytes
//! are fixed. So every board takes the same instructions, and nothing depends on its size.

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

/// Gives `take` each of up to 64 texts' boards by its index, in any order, or `None` if it is not a
/// compact one in the clean form. Call this and the next inside [`Cpu::enter_for_batch`].
#[inline(always)]
pub(crate) fn texts(cpu: Cpu, texts: &[&[u8]], mut take: impl FnMut(usize, Option<CommonBoard>)) {
    const COMMONEST: Template = Template::new(Size::TEN_BY_TEN, b"\n");
    for (index, &text) in texts.iter().enumerate() {
        // The commonest size gets a copy of the code in which its template is a constant.
        if let Ok(text @ [_, _, _, b'1', .., b'\n']) = <&[u8; 116]>::try_from(text) {
            take(index, COMMONEST.read(cpu, text));
        } else if let Some(template) = Template::of_text(text) {
            take(index, template.read(cpu, text));
        } else {
            take(index, None);
        }
    }
}

/// The same for the first `count` grids of `cells`.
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

/// A text in the clean form of up to 10×10 with several holes. Call this and the next inside
/// [`Cpu::enter`].
#[inline(always)]
pub(crate) fn text_with_holes(cpu: Cpu, text: &[u8]) -> Option<Padded<SeveralHoles>> {
    Template::of_text(text)?.read(cpu, text)
}

/// The same for each grid of `cells` that has a bit in `indices`. The size must be up to 10×10.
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

#[derive(Clone, Copy)]
struct Template {
    #[cfg(target_arch = "x86_64")]
    avx512: avx512::Avx512Template,
    by_rows: RowsTemplate,
    /// Up to the last cell.
    len: u8,
    inside: u64,
}

impl Template {
    /// With a line end, the text has a size line.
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

    /// By the size less 3×3.
    const fn of_every_size(line_end: &[u8]) -> [Self; 64] {
        let (mut templates, mut index) = ([Self::new(Size::TEN_BY_TEN, line_end); 64], 0);
        while index < 64 {
            let Ok(size) = Size::new(3 + index / 8, 3 + index % 8) else { unreachable!() };
            templates[index] = Self::new(size, line_end);
            index += 1;
        }
        templates
    }

    /// The template of a text with a size line and nothing after its last line, if it can have one.
    #[inline(always)]
    fn of_text(text: &[u8]) -> Option<&'static Self> {
        static WITH_LF: [Template; 64] = Template::of_every_size(b"\n");
        static WITH_CRLF: [Template; 64] = Template::of_every_size(b"\r\n");
        // Each number's first digit is enough, for the template then checks the whole size line.
        let head: &[u8; 16] = text.first_chunk()?;
        // Bit 4 tells the `0` of 10 from a space. A comparison would become `sete`, which writes
        // only a byte of its register, and so waits for the last board's use of the rest.
        let second = 2 + usize::from(head[1] >> 4 & 1);
        let side = |digit: u8| (0x65_4321_0070u64 >> (4 * (digit % 16)) & 7) as usize;
        let ([body @ .., b'\r', b'\n'] | [body @ .., b'\n'] | body) = text;
        let size = 8 * side(head[0]) + side(head[second]);
        [&WITH_LF[size], &WITH_CRLF[size]]
            .into_iter()
            .find(|template| usize::from(template.len) == body.len())
    }

    /// The board at the start of `text`, if it is valid and the class takes its holes. The
    /// narrowest boards need a few more bytes after their last cell, whatever those are.
    #[inline(always)]
    fn read<C: Class>(&self, cpu: Cpu, text: &[u8]) -> Option<Padded<C>> {
        cpu.prefetch_ahead(text);
        match cpu {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) => board(self.by_rows.cells(simd, text)?, self.inside),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(_, simd) => board(self.avx512.cells(simd, text)?, u64::MAX),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => board(self.by_rows.cells(simd, text)?, self.inside),
        }
    }
}

/// The board whose 8×8 inner cells are `cells`, of which those in `inside` exist.
#[inline(always)]
fn board<S: Simd, C: Class>(cells: u8x64<S>, inside: u64) -> Option<Padded<C>> {
    let walls = cells.simd_eq(b'#').to_bitmask() | !inside;
    let others = !(walls | cells.simd_eq(b'.').to_bitmask());
    // The first of each lies inside if any does: a short board only repeats its last row.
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
    let is_valid = others.count_ones() == 2 + hole_count && (holes.lowest() | red | blue) < 64;
    (is_valid && (C::IS_COMMON || board.set_holes(holes & inside, Size::TEN_BY_TEN)))
        .then_some(board)
}
