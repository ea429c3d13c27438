//! Runs somebody's program once, in bounded time and memory, and leaves no process behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

/// More than this on standard output is a flood. An answer has a few bytes.
pub const MOST_OUTPUT: usize = 1 << 20;
/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 4096;

pub struct Run {
    pub end: End,
    pub output: Vec<u8>,
    pub error_tail: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Cancelled,
}

pub struct Program {
    pub words: Vec<OsString>,
    pub timeout: Duration,
    /// The runs in progress. Each leads its own process group, which its children inherit.
    leaders: Mutex<Vec<Pid>>,
}

impl Program {
    pub fn new(words: Vec<OsString>, timeout: Duration) -> Self {
        // Orphans now come to this process, so even one that left its group can be found. If
        // the system refuses, the groups are still killed.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { words, timeout, leaders: Mutex::default() }
    }

    pub fn run(&self, input: &str, cancelled: impl Fn() -> bool) -> io::Result<Run> {
        let mut child = self.start()?;
        // A board fits the pipe, so this cannot block. It fails if the program never reads.
        let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        let mut pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)]
                .map(|pipe| Pipe { file: pipe.map(File::from), bytes: Vec::new() });

        let leader = Pid::from_child(&child);
        let cut_short = self.watch(leader, &mut pipes, cancelled);
        // The leader is not reaped yet, so its number cannot have passed to another group.
        let _ = process::kill_process_group(leader, Signal::KILL);
        let _ = child.kill();
        let status = child.wait();
        let mut leaders = self.leaders();
        leaders.retain(|&other| other != leader);
        kill_orphans(&leaders);

        let [output, errors] = pipes;
        Ok(Run {
            end: cut_short?.unwrap_or(End::Exited(status?)),
            output: output.bytes,
            error_tail: errors.bytes,
        })
    }

    fn start(&self) -> io::Result<Child> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Under the lock, so that no other thread takes the new child for an orphan.
        let mut leaders = self.leaders();
        command.spawn().inspect(|child| leaders.push(Pid::from_child(child)))
    }

    /// Collects output until the leader exits, or returns why it must be stopped. The end of the
    /// pipes is no sign of either: a child may hold them open, or the leader may close them early.
    fn watch(
        &self,
        leader: Pid,
        pipes: &mut [Pipe; 2],
        cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<End>> {
        let start = Instant::now();
        loop {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            let exited = process::waitid(WaitId::Pid(leader), options)?.is_some();
            let wait = if exited {
                Duration::ZERO
            } else {
                (start.elapsed() / 8).min(Duration::from_millis(10))
            };
            read_some(pipes, wait)?;
            let excess = pipes[1].bytes.len().saturating_sub(ERROR_TAIL);
            pipes[1].bytes.drain(..excess);

            if pipes[0].bytes.len() > MOST_OUTPUT {
                return Ok(Some(End::Flooded));
            } else if exited {
                return Ok(None);
            } else if cancelled() {
                return Ok(Some(End::Cancelled));
            } else if start.elapsed() > self.timeout {
                return Ok(Some(End::TimedOut));
            }
        }
    }

    fn leaders(&self) -> MutexGuard<'_, Vec<Pid>> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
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

/// Kills and reaps the children of this process that belong to no run in progress. Their own
/// children then become orphans in turn. Only Linux lists them.
fn kill_orphans(leaders: &[Pid]) {
    let is_orphan = |pid: &Pid| {
        !leaders.contains(pid)
            && process::getpgid(Some(*pid)).is_ok_and(|group| !leaders.contains(&group))
    };
    loop {
        let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let lists: String = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
            .collect();
        let orphans = lists
            .split_whitespace()
            .filter_map(|pid| Pid::from_raw(pid.parse().ok()?))
            .filter(is_orphan);
        let killed: Vec<_> =
            orphans.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        for pid in killed {
            let _ = process::waitid(WaitId::Pid(pid), WaitIdOptions::EXITED);
        }
    }
}
