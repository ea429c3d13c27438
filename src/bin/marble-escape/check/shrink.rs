//! Makes a counterexample smaller, for as long as the program still fails on it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use marble_escape::Board;

use super::judge::{Counterexample, Judge};
use super::sketch::Sketch;
use crate::interrupt;

pub struct Shrunk {
    pub counterexample: Counterexample,
    /// Whether the program passes every board that is one step smaller.
    pub is_minimal: bool,
}

pub fn shrink(judge: &Judge, mut counterexample: Counterexample, bar: &ProgressBar) -> Shrunk {
    // Each step can cost a whole time-out, so a long time-out gets room for a few of them.
    let (start, budget) =
        (Instant::now(), judge.program.timeout.saturating_mul(6).max(Duration::from_secs(30)));
    let out_of_time = || start.elapsed() > budget;
    let mut passed = HashSet::<Board>::new();
    loop {
        let mut smaller = smaller_boards(&counterexample.board);
        smaller.retain(|board| !passed.contains(board));
        bar.set_length(smaller.len() as u64);
        bar.set_message(format!("shrinking a board of {}", counterexample.board.layout().size()));
        let board_at = |index: usize| {
            bar.set_position(index as u64);
            smaller[index]
        };
        match judge.first_failure(smaller.len(), board_at, out_of_time) {
            Ok(Some((index, found))) => {
                passed.extend(&smaller[..index]);
                counterexample = found;
            }
            // If the program can no longer be started, the counterexample in hand still counts.
            end => {
                return Shrunk {
                    counterexample,
                    is_minimal: end.is_ok() && !out_of_time() && !interrupt::requested(),
                };
            }
        }
    }
}

/// The boards that are one step smaller, the smallest first. A step takes away neighbouring rows
/// or columns, one row and one column, all inner walls, or one.
fn smaller_boards(board: &Board) -> Vec<Board> {
    let sketch = Sketch::of(board);
    let without_columns =
        |sketch: Sketch, most| without_rows(sketch.transposed(), most).map(Sketch::transposed);
    let mut sketches: Vec<_> =
        without_rows(sketch, usize::MAX).chain(without_columns(sketch, usize::MAX)).collect();
    sketches.extend(without_rows(sketch, 1).flat_map(|fewer_rows| without_columns(fewer_rows, 1)));
    sketches.push(sketch.inner_walls().fold(sketch, |cleared, wall| cleared.with(wall, b'.')));
    sketches.extend(sketch.inner_walls().map(|wall| sketch.with(wall, b'.')));
    sketches.sort_by_key(|sketch| (sketch.rows * sketch.columns, sketch.inner_walls().count()));

    let mut seen = HashSet::from([*board]);
    sketches.iter().filter_map(Sketch::board).filter(|board| seen.insert(*board)).collect()
}

/// The sketch without each run of up to `most` inner rows. One inner row always stays.
fn without_rows(sketch: Sketch, most: usize) -> impl Iterator<Item = Sketch> {
    (1..=most.min(sketch.rows - 3)).flat_map(move |len| {
        (1..sketch.rows - len).map(move |first| sketch.without_rows(first..first + len))
    })
}
