//! The four classes of boards that the batch kernel is compiled for.
//!
//! The kernel keeps a board as a square of bits, one *line* (a row or a column) after the other,
//! and pads a smaller board with walls. Each line takes whole bytes. The work of a tilt grows with
//! the bytes of that square, so each board goes to the smallest class that it fits.
//!
//! | Class | Inner rows and columns | Holes | Lines | Bytes for a line |
//! | --- | --- | --- | --- | --- |
//! | [`Common`] | up to 8 | 1 | 8 | 1 |
//! | [`SeveralHoles`] | up to 8 | up to 4 | 8 | 1 |
//! | [`Large`] | up to 12 | up to 4 | 12 | 2 |
//! | [`Long`] | up to 15 | up to 4 | 16 | 2 |

// The three numbers are the lines, the 64-bit words of the square, and the most holes.
pub(crate) type Common = Dimensions<8, 1, 1>;
pub(crate) type SeveralHoles = Dimensions<8, 1, 4>;
pub(crate) type Large = Dimensions<12, 3, 4>;
pub(crate) type Long = Dimensions<16, 4, 4>;

/// The dimensions of a class, as constants that the kernel is generic over.
pub(crate) trait Class: Copy {
    /// The square's side.
    const LINES: usize;
    const MOST_HOLES: usize;
    const IS_COMMON: bool = Self::MOST_HOLES == 1;
    const LINE_BYTES: usize = Self::LINES.div_ceil(8);
    /// A cell's number is `STRIDE` × row + column.
    const STRIDE: u8 = 8 * Self::LINE_BYTES as u8;
    /// The most inner rows or columns of a board. The kernel keeps a line's number in four bits,
    /// and its visited set needs a number that no line has, which is 15.
    const LONGEST_SIDE: usize = if Self::LINES < 16 { Self::LINES } else { 15 };

    /// An array with one item for each 64-bit word of the square.
    type Words<T: Copy>: Array<T>;
    /// An array with one item for each hole that the class allows.
    type Holes<T: Copy>: Array<T>;
}

/// `WORDS` is the number of 64-bit words in the square. It is a parameter because stable Rust
/// cannot compute an array's length from `LINES`.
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
