//! The parser of batches. Each size of up to 10×10 has a *form*: where its rows lie, and which bytes
//! are fixed. So every board takes the same instructions, and nothing depends on its size.
//!
//! Ten loads of 16 bytes cover a board: its head, its tail, and one around each inner row.
//!
//! ```text
//!   4 6 ⏎ # # # # # # ⏎ # . B . R # ⏎ # # O # # # ⏎ # # # # # # ⏎
//!   4 6 ⏎ # # # # # # ⏎ # _ _ _ _                                     the head must be this
//!             _ _ _ # ⏎ # c c c c # ⏎ # _ _ _                         and each row this
//!                           _ _ _ # ⏎ # c c c c # ⏎ # _ _ _           c: a cell    _: anything
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u64x4};

use crate::backend::Cpu;
use crate::board::{Compact, Size};

/// Gives `take` each of up to 64 texts' boards by its index, in any order, or `None` if it is not a
/// compact one in the clean form. Call this and the next inside [`Cpu::enter`].
#[inline(always)]
pub(crate) fn texts<'a>(
    cpu: Cpu,
    (count, text): (usize, impl Fn(usize) -> &'a [u8]),
    mut take: impl FnMut(usize, Option<Compact>),
) {
    const COMMONEST: Form = Form::new(Size::LARGEST_COMPACT, b"\n");
    let (mut others, mut len) = ([(0, &COMMONEST, &[][..]); 64], 0);
    for index in 0..count {
        let text = text(index);
        // The commonest size gets a copy of the code in which its form is a constant.
        if let Ok(text @ [_, _, _, b'1', .., b'\n']) = <&[u8; 116]>::try_from(text) {
            take(index, COMMONEST.read(cpu, text));
        } else if let Some(form) = Form::of_text(text) {
            (others[len % 64], len) = ((index, form, text), len + 1);
        } else {
            take(index, None);
        }
    }
    // Apart, so that no load of a row waits for those that find its form.
    for &(index, form, text) in &others[..len] {
        take(index, form.read(cpu, text));
    }
}

/// The same for the first `count` grids of `cells`.
#[inline(always)]
pub(crate) fn grids(
    cpu: Cpu,
    (count, size, cells): (usize, Size, &[u8]),
    mut take: impl FnMut(usize, Option<Compact>),
) {
    const COMMONEST: Form = Form::new(Size::LARGEST_COMPACT, b"");
    if size == Size::LARGEST_COMPACT {
        for (index, grid) in cells.as_chunks::<100>().0[..count].iter().enumerate() {
            take(index, COMMONEST.read(cpu, grid));
        }
    } else if size.is_compact() {
        let form = Form::new(size, b"");
        for index in 0..count {
            take(index, form.read(cpu, &cells[index * size.cells()..]));
        }
    } else {
        (0..count).for_each(|index| take(index, None));
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Form {
    /// What the head's and the tail's bytes must be, and those around a row. 0 stands for anything.
    ends: [u8; 32],
    around_row: [u8; 16],
    /// Where a row's cells are among those bytes, twice over. Its right wall fills them up to 8.
    cells: [u8; 16],
    /// Where the loads start. A short board repeats its last row.
    rows: [u8; 8],
    tail: u8,
    /// Up to the last cell.
    len: u8,
    inside: u64,
}

impl Form {
    /// With a line end, the text has a size line.
    const fn new(size: Size, line_end: &[u8]) -> Self {
        let (text, top, len) = fixed_bytes(size, line_end);
        let (pitch, seam) = (size.columns() + line_end.len(), line_end.len() + 2);
        let (first, last) = (top + pitch + 1, top + size.inner_rows() * pitch + 1);
        // A load starts at the seam before its row, or earlier if it would pass the text's end.
        let before = min(first, 16 - min(16 - seam, len - last));
        let (ends, around_row, cells, rows) = ([0; 32], [0; 16], [0; 16], [0; 8]);
        let (tail, inside) = (len.saturating_sub(16), size.inside() as u64);
        let mut form =
            Self { ends, around_row, cells, rows, tail: tail as u8, len: len as u8, inside };
        let mut at = 0;
        while at < 16 {
            (form.ends[at], form.ends[16 + at]) = (text[at], text[tail + at]);
            if before - seam <= at && at < before + size.inner_columns() + seam {
                form.around_row[at] = text[first - before + at];
            }
            form.cells[at] = (before + min(at % 8, size.inner_columns())) as u8;
            form.rows[at % 8] = (min(first + at % 8 * pitch, last) - before) as u8;
            at += 1;
        }
        form
    }

    /// The form of a text with a size line and nothing after its last line, if it can have one.
    #[inline(always)]
    fn of_text(text: &[u8]) -> Option<&'static Self> {
        /// By the size less 3×3: with LF, and then with CRLF.
        static FORMS: [Form; 128] = {
            let (mut forms, mut index) = ([Form::new(Size::LARGEST_COMPACT, b""); 128], 0);
            while index < 128 {
                let Ok(size) = Size::new(3 + index / 8 % 8, 3 + index % 8) else { unreachable!() };
                forms[index] = Form::new(size, if index < 64 { b"\n" } else { b"\r\n" });
                index += 1;
            }
            forms
        };
        // Each number's first digit is enough, for the form then checks the whole size line.
        let head: &[u8; 16] = text.first_chunk()?;
        let second = 2 + usize::from(head[1] != b' ');
        let side = |digit: u8| (0x65_4321_0070u64 >> (4 * (digit % 16)) & 7) as usize;
        let is_crlf = head[second + 1 + usize::from(head[second] == b'1')] == b'\r';
        let form = &FORMS[64 * usize::from(is_crlf) + 8 * side(head[0]) + side(head[second])];
        matches!(text.get(form.len.into()..)?, b"\n" | b"" | b"\r\n").then_some(form)
    }

    /// The board at the start of `text`, if it is valid and has one hole. The narrowest need a few
    /// more bytes after their last cell, whatever those are.
    #[inline(always)]
    fn read(&self, cpu: Cpu, text: &[u8]) -> Option<Compact> {
        match cpu {
            Cpu::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(simd) | Cpu::Avx512(simd, _) => board(self.cells(simd, text)?, self.inside),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Cpu::Narrow(simd) => board(self.cells(simd, text)?, self.inside),
        }
    }

    /// The inner cells, as a corner of 8×8, if all the other bytes are right.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cells<S: Simd>(&self, simd: S, text: &[u8]) -> Option<u8x64<S>> {
        let [a, b, c, d, e, f, g, h] = self.rows;
        let upper = [load(simd, text, a, c)?, load(simd, text, b, d)?];
        let lower = [load(simd, text, e, g)?, load(simd, text, f, h)?];
        let (ends, row) = (u8x32::load_array(simd, self.ends), twice(simd, self.around_row));
        let differing = (upper[0] ^ row) | (upper[1] ^ row) | (lower[0] ^ row) | (lower[1] ^ row);
        // The lesser of a difference and a fixed byte is 0 only if one of them is.
        let faults = differing.min(row) | (load(simd, text, 0, self.tail)? ^ ends).min(ends);
        faults.simd_eq(0).all_true().then_some(())?;
        Some(self.four_rows(upper).combine(self.four_rows(lower)))
    }

    #[inline(always)]
    fn four_rows<S: Simd>(&self, [even, odd]: [u8x32<S>; 2]) -> u8x32<S> {
        let (simd, places) = (even.token(), twice(even.token(), self.cells));
        let even: u64x4<S> = even.swizzle_dyn_within_blocks(places).bitcast();
        let odd = odd.swizzle_dyn_within_blocks(places).bitcast();
        u64x4::load_array(simd, [1, 0, 1, 0]).simd_eq(1).select(even, odd).to_bytes()
    }
}

