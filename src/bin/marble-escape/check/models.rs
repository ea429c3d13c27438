//! The models of wrong programs that `check` can recognise, and the sentence that explains each
//! mistake to the user. [`super::diagnose`] compares the models' answers with the program's.

use std::mem::discriminant;

use marble_escape::{Direction, Limit};

use super::editable::EditableBoard;
use super::mistakes::{Marble, Mistake, TiltCases};
use crate::problem::Problem;

/// The highest limit on tilts that a model has. No known board of up to 10×10 needs this many
/// tilts.
const MAX_MODELLED_LIMIT: u32 = 128;

/// A solver that stands for a program with one mistake, either in its rules or in its limit on
/// tilts.
pub struct Model {
    mistake: Mistake,
    /// The order in which the solver tries the directions.
    order: [Direction; 4],
    limit: Limit,
}

impl Model {
    /// Every model: each limit on tilts, each of [`Mistake::GENERAL`] in each order of the
    /// directions, and each other mistake with each non-empty set of [`TiltCases`].
    ///
    /// [`sentences`] relies on the order. Models with the same kind of mistake are adjacent, and a
    /// set of cases comes before its supersets.
    pub fn all(problem: Problem) -> Vec<Self> {
        let right =
            || Self { mistake: Mistake::None, order: Direction::ALL, limit: problem.limit() };
        let limits = (1..=MAX_MODELLED_LIMIT).map(Limit::at_most).chain([Limit::NONE]);
        let mut models: Vec<_> = limits.map(|limit| Self { limit, ..right() }).collect();
        for mistake in Mistake::GENERAL {
            models.extend(orders().map(|order| Self { mistake, order, ..right() }));
        }
        for mistake in Mistake::IN_LINE.into_iter().chain([Mistake::BlueRollsOver as fn(_) -> _]) {
            models.extend(
                (1..=u8::MAX).map(|bits| Self { mistake: mistake(TiltCases(bits)), ..right() }),
            );
        }
        models
    }

    /// This model's answer for a board.
    pub fn tilts(&self, editable: &EditableBoard) -> Option<u32> {
        self.mistake.solve(editable, self.order, self.limit).tilts
    }

    fn sentence(&self, problem: Problem) -> String {
        // `None` below is `Mistake::None`: a model whose rules are right, so its limit must be
        // wrong.
        use Mistake::*;
        let sentence = match self.mistake {
            None if problem == Problem::Unlimited => {
                "the search gives up after some number of tilts, but this problem has no limit."
            }
            None if self.limit.allows(11) => "wins with more than 10 tilts are accepted.",
            None => "the search stops too early. A win with exactly 10 tilts counts.",
            WrongStepsBack(_) => {
                "when both marbles stop on one cell, the wrong one steps back. It must be the one \
                 that rolled further."
            }
            Overlap(_) => "the marbles can end on the same cell. The one behind must stop short.",
            BlockedEarly(_) => {
                "the marble behind stops at the other one before that has rolled. Roll the one in \
                 front first."
            }
            BothFallWins(_) => {
                "a tilt in which both marbles fall counts as a win. It loses, even if red is first."
            }
            BlueRollsOver(_) => "blue rolls over the hole. It must fall in, which loses.",
            RollsOverHole => {
                "the hole is only looked for where a marble stops. Look on every cell on the way."
            }
            StartIsWall(Marble::Red) => "the cell where red started (R) blocks. It is floor.",
            StartIsWall(Marble::Blue) => "the cell where blue started (B) blocks. It is floor.",
            StartsAreWalls => {
                "R and B stay on the map, and block like walls. Replace them with floor."
            }
            HoleIsLost => "the hole is overwritten when blue falls in, and later tilts miss it.",
            GoesOnFromHole | GoesOnSeparated => {
                "the game goes on after both marbles fell. Drop that state."
            }
            BlueComesBack => "the game goes on after blue fell. Drop that state.",
            SkipsRestAfterLoss => {
                "after a tilt in which blue falls, the other directions are not tried. Use \
                 `continue` there, not `break` or `return`."
            }
            NeedsToMove(_) => "a tilt in which only one marble moves is skipped. It can be needed.",
            VisitsByRed => "`visited` only has red's cell. A state is the cells of both marbles.",
            VisitsByEach => {
                "`visited` is kept for each marble alone. A state is the pair of their cells."
            }
            NumbersByRows => {
                "cells are numbered as row * ROWS + column, so two can share a number. Multiply by \
                 the number of columns."
            }
            NumbersByColumns => {
                "cells are numbered as column * COLUMNS + row, so two can share a number. Multiply by \
                 the number of rows."
            }
            DepthFirst => {
                "a depth-first search keeps its `visited` marks, so a long way to a state hides a \
                 shorter one. Search breadth first, or unmark on the way back."
            }
        };
        match self.mistake {
            WrongStepsBack(cases)
            | Overlap(cases)
            | BlockedEarly(cases)
            | BothFallWins(cases)
            | BlueRollsOver(cases) => format!("{sentence}{}", directions(cases)),
            _ => sentence.into(),
        }
    }
}

/// A sentence for each kind of mistake among `models`, which must be in the order of
/// [`Model::all`]. The first model of each kind supplies the sentence, so the sentence names no
/// more directions than it needs to.
pub fn sentences(models: &[Model], problem: Problem) -> Vec<String> {
    let kinds = models.chunk_by(|a, b| discriminant(&a.mistake) == discriminant(&b.mistake));
    let mut sentences: Vec<_> = kinds.map(|kind| kind[0].sentence(problem)).collect();
    // `GoesOnFromHole` and `GoesOnSeparated` are two kinds with one sentence.
    sentences.dedup();
    sentences
}

/// A sentence such as " Look at tilting left and up.", or nothing if all four directions are
/// affected.
fn directions(cases: TiltCases) -> String {
    let affected = Direction::ALL
        .into_iter()
        .filter(|&direction| cases.intersects(TiltCases::in_direction(direction)));
    match affected.map(crate::draw::direction_name).collect::<Vec<_>>() {
        all if all.len() == 4 => String::new(),
        some => format!(" Look at tilting {}.", some.join(" and ")),
    }
}

/// The 24 orders in which a program can try the directions.
fn orders() -> impl Iterator<Item = [Direction; 4]> {
    // Each number below 256 has four digits in base 4, which name four directions. The filter keeps
    // the numbers in which every direction occurs.
    let digits = |number: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[number >> shift & 3]);
    (0..256)
        .map(digits)
        .filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
}
