//! The aimed boards. Each is made for one *trap*, a case that solutions get wrong and that
//! uniform random boards seldom reach. The traps take turns, and every round has new boards.

use std::collections::HashMap;
use std::sync::OnceLock;

use marble_escape::internals::front_ends::Random;
use marble_escape::{Board, Direction, Generator, Limit, Moves, Size, Solver};

use super::boards::random_board;
use super::editable::EditableBoard;
use super::mistakes::{Marble, Mistake, TiltCases};
use crate::problem::Problem;

/// How many aimed boards there are: about four rounds.
const BOARD_COUNT: usize = 300;
/// The judge-legal board that needs the most tilts of any that we know, from docs/hardest.md.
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
/// It fools [`Mistake::NumbersByRows`] in any order of the directions, and transposed it fools
/// [`Mistake::NumbersByColumns`]. Such boards are too rare to leave to a seed.
const COLLIDING_NUMBERS: &str = "\
#######
#...R.#
#.O.#B#
#######";
/// The boards that are looked at for each board that is tried.
const MAX_ATTEMPTS: usize = 6000;

#[derive(Clone, Copy)]
enum Goal {
    /// This mistake gives a wrong answer, in whatever order the directions are tried.
    Fools(Mistake),
    /// The answer is exactly this.
    Tilts(u32),
    /// The answer is exactly this, and the winning tilt goes this way.
    EndsWith(u32, Direction),
    /// No win, but at least this many states to go round in.
    Unsolvable(usize),
    /// As many states as can be found, for queues that are too small.
    ManyStates { solvable: bool },
    /// Any board of this size.
    Shape(usize, usize),
    /// `RECORD`, turned further in each round, for searches with a cap on their depth.
    Record,
}

pub struct TargetedBoards {
    problem: Problem,
    seed: u64,
    goals: Vec<Goal>,
    /// The diagnosis asks for the same boards as the search did.
    cache: Vec<OnceLock<Board>>,
}

impl TargetedBoards {
    pub fn new(problem: Problem, seed: u64) -> Self {
        // The smallest boards come first: if every failure is a time-out, shrinking is slow.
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

    /// They depend on nothing but the problem and the seed.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        (0..BOARD_COUNT).map(|index| self.board(index))
    }

    /// A board for each trap.
    pub fn round(&self, round: usize) -> impl Iterator<Item = Board> {
        (0..self.goals.len()).map(move |goal| self.board(round * self.goals.len() + goal))
    }

    fn board(&self, index: usize) -> Board {
        let make = || self.make(index);
        self.cache.get(index).map_or_else(make, |slot| *slot.get_or_init(make))
    }

    fn make(&self, index: usize) -> Board {
        let mut random = Random::fork(self.seed, index as u64);
        let (round, goal) = (index / self.goals.len(), self.goals[index % self.goals.len()]);
        let special = match goal {
            Goal::Tilts(tilts) => {
                let side = if round == 0 && tilts <= 12 { 7 } else { 10 };
                Size::new(side, side)
                    .ok()
                    .and_then(|size| Generator::new(size, random.bits()).tilts(tilts).next())
            }
            Goal::Shape(rows, columns) => {
                Size::new(rows, columns).ok().and_then(|size| random.board(size, 1))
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

    /// Draws boards until one scores at all, and then changes that one for as long as it gains.
    fn hill_climb(&self, goal: Goal, round: usize, random: &mut Random) -> Board {
        let wants_many_states = matches!(goal, Goal::ManyStates { .. });
        let orders: [_; 6] = std::array::from_fn(|_| shuffled_directions(random));
        let (mut best, mut best_score) = (random_board(3, 10, random), 0.0);
        // Near a peak, most changes have been tried before.
        let mut scores = HashMap::new();
        for attempt in 0..MAX_ATTEMPTS {
            let board = match round {
                _ if best_score > 0.0 && (wants_many_states || attempt % 2 == 0) => {
                    mutated(&best, random)
                }
                _ if wants_many_states => random_board(10, 10, random),
                // The first round tries small boards first, so that there is little to shrink.
                0 => random_board(3, (5 + attempt / 100).min(10), random),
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

    /// How well a board suits a trap, from 0 to 1.
    fn score(&self, goal: Goal, board: &Board, orders: &[[Direction; 4]]) -> f64 {
        let (editable, limit) = (EditableBoard::of(board), self.problem.limit());
        let moves = Solver::new().moves(board, Limit::NONE);
        let tilts = moves.as_ref().map(Moves::tilts);
        let answer = tilts.filter(|&tilts| limit.allows(tilts));
        let states = || Mistake::None.solve(&editable, Direction::ALL, limit).states as f64;
        match goal {
            Goal::Fools(mistake) => {
                let differs = |found| self.problem.number(found) != self.problem.number(answer);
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
                Some(moves) => 0.5 / f64::from(1 + moves.tilts().abs_diff(wanted)),
                None => 0.0,
            },
            Goal::Unsolvable(wanted) if tilts.is_none() => states() / wanted as f64,
            Goal::ManyStates { solvable } if answer.is_some() == solvable => states() / 4096.0,
            _ => 0.0,
        }
    }
}

/// Swaps two cells, or turns wall to floor or floor to wall.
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

fn shuffled_directions(random: &mut Random) -> [Direction; 4] {
    let mut order = Direction::ALL;
    (1..4).for_each(|last| order.swap(last, random.below(last + 1)));
    order
}
