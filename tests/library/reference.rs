//! The naive rung gives only the count. This gives the moves and their number too, as plainly as
//! possible: all four tilts from every state, one level at a time.

use std::collections::HashSet;

use marble_escape::{Board, Direction, Limit, Outcome, ladder};

pub fn naive(board: &Board) -> Option<u32> {
    let naive = ladder::rungs().into_iter().find(|rung| rung.name() == "naive").unwrap();
    naive.solve(&board.to_string(), Limit::NONE).unwrap()
}

/// The first shortest solution, and how many shortest solutions there are.
pub fn shortest(board: &Board) -> Option<(String, u64)> {
    let mut seen = HashSet::from([*board]);
    let mut level = vec![(*board, String::new(), 1)];
    while !level.is_empty() {
        let (mut next, mut wins) = (Vec::<(Board, String, u64)>::new(), Vec::new());
        for (board, path, ways) in level {
            for direction in Direction::ALL {
                let path = format!("{path}{direction}");
                match board.tilt(direction).outcome() {
                    Outcome::Won => wins.push((path, ways)),
                    Outcome::Playing(after) if seen.insert(after) => next.push((after, path, ways)),
                    Outcome::Playing(after) => {
                        next.iter_mut()
                            .filter(|state| state.0 == after)
                            .for_each(|state| state.2 += ways);
                    }
                    Outcome::Lost => {}
                }
            }
        }
        if let Some((first, _)) = wins.first() {
            return Some((first.clone(), wins.iter().map(|(_, ways)| ways).sum()));
        }
        level = next;
    }
    None
}

/// One tilt on a grid's characters: any marble that can move goes one cell on, until none can.
/// Gives the grid without the marbles that fell, and the last places of red and blue.
fn roll(grid: &[u8], columns: usize, direction: Direction) -> (Vec<u8>, [usize; 2]) {
    let distance = [-1, 1, -(columns as isize), columns as isize][direction as usize];
    let mut after = grid.to_vec();
    let mut ends = b"RB".map(|marble| grid.iter().position(|&cell| cell == marble).unwrap());
    let ahead = |place: usize| place.strict_add_signed(distance);
    let can_move = |cells: &[u8], place: usize| {
        b"RB".contains(&cells[place]) && b".O".contains(&cells[ahead(place)])
    };
    while let Some(place) = (0..after.len()).find(|&place| can_move(&after, place)) {
        let marble = std::mem::replace(&mut after[place], b'.');
        ends[usize::from(marble == b'B')] = ahead(place);
        if after[ahead(place)] == b'.' {
            after[ahead(place)] = marble;
        }
    }
    (after, ends)
}

/// The grid after a tilt, and the outcome's number.
pub fn step(grid: &[u8], columns: usize, direction: Direction) -> (Vec<u8>, i32) {
    let (after, _) = roll(grid, columns, direction);
    match (after.contains(&b'R'), after.contains(&b'B')) {
        (true, true) => (after, 0),
        (false, true) => (grid.to_vec(), 1),
        (_, false) => (grid.to_vec(), -1),
    }
}

/// The row and the column on which red ends, and then blue's.
pub fn end_cells(grid: &[u8], columns: usize, direction: Direction) -> [i32; 4] {
    let (_, [red, blue]) = roll(grid, columns, direction);
    [red / columns, red % columns, blue / columns, blue % columns].map(|number| number as i32)
}

/// The naive solver's answer after each first tilt, plus that one.
pub fn move_values(board: &Board) -> [Option<u32>; 4] {
    let size = board.layout().size();
    Direction::ALL.map(|first| match step(&board.to_grid(), size.columns(), first) {
        (after, 0) => Some(naive(&Board::from_grid(size, &after).unwrap())? + 1),
        (_, outcome) => (outcome == 1).then_some(1),
    })
}

/// Seeded moves for a board: mostly right ones, so that games get far and end in every way.
pub fn sloppy_moves(board: &Board, mut seed: u64) -> Vec<Direction> {
    let (size, mut grid) = (board.layout().size(), board.to_grid());
    let tilts = (0..seed % 11).map(|_| {
        seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let hint = shortest(&Board::from_grid(size, &grid).unwrap()).filter(|_| seed >> 62 != 0);
        let hint = hint.and_then(|(moves, _)| Direction::from_letter(moves.chars().next()?));
        let direction = hint.unwrap_or(Direction::ALL[(seed >> 60) as usize % 4]);
        grid = step(&grid, size.columns(), direction).0;
        direction
    });
    tilts.collect()
}

/// The outcome's number, the tilts played, the fewest, the detour and the dead end.
pub fn review(board: &Board, moves: &[Direction]) -> (i32, usize, Option<u32>, Tilt, Tilt) {
    let (size, fewest) = (board.layout().size(), naive(board));
    let (mut grid, mut outcome, mut turns) = (board.to_grid(), 0, Vec::new());
    for &direction in moves {
        let values = move_values(&Board::from_grid(size, &grid).unwrap());
        turns.push((values[direction as usize], values.into_iter().flatten().min()));
        (grid, outcome) = step(&grid, size.columns(), direction);
        if outcome != 0 {
            break;
        }
    }
    let number = |index: Option<usize>| fewest.and(index).map(|index| index + 1);
    let detour = number(turns.iter().position(|(value, best)| value != best));
    let dead_end = number(turns.iter().position(|(value, _)| value.is_none()));
    (outcome, turns.len(), fewest, detour, dead_end)
}

type Tilt = Option<usize>;
