//! Writes a board as characters: as a grid, or as text in the clean form.

use std::fmt;
use std::io::{Cursor, Write};

use super::mask::{FIRST_COLUMN, Mask, low_bits};
use super::{Board, Layout, Size, Tile};

const WALL: u8 = Tile::Wall.symbol() as u8;
pub(crate) const FLOOR: u8 = Tile::Floor.symbol() as u8;
const HOLE: u8 = Tile::Hole.symbol() as u8;

/// The length of the text of the tallest board, which is the longest text of any board.
const MOST_BYTES: usize = "130 3\n".len() + Size::LONGEST_SIDE * "###\n".len();

impl Board {
    /// The board as [`Self::from_grid`] reads it.
    pub fn to_grid(&self) -> Vec<u8> {
        let mut grid = vec![0; self.layout.size().cells()];
        self.write_rows(&mut grid, self.layout.size().columns());
        grid
    }

    /// Writes the board's rows, which start `pitch` bytes apart. Any bytes between the rows become
    /// walls.
    #[inline]
    pub(crate) fn write_rows(&self, rows: &mut [u8], pitch: usize) {
        self.layout.write_rows(rows, pitch);
        self.write_marbles(rows, pitch, *b"RB");
    }

    /// Writes the two given characters on red's and blue's cells.
    #[inline(always)]
    pub(crate) fn write_marbles(&self, rows: &mut [u8], pitch: usize, [red, blue]: [u8; 2]) {
        rows[self.layout.size().offset(self.red, pitch)] = red;
        rows[self.layout.size().offset(self.blue, pitch)] = blue;
    }
}

impl Layout {
    #[inline(always)]
    fn write_rows(&self, rows: &mut [u8], pitch: usize) {
        let size = self.size();
        let width = size.inner_columns();
        rows.fill(WALL);
        for row in 0..size.inner_rows() {
            // `row` counts inner rows, so the border adds 1 to the row and the column below.
            let floor = self.floor() >> (row * size.stride()) & low_bits(width);
            for (byte, floor) in floor.to_le_bytes().into_iter().take(width.div_ceil(8)).enumerate()
            {
                // Eight cells are written at a time, or fewer at the buffer's end. Those past the
                // row's end are walls, and the next row overwrites any that are wrong.
                let (rest, cells) =
                    (&mut rows[(row + 1) * pitch + 1 + 8 * byte..], eight_cells(floor));
                match rest.first_chunk_mut() {
                    Some(eight) => *eight = cells,
                    None => rest.copy_from_slice(&cells[..rest.len()]),
                }
            }
        }
        self.holes().set_bits().for_each(|hole| rows[size.offset(hole, pitch)] = HOLE);
    }
}

/// Eight characters from eight bits, by SWAR: floor for each set bit, and wall for the others.
/// Adding 0x7f carries into a byte's top bit unless the byte is 0. Here are the first three bytes,
/// in binary:
///
/// ```text
///   a copy in each byte     …0101  …0101  …0101
///   byte i keeps bit i      …0001  …0000  …0100
///   not 0 becomes 1             1      0      1
/// ```
#[inline(always)]
fn eight_cells(floor: u8) -> [u8; 8] {
    let own_bits = (u64::from(floor) * FIRST_COLUMN) & 0x8040_2010_0804_0201;
    let ones = (own_bits + 0x7f * FIRST_COLUMN) >> 7 & FIRST_COLUMN;
    (u64::from(WALL) * FIRST_COLUMN + ones * u64::from(FLOOR - WALL)).to_le_bytes()
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(f, self.layout.size(), |rows, pitch| self.write_rows(rows, pitch))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(f, self.size(), |rows, pitch| self.write_rows(rows, pitch))
    }
}

/// Writes the size line and the rows. `fill` writes the cells of rows that start `pitch` bytes
/// apart, which leaves one byte for each line end.
fn print(f: &mut fmt::Formatter<'_>, size: Size, fill: impl Fn(&mut [u8], usize)) -> fmt::Result {
    let pitch = size.columns() + 1;
    // The text is built on the stack and written in one piece, so that a `String` allocates only
    // once.
    let mut text = Cursor::new([0; MOST_BYTES]);
    writeln!(text, "{} {}", size.rows(), size.columns()).map_err(|_| fmt::Error)?;
    let start = text.position() as usize;
    let text = &mut text.get_mut()[..start + size.rows() * pitch];
    fill(&mut text[start..], pitch);
    (1..=size.rows()).for_each(|row| text[start + row * pitch - 1] = b'\n');
    f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Board").field(&self.to_string()).finish()
    }
}
