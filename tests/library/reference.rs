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
