//! Slide tables, which say where a lone marble stops, from each cell and in each direction.
//!
//! A search is so short that building its tables cell by cell would take as long as the search. So
//! they are built with SWAR: eight entries at a time, as the bytes of a `u64`. Multiplying a byte
//! by [`FIRST_COLUMN`] copies it into all eight. The input is a direction's *rolling mask*, which
//! has the cells from which a marble can roll one cell further.

use crate::board::mask::{FIRST_COLUMN, low_bits};
use crate::board::{Direction, Layout};

/// `slides[direction][cell]` is the cell in front of the next wall, or the first hole on the way.
pub(crate) type Slides<const CELLS: usize> = [[u8; CELLS]; 4];

/// Builds the tables of a board of up to 10×10. One row of a table is one `u64`.
///
/// For left and right, the row's byte of the rolling mask indexes a constant table of finished
/// rows. For up and down, each cell that can roll copies its target from the neighbouring row. Here
/// are four of the eight columns, with each bit of the rolling mask widened to a byte:
///
/// ```text
///   targets of row 1, going up     0  9  2 11
///   row 2 can roll up (hex)       ff ff 00 ff
///   row 2's own cells             16 17 18 19
///   targets of row 2               0  9 18 11
/// ```
#[inline(always)]
pub(crate) fn of_8x8(layout: &Layout) -> Slides<64> {
    assert!(layout.size().fits_8x8());
    let rolling = |direction| (layout.can_roll(direction) as u64).to_le_bytes();
    let (left, right) = (rolling(Direction::Left), rolling(Direction::Right));
    let (up, down) = (rolling(Direction::Up), rolling(Direction::Down));
    // The row's first cell in each byte. Adding it turns columns into cells.
    let start = |row: usize| 8 * row as u64 * FIRST_COLUMN;

    let mut slides = [[0; 64]; 4];
    let mut put = |direction: Direction, row: usize, targets: u64| {
        slides[direction as usize][8 * row..][..8].copy_from_slice(&targets.to_le_bytes());
    };
    let (mut above, mut below) = (0, 0);
    for row in 0..8 {
        put(Direction::Left, row, start(row) + PATTERNS.left[usize::from(left[row])]);
        put(Direction::Right, row, start(row) + PATTERNS.right[usize::from(right[row])]);
        above = blend(cells_from(8 * row), above, up[row]);
        put(Direction::Up, row, above);
        below = blend(cells_from(8 * (7 - row)), below, down[7 - row]);
        put(Direction::Down, 7 - row, below);
    }
    slides
}

/// Builds the tables of a board whose cells are numbered without gaps between the rows. Only left
/// and up are computed directly. Right and down are left and up on the board turned by 180°, where
/// cell `n` becomes cell `CELLS - 1 - n`.
#[inline(always)]
pub(crate) fn of_any_shape<const CELLS: usize>(layout: &Layout) -> Slides<CELLS> {
    let (height, stride) = (layout.size().inner_rows(), layout.size().stride());
    let rolling = |direction| layout.can_roll(direction) & low_bits(CELLS);
    let turned = |direction| rolling(direction).reverse_bits() >> (128 - CELLS);
    // The tables for up and for down, with room for a store of eight bytes at any cell. The turned
    // board ends at the last cell, so its first cell is not 0.
    let mut columns = [[0; 128 + 8]; 2];
    let boards = [(rolling(Direction::Up), 0), (turned(Direction::Down), CELLS - height * stride)];
    upwards::<CELLS>(boards, (height, stride), &mut columns);
    let mut slides = [[0; CELLS]; 4];
    let mut put = |direction: Direction, word: usize, targets: u64| {
        let (word, bytes) = match direction.is_forward() {
            false => (word, targets.to_le_bytes()),
            // Turning back: XOR with `CELLS - 1` renumbers the targets, and big-endian order
            // reverses their bytes.
            true => (
                CELLS / 8 - 1 - word,
                (targets ^ ((CELLS as u64 - 1) * FIRST_COLUMN)).to_be_bytes(),
            ),
        };
        slides[direction as usize].as_chunks_mut().0[word] = bytes;
    };
    let (left, right) =
        (rolling(Direction::Left).to_le_bytes(), turned(Direction::Right).to_le_bytes());
    let (mut to_left, mut to_right) = (0, 0);
    for word in 0..CELLS / 8 {
        to_left = leftwards(word, left[word], to_left);
        to_right = leftwards(word, right[word], to_right);
        put(Direction::Left, word, to_left);
        put(Direction::Right, word, to_right);
    }
    for word in 0..CELLS / 8 {
        put(Direction::Up, word, u64::from_le_bytes(columns[0].as_chunks().0[word]));
        put(Direction::Down, word, u64::from_le_bytes(columns[1].as_chunks().0[word]));
    }
    slides
}

