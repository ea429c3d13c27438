//! `examples/race.rs` after the last exercise of `docs/optimization.md`. Copy this file over that
//! one, and `cargo run --release --example race` races it against the ladder.
//!
//! Its boards are valid and 10×10, with one hole.

use std::process::ExitCode;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x32, u8x64};
use marble_escape::ladder;

const LIMIT: u32 = 10;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A cell inside the border has the number 8 × row + column.
type Cell = u8;

#[derive(Clone, Copy)]
enum Direction {
    Left,
    Right,
    Up,
    Down,
}
use Direction::*;

struct Puzzle {
    /// For each direction and cell, where a marble stops if it is alone.
    slides: [[Cell; 64]; 4],
    hole: Cell,
    red: Cell,
    blue: Cell,
}

fn parse(text: &str) -> Puzzle {
    let (mut walls, mut hole, mut red, mut blue) = (0, 0, 0, 0);
    for row in 0..8 {
        // The size line has 6 bytes, and a row has 11.
        let cells = &text.as_bytes()[6 + 11 * (row + 1) + 1..][..8];
        let cells = u64::from_le_bytes(cells.try_into().unwrap());
        walls |= find(b'#', cells) << (8 * row);
        hole |= find(b'O', cells) << (8 * row);
        red |= find(b'R', cells) << (8 * row);
        blue |= find(b'B', cells) << (8 * row);
    }
    let [hole, red, blue] = [hole, red, blue].map(|mask| mask.trailing_zeros() as Cell);
    // `dispatch!` runs the function with the best vector instructions that this CPU has.
    let slides = dispatch!(Level::new(), simd => slides(simd, stops(walls, hole)));
    Puzzle { slides, hole, red, blue }
}

/// A bit for each of eight ASCII bytes that is `symbol`.
fn find(symbol: u8, cells: u64) -> u64 {
    let difference = cells ^ (u64::from(symbol) * FIRST_COLUMN);
    // Adding 0x7f sets a byte's top bit unless the byte is 0.
    let is_equal = !(difference + 0x7f * FIRST_COLUMN) >> 7 & FIRST_COLUMN;
    // The product moves the lowest bit of byte i to bit 56 + i.
    is_equal.wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// For each direction, the cells from which a marble cannot roll on: the hole, those before a wall,
/// and those at the border.
fn stops(walls: u64, hole: Cell) -> [u64; 4] {
    let hole = 1 << hole;
    [
        hole | walls << 1 | FIRST_COLUMN,
        hole | walls >> 1 | FIRST_COLUMN << 7,
        hole | walls << 8 | 0xff,
        hole | walls >> 8 | 0xff << 56,
    ]
}

#[inline(always)]
fn slides<S: Simd>(simd: S, stops: [u64; 4]) -> [[Cell; 64]; 4] {
    let cells = u8x64::from_fn(simd, |cell| cell as Cell);
    let neighbours = [cells - 1, cells + 1, cells - 8, cells + 8];
    let mut slides = [[0; 64]; 4];
    for direction in 0..4 {
        let stays = mask8x64::from_bitmask(simd, stops[direction]);
        // This table rolls a marble one cell. Looked up in itself it rolls two, then four, then eight.
        let mut table = stays.select(cells, neighbours[direction]);
        for _ in 0..3 {
            table = table.swizzle_dyn(table);
        }
        slides[direction] = table.to_array();
    }
    slides
}

/// Red's cell and blue's, for a state in each lane.
type States<S> = (u8x32<S>, u8x32<S>);

#[inline(always)]
fn tilt<S: Simd>(puzzle: &Puzzle, (red, blue): States<S>, direction: Direction) -> States<S> {
    // A table of 64 entries fills two vectors, and this shuffle looks up each lane in both.
    let (low, high) = u8x64::load_array(red.simd, puzzle.slides[direction as usize]).split();
    let red_end = low.concat_swizzle_dyn(high, red);
    let blue_end = low.concat_swizzle_dyn(high, blue);
    // Where both end on one floor cell, the marble that was behind ends a cell short.
    let meet = red_end.simd_eq(blue_end) & red_end.simd_ne(puzzle.hole);
    let (short, red_is_behind) = match direction {
        Left => (red_end + 1, red.simd_gt(blue)),
        Right => (red_end - 1, red.simd_lt(blue)),
        Up => (red_end + 8, red.simd_gt(blue)),
        Down => (red_end - 8, red.simd_lt(blue)),
    };
    ((meet & red_is_behind).select(short, red_end), (meet & !red_is_behind).select(short, blue_end))
}

/// A blue that has fallen stays in the hole, so a lost state never wins.
#[inline(always)]
fn any_wins<S: Simd>(puzzle: &Puzzle, (red, blue): States<S>) -> bool {
    (red.simd_eq(puzzle.hole) & blue.simd_ne(puzzle.hole)).any_true()
}

/// Tilts every sequence of moves that alternates axes, 32 states at a time and with no visited set.
/// Those moves form two binary trees: one starts horizontally, and one vertically.
#[inline(always)]
fn search<S: Simd>(simd: S, puzzle: &Puzzle) -> Option<u32> {
    let start = (u8x32::splat(simd, puzzle.red), u8x32::splat(simd, puzzle.blue));
    // The current level of each tree. The lanes past the end of a level repeat its states.
    let mut trees = [[start; (1 << LIMIT) / 32]; 2];
    for tilts in 1..=LIMIT {
        let vectors = (1usize << (tilts - 1)).div_ceil(32);
        for (tree, level) in trees.iter_mut().enumerate() {
            let directions = [[Left, Right], [Up, Down]][(tree + tilts as usize) % 2];
            // From the end, so that no child overwrites a parent that is still needed.
            for index in (0..vectors).rev() {
                let back = tilt(puzzle, level[index], directions[0]);
                let forward = tilt(puzzle, level[index], directions[1]);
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

pub(crate) fn my_solver(text: &str) -> Option<u32> {
    let puzzle = parse(text);
    dispatch!(Level::new(), simd => search(simd, &puzzle))
}

fn main() -> ExitCode {
    match ladder::race("mine", my_solver) {
        Ok(table) => print!("{table}"),
        Err(wrong_answer) => {
            eprint!("{wrong_answer}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
