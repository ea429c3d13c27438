//! `solve`, and what all commands share: errors, exit statuses and the back end.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use marble_escape::{Backend, Generator, Limit, Size, Solver};

use crate::{TWO_TILTS, UNSOLVABLE, finish, output, program, run};

const BAD: &str = "3 5\n#####\n#RXB#\n#####\n";

/// Boards, and the answer to each on a line.
fn many(count: usize) -> (String, String) {
    let boards = Generator::new(Size::new(10, 10).unwrap(), 1).take(count);
    let answer = |board| Solver::new().min_tilts(&board, Limit::JUDGE).map_or(-1, u32::cast_signed);
    boards.map(|board| (board.to_string(), format!("{}\n", answer(board)))).unzip()
}

#[test]
fn the_four_problems_and_their_limits() {
    let eleven = Generator::new(Size::new(8, 8).unwrap(), 1).tilts(11).next().unwrap();
    let input = format!("{TWO_TILTS}{UNSOLVABLE}{eleven}");
    for (arguments, expected) in [
        ("", "2\n-1\n-1\n"),
        ("solve --problem 13459", "1\n0\n0\n"),
        ("solve --problem 15644", "2\nLD\n-1\n-1\n"),
        ("solve --problem 15653", "2\n-1\n11\n"),
        ("solve --problem 15653 --limit 0", "-1\n-1\n-1\n"),
        ("solve --problem 13459 --limit none", "1\n0\n1\n"),
        ("solve --limit 99999999999999999999 -", "2\n-1\n11\n"),
    ] {
        assert_eq!(output(arguments, &input), expected, "{arguments}");
    }
}

#[test]
fn json_tells_apart_what_minus_one_hides() {
    assert_eq!(
        output("solve --format json", TWO_TILTS),
        "{\"status\":\"solved\",\"tilts\":2,\"moves\":\"LD\"}\n"
    );
    assert_eq!(
        output("solve --format json --limit 1", &format!("{TWO_TILTS}{UNSOLVABLE}")),
        "{\"status\":\"over-limit\",\"tilts\":2,\"moves\":\"LD\"}\n{\"status\":\"unsolvable\",\"tilts\":null,\"moves\":null}\n"
    );
    let line = run("solve --format json --keep-going", &BAD.replace('X', "\"")).out;
    let object: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!((&object["status"], &object["line"]), (&"error".into(), &3.into()));
}

#[test]
fn an_error_points_at_the_cell_and_keeps_earlier_answers() {
    let finished = run("", &format!("{TWO_TILTS}{BAD}{TWO_TILTS}"));
    assert_eq!((finished.status, finished.out.as_str()), (1, "2\n"));
    assert_eq!(
        finished.errors,
        "error: 'X' is not a cell (# . O R B)\n --> <stdin>:8:3\n  |\n8 | #RXB#\n  |   ^\n"
    );
}

#[test]
fn an_error_about_the_whole_board_points_at_no_cell() {
    let expected = "error: the board that starts here has no red marble (R)\n --> <stdin>:1:1\n  |\n\
                    1 | #####\n  = note: the fault is in the board as a whole\n";
    assert_eq!(run("", "#####\n#.OB#\n#####\n").errors, expected);
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let (boards, answers) = many(6000);
    let file = tempfile::NamedTempFile::new().unwrap();
    let input = format!("{boards}{BAD}{boards}\n{}", boards.to_lowercase());
    fs::write(&file, &input).unwrap();
    for threads in [1, 2, 7] {
        let from_file = finish(
            program(&format!("solve --keep-going --threads {threads}")).arg(file.path()),
            "",
        );
        assert_eq!(
            (from_file.status, from_file.out),
            (1, format!("{answers}error\n{answers}{answers}"))
        );
        let stopped = run(&format!("solve --threads {threads}"), &input);
        assert_eq!((stopped.status, &stopped.out), (1, &answers));
        assert!(stopped.errors.contains("<stdin>:66003:3"));
    }
}

