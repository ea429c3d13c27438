//! The rung `plain-vector`: the first search in SIMD. It has no visited set. Shortest solutions
//! alternate axes, so the moves form two binary trees, one for each first axis. This search tilts a
//! whole level of each tree, 32 states at a time, with ordinary cell numbers in the byte lanes of
//! two vectors.

use fearless_simd::{prelude::*, u8x32, u8x64};

use crate::board::Board;
use crate::engine::bitboard::slides;
use crate::engine::observer::Observer;

/// For a common board, and a limit of at most 10.
#[inline(always)]
pub(super) fn solve<S: Simd>(
    simd: S,
    board: &Board,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<u32> {
    let (slides, (red, blue)) = (slides::of_8x8(board.layout()), board.marbles());
    let hole = board.layout().holes().trailing_zeros() as u8;
    search(simd, &Puzzle { slides, hole, red, blue }, limit, observer)
}

struct Puzzle {
    /// For left, right, up and down, and for each cell, where a lone marble ends. A cell is 8 × row
    /// + column. A marble on the hole stays there.
    slides: [[u8; 64]; 4],
    hole: u8,
    red: u8,
    blue: u8,
}

/// 32 states: red's cells in one vector, and blue's cells in the other.
type States<S> = (u8x32<S>, u8x32<S>);

/// Axis 0 is horizontal, and 1 is vertical. Way 0 is back (left or up), and 1 is forward.
#[inline(always)]
fn tilt<S: Simd>(puzzle: &Puzzle, (red, blue): States<S>, axis: usize, way: usize) -> States<S> {
    // A table of 64 entries fills two vectors, and this shuffle looks up each lane in both.
    let (low, high) = u8x64::load_array(red.simd, puzzle.slides[2 * axis + way]).split();
    let red_end = low.concat_swizzle_dyn(high, red);
    let blue_end = low.concat_swizzle_dyn(high, blue);
    // Where both end on one floor cell, the marble that was behind ends a cell earlier.
    let meet = red_end.simd_eq(blue_end) & red_end.simd_ne(puzzle.hole);
    let one_cell = [1, 8][axis];
    let (earlier, red_is_behind) = match way {
        0 => (red_end + one_cell, red.simd_gt(blue)),
        _ => (red_end - one_cell, red.simd_lt(blue)),
    };
    let red = (meet & red_is_behind).select(earlier, red_end);
    (red, (meet & !red_is_behind).select(earlier, blue_end))
}

/// A blue that has fallen stays in the hole, so a lost game never turns into a win.
#[inline(always)]
fn any_wins<S: Simd>(puzzle: &Puzzle, (red, blue): States<S>) -> bool {
    (red.simd_eq(puzzle.hole) & blue.simd_ne(puzzle.hole)).any_true()
}

#[inline(always)]
fn search<S: Simd>(
    simd: S,
    puzzle: &Puzzle,
    limit: u32,
    observer: &mut impl Observer,
) -> Option<u32> {
    let start = (u8x32::splat(simd, puzzle.red), u8x32::splat(simd, puzzle.blue));
    // The current level of each tree. While a level has under 32 states, the other lanes repeat them.
    let mut trees = [[start; 1024 / 32]; 2];
    for tilts in 1..=limit {
        let vectors = (1usize << (tilts - 1)).div_ceil(32);
        for (tree, level) in trees.iter_mut().enumerate() {
            let axis = (tree + tilts as usize - 1) % 2;
            // From the last vector down, so that no child overwrites a parent that is still needed.
            for index in (0..vectors).rev() {
                observer.count_work(32, 64);
                let back = tilt(puzzle, level[index], axis, 0);
                let forward = tilt(puzzle, level[index], axis, 1);
                if any_wins(puzzle, back) || any_wins(puzzle, forward) {
                    return Some(tilts);
                }
                // Put each state's two children side by side. They fill two vectors.
                let (reds, blues) = (back.0.interleave(forward.0), back.1.interleave(forward.1));
                level[2 * index] = (reds.0, blues.0);
                level[2 * index + 1] = (reds.1, blues.1);
            }
        }
    }
    None
}
