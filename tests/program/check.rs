//! `check`, against faulty solutions and badly behaved programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use marble_escape::{Board, Limit, Solver};
use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::{Finished, finish, output, program};

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solution");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "tests/fixtures/solution.rs", "-o"]).arg(&binary);
    assert!(rustc.status().unwrap().success());
    binary
});

const MISTAKES: [&str; 16] = [
    "visited-per-marble",
    "visited-red-only",
    "limit-9",
    "limit-11",
    "red-tested-first",
    "red-plugs-hole",
    "on-after-both-fell",
    "wrong-step-back-L",
    "wrong-step-back-R",
    "wrong-step-back-U",
    "wrong-step-back-D",
    "hole-overwritten",
    "red-start-overwritten",
    "blue-start-overwritten",
    "depth-first",
    "rows-and-columns-swapped",
];

fn check(problem: &str, mistake: &str, options: &str) -> Finished {
    finish(
        program(&format!("check --problem {problem} {options} --"))
            .arg(&*SOLUTION)
            .args([problem, mistake]),
        "",
    )
}

fn check_script(script: &str, options: &str) -> Finished {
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

fn assert_caught_and_shrunk(problem: &str, mistake: &str, seed: u64) {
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
}

#[test]
fn each_known_mistake_is_caught_and_shrunk() {
    for mistake in MISTAKES.into_iter().chain(["small-queue"]) {
        for (problem, seed) in [("13460", 1), ("13460", 2), ("13459", 3)] {
            assert_caught_and_shrunk(problem, mistake, seed);
        }
    }
    assert_caught_and_shrunk("15653", "limit-50", 1);
    assert_caught_and_shrunk("15653", "visited-per-marble", 1);
}

#[test]
fn a_search_with_no_end_times_out_on_a_tiny_board() {
    let found = check("15653", "no-end", "--timeout 1");
    assert!(found.errors.starts_with("Time-out"), "{}", found.errors);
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
    }
    assert_eq!(check("15644", "path-backwards", "").status, 1);
}

#[test]
fn a_seed_gives_one_report_on_any_number_of_threads() {
    assert_eq!(
        check("13460", "wrong-step-back-U", "--threads 1"),
        check("13460", "wrong-step-back-U", "--threads 5")
    );
}

#[test]
fn the_report_says_what_happened_and_how_to_see_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("board.txt");
    let found = check_script(
        "printf 'it\\033s'; seq 99 >&2; kill -SEGV $$",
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

#[test]
fn a_flood_of_output_is_cut_off() {
    assert!(check_script("yes", "").errors.starts_with("Too much output"));
    let flooded = check_script("yes >&2", "--timeout 0.3").errors;
    assert!(flooded.starts_with("Time-out") && flooded.len() < 2000);
}

fn assert_all_gone(pids: &Path) {
    let pids = fs::read_to_string(pids).unwrap();
    assert!(!pids.is_empty());
    for pid in pids.lines() {
        assert!(
            test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
            "{pid} is running"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_running() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let leave = format!(
        "sleep 60 & echo $! >> {0}; setsid sleep 60 & echo $! >> {0}",
        pids.path().display()
    );
    assert_eq!(check_script(&format!("{leave}; {}", crate::PROGRAM), "--count 10").status, 0);
    assert_eq!(check_script(&format!("{leave}; wait"), "--timeout 0.5").status, 1);
    assert_all_gone(pids.path());
}

#[test]
fn ctrl_c_stops_the_runs_in_progress() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    let script = format!("echo $$ >> {}; exec sleep 60", pids.path().display());
    let mut child = program("check --timeout 60 -- sh -c").arg(script).spawn().unwrap();
    while fs::read(&pids).unwrap().is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_all_gone(pids.path());
}