#[test]
fn a_conversation_over_pipes() {
    let mut child = program("solve --threads 3").spawn().unwrap();
    let (mut stdin, mut stdout) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    // The long question starts the threads, and they must not hold back the later answers.
    let short = (TWO_TILTS.to_owned(), "2\n".to_owned());
    for (question, expected) in
        [short.clone(), many(3000), short, (UNSOLVABLE.replace('\n', "\r"), "-1\n".into())]
    {
        stdin.write_all(question.as_bytes()).unwrap();
        let mut answers = String::new();
        expected.lines().for_each(|_| _ = stdout.read_line(&mut answers).unwrap());
        assert_eq!(answers, expected);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn it_goes_on_with_the_threads_that_can_start() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, TWO_TILTS.repeat(200_000)).unwrap();
    let huge_stacks = "export RUST_MIN_STACK=500000000";
    for limits in [
        // No thread can start, or only one.
        &format!("ulimit -v 400000; {huge_stacks}"),
        &format!("ulimit -v 900000; {huge_stacks}"),
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("{limits}; exec $0 solve --threads 32 $1"), crate::PROGRAM]);
        let solved = crate::Finished::from(shell.arg(file.path()).output().unwrap());
        assert_eq!((solved.status, solved.errors.as_str()), (0, ""), "{limits}");
        assert!(solved.out == "2\n".repeat(200_000), "{limits}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_address_space_does_not_override_the_threads_that_were_asked_for() {
    use std::process::{Command, Stdio};
    // Each run prints how many threads `check` has. It is the parent of the run's parent.
    let count_threads = "ls /proc/$(cut -d' ' -f4 /proc/$PPID/stat)/task | wc -l";
    let script = "ulimit -v 1000000; exec $0 check --count 1 --threads 12 -- sh -c \"$1\"";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, crate::PROGRAM, count_threads]).stdin(Stdio::null());
    let found = crate::Finished::from(shell.env("MALLOC_ARENA_MAX", "1").output().unwrap());
    assert!(found.errors.ends_with("Printed:  13\n"), "{found:?}");
}

#[test]
fn a_bad_board_ends_the_program_while_other_threads_wait_for_input() {
    let mut child = program("solve --threads 3").spawn().unwrap();
    let (mut stdin, (boards, answers)) = (child.stdin.take().unwrap(), many(3000));
    stdin.write_all((boards + BAD).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(1), answers.into_bytes()));
    drop(stdin);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for arguments in
        ["solve", "show", "analyze", "generate --size 9x9", "completions bash", "--help"]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let finished = finish(program(arguments).stdout(writer), TWO_TILTS);
        assert_eq!((finished.status, finished.errors.as_str()), (0, ""), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for arguments in [
        "solve",
        "show",
        "show --svg",
        "analyze",
        "generate --size 9x9",
        "hardest --size 5x5",
        "--version",
    ] {
        let finished =
            finish(program(arguments).stdout(fs::File::create("/dev/full").unwrap()), TWO_TILTS);
        assert_eq!(finished.status, 1, "{arguments}");
        assert!(finished.errors.contains("cannot write the output"), "{arguments}");
    }
}

/// Windows allows no control character in a name.
#[test]
#[cfg(unix)]
fn files_that_cannot_be_read_are_named_harmlessly() {
    let folder = tempfile::tempdir().unwrap();
    let (bad, good) = (folder.path().join("bad\u{1b}[2J"), folder.path().join("good"));
    fs::write(&bad, BAD.replace('X', "\u{7}")).unwrap();
    fs::write(&good, TWO_TILTS).unwrap();
    let files = [&folder.path().join("missing\u{9b}"), folder.path(), &bad, &good];
    let finished = finish(program("solve --keep-going").args(files), "");
    assert_eq!((finished.status, finished.out.as_str()), (1, "error\n2\n"));
    assert_eq!(finished.errors.matches("cannot read").count(), 2);
    assert!(finished.errors.contains(r"bad\u{1b}[2J:3:3"));
    assert!(!finished.errors.replace('\n', "").contains(char::is_control));
}

#[test]
fn wrong_arguments_are_quoted_harmlessly() {
    for arguments in [&["--\u{7}\u{1b}[2J"][..], &["--limit", "\u{7}\u{1b}[2J"]] {
        // As on a terminal. Without colours, control characters are dropped on the way out.
        let mut command = program("solve");
        command.args(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let errors = finish(&mut command, "").errors;
        assert!(errors.contains("error"), "{errors:?}");
        assert!(!errors.contains('\u{7}') && !errors.contains("\u{1b}[2J"), "{errors:?}");
    }
}

#[test]
fn wrong_usage_is_status_2() {
    for arguments in [
        "unknown",
        "solve --problem 1",
        "solve --limit x",
        "solve --threads 0",
        "show --moves LX",
        "generate --size 20x20",
        "hardest --size 5x5 --seconds 1 --exhaustive",
        "hardest --size 5x5 --seconds nan",
        "check",
        "check -- /no/such/program",
    ] {
        assert_eq!(run(arguments, TWO_TILTS).status, 2, "{arguments}");
    }
}

#[test]
fn the_environment_picks_the_back_end() {
    let version = |name| finish(program("--version").env("MARBLE_ESCAPE_BACKEND", name), "");
    for backend in Backend::available() {
        assert!(version(backend.name()).out.contains(backend.name()));
    }
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    assert_eq!([version("sse9").status, version(foreign).status], [2, 2]);
}
