//! `show`, `analyze`, `generate`, `hardest` and the help.

use marble_escape::{Board, Generator, Limit, Size, Solver};
use serde_json::{Value, json};

use crate::{TWO_TILTS, UNSOLVABLE, finish, output, program, run};

#[cfg(not(unix))]
#[test]
fn check_says_what_it_needs() {
    let refused = run("check -- a.exe", "");
    assert!(refused.status == 2 && refused.errors.contains("Unix or WSL"), "{refused:?}");
}

#[test]
fn frames_fill_the_width_and_no_more() {
    let picture = finish(program("show").env("COLUMNS", "16"), TWO_TILTS).out;
    let expected = "\
start    1 left
######   ######
#.B.R#   #BR..#
##O###   ##O###
######   ######

2 down
######
#B...#
##O###
######

Solved in 2 tilts: LD
";
    assert_eq!(picture, expected);
}

#[test]
fn own_moves_are_told_how_they_end_and_where_they_went_wrong() {
    for (moves, board, sentences) in [
        ("ld", TWO_TILTS, "Won in 2 tilts.\nThe best solution takes 2 tilts: LD\n"),
        (
            "RLD",
            TWO_TILTS,
            "Won in 3 tilts.\nTilt 1 (right) was the first detour; LD instead would have won.\n",
        ),
        ("L", TWO_TILTS, "Red is still on the board after 1 tilt.\n"),
        (
            "DU",
            TWO_TILTS,
            "Lost: blue fell at tilt 1.\nThat left 1 tilt unplayed.\nTilt 1 (down) threw the game away",
        ),
        ("R", UNSOLVABLE, "after 1 tilt.\nNo sequence of tilts wins.\n"),
    ] {
        let picture = output(&format!("show --moves {moves}"), board);
        assert!(picture.contains(sentences), "{picture}");
    }
}

#[test]
fn one_picture_holds_all_boards_up_to_a_bad_one() {
    let finished = run("show --svg", &format!("{TWO_TILTS}<script>\n{UNSOLVABLE}3 3\n"));
    assert_eq!(finished.status, 1);
    assert!(finished.out.starts_with("<svg ") && finished.out.ends_with("</svg>\n"));
    assert_eq!(["<svg", "<use", "script"].map(|tag| finished.out.matches(tag).count()), [1, 4, 0]);
}

#[test]
fn analysis_as_json() {
    let lines =
        output("analyze --format json", &format!("{TWO_TILTS}3 6\n######\n#RB#O#\n######\n"));
    let objects: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // Red wins from over the hole (3 placements), and from further right with blue to its left (5 more).
    let solvable = json!({
        "tilts": 2, "moves": "LD", "shortest_solutions": 1, "after": {"L": 2, "R": 3, "U": 3, "D": null},
        "placements": 12, "solvable_placements": 8, "hardest": {"tilts": 2, "red": [1, 4], "blue": [1, 1]},
    });
    let unsolvable = json!({
        "tilts": null, "moves": null, "shortest_solutions": 0, "after": {"L": null, "R": null, "U": null, "D": null},
        "placements": 2, "solvable_placements": 0, "hardest": null,
    });
    assert_eq!(objects, [solvable, unsolvable]);
}

#[test]
fn generated_boards_have_their_answers() {
    let arguments = "generate --size 8x9 --count 20 --tilts 12 --seed 5";
    let boards = output(arguments, "");
    assert_eq!(output("solve --limit none", &boards), "12\n".repeat(20));
    assert_ne!(output(&format!("{arguments}0"), ""), boards);

    let objects = output(&format!("{arguments} --format json"), "");
    let objects: Vec<Value> =
        objects.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        objects.iter().map(|object| object["board"].as_str().unwrap()).collect::<String>(),
        boards
    );
    assert!(objects.iter().all(|object| object["tilts"] == 12));
}

#[test]
fn each_option_of_generate_reaches_the_generator() {
    let any = Generator::new(Size::new(9, 8).unwrap(), 0);
    for (options, generator) in [
        ("--tilts 5-9 --unique", any.clone().tilts_in(5..=9).one_solution()),
        ("--tilts 5..9 --threads 3", any.clone().tilts_in(5..=9)),
        ("--tilts 12- --holes 2", any.clone().tilts_in(12..=u32::MAX).holes(2)),
        ("--unsolvable --walls 30%", any.unsolvable().wall_percent(30)),
    ] {
        let boards: String = generator.take(50).map(|board| board.to_string()).collect();
        assert_eq!(output(&format!("generate --size 9x8 --count 50 {options}"), ""), boards);
    }
    for options in
        ["--tilts 9-5", "--walls 0.3", "--walls 101", "--holes 0", "--unsolvable --unique"]
    {
        assert_eq!(run(&format!("generate --size 9x8 {options}"), "").status, 2, "{options}");
    }
    let errors = run("generate --size 5x5 --tilts 2-3 --holes 2 --walls 90", "").errors;
    assert!(
        errors.contains("no 5x5 board of 2 to 3 tilts with 2 holes and 90% walls;"),
        "{errors}"
    );
}

