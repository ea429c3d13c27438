//! A solver of your own: `cargo run --release --example race` races it against the ladder. The
//! exercises of `docs/optimization.md` make it fast.
//!
//! Its boards are valid and 10×10, with one hole.

use std::collections::HashSet;
use std::process::ExitCode;

use marble_escape::ladder;

const LIMIT: u32 = 10;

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
    walls: [bool; 64],
    hole: Cell,
    red: Cell,
    blue: Cell,
}

fn parse(text: &str) -> Puzzle {
    let mut puzzle = Puzzle { walls: [false; 64], hole: 0, red: 0, blue: 0 };
    for (row, line) in text.lines().skip(2).take(8).enumerate() {
        for (column, symbol) in line.bytes().skip(1).take(8).enumerate() {
            let cell = 8 * row + column;
            match symbol {
                b'#' => puzzle.walls[cell] = true,
                b'O' => puzzle.hole = cell as Cell,
                b'R' => puzzle.red = cell as Cell,
                b'B' => puzzle.blue = cell as Cell,
                _ => {}
            }
        }
    }
    puzzle
}

/// Where a marble stops if it is alone.
fn roll(puzzle: &Puzzle, mut cell: Cell, direction: Direction) -> Cell {
    while cell != puzzle.hole {
        let next = match direction {
            Left if !cell.is_multiple_of(8) => cell - 1,
            Right if cell % 8 < 7 => cell + 1,
            Up if cell >= 8 => cell - 8,
            Down if cell < 56 => cell + 8,
            _ => break,
        };
        if puzzle.walls[usize::from(next)] {
            break;
        }
        cell = next;
    }
    cell
}

fn tilt(puzzle: &Puzzle, (red, blue): (Cell, Cell), direction: Direction) -> (Cell, Cell) {
    let (red_end, blue_end) = (roll(puzzle, red, direction), roll(puzzle, blue, direction));
    if red_end != blue_end || red_end == puzzle.hole {
        return (red_end, blue_end);
    }
    // The marbles meet. The one that rolled further was behind, and ends a cell short.
    let short = red_end.wrapping_add_signed([1, -1, 8, -8][direction as usize]);
    let red_is_behind = red.abs_diff(red_end) > blue.abs_diff(blue_end);
    if red_is_behind { (short, blue_end) } else { (red_end, short) }
}

pub(crate) fn my_solver(text: &str) -> Option<u32> {
    let puzzle = parse(text);
    let start = (puzzle.red, puzzle.blue);
    let mut visited = HashSet::from([start]);
    let mut queue = Vec::with_capacity(256);
    queue.push(start);
    let mut level = 0..queue.len();
    for tilts in 1..=LIMIT {
        for index in level.clone() {
            let marbles = queue[index];
            for direction in [Left, Right, Up, Down] {
                let (red, blue) = tilt(&puzzle, marbles, direction);
                if blue == puzzle.hole {
                    continue;
                }
                if red == puzzle.hole {
                    return Some(tilts);
                }
                if visited.insert((red, blue)) {
                    queue.push((red, blue));
                }
            }
        }
        level = level.end..queue.len();
    }
    None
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
