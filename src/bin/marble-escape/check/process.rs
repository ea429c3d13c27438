//! Runs somebody's program once, in bounded time and memory, and leaves no process behind.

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

/// More than this on standard output is a flood. An answer has a few bytes.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// How much of the end of standard error is kept.
const STDERR_TAIL_BYTES: usize = 4096;
/// The longest wait before the next look at the clock, and at whether to go on.
pub const POLL_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    pub stderr_tail: String,
    pub time: Duration,
    /// On a file system that records no access times, this misses a program that maps its input or
    /// opens `/dev/stdin`.
    pub has_read_input: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// With exit status 0.
    Finished,
    /// With this raw `ExitStatus`.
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
        let from_a_shell = status.code().map(|code| code - 128).filter(|it| (1..32).contains(it));
        status.signal().or(from_a_shell)
    }
}

#[derive(Clone)]
pub struct Program {
    pub argv: Vec<OsString>,
    pub timeout: Duration,
}

impl Program {
    /// `None` if it was cancelled. Only a keeper may call this: it kills every child of the caller.
    pub fn run(&self, mut input: File, cancelled: impl Fn() -> bool) -> io::Result<Option<Run>> {
        let (name, arguments) = self.argv.split_first().ok_or(Errno::INVAL)?;
        let mut command = Command::new(name);
        command.args(arguments).process_group(0);
        command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let is_access_time_reset =
            input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH)).is_ok();
        let mut clock = RunClock::start();
        let mut child = command.spawn()?;
        let mut pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)]
                .map(|pipe| Pipe { file: pipe.map(File::from), bytes: Vec::new() });

        let leader = Pid::from_child(&child);
        let ending = self.watch(leader, &mut pipes, &mut clock, cancelled);
        let time = clock.elapsed();
        // The leader is not reaped yet, so its number cannot have passed to another group.
        let _ = process::kill_process_group(leader, Signal::KILL);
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
        // The program's copy of the file shares its position with this one. Node's programs often
        // open `/dev/stdin` anew, which moves only the file's access time.
        let was_accessed = input.metadata()?.accessed().is_ok_and(|time| time > UNIX_EPOCH);
        let has_read_input = input.stream_position()? > 0 || is_access_time_reset && was_accessed;
        Ok(Some(Run { ending, output, stderr_tail, time, has_read_input }))
    }

    /// Collects output until the leader exits, or must be stopped. The end of the pipes is no sign
    /// of either: a child may hold them open, or the leader may close them early.
    fn watch(
        &self,
        leader: Pid,
        pipes: &mut [Pipe; 2],
        clock: &mut RunClock,
        cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<Ending>> {
        loop {
            let elapsed = clock.elapsed();
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            // macOS also reports a child that is only stopped.
            let status = process::waitid(WaitId::Pid(leader), options)?;
            let exited = status.is_some_and(|it| it.exited() || it.killed() || it.dumped());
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

struct Pipe {
    /// `None` after its end.
    file: Option<File>,
    bytes: Vec<u8>,
}

/// Waits up to `wait` for output, and takes what the pipes hold.
fn read_some(pipes: &mut [Pipe; 2], wait: Duration) -> io::Result<()> {
    let open = pipes.iter().filter_map(|pipe| pipe.file.as_ref());
    let mut polled: Vec<_> = open.map(|file| PollFd::new(file, PollFlags::IN)).collect();
    rustix::io::retry_on_intr(|| poll(&mut polled, Timespec::try_from(wait).ok().as_ref()))?;
    let ready: Vec<_> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();

    for (pipe, ready) in pipes.iter_mut().filter(|pipe| pipe.file.is_some()).zip(ready) {
        if let Some(file) = pipe.file.as_mut().filter(|_| ready) {
            match rustix::io::ioctl_fionread(&*file)? {
                0 => pipe.file = None,
                waiting => _ = file.take(waiting).read_to_end(&mut pipe.bytes)?,
            }
        }
    }
    Ok(())
}