#[test]
fn generate_gives_up_and_keeps_what_it_found() {
    let finished = run("generate --size 3x5 --count 7", "");
    assert_eq!((finished.status, finished.out.matches("3 5\n").count()), (1, 6));
    assert!(finished.errors.contains("gave up after 6 of 7 boards"));
}

#[test]
#[ignore = "slow"]
fn generate_gives_up_on_one_tilt_more_than_a_size_allows() {
    let finished = run("generate --size 5x5 --tilts 8", "");
    assert_eq!((finished.status, finished.out.as_str()), (1, ""));
    assert!(finished.errors.contains("found no 5x5 board of exactly 8 tilts"), "{finished:?}");
}

#[test]
fn hardest_proves_or_says_that_it_did_not() {
    let tilts =
        |text: &str| Solver::new().min_tilts(&Board::parse(text).unwrap(), Limit::NONE).unwrap();
    let proven = run("hardest --size 6x6 --exhaustive --threads 1", "");
    assert_eq!(
        (tilts(&proven.out), proven.errors.as_str()),
        (17, "17 tilts: the proven maximum for 6x6\n")
    );
    assert_eq!(run("hardest --size 6x6 --threads 3", ""), proven);

    let found = run("hardest --size 9x9 --seconds 0.1", "");
    assert_eq!(
        found.errors,
        format!("{} tilts: the best found, not proven for 9x9\n", tilts(&found.out))
    );
    assert_eq!(
        ["8x9 --exhaustive", "3x4"].map(|rest| run(&format!("hardest --size {rest}"), "").status),
        [1, 1]
    );
}

#[test]
fn every_command_has_examples() {
    let check = cfg!(unix).then_some("check");
    for command in
        ["solve", "show", "analyze", "generate", "hardest", "completions"].into_iter().chain(check)
    {
        assert!(output(&format!("{command} --help"), "").contains("Examples:\n"), "{command}");
    }
    assert_eq!(output("--help", "").contains("check"), cfg!(unix));
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_options_and_values() {
    let script = r#"
        eval "$($0 completions bash)"
        COMP_WORDS=(marble-escape "$@") COMP_CWORD=$#
        handler=$(complete -p marble-escape | sed 's/.*-F \([^ ]*\).*/\1/')
        $handler marble-escape "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[@]}""#;
    for (typed, offered) in [
        ("s", "solve show\n"),
        ("solve --ke", "--keep-going\n"),
        ("check --problem 156", "15644 15653\n"),
        ("generate --size 5x5 --format j", "judge json\n"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", script, crate::PROGRAM]).args(typed.split(' '));
        assert_eq!(crate::Finished::from(bash.output().unwrap()).out, offered);
    }
}

#[test]
fn a_limit_is_a_whole_number_however_long() {
    let nines = "9".repeat(23);
    assert_eq!(output(&format!("solve --limit {nines}"), TWO_TILTS), "2\n");
    for ending in ["x", ".5", "-"] {
        assert_eq!(run(&format!("solve --limit {nines}{ending}"), TWO_TILTS).status, 2);
    }
}

#[test]
fn no_moves_draw_the_start_and_name_the_solution() {
    let picture = output("show --moves=", TWO_TILTS);
    assert!(picture.ends_with("######\n\nThe best solution takes 2 tilts: LD\n"), "{picture}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_of_many_boards_is_streamed() {
    // The picture alone is larger than the memory that the program may have.
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "$0 generate --size 10x10 --count 10000 | (ulimit -d 10000; $0 show --svg) | wc -c",
    ]);
    let finished = crate::Finished::from(shell.arg(crate::PROGRAM).output().unwrap());
    assert!(finished.out.trim().parse::<u32>().unwrap() > 20_000_000, "{finished:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn generate_says_when_memory_runs_out() {
    let script = "ulimit -d 10000; $0 generate --size 10x10 --count 100000000 > /dev/null";
    let mut shell = std::process::Command::new("sh");
    let finished =
        crate::Finished::from(shell.args(["-c", script, crate::PROGRAM]).output().unwrap());
    assert!(
        finished.status == 1 && finished.errors.contains("out of memory after"),
        "{finished:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn generate_goes_on_with_the_threads_that_can_start() {
    let arguments = "generate --size 10x10 --count 20000 --tilts 8 --threads 32";
    let mut shell = std::process::Command::new("sh");
    // There is room for the stack of one thread.
    shell.env("RUST_MIN_STACK", "500000000");
    shell.args(["-c", &format!("ulimit -v 900000; $0 {arguments}"), crate::PROGRAM]);
    assert!(crate::Finished::from(shell.output().unwrap()) == run(arguments, ""));
}
