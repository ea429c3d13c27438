//! Makes the targeted boards: test boards for the cases that solutions get wrong, and that plain
//! random boards seldom reach.
//!
//! Each board is made for one [`Goal`], such as "needs exactly 11 tilts" or "fools a solver that
//! lets both marbles fall". A *round* has one board for each goal, and every round has new boards.
//! Most boards are found by hill climbing, which may fall short of the goal.

use std::collections::HashMap;
use std::sync::OnceLock;

use marble_escape::internals::front_ends::Random;
use marble_escape::{Board, Direction, Generator, Limit, Moves, Size, Solver};

use super::boards::random_board;
use super::editable::EditableBoard;
use super::mistakes::{Marble, Mistake, TiltCases};
use crate::problem::Problem;

/// How many targeted boards `check` tries: about four rounds.
const BOARD_COUNT: usize = 300;
/// The hardest known board of up to 10×10, from docs/hardest.md.
const RECORD: &str = "\
##########
###...#RB#
#...#.#.##
#..#.....#
##..#.#..#
#...##..##
#.##O#..##
#.#....#.#
#...#..###
##########";
/// A board that fools [`Mistake::NumbersByRows`] in any order of the directions. With 4 rows, the
/// cells (1, 5) and (2, 1) both get the number 9. Red reaches the first in one tilt, so the second,
/// which the win passes through, looks visited.
///
/// Transposed, the board fools [`Mistake::NumbersByColumns`]. Such boards are too rare for a random
/// search to find with every seed.
const COLLIDING_NUMBERS: &str = "\
#######
#...R.#
#.O.#B#
#######";
/// The most candidates that hill climbing looks at to make one board.
const MAX_ATTEMPTS: usize = 6000;

/// The property that a targeted board should have.
#[derive(Clone, Copy)]
enum Goal {
    /// A solver with this mistake gives a wrong answer, in each of six random orders of trying the
    /// directions.
    Fools(Mistake),
    /// The shortest solution has exactly this many tilts.
    Tilts(u32),
    /// The shortest solution has exactly this many tilts, and its last tilt has this direction.
    EndsWith(u32, Direction),
    /// The board has no win, and a search visits at least this many states.
    Unsolvable(usize),
    /// A search visits as many states as possible, which overflows a queue that is too small.
    /// `solvable` says whether the board has a win within the problem's limit.
    ManyStates { solvable: bool },
    /// Any board with these numbers of rows and columns.
    Shape(usize, usize),
    /// [`RECORD`], rotated by a further quarter turn in each round. It exposes a search that caps
    /// its depth when the problem has no limit.
    Record,
}

/// The sequence of targeted boards. It depends only on the problem and the seed.
pub struct TargetedBoards {
    problem: Problem,
    seed: u64,
    goals: Vec<Goal>,
    /// The boards that have been made, because the diagnosis asks again for the boards that the
    /// search for a failure used.
    cache: Vec<OnceLock<Board>>,
}

impl TargetedBoards {
    pub fn new(problem: Problem, seed: u64) -> Self {
        // The smallest boards come first, because shrinking is slow if every failure is a time-out.
        let mut goals =
            vec![Goal::Shape(3, 5), Goal::Shape(5, 3), Goal::Unsolvable(1), Goal::Unsolvable(4)];
        goals.extend([10, 11].map(Goal::Tilts));
        goals.extend(Mistake::GENERAL.map(Goal::Fools));
        goals.extend([true, false].map(|solvable| Goal::ManyStates { solvable }));
        for direction in Direction::ALL {
            for front in [Marble::Red, Marble::Blue] {
                let cases = TiltCases::only(direction, front);
                goals.extend(Mistake::IN_LINE.map(|mistake| Goal::Fools(mistake(cases))));
            }
            goals.extend([1, 10, 11].map(|tilts| Goal::EndsWith(tilts, direction)));
            goals.push(Goal::Fools(Mistake::BlueRollsOver(TiltCases::in_direction(direction))));
        }
        goals.extend(
            [(3, 10), (10, 3), (4, 10), (10, 4), (10, 10)]
                .map(|(rows, columns)| Goal::Shape(rows, columns)),
        );
        goals.extend([Goal::Unsolvable(40), Goal::Tilts(9), Goal::Tilts(12), Goal::Tilts(25)]);
        if problem == Problem::Unlimited {
            goals.extend([Goal::Tilts(40), Goal::Record]);
        }
        Self { problem, seed, goals, cache: vec![OnceLock::new(); BOARD_COUNT] }
    }

    pub fn boards(&self) -> impl Iterator<Item = Board> {
        (0..BOARD_COUNT).map(|index| self.board(index))
    }

    /// The boards of one round, one for each goal.
    pub fn round(&self, round: usize) -> impl Iterator<Item = Board> {
        (0..self.goals.len()).map(move |goal| self.board(round * self.goals.len() + goal))
    }

    fn board(&self, index: usize) -> Board {
        let make = || self.make(index);
        // The diagnosis can ask for boards past the end of the cache. Those are made anew each
        // time.
        self.cache.get(index).map_or_else(make, |slot| *slot.get_or_init(make))
    }