/// The targets of cells `8 * word` to `8 * word + 7` for going left. A row may span several words.
/// So a marble that rolls off the start of this word stops where the previous word's last cell
/// does. `before` has that word's targets, with the last cell in its top byte.
#[inline(always)]
fn leftwards(word: usize, rolling: u8, before: u64) -> u64 {
    let within_word = 8 * word as u64 * FIRST_COLUMN + PATTERNS.left[usize::from(rolling)];
    // These are the trailing ones of `rolling`: the cells with no obstacle before the word's start.
    let rolling_off = rolling & !rolling.wrapping_add(1);
    blend(within_word, (before >> 56) * FIRST_COLUMN, rolling_off)
}

/// Fills the tables for going up, by walking down each strip of eight columns. The last strip comes
/// first, because its stores run over into the next row, where the earlier strips then overwrite
/// them.
///
/// Each of the two `boards` is a rolling mask and the number of its first cell. They are the board
/// and the turned board, and are done together so that they share the loops' branches.
#[inline(always)]
fn upwards<const CELLS: usize>(
    boards: [(u128, usize); 2],
    (height, stride): (usize, usize),
    tables: &mut [[u8; 128 + 8]; 2],
) {
    for strip in (0..stride.div_ceil(8)).rev() {
        let mut targets = [0; 2];
        for row in 0..height {
            for (board, (rolling, first_cell)) in boards.into_iter().enumerate() {
                let cell = (first_cell + row * stride + 8 * strip) % CELLS;
                targets[board] = blend(cells_from(cell), targets[board], (rolling >> cell) as u8);
                tables[board][cell..][..8].copy_from_slice(&targets[board].to_le_bytes());
            }
        }
    }
}

/// The numbers `first` to `first + 7`, one in each byte.
#[inline(always)]
fn cells_from(first: usize) -> u64 {
    first as u64 * FIRST_COLUMN + u64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7])
}

/// Byte `i` of the result is from `rolled` if bit `i` of `rolling` is set, and otherwise from
/// `resting`.
#[inline(always)]
fn blend(resting: u64, rolled: u64, rolling: u8) -> u64 {
    resting ^ (resting ^ rolled) & PATTERNS.rolls[usize::from(rolling)]
}

/// Tables that are indexed by one row of a rolling mask. Each entry has a byte for each of the
/// eight columns.
struct Patterns {
    /// The column where a marble from that column stops, going left and going right.
    left: [u64; 256],
    right: [u64; 256],
    /// 0xff in the columns whose bit is set, and 0 in the others.
    rolls: [u64; 256],
}

static PATTERNS: Patterns = {
    let mut patterns = Patterns { left: [0; 256], right: [0; 256], rolls: [0; 256] };
    let mut entry = 0;
    while entry < 256 * 8 {
        let (rolling, column) = (entry / 8, entry as u64 % 8);
        let (mut left, mut right) = (column, column);
        while left > 0 && rolling >> left & 1 == 1 {
            left -= 1;
        }
        while right < 7 && rolling >> right & 1 == 1 {
            right += 1;
        }
        patterns.left[rolling] |= left << (8 * column);
        patterns.right[rolling] |= right << (8 * column);
        patterns.rolls[rolling] |= ((rolling as u64 >> column & 1) * 0xff) << (8 * column);
        entry += 1;
    }
    patterns
};
