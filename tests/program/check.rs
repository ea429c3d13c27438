//! `check`, against faulty solutions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use marble_escape::{Board, Limit, Reader, Solver};

use crate::{Finished, PROGRAM, TWO_TILTS, UNSOLVABLE, finish, output, program};

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    // Another process of these tests may be running it, so it is built apart and then moved.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "tests/fixtures/solution.rs", "--out-dir"]);
    assert!(rustc.arg(folder.path()).status().unwrap().success());
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution");
    fs::rename(folder.path().join("solution"), &binary).unwrap();
    binary
});

/// Each with words from its likely cause, if `check` has a model of it.
const MISTAKES: [(&str, Option<&str>); 20] = [
    ("visited-per-marble", Some("kept for each marble alone")),
    ("visited-red-only", Some("only has red's cell")),
    ("row-times-rows", Some("row * ROWS + column")),
    ("column-times-columns", Some("column * COLUMNS + row")),
    ("limit-9", Some("stops too early")),
    ("limit-11", Some("more than 10 tilts are accepted")),
    ("red-tested-first", Some("both marbles fall counts as a win")),
    ("red-plugs-hole", Some("both marbles fall counts as a win")),
    ("on-after-both-fell", Some("goes on after both marbles fell")),
    ("wrong-step-back-L", Some("rolled further. Look at tilting left.")),
    ("wrong-step-back-R", Some("rolled further. Look at tilting right.")),
    ("wrong-step-back-U", Some("rolled further. Look at tilting up.")),
    ("wrong-step-back-D", Some("rolled further. Look at tilting down.")),
    ("hole-overwritten", Some("the hole is overwritten")),
    ("red-start-overwritten", Some("where red started")),
    ("blue-start-overwritten", Some("where blue started")),
    ("marbles-stay", Some("R and B stay on the map")),
    ("depth-first", Some("a depth-first search")),
    ("rows-and-columns-swapped", None),
    ("small-queue", None),
];

fn check(problem: &str, mistake: &str, options: &str) -> Finished {
    finish(
        program(&format!("check --problem {problem} {options} --"))
            .arg(&*SOLUTION)
            .args([problem, mistake]),
        "",
    )
}

pub fn check_script(script: &str, options: &str) -> Finished {
    finish(program(&format!("check {options} -- sh -c")).arg(script), "")
}

/// The board without one row, one column or one inner wall.
fn one_step_smaller(board: &str) -> Vec<Board> {
    let rows: Vec<Vec<u8>> = board.lines().skip(1).map(Vec::from).collect();
    let mut grids = Vec::new();
    for (y, x) in (1..rows.len() - 1).flat_map(|y| (1..rows[0].len() - 1).map(move |x| (y, x))) {
        let [mut shorter, mut narrower, mut opener] = [(); 3].map(|()| rows.clone());
        shorter.remove(y);
        narrower.iter_mut().for_each(|row| _ = row.remove(x));
        opener[y][x] = b'.';
        grids.extend([shorter, narrower, opener].into_iter().filter(|grid| *grid != rows));
    }
    grids.sort();
    grids.dedup();
    grids.iter().filter_map(|grid| Board::parse(grid.join(&b'\n')).ok()).collect()
}

fn assert_caught_and_shrunk(problem: &str, mistake: &str, seed: u64, cause: Option<&str>) {
    let is_right = |board: &Board| {
        let mut solution = Command::new(&*SOLUTION);
        solution
            .args([problem, mistake])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let tilts = Solver::new()
            .min_tilts(board, if problem == "15653" { Limit::NONE } else { Limit::JUDGE });
        let expected = if problem == "13459" {
            tilts.is_some().into()
        } else {
            tilts.map_or(-1, u32::cast_signed)
        };
        finish(&mut solution, &board.to_string()).out.trim() == expected.to_string()
    };
    let found = check(problem, mistake, &format!("--seed {seed} --count 300"));
    let case = format!("{problem} {mistake} seed {seed}:\n{}", found.errors);
    assert_eq!(found.status, 1, "{case}");
    assert!(!is_right(&Board::parse(&found.out).unwrap()), "{case}");
    assert!(one_step_smaller(&found.out).iter().all(is_right), "{case}");
    assert!(!found.errors.contains("seems to ignore"), "{case}");
    let named = found.errors.lines().find(|line| line.starts_with("Likely cause: "));
    assert_eq!(named.is_some(), cause.is_some(), "{case}");
    assert!(named.unwrap_or_default().contains(cause.unwrap_or_default()), "{case}");
}

