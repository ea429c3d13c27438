//! Builds, at compile time, the text that all clean boards of one size have in common: the size
//! line, the border and the line ends. Both kinds of [template](super) are derived from it.

use crate::board::Size;

pub(super) struct Skeleton {
    pub size: Size,
    /// The text, with the byte 0 for each inner cell, and after the text's end.
    pub text: [u8; 144],
    /// The length of the text up to and including its last wall.
    pub len: usize,
    /// The offset of the first inner cell.
    pub first: usize,
    /// How many bytes lie between the starts of two rows.
    pub pitch: usize,
}

impl Skeleton {
    /// An empty `line_end` gives the skeleton of a grid, which has no size line either.
    pub const fn new(size: Size, line_end: &[u8]) -> Self {
        // Copies `bytes` to the offset `at`, and returns the offset after them. A `const fn` cannot
        // index by a range.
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
        let pitch = size.columns() + line_end.len();
        // The first inner cell follows the size line, the top row and one left wall.
        let first = len + line_end.len() + pitch + 1;
        while row < size.rows() {
            let is_inner = 0 < row && row < size.rows() - 1;
            let cells = if is_inner { b"#\0\0\0\0\0\0\0\0" } else { b"#########" };
            // Each row is written after the end of the line above, so the text ends with a wall.
            len = put(&mut text, len, line_end);
            len = put(&mut text, len, cells.split_at(size.columns() - 1).0);
            len = put(&mut text, len, b"#");
            row += 1;
        }
        Self { size, text, len, first, pitch }
    }
}
