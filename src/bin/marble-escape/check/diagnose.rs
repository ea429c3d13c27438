//! Names the mistake behind a wrong answer.
//!
//! One small board fits many mistakes. So the program gets a board for each trap as well, and a
//! mistake is named only if its model gives the same answer as the program on every one of them.

use std::mem::discriminant;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use marble_escape::{Board, Direction, Limit, Solver};

use super::boards;
use super::clock::Stopwatch;
use super::judge::{Judge, Trial, lines};
use super::mistakes::{Cases, Marble, Mistake};
use super::process::End;
use super::sketch::Sketch;
use super::traps::Traps;
use crate::interrupt;
use crate::problem::Problem;

const BUDGET: Duration = Duration::from_secs(30);
const MOST_ROUNDS: usize = 4;
/// A longer list would be a guess.
const MOST_CAUSES: usize = 2;
/// The highest cap on the depth that is modelled. No known board needs as many tilts.
const HIGHEST_CAP: u32 = 128;
/// So many with a win and so many without: even a faulty program tells some of them apart.
const BOARDS_OF_A_KIND: usize = 6;

/// Whether the program prints the same for boards whose answers differ.
pub fn ignores_input(judge: &Judge, failure: &Trial) -> bool {
    let plain = |can_be_won| {
        let fits = move |board: &Board| {
            Solver::new().min_tilts(board, Limit::JUDGE).is_some() == can_be_won
        };
        boards::plain(0).filter(fits).take(BOARDS_OF_A_KIND)
    };
    let (others, clock) = (plain(true).chain(plain(false)), Stopwatch::start());
    let differs = |Trial { run, .. }: &Trial| {
        run.end != End::Finished || lines(&run.output) != lines(&failure.run.output)
    };
    !differs(failure)
        && matches!(judge.first(others, &clock, BUDGET, differs), Ok(None))
        && clock.elapsed() <= BUDGET
        && !interrupt::requested()
}

/// Sentences, one for each kind of mistake that explains all the answers.
pub fn likely_causes(judge: &Judge, traps: &Traps, failure: &Trial) -> Vec<String> {
    let problem = judge.problem;
    let right = problem.number(Solver::new().min_tilts(&failure.board, problem.limit()));
    match printed_number(failure) {
        _ if ends_with_the_answer(judge, failure) => {
            return vec!["the last line is right, and the rest is left-over printing.".into()];
        }
        None => return Vec::new(),
        Some(number) if number != right => {}
        Some(_) if problem == Problem::Moves && right > 0 => {
            return vec!["the count is right, but the next line is not a shortest win.".into()];
        }
        Some(_) => return vec!["the number is right, but more was printed after it.".into()],
    }

    let (models, clock) = (Mutex::new(Model::all(problem)), Stopwatch::start());
    let models = || models.lock().unwrap_or_else(PoisonError::into_inner);
    let rules_out_all = |trial: &Trial| {
        let (sketch, printed) = (Sketch::of(&trial.board), printed_number(trial));
        models().retain(|model| printed == Some(problem.number(model.tilts(&sketch))));
        models().is_empty()
    };
    rules_out_all(failure);
    let mut causes = Vec::new();
    // A further round is needed only to tell two mistakes apart.
    for round in 0..MOST_ROUNDS {
        let is_explained = !models().is_empty()
            && matches!(judge.first(traps.round(round), &clock, BUDGET, rules_out_all), Ok(None));
        if !is_explained || clock.elapsed() > BUDGET || interrupt::requested() {
            return Vec::new();
        }
        causes = sentences(&models(), problem);
        if causes.len() == 1 {
            break;
        }
    }
    if causes.len() > MOST_CAUSES { Vec::new() } else { causes }
}

fn sentences(models: &[Model], problem: Problem) -> Vec<String> {
    let kinds = models.chunk_by(|a, b| discriminant(&a.mistake) == discriminant(&b.mistake));
    let mut sentences: Vec<_> = kinds.map(|kind| kind[0].sentence(problem)).collect();
    sentences.dedup();
    sentences
}

fn ends_with_the_answer(judge: &Judge, Trial { board, run }: &Trial) -> bool {
    let printed = lines(&run.output);
    let before = printed.len().saturating_sub(lines(&judge.expected(board)).len());
    run.end == End::Finished && judge.is_answer(board, &printed[before..])
}

fn printed_number(Trial { run, .. }: &Trial) -> Option<i64> {
    let first = *lines(&run.output).first().filter(|_| run.end == End::Finished)?;
    first.parse().ok().filter(|number: &i64| number.to_string() == first)
}

/// A program with one mistake: in its rules, or in its limit.
struct Model {
    mistake: Mistake,
    order: [Direction; 4],
    limit: Limit,
}

impl Model {
    /// Those of one kind follow each other, and a set of cases comes before any that holds it.
    fn all(problem: Problem) -> Vec<Self> {
        let right =
            || Self { mistake: Mistake::None, order: Direction::ALL, limit: problem.limit() };
        let limits = (1..=HIGHEST_CAP).map(Limit::at_most).chain([Limit::NONE]);
        let mut models: Vec<_> = limits.map(|limit| Self { limit, ..right() }).collect();
        for mistake in Mistake::GENERAL {
            models.extend(orders().map(|order| Self { mistake, order, ..right() }));
        }
        for mistake in Mistake::IN_LINE.into_iter().chain([Mistake::BlueRollsOver as fn(_) -> _]) {
            models.extend(
                (1..=u8::MAX).map(|bits| Self { mistake: mistake(Cases(bits)), ..right() }),
            );
        }
        models
    }

    fn tilts(&self, sketch: &Sketch) -> Option<u32> {
        self.mistake.solve(sketch, self.order, self.limit).tilts
    }

    fn sentence(&self, problem: Problem) -> String {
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

fn directions(cases: Cases) -> String {
    let struck = Direction::ALL.into_iter().filter(|&way| cases.meets(Cases::going(way)));
    match struck.map(crate::draw::name).collect::<Vec<_>>() {
        all if all.len() == 4 => String::new(),
        some => format!(" Look at tilting {}.", some.join(" and ")),
    }
}

/// The 24 orders in which a program can try the directions.
fn orders() -> impl Iterator<Item = [Direction; 4]> {
    let digits = |number: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[number >> shift & 3]);
    (0..256).map(digits).filter(|order| Direction::ALL.iter().all(|way| order.contains(way)))
}