#[test]
fn each_known_mistake_is_caught_shrunk_and_named() {
    for (mistake, cause) in MISTAKES {
        assert_caught_and_shrunk("13460", mistake, 1, cause);
    }
}

#[test]
#[ignore = "slow"]
fn each_known_mistake_is_named_for_other_seeds_and_problems() {
    for (mistake, cause) in MISTAKES {
        assert_caught_and_shrunk("13460", mistake, 2, cause);
        assert_caught_and_shrunk("13459", mistake, 3, cause);
    }
    assert_caught_and_shrunk("15653", MISTAKES[0].0, 1, MISTAKES[0].1);
}

#[test]
#[ignore = "slow"]
fn any_cap_on_the_depth_below_our_record_is_caught() {
    let records = Reader::new(&include_bytes!("../../docs/hardest.md")[..]).map(Result::unwrap);
    let record = records.filter(|board| board.layout().size().rows() <= 10).last().unwrap();
    for cap in [50, 100, Solver::new().min_tilts(&record, Limit::NONE).unwrap() - 1] {
        assert_caught_and_shrunk("15653", &format!("limit-{cap}"), 1, Some("has no limit"));
    }
}

#[test]
#[ignore = "slow"]
fn a_fault_on_one_board_in_a_thousand_is_caught() {
    // The count of a default run, which does not depend on this machine's speed.
    for seed in 1..=3 {
        let found = check("13460", "rare", &format!("--seed {seed} --count 10000"));
        assert!(found.errors.contains("one board in a thousand"), "{}", found.errors);
    }
}

#[test]
fn no_cause_is_named_for_answers_that_no_model_gives() {
    for script in ["echo -1", "echo 1", "echo hello"] {
        let found = check_script(script, "");
        assert!(found.status == 1 && !found.errors.contains("cause"), "{}", found.errors);
    }
}

#[test]
fn a_program_that_reads_a_fixed_file_is_told_so() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, TWO_TILTS).unwrap();
    for problem in ["13459", "13460", "15644"] {
        let script = format!("{} {problem} none < {}", SOLUTION.display(), file.path().display());
        let found = check_script(&script, &format!("--problem {problem}"));
        assert!(found.errors.contains("seems to ignore standard input"), "{}", found.errors);
    }
    assert!(!check_script("exit 3", "").errors.contains("seems to ignore"));
}

#[test]
fn left_over_printing_is_named_if_the_answer_follows_it() {
    for (problem, after, is_named) in [
        ("13460", "", true),
        ("15644", "", true),
        ("13460", "echo done", false),
        ("13460", "exit 3", false),
    ] {
        let script = format!("echo 0; {} {problem} none; {after}", SOLUTION.display());
        let found = check_script(&script, &format!("--problem {problem}"));
        assert_eq!(found.errors.contains("left-over printing"), is_named, "{}", found.errors);
    }
}

#[test]
fn the_board_comes_as_a_regular_file_also_when_a_run_is_repeated() {
    assert_eq!(check("13460", "none-by-size", "--count 20").status, 0);
    let found = check_script("test -f /dev/stdin && head -n 1 /dev/stdin", "");
    let again = found.errors.lines().skip_while(|line| !line.contains("To see it again")).nth(1);
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    let printed = shell.args(["-c", again.unwrap()]).env("TMPDIR", folder.path()).output().unwrap();
    assert_eq!(printed.stdout, found.out.as_bytes()[..4], "{}", found.errors);
}

#[test]
fn a_program_for_another_problem_is_told_its_flag() {
    let problems = ["13459", "13460", "15644", "15653"];
    for (asked, solved) in problems.iter().flat_map(|asked| problems.map(|it| (*asked, it))) {
        let script = format!("{} {solved} none", SOLUTION.display());
        let found = check_script(&script, &format!("--problem {asked} --count 100"));
        let is_told = found.errors.contains(&format!("use --problem {solved}"));
        assert_eq!(is_told, asked != solved, "{asked}: {}", found.errors);
    }
    assert!(!check("13460", "limit-30", "").errors.contains("use --problem"));
}

