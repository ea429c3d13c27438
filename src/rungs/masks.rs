//! The rung `masks`. Walls and holes are `u128` masks, and a marble's slide is one bit scan
//! (`tzcnt`) in place of a loop over cells. A *stop* is a cell from which a marble cannot roll on:
//! a hole, or a cell before a wall. A marble's *ray* is the cells straight ahead of it, and the
//! marble ends on the ray's nearest stop:
//!
//! ```text
//!   row              # . R . . # . #
//!   stops, right       0 0 0 1 1 1       the cells that a marble cannot roll on from
//!   R's ray              1 1 1 1 1
//!   lowest of both           ^
//! ```
//!
//! The parser, the visited array and the queue are still the naive version's.

use std::collections::VecDeque;

use super::naive::Grid;
use crate::board::mask::{Mask, first_column};
use crate::board::{Board, Cell, Direction, Layout, Size};
use crate::engine::observer::Observer;

pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let board = parse(text)?;
    let (layout, stops) = (board.layout(), Stops::of(board.layout()));
    let cells = layout.size().inner_rows() * layout.size().stride();
    let index = |(red, blue): (u8, u8)| usize::from(red) * cells + usize::from(blue);

    let mut visited = vec![false; cells * cells];
    let mut queue = VecDeque::from([(board.marbles(), 0)]);
    visited[index(board.marbles())] = true;
    while let Some((marbles, tilts)) = queue.pop_front_if(|(_, tilts)| *tilts < limit) {
        observer.count_work(1, 4);
        for direction in Direction::ALL {
            match tilt(layout, marbles, direction, |cell| stops.slide(cell, direction)) {
                Tilted::Won => return Some(Some(tilts + 1)),
                Tilted::To(next) if !visited[index(next)] => {
                    visited[index(next)] = true;
                    queue.push_back((next, tilts + 1));
                }
                _ => {}
            }
        }
    }
    Some(None)
}

/// Reads the text one character at a time.
pub(crate) fn parse(text: &str) -> Option<Board> {
    let grid = Grid::parse(text)?;
    let size = Size::new(grid.rows.len(), grid.rows[0].len()).ok()?;
    let (mut walls, mut holes) = (0, 0);
    for row in grid.rows[1..size.rows() - 1].iter().rev() {
        for &cell in row[1..size.columns() - 1].iter().rev() {
            walls = walls << 1 | u128::from(cell == b'#');
            holes = holes << 1 | u128::from(cell == b'O');
        }
    }
    let (red, blue) = (Cell::new(grid.red.0, grid.red.1), Cell::new(grid.blue.0, grid.blue.1));
    Layout::from_masks(size, walls, holes).ok()?.place(red, blue).ok()
}

/// The cells from which a marble cannot roll on, for each direction.
pub(super) struct Stops {
    by_direction: [u128; 4],
    /// The cells that a marble on cell 0 could pass going right, and going down. Shifted to any
    /// cell, they are that cell's line. A row needs no end, because its last cell is a stop.
    rays: [u128; 2],
}

impl Stops {
    pub fn of(layout: &Layout) -> Self {
        let by_direction = Direction::ALL.map(|direction| !layout.can_roll(direction));
        Self { by_direction, rays: [u128::MAX, first_column(layout.size().stride())] }
    }

    /// Where a lone marble on `cell` ends.
    #[inline(always)]
    pub fn slide(&self, cell: u8, direction: Direction) -> u8 {
        let (stops, ray) = (
            self.by_direction[direction as usize],
            self.rays[usize::from(direction.is_vertical())],
        );
        match direction.is_forward() {
            true => slide_forward(cell, stops, ray),
            false => slide_back(cell, stops, ray),
        }
    }
}

/// Where a lone marble on `cell` ends going right or down. `stops` has the cells from which it
/// cannot roll on, and `ray` has the cells that a marble on cell 0 could pass.
#[inline(always)]
fn slide_forward(cell: u8, stops: u128, ray: u128) -> u8 {
    // The shift brings the marble's own cell to bit 0, so the lowest set bit is the nearest stop.
    let stops_ahead = (stops >> cell) & ray;
    cell + stops_ahead.trailing_zeros() as u8
}

/// The mirror image of [`slide_forward`]: the marble's cell and the ray are shifted to the top bit.
/// A ray's bits are evenly spaced, so it reads the same from either end.
#[inline(always)]
fn slide_back(cell: u8, stops: u128, ray: u128) -> u8 {
    let stops_ahead = (stops << (127 - cell)) & (ray << ray.leading_zeros());
    cell - stops_ahead.leading_zeros() as u8
}

pub(super) enum Tilted {
    Won,
    Lost,
    To((u8, u8)),
}

/// Tilts both marbles. `slide` says where a lone marble would end.
#[inline(always)]
pub(super) fn tilt(
    layout: &Layout,
    (red, blue): (u8, u8),
    direction: Direction,
    slide: impl Fn(u8) -> u8,
) -> Tilted {
    let (red_end, blue_end) = (slide(red), slide(blue));
    if layout.holes().has(blue_end) {
        return Tilted::Lost;
    }
    if layout.holes().has(red_end) {
        return Tilted::Won;
    }
    if red_end != blue_end {
        return Tilted::To((red_end, blue_end));
    }
    let step = layout.size().step(direction) as u8;
    let behind = if direction.is_forward() { red_end - step } else { red_end + step };
    let red_leads = (red > blue) == direction.is_forward();
    Tilted::To(if red_leads { (red_end, behind) } else { (behind, blue_end) })
}