    /// Makes board number `index`: directly if its goal allows that, and otherwise by hill
    /// climbing.
    fn make(&self, index: usize) -> Board {
        let mut random = Random::fork(self.seed, index as u64);
        let (round, goal) = (index / self.goals.len(), self.goals[index % self.goals.len()]);
        let special = match goal {
            Goal::Tilts(tilts) => {
                // The first round uses a smaller board if few tilts are wanted, so that there is
                // less to shrink.
                let side = if round == 0 && tilts <= 12 { 7 } else { 10 };
                Size::new(side, side)
                    .ok()
                    .and_then(|size| Generator::new(size, random.bits()).tilts(tilts).next())
            }
            Goal::Shape(rows, columns) => {
                let holes = 1;
                Size::new(rows, columns).ok().and_then(|size| random.board(size, holes))
            }
            Goal::Record => Board::parse(RECORD).ok().and_then(|record| {
                (0..round)
                    .fold(EditableBoard::of(&record), |editable, _| editable.rotated())
                    .board()
            }),
            Goal::Fools(Mistake::NumbersByRows) if round == 0 => {
                Board::parse(COLLIDING_NUMBERS).ok()
            }
            Goal::Fools(Mistake::NumbersByColumns) if round == 0 => Board::parse(COLLIDING_NUMBERS)
                .ok()
                .and_then(|wide| EditableBoard::of(&wide).transposed().board()),
            _ => None,
        };
        special.unwrap_or_else(|| self.hill_climb(goal, round, &mut random))
    }

    /// Searches for a board that meets `goal`, and returns the best that it finds.
    ///
    /// It draws random boards until one scores above 0. From then on it also tries mutations of the
    /// best board, and keeps any board that scores at least as well. It stops at a score of 1, or
    /// after [`MAX_ATTEMPTS`].
    fn hill_climb(&self, goal: Goal, round: usize, random: &mut Random) -> Board {
        let wants_many_states = matches!(goal, Goal::ManyStates { .. });
        let orders: [_; 6] = std::array::from_fn(|_| shuffled_directions(random));
        let (mut best, mut best_score) = (random_board(3, 10, random), 0.0);
        // Cache the scores, because near a local maximum most mutations have been tried before.
        let mut scores = HashMap::new();
        for attempt in 0..MAX_ATTEMPTS {
            let board = match round {
                _ if best_score > 0.0 && (wants_many_states || attempt % 2 == 0) => {
                    mutated(&best, random)
                }
                _ if wants_many_states => random_board(10, 10, random),
                // The first round tries small boards first, so that there is little to shrink.
                0 => random_board(3, (5 + attempt / 100).min(10), random),
                // Odd rounds draw only large boards, with at least 8 rows and columns.
                _ => random_board(3 + round % 2 * 5, 10, random),
            };
            let score = *scores.entry(board).or_insert_with(|| self.score(goal, &board, &orders));
            if score >= best_score {
                (best, best_score) = (board, score);
            }
            if score >= 1.0 {
                break;
            }
        }
        best
    }

    /// How well a board meets a goal: 0 for not at all, and 1 or more for fully.
    fn score(&self, goal: Goal, board: &Board, orders: &[[Direction; 4]]) -> f64 {
        let (editable, limit) = (EditableBoard::of(board), self.problem.limit());
        let moves = Solver::new().moves(board, Limit::NONE);
        let tilts = moves.as_ref().map(Moves::tilts);
        let answer = tilts.filter(|&tilts| limit.allows(tilts));
        let states = || Mistake::None.solve(&editable, Direction::ALL, limit).states as f64;
        match goal {
            Goal::Fools(mistake) => {
                let differs = |found| self.problem.number(found) != self.problem.number(answer);
                // The score is the share of the orders that fool the solver, up to the first that
                // does not.
                let fooled = orders
                    .iter()
                    .take_while(|&&order| differs(mistake.solve(&editable, order, limit).tilts));
                fooled.count() as f64 / orders.len() as f64
            }
            Goal::EndsWith(wanted, last) => match moves {
                Some(moves)
                    if moves.tilts() == wanted && moves.iter().next_back() == Some(last) =>
                {
                    1.0
                }
                // A nearer length scores higher. The right length with the wrong last tilt scores
                // only 0.5, so the climb goes on.
                Some(moves) => 0.5 / f64::from(1 + moves.tilts().abs_diff(wanted)),
                None => 0.0,
            },
            Goal::Unsolvable(wanted) if tilts.is_none() => states() / wanted as f64,
            // 64 inner cells give fewer than 64 × 64 states. So this score never reaches 1, and the
            // climb uses all its attempts.
            Goal::ManyStates { solvable } if answer.is_some() == solvable => states() / 4096.0,
            // The board is of the wrong kind, or the goal is one that `make` meets directly.
            _ => 0.0,
        }
    }
}

/// The board after one random edit: two inner cells are swapped, or one changes between wall and
/// floor.
fn mutated(board: &Board, random: &mut Random) -> Board {
    let mut editable = EditableBoard::of(board);
    let cells: Vec<_> = editable.inner_cells().collect();
    let [first, second] = [(); 2].map(|()| cells[random.below(cells.len())]);
    match editable.cells[first] {
        b'#' if random.below(2) == 0 => editable.cells[first] = b'.',
        b'.' if random.below(2) == 0 => editable.cells[first] = b'#',
        _ => editable.cells.swap(first, second),
    }
    editable.board().unwrap_or(*board)
}

/// A random order of the directions, by the Fisher–Yates algorithm.
fn shuffled_directions(random: &mut Random) -> [Direction; 4] {
    let mut order = Direction::ALL;
    (1..4).for_each(|last| order.swap(last, random.below(last + 1)));
    order
}