#[test]
fn right_moves_in_another_form_are_told_the_form() {
    for filter in ["tr LRUD lrud", "tr '\\n' ' '", "sed 's/[LRUD]/& /g'", "sed 's/[LRUD].*/[&]/'"] {
        let script = format!("{} 15644 none | {filter}", SOLUTION.display());
        let found = check_script(&script, "--problem 15644");
        assert!(found.errors.contains("the moves are right, but"), "{filter}: {}", found.errors);
    }
}

#[test]
fn a_program_that_never_runs_leads_with_its_own_message() {
    let found = check_script("echo 'cannot find Main' >&2; exit 2", "");
    let lead: Vec<_> = found.errors.lines().take(4).collect();
    assert!(lead[0].contains("every board") && lead[3] == "    cannot find Main", "{lead:?}");
    assert!(!found.errors.contains("The right solution"), "{}", found.errors);
    assert!(!check("13460", "small-queue", "").errors.contains("every board"));
}

/// `check` from a shell that has run `setting` first.
fn check_after(setting: &str, arguments: &str) -> Finished {
    let script = format!("{setting}; exec $0 check {arguments}");
    Command::new("sh").args(["-c", &script, PROGRAM]).arg(&*SOLUTION).output().unwrap().into()
}

#[test]
fn runs_inherit_the_stack_and_write_no_core_files() {
    let script = "test $(ulimit -s),$(ulimit -c) = 4096,0 && exec $0 13460 none";
    let limits = "ulimit -S -s 4096; ulimit -S -c $(ulimit -H -c)";
    let passed = check_after(limits, &format!("--count 5 -- sh -c '{script}' $1"));
    assert!(passed.status == 0 && !passed.errors.contains("stack"), "{passed:?}");
}

#[test]
fn a_large_stack_is_kept_once_it_has_helped() {
    let program = "$1 13460 none-with-a-large-stack";
    let small_stack = "ulimit -s 32768; ulimit -S -s 8192";
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("limits");
    // The shell outlives the program here, and so turns its signal into an exit status.
    let logged = format!("sh -c \"ulimit -s >> {}; {program}; exit \\$?\"", log.display());
    for command in [program, &logged] {
        let passed = check_after(small_stack, &format!("--count 3 --threads 1 -- {command}"));
        assert!(passed.status == 0 && passed.errors.contains("raised to 32 MB"), "{passed:?}");
    }
    assert_eq!(fs::read_to_string(log).unwrap(), "8192\n32768\n32768\n32768\n");

    let found = check_after(small_stack, &format!("--problem 13459 -- {program}"));
    assert!(found.status == 1 && found.errors.contains("(ulimit -s 32768; "), "{found:?}");
    let found = check_after("ulimit -s 8192", &format!("-- {program}"));
    assert!(found.status == 1 && found.errors.contains("only 8 MB of stack"), "{found:?}");
}

#[test]
fn a_crash_before_any_reading_is_told_about_its_input_and_not_its_stack() {
    let found = check_script("kill -SEGV $$", "");
    assert!(found.errors.contains("never read standard input"), "{found:?}");
    assert!(found.errors.contains("freopen") && !found.errors.contains("ulimit"), "{found:?}");
    assert!(!found.errors.contains("raised"), "{found:?}");
    for reading in ["read size", "cat /dev/stdin > /dev/null"] {
        let found = check_script(&format!("{reading}; kill -SEGV $$"), "");
        assert!(found.errors.contains("ends like this.\n"), "{found:?}");
    }
}

#[test]
fn the_file_of_boards_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let (file, boards) = (folder.path().join("boards"), format!("{UNSOLVABLE}{TWO_TILTS}"));
    fs::write(&file, &boards).unwrap();
    fs::hard_link(&file, folder.path().join("link")).unwrap();
    for options in ["boards --save boards", "boards --save ./link", "- --save boards"] {
        let mut check = program(&format!("check --boards {options} -- false"));
        let refused = check.current_dir(&folder).stdin(fs::File::open(&file).unwrap()).output();
        let refused = Finished::from(refused.unwrap());
        assert!(refused.status == 2 && refused.errors.contains("--save"), "{refused:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), boards);
    }
}