#[inline(always)]
fn board<S: Simd>(cells: u8x64<S>, inside: u64) -> Option<Compact> {
    let (walls, floor) = (cells.simd_eq(b'#'), cells.simd_eq(b'.'));
    let others = inside & !(walls | floor).to_bitmask();
    // The first of each lies inside if any does: a short board only repeats its last row.
    let hole = cells.simd_eq(b'O').to_bitmask().trailing_zeros();
    let red = cells.simd_eq(b'R').to_bitmask().trailing_zeros();
    let blue = cells.simd_eq(b'B').to_bitmask().trailing_zeros();
    let is_valid = others.count_ones() == 3 && (hole | red | blue) < 64;
    let (walls, [hole, red, blue]) =
        (walls.to_bitmask() | !inside, [hole as u8, red as u8, blue as u8]);
    is_valid.then_some(Compact { walls, hole, red, blue })
}

#[inline(always)]
fn twice<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(simd, bytes))
}

/// 16 bytes from each of two places.
#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], low: u8, high: u8) -> Option<u8x32<S>> {
    let (low, high) = (usize::from(low), usize::from(high));
    let low = u8x16::from_slice(simd, text.get(low..low + 16)?);
    Some(low.combine(u8x16::from_slice(simd, text.get(high..high + 16)?)))
}

/// A board's text with 0 for each inner cell, where its top row starts, and where its last ends.
const fn fixed_bytes(size: Size, line_end: &[u8]) -> ([u8; 144], usize, usize) {
    const fn put(text: &mut [u8], at: usize, bytes: &[u8]) -> usize {
        text.split_at_mut(at).1.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
        at + bytes.len()
    }
    const NUMBERS: [&[u8]; 8] = [b"3", b"4", b"5", b"6", b"7", b"8", b"9", b"10"];
    let (mut text, mut len, mut row) = ([0; 144], 0, 0);
    if !line_end.is_empty() {
        len = put(&mut text, len, NUMBERS[size.rows() - 3]);
        len = put(&mut text, len, b" ");
        len = put(&mut text, len, NUMBERS[size.columns() - 3]);
    }
    let top = len + line_end.len();
    while row < size.rows() {
        let is_inner = 0 < row && row < size.rows() - 1;
        let cells = if is_inner { b"#\0\0\0\0\0\0\0\0" } else { b"#########" };
        len = put(&mut text, len, line_end);
        len = put(&mut text, len, cells.split_at(size.columns() - 1).0);
        len = put(&mut text, len, b"#");
        row += 1;
    }
    (text, top, len)
}

const fn min(one: usize, other: usize) -> usize {
    if one < other { one } else { other }
}
