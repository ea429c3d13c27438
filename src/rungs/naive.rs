//! The naive version: the textbook solution, and the oracle of the tests.
//!
//! It uses nothing from the rest of the crate, so no bug there can hide in both. The grid holds
//! characters, marbles move one cell at a time, and
//! `visited[red row][red column][blue row][blue column]` keeps a state from being queued twice. The
//! lowest rungs borrow this file's [`Grid`].

use std::collections::VecDeque;

pub(crate) type Position = (usize, usize);

pub(super) const DIRECTIONS: [(isize, isize); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

/// The fewest tilts, or `Some(None)` if no win is within the limit, or `None` if the text is no
/// valid board in the clean form. `expanded` is told each state whose tilts are tried, and its
/// depth.
pub(crate) fn solve(
    text: &str,
    limit: u32,
    mut expanded: impl FnMut([Position; 2], u32),
) -> Option<Option<u32>> {
    let grid = Grid::parse(text)?;
    let (rows, columns) = (grid.rows.len(), grid.rows[0].len());
    let index = |red: Position, blue: Position| {
        ((red.0 * columns + red.1) * rows + blue.0) * columns + blue.1
    };

    let mut visited = vec![false; rows * columns * rows * columns];
    let mut queue = VecDeque::from([(grid.red, grid.blue, 0)]);
    visited[index(grid.red, grid.blue)] = true;
    while let Some((red, blue, tilts)) = queue.pop_front() {
        if tilts == limit {
            break;
        }
        expanded([red, blue], tilts);
        for direction in DIRECTIONS {
            let (red, blue) = grid.tilt(red, blue, direction);
            if grid.is_hole(blue) {
                continue;
            }
            if grid.is_hole(red) {
                return Some(Some(tilts + 1));
            }
            if !visited[index(red, blue)] {
                visited[index(red, blue)] = true;
                queue.push_back((red, blue, tilts + 1));
            }
        }
    }
    Some(None)
}

pub(super) struct Grid<'a> {
    pub rows: Vec<&'a [u8]>,
    pub red: Position,
    pub blue: Position,
}

impl<'a> Grid<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut words = text.split_ascii_whitespace();
        let height: usize = words.next()?.parse().ok()?;
        let width: usize = words.next()?.parse().ok()?;
        let inner_cells = height.checked_sub(2)?.checked_mul(width.checked_sub(2)?)?;
        if !(1..=128).contains(&inner_cells) {
            return None;
        }
        let mut rows = Vec::with_capacity(height);
        rows.extend(words.map(str::as_bytes));
        if rows.len() != height || rows.iter().any(|row| row.len() != width) {
            return None;
        }

        let (mut red, mut blue, mut has_hole) = (None, None, false);
        for (y, row) in rows.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                match cell {
                    b'#' => {}
                    _ if y == 0 || x == 0 || y == height - 1 || x == width - 1 => return None,
                    b'.' => {}
                    b'O' => has_hole = true,
                    b'R' if red.is_none() => red = Some((y, x)),
                    b'B' if blue.is_none() => blue = Some((y, x)),
                    _ => return None,
                }
            }
        }
        has_hole.then_some(Self { rows, red: red?, blue: blue? })
    }

    pub fn is_hole(&self, (y, x): Position) -> bool {
        self.rows[y][x] == b'O'
    }

    /// Rolls each marble as if it were alone. If they end on one cell, the one that rolled further
    /// was behind, and steps back.
    pub fn tilt(
        &self,
        red: Position,
        blue: Position,
        (dy, dx): (isize, isize),
    ) -> (Position, Position) {
        let (mut red, red_distance) = self.roll(red, (dy, dx));
        let (mut blue, blue_distance) = self.roll(blue, (dy, dx));
        if red == blue && !self.is_hole(red) {
            let behind = if red_distance > blue_distance { &mut red } else { &mut blue };
            *behind = step(*behind, (-dy, -dx));
        }
        (red, blue)
    }

    fn roll(&self, mut marble: Position, direction: (isize, isize)) -> (Position, usize) {
        let mut distance = 0;
        while !self.is_hole(marble) {
            let (y, x) = step(marble, direction);
            if self.rows[y][x] == b'#' {
                break;
            }
            marble = (y, x);
            distance += 1;
        }
        (marble, distance)
    }
}

fn step((y, x): Position, (dy, dx): (isize, isize)) -> Position {
    (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx))
}