#[test]
fn a_full_temporary_folder_is_one_failure_and_not_the_programs() {
    // A file can be made, but no byte can be written to it.
    let found = check_after("trap '' XFSZ; ulimit -f 0", "--threads 4 -- $1 13460 none");
    assert_eq!((found.status, found.errors.lines().count()), (1, 1), "{found:?}");
    assert!(
        found.errors.contains("cannot write a temporary file")
            && found.errors.contains("too large")
    );
}

#[test]
fn a_hint_fits_all_that_was_seen() {
    let hints =
        ["cause:", "start the program", "seems to ignore", "printed the same", "Every board"];
    for (script, expected) in [
        ("RIGHT; exit 2", "cause: the answer is right, but the exit status is not 0"),
        ("printf '\\357\\273\\277'; RIGHT", "cause: the answer is right, but invisible"),
        ("printf ' '; RIGHT", "cause: the answer is right, but invisible"),
        ("RIGHT; echo; echo done", "cause: the answer is right, but more was printed"),
        ("true", "cause: the program printed nothing"),
        ("RIGHT >&2", "cause: the program printed nothing"),
        (
            "no-such-program",
            "Every board that was tried ends like this. Does the command start the program?",
        ),
        ("cat > /dev/null; exit 1", "Every board that was tried ends like this.\n"),
        ("cat > /dev/null; echo -1", "printed the same for every board"),
        // Each of these fits a hint on some board, and none on all.
        ("echo -1; exit 2", ""),
        ("RIGHT | sed 's/^/1/; p; s/.*/-1/'", ""),
        ("RIGHT | grep -e -1 | sed 's/-1/0/'", ""),
    ] {
        let script = script.replace("RIGHT", &format!("{} 13460 none", SOLUTION.display()));
        let found = check_script(&script, "");
        assert!(found.status == 1 && found.errors.contains(expected), "{script}: {found:?}");
        for hint in hints {
            assert_eq!(found.errors.contains(hint), expected.contains(hint), "{script}: {found:?}");
        }
    }
}

#[test]
fn invisible_characters_are_shown() {
    for (printed, shown) in [
        ("\u{feff}1", r"\u{feff}1"),
        ("1\u{200b}", r"1\u{200b}"),
        ("\u{a0}1\u{3164}", r"\u{a0}1\u{3164}"),
        (" 1", r"\u{20}1"),
        ("답: 1", "답: 1"),
    ] {
        let found = check_script(&format!("echo '{printed}'"), "");
        assert!(found.errors.ends_with(&format!("Printed:  {shown}\n")), "{}", found.errors);
    }
}

#[test]
fn cells_that_share_a_number_are_caught_for_any_seed() {
    for (seed, problem) in (1..=8).zip(["13459", "13460", "15644", "15653"].into_iter().cycle()) {
        let found = check(problem, "row-times-rows", &format!("--seed {seed} --count 10"));
        assert_eq!(found.status, 1, "{problem}, seed {seed}");
    }
}

#[test]
fn a_program_that_fails_only_sometimes_is_told_so() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("mkdir {}/once && exit 3; exec {PROGRAM}", folder.path().display());
    let found = check_script(&script, "--threads 1");
    assert!(found.errors.contains("A second run passed this board"), "{}", found.errors);
}

#[test]
fn own_boards_come_first_and_must_be_legal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let with_boards = |boards: &str, mistake, options| {
        fs::write(&file, boards).unwrap();
        check("13460", mistake, &format!("--boards {} {options}", file.path().display()))
    };
    let two = format!("{UNSOLVABLE}{TWO_TILTS}");
    assert_eq!(with_boards(&two, "none", "--count 5").out, "No failure in 7 boards.\n");
    let found = with_boards(&two, "limit-1", "--count 0");
    assert!(found.errors.starts_with("Wrong answer on board 2 of /"), "{}", found.errors);

    for (boards, fault) in [
        ("3 6\n######\n#ROOB#\n######\n", "has 2 holes"),
        ("3 11\n###########\n#R.......O#\n###########\n", "blue"),
        ("3 11\n###########\n#RB......O#\n###########\n", "is 3x11"),
        ("", "no board"),
    ] {
        let refused = with_boards(boards, "none", "");
        assert_eq!((refused.status, refused.out.as_str()), (1, ""));
        assert!(refused.errors.contains(fault), "{}", refused.errors);
    }
    assert_eq!(check("13460", "none", "--count 0").status, 2);
}

