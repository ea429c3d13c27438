//! Recognises mistakes that have nothing to do with the puzzle, but with how a program starts,
//! reads, prints or exits. Examples are debugging output before the answer, and reading `input.txt`
//! instead of standard input.
//!
//! A *run* is one execution of the program, and a [`Trial`] is a board with its run.
//! [`Evidence::all_failures`] tests the failed trials, and [`Evidence::all_runs`] also requires
//! that no trial passed. Outputs are compared by their [`lines`], which have no trailing white
//! space.

use super::evidence::Evidence;
use super::invisible::is_invisible;
use super::process::Ending;
use super::tester::{Tester, Trial, lines};

/// The exit statuses of a shell that cannot execute a command (126), or cannot find it (127).
const NOT_STARTED: [i32; 2] = [126, 127];

/// Tests whether a failed trial's output shows one particular mistake.
type OutputTest = fn(&Tester, &Trial) -> bool;

/// Each test, with its sentence for the user. The first test that fits every failure is named, so a
/// specific test must come before any test that includes it.
const OUTPUT_MISTAKES: [(OutputTest, &str); 6] = [
    (is_empty, "the program printed nothing. The answer must go to standard output."),
    (has_invisible_extras, "the answer is right, but invisible characters come with it."),
    (ends_with_the_answer, "the last line is right, and the rest is left-over printing."),
    (starts_with_the_answer, "the answer is right, but more was printed after it."),
    (
        has_the_moves,
        "the moves are right, but they must be one word of the capitals L, R, U and D, alone on \
         the second line.",
    ),
    (has_the_count, "the count is right, but the next line is not a shortest win."),
];

/// A sentence about the program's output or exit status that explains every failure, if there is
/// one.
pub fn symptom(tester: &Tester, evidence: &Evidence) -> Option<&'static str> {
    if evidence.all_failures(|trial| trial.run.ending == Ending::Finished) {
        let mistake = OUTPUT_MISTAKES
            .iter()
            .find(|(fits, _)| evidence.all_failures(|trial| fits(tester, trial)));
        mistake.map(|&(_, sentence)| sentence)
    } else if evidence.all_failures(|trial| is_right_but_for_its_status(tester, trial)) {
        Some("the answer is right, but the exit status is not 0.")
    } else {
        None
    }
}

/// Whether every run ended in the same crash, before it printed anything. The board is then not the
/// cause.
pub fn always_crashes(evidence: &Evidence) -> bool {
    let first = evidence.failures.first().map(|trial| trial.run.ending);
    matches!(first, Some(Ending::Crashed(_)))
        && evidence.all_runs(|Trial { run, .. }| {
            Some(run.ending) == first && lines(&run.output).is_empty()
        })
}

/// A message for the user, if the program does the same on every board: it always crashes, or
/// always prints the same output.
pub fn input_independence(evidence: &Evidence) -> Option<&'static str> {
    let has_read = evidence.failures.iter().any(|trial| trial.run.has_read_input);
    if always_crashes(evidence) {
        Some(if has_read {
            "Every board that was tried ends like this."
        } else if evidence.all_runs(was_not_started) {
            "Every board that was tried ends like this. Does the command start the program?"
        } else {
            "Every board that was tried ends like this, and the program never read standard input.\n\
             Does it open a file instead, as `freopen` does under `#ifndef ONLINE_JUDGE`?"
        })
    } else if always_prints_the_same(evidence) {
        Some(match has_read {
            true => "The program printed the same for every board, although their answers differ.",
            false => {
                "The program seems to ignore standard input: it printed the same for boards whose \
                 answers differ. Does it read a file, such as input.txt?"
            }
        })
    } else {
        None
    }
}

/// Whether every failure has the same output, and every board that passed has that output's first
/// line as its answer. A program that always prints `-1` does pass some boards.
fn always_prints_the_same(evidence: &Evidence) -> bool {
    let printed = evidence.failures.first().map_or(Vec::new(), |trial| lines(&trial.run.output));
    let Some(first_line) = printed.first() else { return false };
    evidence.all_failures(|Trial { run, .. }| {
        run.ending == Ending::Finished && lines(&run.output) == printed
    }) && evidence.correct_numbers.iter().all(|number| number.to_string() == *first_line)
}

fn was_not_started(trial: &Trial) -> bool {
    let code = trial.run.ending.crash_status().and_then(|status| status.code());
    code.is_some_and(|code| NOT_STARTED.contains(&code))
}

fn is_right_but_for_its_status(tester: &Tester, Trial { board, run }: &Trial) -> bool {
    matches!(run.ending, Ending::Crashed(_)) && tester.is_answer(board, &lines(&run.output))
}

fn is_empty(_: &Tester, trial: &Trial) -> bool {
    lines(&trial.run.output).is_empty()
}

fn has_invisible_extras(tester: &Tester, Trial { board, run }: &Trial) -> bool {
    let visible = run.output.replace(|character| character != '\n' && is_invisible(character), "");
    tester.is_answer(board, &Vec::from_iter(visible.trim().lines().map(str::trim)))
}

fn ends_with_the_answer(tester: &Tester, Trial { board, run }: &Trial) -> bool {
    let printed = lines(&run.output);
    let before = printed.len().saturating_sub(lines(&tester.expected(board)).len());
    tester.is_answer(board, &printed[before..])
}

fn starts_with_the_answer(tester: &Tester, Trial { board, run }: &Trial) -> bool {
    let mut printed = lines(&run.output);
    printed.truncate(lines(&tester.expected(board)).len());
    tester.is_answer(board, &printed)
}

/// Whether the output's digits and letters make a right count and right moves, once all else is
/// dropped and the letters are capitals. An example is `2 l, u` for `2` and `LU`.
fn has_the_moves(tester: &Tester, Trial { board, run }: &Trial) -> bool {
    let count: String = run.output.matches(char::is_numeric).collect();
    let moves = run.output.matches(char::is_alphabetic).collect::<String>().to_uppercase();
    tester.is_answer(board, &[&count, &moves])
}

/// Whether the answer needs a line of moves, and the first line has the right count.
fn has_the_count(tester: &Tester, Trial { board, run }: &Trial) -> bool {
    let expected = tester.expected(board);
    matches!(lines(&expected)[..], [count, _] if lines(&run.output).first() == Some(&count))
}
