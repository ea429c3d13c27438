//! Slide tables: where a lone marble ends, from each cell and in each direction.

use crate::board::mask::FIRST_COLUMN;
use crate::board::{Direction, Layout};

/// `slides[direction][cell]` is the cell in front of the next wall, or the first hole on the way.
pub(crate) type Slides<const CELLS: usize> = [[u8; CELLS]; 4];

/// Builds the tables of any board, one cell at a time: a marble that rolls on ends where a marble
/// on the next cell would.
#[inline]
pub(crate) fn cell_by_cell(layout: &Layout) -> Slides<128> {
    let size = layout.size();
    let cells = size.inner_rows() * size.stride();
    let rolling = Direction::ALL.map(|direction| layout.rolling(direction).to_le_bytes());
    let mut slides = [[0; 128]; 4];
    for rising in 0..cells {
        for direction in Direction::ALL {
            let (cell, next) = if direction.is_forward() {
                (cells - 1 - rising, cells - 1 - rising + size.step(direction))
            } else {
                (rising, rising.wrapping_sub(size.step(direction)))
            };
            let table = &mut slides[direction as usize];
            let rolls = rolling[direction as usize][cell % 128 / 8] >> (cell % 8) & 1 == 1;
            table[cell % 128] =
                std::hint::select_unpredictable(rolls, table[next % 128], cell as u8);
        }
    }
    slides
}

/// Builds the tables of a compact board, eight cells at a time: a row of a table is one `u64`.
///
/// Sideways, the row's byte of the rolling mask picks the finished row from a constant table.
/// Up and down, each cell that rolls copies its target from the neighbouring row:
///
/// ```text
///   targets of row 1, going up     0  9  2 11
///   row 2 rolls                   ff ff 00 ff
///   row 2's own cells             16 17 18 19
///   targets of row 2               0  9 18 11
/// ```
#[inline(always)]
pub(crate) fn row_by_row(layout: &Layout) -> Slides<64> {
    assert!(layout.size().is_compact());
    let rolling = |direction| (layout.rolling(direction) as u64).to_le_bytes().map(usize::from);
    let (left, right) = (rolling(Direction::Left), rolling(Direction::Right));
    let (up, down) = (rolling(Direction::Up), rolling(Direction::Down));
    let start = |row: usize| 8 * row as u64 * FIRST_COLUMN;
    let follow = |neighbour: u64, row: usize, rolling: usize| {
        let own_cells = start(row) + u64::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7]);
        own_cells ^ (own_cells ^ neighbour) & PATTERNS.rolls[rolling]
    };

    let mut slides = [[0; 64]; 4];
    let mut put = |direction: Direction, row: usize, targets: u64| {
        slides[direction as usize][8 * row..][..8].copy_from_slice(&targets.to_le_bytes());
    };
    let (mut above, mut below) = (0, 0);
    for row in 0..8 {
        put(Direction::Left, row, start(row) + PATTERNS.left[left[row]]);
        put(Direction::Right, row, start(row) + PATTERNS.right[right[row]]);
        above = follow(above, row, up[row]);
        put(Direction::Up, row, above);
        below = follow(below, 7 - row, down[7 - row]);
        put(Direction::Down, 7 - row, below);
    }
    slides
}

/// For each byte that a row of a rolling mask can be, a word with a byte for each column.
struct Patterns {
    /// The column in which a marble stops going left, and going right.
    left: [u64; 256],
    right: [u64; 256],
    /// 0xff where it rolls.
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
