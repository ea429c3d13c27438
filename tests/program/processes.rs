//! Signals, processes and time: `check` and `hardest` harm nobody, and blame nobody unfairly.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process};
use tempfile::NamedTempFile;

use crate::check::check_script;
use crate::{Finished, PROGRAM, finish};

/// A Bash script in its own process group, like a job on a terminal. `$0` is the program, and `$1`
/// a file for notes.
fn bash(script: &str, notes: &NamedTempFile) -> Command {
    let mut bash = Command::new("bash");
    bash.args(["-c", script, PROGRAM]).arg(notes.path()).process_group(0);
    bash.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    bash
}

fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        sleep(Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}

/// Starts a script, and waits for its first note.
fn started(script: &str, notes: &NamedTempFile) -> Child {
    let child = bash(script, notes).spawn().unwrap();
    wait_until(|| fs::read(notes).unwrap().ends_with(b"\n"));
    child
}

fn signal(job: &Child, signal: Signal) {
    kill_process_group(Pid::from_child(job), signal).unwrap();
}

fn pids(notes: &NamedTempFile) -> Vec<Pid> {
    let notes = fs::read_to_string(notes).unwrap();
    assert!(!notes.is_empty());
    notes.lines().map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap()).collect()
}

fn all_gone(notes: &NamedTempFile) -> bool {
    pids(notes).into_iter().all(|pid| test_kill_process(pid).is_err())
}

fn assert_passed(finished: &Finished) {
    assert!(finished.status == 0 && finished.out.starts_with("No failure"), "{finished:?}");
}

#[test]
fn a_flood_of_output_is_cut_off() {
    assert!(check_script("yes", "").errors.starts_with("Too much output"));
    let flooded = check_script("yes >&2", "--timeout 0.3").errors;
    assert!(flooded.starts_with("Time-out") && flooded.len() < 2000);
}

#[test]
fn every_way_of_never_ending_times_out() {
    for script in
        ["sleep 999", "kill -STOP $$", "while :; do :; done", "while env true; do :; done"]
    {
        assert!(check_script(script, "--timeout 0.1").errors.starts_with("Time-out"), "{script}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn work_in_children_that_nobody_waits_for_times_out() {
    // Each of 600 children spins for 30 ms of CPU time, and its end closes the pipe.
    let script = r#"exec perl -e '$SIG{CHLD} = "IGNORE"; for (1..600) {
        pipe my $end, my $open;
        unless (fork) { 1 while (times)[0] + (times)[1] < 0.03; exit }
        close $open; <$end> }'"#;
    let found = check_script(script, "--timeout 0.25 --threads 1 --count 1");
    assert!(found.errors.starts_with("Time-out"), "{}", found.errors);
}

#[test]
fn one_slow_start_is_no_time_out() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("mkdir {}/once && sleep 999; exec {PROGRAM}", folder.path().display());
    assert_passed(&check_script(&script, "--timeout 1 --count 3"));
}

