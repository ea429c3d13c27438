//! What all clean texts of one size have in common.

use crate::board::Size;

pub(super) struct Skeleton {
    pub size: Size,
    /// With 0 for each inner cell, and after the end.
    pub text: [u8; 144],
    /// Up to the last cell.
    pub len: usize,
    /// Where the first inner cell is, and how much further the one below it.
    pub first: usize,
    pub pitch: usize,
}

impl Skeleton {
    pub const fn new(size: Size, line_end: &[u8]) -> Self {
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
        let first = len + line_end.len() + pitch + 1;
        while row < size.rows() {
            let is_inner = 0 < row && row < size.rows() - 1;
            let cells = if is_inner { b"#\0\0\0\0\0\0\0\0" } else { b"#########" };
            len = put(&mut text, len, line_end);
            len = put(&mut text, len, cells.split_at(size.columns() - 1).0);
            len = put(&mut text, len, b"#");
            row += 1;
        }
        Self { size, text, len, first, pitch }
    }
}
