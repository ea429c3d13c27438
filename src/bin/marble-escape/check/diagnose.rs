//! Names the likely cause of a failure: the program solves another of the judge's problems, or has
//! a mistake in its output (see [`super::symptoms`]), or has one of the modelled mistakes in its
//! search.
//!
//! A [`Model`] is a solver that has one mistake on purpose. Many mistakes would give the same wrong
//! answer on one small board. So the program is also run on whole *rounds* of test boards, which
//! have a board for each goal of [`super::targeted`]. A mistake is named only if its model gives
//! the same answer as the program on every one of those boards.

use std::sync::{Mutex, PoisonError};

use clap::ValueEnum;

use super::clock::Stopwatch;
use super::editable::EditableBoard;
use super::evidence::Evidence;
use super::models::{Model, sentences};
use super::process::Ending;
use super::symptoms::symptom;
use super::targeted::TargetedBoards;
use super::tester::{Tester, Trial, lines};
use crate::problem::Problem;

/// The most rounds of targeted boards that are run to tell mistakes apart.
const MAX_ROUNDS: usize = 4;
/// If more causes than this remain, none is named, because the list would only be a guess.
const MAX_CAUSES: usize = 2;

/// A sentence for each cause that explains everything the program did. The list may be empty.
pub fn likely_causes(
    tester: &Tester,
    targeted: &TargetedBoards,
    evidence: &Evidence,
) -> Vec<String> {
    match other_problem(tester, evidence).or_else(|| symptom(tester, evidence).map(String::from)) {
        Some(cause) => vec![cause],
        None => mistakes(tester, targeted, evidence),
    }
}

/// Starts with all the models, drops each model that disagrees with the program on some board, and
/// describes the models that remain.
fn mistakes(tester: &Tester, targeted: &TargetedBoards, evidence: &Evidence) -> Vec<String> {
    let problem = tester.problem;
    let is_wrong_number = |trial: &Trial| {
        printed_number(trial).is_some_and(|number| number != tester.expected_number(&trial.board))
    };
    // A model only gives a number, so it cannot explain a crash or a malformed answer.
    if !evidence.all_failures(is_wrong_number) {
        return Vec::new();
    }
    let (models, clock) = (Mutex::new(Model::all(problem)), Stopwatch::start());
    let models = || models.lock().unwrap_or_else(PoisonError::into_inner);
    // Drops the models that disagree with this trial, and returns whether none is left.
    let rules_out_all = |trial: &Trial| {
        let (editable, printed) = (EditableBoard::of(&trial.board), printed_number(trial));
        models().retain(|model| printed == Some(problem.number(model.tilts(&editable))));
        models().is_empty()
    };
    if evidence.failures.iter().any(rules_out_all) {
        return Vec::new();
    }
    let mut causes = Vec::new();
    // A further round is run only while more than one kind of mistake remains.
    for round in 0..MAX_ROUNDS {
        if !tester.finds_none(targeted.round(round), &clock, rules_out_all) {
            return Vec::new();
        }
        causes = sentences(&models(), problem);
        if causes.len() == 1 {
            break;
        }
    }
    if causes.len() > MAX_CAUSES { Vec::new() } else { causes }
}

/// A sentence for the user, if the program is a right solution to another of the judge's problems.
/// The test uses the targeted boards of the problem with no limit, because some of them need far
/// more than 10 tilts.
fn other_problem(tester: &Tester, evidence: &Evidence) -> Option<String> {
    let seed = 0;
    let targeted = TargetedBoards::new(Problem::Unlimited, seed);
    // The chosen problem never fits, because the failures are wrong answers to it.
    let other = Problem::value_variants().iter().find(|&&problem| {
        let other = Tester { problem, ..tester.clone() };
        evidence.all_failures(|trial| other.accepts(trial))
            && other
                .finds_none(targeted.round(0), &Stopwatch::start(), |trial| !other.accepts(trial))
    });
    let other = other?.to_possible_value()?;
    let (name, wanted) = (other.get_name(), other.get_help()?);
    Some(format!(
        "the program answers problem {name} ({wanted}). If you meant that, use --problem {name}."
    ))
}

/// The number on the first line of the output. It is `None` if the run did not finish normally, or
/// if the line is not a number in its plain form, as with `+3` or `03`.
fn printed_number(Trial { run, .. }: &Trial) -> Option<i64> {
    let first = *lines(&run.output).first().filter(|_| run.ending == Ending::Finished)?;
    first.parse().ok().filter(|number: &i64| number.to_string() == first)
}