#[test]
fn a_pause_of_the_job_is_no_time_out() {
    let notes = NamedTempFile::new().unwrap();
    let solution = "echo $$ >> $1; sleep 0.2; exec $0";
    let job = started(
        &format!("exec $0 check --count 1 --timeout 1 -- sh -c '{solution}' $0 $1"),
        &notes,
    );
    signal(&job, Signal::TSTP);
    sleep(Duration::from_millis(1500));
    signal(&job, Signal::CONT);
    assert_passed(&job.wait_with_output().unwrap().into());
    assert_eq!(pids(&notes).len(), 1, "the run had to be repeated");
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_cpu_is_no_time_out() {
    // The solution spins for 0.1 s of CPU time, on a CPU that it shares with 15 busy loops. It has
    // a child, so the backstop runs too.
    let script = r#"
        taskset -cp "$(cut -d' ' -f39 /proc/self/stat)" $$ > /dev/null
        for _ in {1..15}; do while :; do :; done & done
        trap 'kill $(jobs -p)' EXIT
        $0 check --count 1 --timeout 0.6 -- bash -c '
            sleep 999 &
            while read -a stat < /proc/$$/stat && ((stat[13] + stat[14] < 10)); do :; done
            exec $0' $0"#;
    assert_passed(&finish(&mut bash(script, &NamedTempFile::new().unwrap()), ""));
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_running() {
    let notes = NamedTempFile::new().unwrap();
    let leave = format!(
        "sleep 60 & echo $! >> {0}; env -i setsid sleep 60 & echo $! >> {0}",
        notes.path().display()
    );
    assert_passed(&check_script(&format!("{leave}; {PROGRAM}"), "--count 10"));
    assert_eq!(check_script(&format!("{leave}; wait"), "--timeout 0.5").status, 1);
    assert!(all_gone(&notes));
}

#[test]
fn inherited_children_and_their_orphans_are_left_alone() {
    let notes = NamedTempFile::new().unwrap();
    let found = finish(&mut bash("exec $0 check -- echo 0 > >(tee $1)", &notes), "");
    assert!(found.out.starts_with("3 5\n") && found.out == fs::read_to_string(&notes).unwrap());

    // The solution waits until the bystander has lost its parent.
    let script = r#"
        : > $1
        (sleep 0.1; (sleep 60 > /dev/null 2>&1 & echo $! > $1)) &
        exec $0 check --count 20 -- sh -c 'until [ -s $1 ]; do sleep 0.1; done; exec $0' $0 $1"#;
    assert_passed(&finish(&mut bash(script, &notes), ""));
    assert!(!all_gone(&notes));
    kill_process(pids(&notes)[0], Signal::KILL).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn however_check_is_ended_its_runs_end_too() {
    let solution = "echo $$ >> $0; exec sleep 600";
    for ending in [Signal::INT, Signal::QUIT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let notes = NamedTempFile::new().unwrap();
        // These tests may themselves run with signals ignored.
        let check = "exec env --default-signal $0 check --timeout 600";
        let job = started(&format!("{check} -- sh -c '{solution}' $1"), &notes);
        signal(&job, ending);
        let ended = job.wait_with_output().unwrap();
        let said_so = String::from_utf8(ended.stderr).unwrap().contains("cut short");
        assert!(ending == Signal::KILL || (said_so && ended.status.code() == Some(1)));
        assert!(all_gone(&notes), "{ending:?}");
    }
}

#[test]
fn ignored_signals_stay_ignored() {
    let notes = NamedTempFile::new().unwrap();
    let solution = "echo $$ >> $1; sleep 0.1; exec $0";
    for (command, result) in [
        (format!("check --count 6 -- sh -c '{solution}' $0 $1"), "No failure in 6 boards"),
        ("hardest --size 9x9 --seconds 1".into(), "not proven for 9x9\n"),
    ] {
        fs::write(&notes, "").unwrap();
        let mut job =
            started(&format!("trap '' HUP INT QUIT CHLD; echo >> $1; exec $0 {command}"), &notes);
        while job.try_wait().unwrap().is_none() {
            for ignored in [Signal::HUP, Signal::INT, Signal::QUIT] {
                kill_process(Pid::from_child(&job), ignored).unwrap();
            }
            sleep(Duration::from_millis(20));
        }
        let finished = Finished::from(job.wait_with_output().unwrap());
        assert!(finished.status == 0 && (finished.out + &finished.errors).contains(result));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn hardest_says_that_it_was_cut_short() {
    let job = crate::program("hardest --size 9x9 --seconds 600").spawn().unwrap();
    // The threads start once the signals are caught.
    wait_until(|| fs::read_dir(format!("/proc/{}/task", job.id())).unwrap().count() > 1);
    kill_process(Pid::from_child(&job), Signal::TERM).unwrap();
    let finished = Finished::from(job.wait_with_output().unwrap());
    assert!(finished.out.starts_with("9 9\n") && finished.errors.ends_with("was cut short\n"));
}
