//! Names the mistake behind a wrong answer.
//!
//! One small board fits many mistakes. So the program gets a board for each trap as well, and a
//! mistake is named only if its model gives the same answer as the program on every one of them.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::ValueEnum;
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

/// Whether the board makes no difference: for boards whose answers differ, the program prints the same
/// or crashes in the same way.
pub fn is_always_the_same(judge: &Judge, failure: &Trial) -> bool {
    let plain = |can_be_won| {
        let fits = move |board: &Board| {
            Solver::new().min_tilts(board, Limit::JUDGE).is_some() == can_be_won
        };
        boards::plain(0).filter(fits).take(BOARDS_OF_A_KIND)
    };
    let differs = |Trial { run, .. }: &Trial| match run.end {
        end if end != failure.run.end => true,
        End::Finished => lines(&run.output) != lines(&failure.run.output),
        End::Crashed(_) => false,
        End::TimedOut | End::Flooded => true,
    };
    !differs(failure) && never(judge, plain(true).chain(plain(false)), differs)
}

/// Whether all the boards were tried, and none gave such a trial.
fn never(
    judge: &Judge,
    boards: impl Iterator<Item = Board> + Send,
    is_such: impl Fn(&Trial) -> bool + Sync,
) -> bool {
    let clock = Stopwatch::start();
    matches!(judge.first(boards, &clock, BUDGET, is_such), Ok(None))
        && clock.elapsed() <= BUDGET
        && !interrupt::requested()
}

/// Sentences, one for each kind of mistake that explains all the answers.
pub fn likely_causes(judge: &Judge, traps: &Traps, failure: &Trial) -> Vec<String> {
    let problem = judge.problem;
    let right = problem.number(Solver::new().min_tilts(&failure.board, problem.limit()));
    if let Some(other) = other_problem(judge, failure) {
        return vec![other];
    }
    match printed_number(failure) {
        _ if ends_with_the_answer(judge, failure) => {
            return vec!["the last line is right, and the rest is left-over printing.".into()];
        }
        _ if has_the_moves(judge, failure) => {
            let form = "one word of the capitals L, R, U and D, alone on the second line";
            return vec![format!("the moves are right, but they must be {form}.")];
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

/// A sentence, if the program is right for another problem. Those boards go far past ten tilts.
fn other_problem(judge: &Judge, failure: &Trial) -> Option<String> {
    let traps = Traps::new(Problem::Unlimited, 0);
    let other = Problem::value_variants().iter().find(|&&problem| {
        let other = Judge { problem, program: judge.program.clone() };
        other.accepts(failure) && never(&other, traps.round(0), |trial| !other.accepts(trial))
    });
    let other = other?.to_possible_value()?;
    let (name, wanted) = (other.get_name(), other.get_help()?);
    Some(format!(
        "the program answers problem {name} ({wanted}). If you meant that, use --problem {name}."
    ))
}

/// Whether the digits and the letters of the output would be an answer with moves.
fn has_the_moves(judge: &Judge, Trial { board, run }: &Trial) -> bool {
    let count: String = run.output.matches(char::is_numeric).collect();
    let moves = run.output.matches(char::is_alphabetic).collect::<String>().to_uppercase();
    run.end == End::Finished && judge.is_answer(board, &[&count, &moves])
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
