//! Runs the user's program once, and records what it printed and how it ended.
//!
//! The program may hang, print without end, or start other processes. So its time is limited, only
//! a bounded amount of its output is kept, and every process that it started is killed afterwards.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
use serde::{Deserialize, Serialize};

use super::clock::RunClock;
use super::descendants;

/// A program that writes more than this to standard output is stopped. An answer has only a few
/// bytes.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// How much of the end of standard error is kept.
const STDERR_TAIL_BYTES: usize = 4096;
/// The longest wait between two checks for a time-out or a cancellation.
pub const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The result of one execution of the program.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    pub stderr_tail: String,
    /// The time that counts towards the time-out, as [`RunClock`] measures it.
    pub time: Duration,
    /// Whether the program read its standard input. On a file system that records no access times,
    /// this is wrongly false for a program that maps its input into memory or opens `/dev/stdin`.
    pub has_read_input: bool,
}

/// How a run ended.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The program exited with status 0.
    Finished,
    /// The program exited with another status, or a signal killed it. The number is the raw
    /// `ExitStatus`.
    Crashed(i32),
    TimedOut,
    TooMuchOutput,
}

impl Ending {
    pub fn crash_status(self) -> Option<ExitStatus> {
        match self {
            Self::Crashed(raw) => Some(ExitStatus::from_raw(raw)),
            _ => None,
        }
    }

    /// The signal that killed the program. A shell script that ran the program reports signal N as
    /// the exit status 128 + N.
    pub fn signal(self) -> Option<i32> {
        let status = self.crash_status()?;
        // The standard signals have the numbers 1 to 31.
        let from_a_shell = status.code().map(|code| code - 128).filter(|it| (1..32).contains(it));
        status.signal().or(from_a_shell)
    }
}

/// The user's command, and the time that one run may take.
#[derive(Clone)]
pub struct Program {
    pub argv: Vec<OsString>,
    pub timeout: Duration,
}

impl Program {
    /// Runs the program with `input` as its standard input. Returns `None` if `cancelled` became
    /// true first.
    ///
    /// Only a supervisor process may call this function, because it kills every child of the
    /// caller.
    pub fn run(&self, mut input: File, cancelled: impl Fn() -> bool) -> io::Result<Option<Run>> {
        let (name, arguments) = self.argv.split_first().ok_or(Errno::INVAL)?;
        let mut command = Command::new(name);
        // Group 0 stands for a new process group, whose id is the program's process id.
        command.args(arguments).process_group(0);
        command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Set the file's access time to 1970, so that a later time shows that the program read it.
        let is_access_time_reset =
            input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH)).is_ok();
        let mut clock = RunClock::start();
        let mut child = command.spawn()?;
        let mut pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)]
                .map(|pipe| Pipe { file: pipe.map(File::from), bytes: Vec::new() });

        // The program is the leader of a new process group, which its children inherit.
        let leader = Pid::from_child(&child);
        let ending = self.watch(leader, &mut pipes, &mut clock, cancelled);
        let time = clock.elapsed();
        // The leader is not reaped yet, so its process id cannot have been reused for another
        // group.
        let _ = process::kill_process_group(leader, Signal::KILL);
        // The leader may have moved to another group, so kill it directly too.
        let _ = child.kill();
        let status = child.wait();
        descendants::kill_all();

        let ending = match (ending?, status?) {
            (Some(Ending::Finished), status) if !status.success() => {
                Ending::Crashed(status.into_raw())
            }
            (Some(ending), _) => ending,
            (None, _) => return Ok(None),
        };
        let [output, stderr_tail] = pipes.map(|pipe| String::from_utf8_lossy(&pipe.bytes).into());
        // The program's standard input shares its file offset with `input`, so a read moves our
        // offset too. But programs for Node often open `/dev/stdin` anew, which changes only the
        // file's access time.
        let was_accessed = input.metadata()?.accessed().is_ok_and(|time| time > UNIX_EPOCH);
        let has_read_input = input.stream_position()? > 0 || is_access_time_reset && was_accessed;
        Ok(Some(Run { ending, output, stderr_tail, time, has_read_input }))
    }

    /// Collects standard output in `pipes[0]` and standard error in `pipes[1]`, until the program's
    /// own process, the `leader`, exits or must be stopped. Returns `None` if the run was
    /// cancelled. Any exit gives `Finished`, because the caller looks at the exit status.
    ///
    /// End of file on the pipes does not show that the leader has exited: a child may hold the
    /// pipes open for longer, or the leader may close them early.
    fn watch(
        &self,
        leader: Pid,
        pipes: &mut [Pipe; 2],
        clock: &mut RunClock,
        cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<Ending>> {
        loop {
            let elapsed = clock.elapsed();
            // `NOHANG` returns at once. `NOWAIT` leaves the leader unreaped, so that its id still
            // names the process group when the caller kills that group.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            // macOS also reports a child that is only stopped, so check the kind of status.
            let status = process::waitid(WaitId::Pid(leader), options)?;
            let exited = status.is_some_and(|it| it.exited() || it.killed() || it.dumped());
            // An exit need not end this wait. So the wait is at most an eighth of the time so far,
            // and a short run is not made much longer by it.
            read_some(pipes, if exited { Duration::ZERO } else { POLL_INTERVAL.min(elapsed / 8) })?;
            let excess = pipes[1].bytes.len().saturating_sub(STDERR_TAIL_BYTES);
            pipes[1].bytes.drain(..excess);

            if pipes[0].bytes.len() > MAX_OUTPUT_BYTES {
                return Ok(Some(Ending::TooMuchOutput));
            } else if exited {
                return Ok(Some(Ending::Finished));
            } else if cancelled() {
                return Ok(None);
            } else if elapsed > self.timeout {
                return Ok(Some(Ending::TimedOut));
            }
        }
    }
}

/// One of the program's output streams, and the bytes that were read from it.
struct Pipe {
    /// `None` after end of file.
    file: Option<File>,
    bytes: Vec<u8>,
}

/// Waits up to `wait` for output, and then reads only the bytes that are already in the pipes, so
/// that no read blocks.
fn read_some(pipes: &mut [Pipe; 2], wait: Duration) -> io::Result<()> {
    let open = pipes.iter().filter_map(|pipe| pipe.file.as_ref());
    let mut polled: Vec<_> = open.map(|file| PollFd::new(file, PollFlags::IN)).collect();
    rustix::io::retry_on_intr(|| poll(&mut polled, Timespec::try_from(wait).ok().as_ref()))?;
    let ready: Vec<_> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();

    for (pipe, ready) in pipes.iter_mut().filter(|pipe| pipe.file.is_some()).zip(ready) {
        if let Some(file) = pipe.file.as_mut().filter(|_| ready) {
            // `FIONREAD` counts the bytes in the pipe. A pipe that is ready but empty is at end of
            // file.
            match rustix::io::ioctl_fionread(&*file)? {
                0 => pipe.file = None,
                waiting => _ = file.take(waiting).read_to_end(&mut pipe.bytes)?,
            }
        }
    }
    Ok(())
}
