//! A first vector program: `cargo run --example lanes`. It tilts 16 marbles to the left at once.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// For each cell of the row `..#..O.....#....`, the cell where a marble from there ends.
const TARGETS: [u8; 16] = [0, 0, 2, 3, 3, 5, 5, 5, 5, 5, 5, 11, 12, 12, 12, 12];
const HOLE: u8 = 5;

#[inline(always)]
fn falling<S: Simd>(simd: S, marbles: [u8; 16]) -> u64 {
    let marbles = u8x16::load_array(simd, marbles); // a marble in each lane
    let ends = u8x16::load_array(simd, TARGETS).swizzle_dyn(marbles); // 16 lookups: a shuffle
    let fell = ends.simd_eq(HOLE); // 16 comparisons: a lane mask
    fell.to_bitmask() // a bit for each lane: a movemask
}

fn main() {
    let marbles = [1, 4, 6, 10, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9];
    let fell = dispatch!(Level::new(), simd => falling(simd, marbles));
    println!("{fell:016b}");
    assert_eq!(fell, 1 << 2 | 1 << 3 | 1 << 15);
}

#[test]
fn the_example_runs() {
    main();
}
