//! Names the mistake behind a wrong answer.
//!
//! One small board fits many mistakes. So the program gets a board for each trap as well, and a
//! mistake is named only if its model gives the same answer as the program on every one of them.

use std::sync::{Mutex, PoisonError};

use clap::ValueEnum;

use super::clock::Stopwatch;
use super::editable::EditableBoard;
use super::evidence::Evidence;
use super::judge::{Judge, Trial, lines};
use super::models::{Model, sentences};
use super::process::Ending;
use super::symptoms::symptom;
use super::targeted::TargetedBoards;
use crate::problem::Problem;

const MAX_ROUNDS: usize = 4;
/// A longer list would be a guess.
const MAX_CAUSES: usize = 2;

/// Sentences, one for each kind of mistake that explains all the answers.
pub fn likely_causes(judge: &Judge, targeted: &TargetedBoards, evidence: &Evidence) -> Vec<String> {
    match other_problem(judge, evidence).or_else(|| symptom(judge, evidence).map(String::from)) {
        Some(cause) => vec![cause],
        None => mistakes(judge, targeted, evidence),
    }
}

fn mistakes(judge: &Judge, targeted: &TargetedBoards, evidence: &Evidence) -> Vec<String> {
    let problem = judge.problem;
    let is_wrong_number = |trial: &Trial| {
        printed_number(trial).is_some_and(|number| number != judge.expected_number(&trial.board))
    };
    if !evidence.all_failures(is_wrong_number) {
        return Vec::new();
    }
    let (models, clock) = (Mutex::new(Model::all(problem)), Stopwatch::start());
    let models = || models.lock().unwrap_or_else(PoisonError::into_inner);
    let rules_out_all = |trial: &Trial| {
        let (editable, printed) = (EditableBoard::of(&trial.board), printed_number(trial));
        models().retain(|model| printed == Some(problem.number(model.tilts(&editable))));
        models().is_empty()
    };
    if evidence.failures.iter().any(rules_out_all) {
        return Vec::new();
    }
    let mut causes = Vec::new();
    // A further round is needed only to tell two mistakes apart.
    for round in 0..MAX_ROUNDS {
        if !judge.finds_none(targeted.round(round), &clock, rules_out_all) {
            return Vec::new();
        }
        causes = sentences(&models(), problem);
        if causes.len() == 1 {
            break;
        }
    }
    if causes.len() > MAX_CAUSES { Vec::new() } else { causes }
}

/// A sentence, if the program is right for another problem. Those boards go far past ten tilts.
fn other_problem(judge: &Judge, evidence: &Evidence) -> Option<String> {
    let targeted = TargetedBoards::new(Problem::Unlimited, 0);
    let other = Problem::value_variants().iter().find(|&&problem| {
        let other = Judge { problem, ..judge.clone() };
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

fn printed_number(Trial { run, .. }: &Trial) -> Option<i64> {
    let first = *lines(&run.output).first().filter(|_| run.ending == Ending::Finished)?;
    first.parse().ok().filter(|number: &i64| number.to_string() == first)
}