#[test]
fn a_search_with_no_end_times_out_on_a_tiny_board() {
    let found = check("15653", "no-end", "--timeout 1");
    assert!(found.errors.starts_with("Time-out"), "{}", found.errors);
    assert!(found.errors.contains("raise --timeout"), "{}", found.errors);
    assert_eq!(output("solve --limit none", &found.out), "-1\n");
    assert!(one_step_smaller(&found.out).is_empty());
}

#[test]
fn a_right_solution_passes_with_any_shortest_path() {
    for problem in ["13459", "13460", "15644", "15653"] {
        let finished = check(problem, "none", "--count 100");
        assert_eq!(
            (finished.status, finished.out.as_str()),
            (0, "No failure in 100 boards.\n"),
            "{}",
            finished.errors
        );
        assert!(finished.errors.starts_with("The slowest run took "), "{}", finished.errors);
    }
    assert!(check("15644", "path-backwards", "").errors.contains("the count is right, but"));
}

#[test]
#[ignore = "slow"]
fn a_seed_gives_one_report_on_any_number_of_threads() {
    for mistake in ["wrong-step-back-U", "rare"] {
        let report =
            |threads| check("13460", mistake, &format!("--count 10000 --threads {threads}"));
        assert_eq!(report(1), report(5));
    }
}

#[test]
fn the_last_screenful_has_the_board_and_the_verdict() {
    let mut shell = Command::new("sh");
    shell.args(["-c", "$0 check -- $0 solve --limit 11 2>&1", PROGRAM]);
    let screen = String::from_utf8(shell.output().unwrap().stdout).unwrap();
    let last: Vec<_> = screen.lines().skip(screen.lines().count() - 20).collect();
    let after_command = last.iter().skip_while(|line| !line.contains("printf")).skip(1);
    let board: String = after_command.map(|line| format!("{line}\n")).collect();
    assert_eq!(output("solve --limit none", &board), "11\n");
    let verdict = [
        "Likely cause: wins with more than 10 tilts are accepted.",
        "Wrong answer",
        "Expected: -1  (a win takes 11 tilts, and only 10 are allowed)",
        "Printed:  11",
    ];
    assert!(last.ends_with(&verdict), "{screen}");
}

#[test]
fn a_file_in_this_folder_gets_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(&*SOLUTION, folder.path().join("a.out")).unwrap();
    for file in ["sol.py", "sol.cpp", "sol"] {
        fs::write(folder.path().join(file), "").unwrap();
    }
    for (command, ending) in [
        ("a.out", "write: ./a.out"),
        ("sol.py", "write: python3 sol.py"),
        ("./sol.py", "write: python3 ./sol.py"),
        ("sol.cpp", "compile it, and check the result"),
        ("./sol", "chmod +x ./sol"),
        ("python3 sol.py", "without quotes around them all"),
        ("missing.py", "(os error 2)"),
    ] {
        let refused = finish(program("check --").arg(command).current_dir(&folder), "");
        assert!(refused.status == 2 && refused.errors.trim().ends_with(ending), "{refused:?}");
    }
}

#[test]
fn the_report_says_what_happened_and_how_to_see_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("board.txt");
    let found = check_script(
        "printf 'it\\033s'; seq 99 >&2; grep -q '^3 ' || exit 0; kill -SEGV $$",
        &format!("--save {}", saved.display()),
    );
    assert_eq!((found.status, fs::read_to_string(saved).unwrap()), (1, found.out));
    for part in [
        "Crash",
        "Expected:",
        r"it\u{1b}s",
        "SIGSEGV",
        "error:\n    90\n",
        "The right solution:",
        "sh -c 'printf '\\''it",
    ] {
        assert!(found.errors.contains(part), "{part}: {}", found.errors);
    }
}
