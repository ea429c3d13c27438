//! Names the mistake behind a wrong answer.
//!
//! One small board fits many mistakes. So the program gets a board for each trap as well, and a
//! mistake is named only if its model gives the same answer as the program on every one of them.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use marble_escape::{Board, Limit, Solver};

use super::boards;
use super::clock::Stopwatch;
use super::judge::{Judge, Trial, lines};
use super::models::{Model, sentences};
use super::process::End;
use super::sketch::Sketch;
use super::traps::Traps;
use crate::interrupt;
use crate::problem::Problem;

const BUDGET: Duration = Duration::from_secs(30);
const MOST_ROUNDS: usize = 4;
/// A longer list would be a guess.
const MOST_CAUSES: usize = 2;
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

fn ends_with_the_answer(judge: &Judge, Trial { board, run }: &Trial) -> bool {
    let printed = lines(&run.output);
    let before = printed.len().saturating_sub(lines(&judge.expected(board)).len());
    run.end == End::Finished && judge.is_answer(board, &printed[before..])
}

fn printed_number(Trial { run, .. }: &Trial) -> Option<i64> {
    let first = *lines(&run.output).first().filter(|_| run.end == End::Finished)?;
    first.parse().ok().filter(|number: &i64| number.to_string() == first)
}
