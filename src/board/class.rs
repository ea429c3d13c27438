//! The four classes of boards that the batch kernel is compiled for.
//!
//! The kernel keeps a board as a square of bits, a *line* (a row or a column) at a time, and pads a
//! smaller board with walls. The work of a tilt grows with the bytes of that square, so each board
//! goes to the smallest class that it fits.
//!
//! | Class | Inner rows and columns | Holes | Lines | Bytes for a line |
//! | --- | --- | --- | --- | --- |
//! | [`Common`] | up to 8 | 1 | 8 | 1 |
//! | [`SeveralHoles`] | up to 8 | up to 4 | 8 | 1 |
//! | [`Large`] | up to 12 | up to 4 | 12 | 2 |
//! | [`Long`] | up to 15 | up to 4 | 16 | 2 |

pub(crate) type Common = Dimensions<8, 1, 1>;
pub(crate) type SeveralHoles = Dimensions<8, 1, 4>;
pub(crate) type Large = Dimensions<12, 3, 4>;
pub(crate) type Long = Dimensions<16, 4, 4>;

pub(crate) trait Class: Copy {
    const LINES: usize;
    const MOST_HOLES: usize;
    const IS_COMMON: bool = Self::MOST_HOLES == 1;
    const LINE_BYTES: usize = Self::LINES.div_ceil(8);
    /// A cell's number is `STRIDE` × row + column.
    const STRIDE: u8 = 8 * Self::LINE_BYTES as u8;
    /// The kernel keeps a line's number in four bits, and needs the number 15 to mean "no line".
    const LONGEST_SIDE: usize = if Self::LINES < 16 { Self::LINES } else { 15 };

    /// One item for each eight bytes of the square.
    type Words<T: Copy>: Array<T>;
    /// One item for each hole.
    type Holes<T: Copy>: Array<T>;
}

/// Stable Rust cannot work out an array's length from another constant, so `WORDS` is spelled out.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions<const LINES: usize, const WORDS: usize, const HOLES: usize>;

impl<const LINES: usize, const WORDS: usize, const HOLES: usize> Class
    for Dimensions<LINES, WORDS, HOLES>
{
    const LINES: usize = LINES;
    const MOST_HOLES: usize = HOLES;
    type Words<T: Copy> = [T; WORDS];
    type Holes<T: Copy> = [T; HOLES];
}

/// An array whose length depends on the class.
pub(crate) trait Array<T>: Copy {
    fn repeat(item: T) -> Self;
    fn items(&self) -> &[T];
    fn items_mut(&mut self) -> &mut [T];
}

impl<T: Copy, const LEN: usize> Array<T> for [T; LEN] {
    #[inline(always)]
    fn repeat(item: T) -> Self {
        [item; LEN]
    }

    #[inline(always)]
    fn items(&self) -> &[T] {
        self
    }

    #[inline(always)]
    fn items_mut(&mut self) -> &mut [T] {
        self
    }
}
