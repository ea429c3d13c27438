//! What many beginners write: breadth-first search with no visited set. Every sequence of tilts is
//! tried, so each level is up to four times as long as the last.

use super::naive::{DIRECTIONS, Grid};
use crate::engine::observer::Observer;

pub(super) fn solve(text: &str, limit: u32, observer: &mut impl Observer) -> Option<Option<u32>> {
    let grid = Grid::parse(text)?;
    let mut level = vec![(grid.red, grid.blue)];
    for tilts in 1..=limit {
        let mut next = Vec::new();
        for (red, blue) in level {
            observer.count_work(1, 4);
            for direction in DIRECTIONS {
                let (red, blue) = grid.tilt(red, blue, direction);
                if grid.is_hole(blue) {
                    continue;
                }
                if grid.is_hole(red) {
                    return Some(Some(tilts));
                }
                next.push((red, blue));
            }
        }
        level = next;
    }
    Some(None)
}
