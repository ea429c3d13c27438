//! A keeper is a second process of this program, which starts the user's program and nothing else.
//!
//! ```text
//!   check ──board──▶ keeper ──▶ the program ──▶ whatever that starts
//!         ◀──run────
//! ```
//!
//! So it can kill all its descendants, and never hit a bystander or another run. It has its own
//! process group, where Ctrl-Z does not reach it. And however `check` ends, the keeper's input ends
//! too, and it cleans up.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::family;
use super::process::{Program, Run, TICK};
use crate::failure::Failure;
use crate::{interrupt, output};

/// As the first argument, this makes the program a keeper. The user's command follows.
pub const FLAG: &str = "--internal-keeper";

/// Each of these is a line of JSON: the input with its time-out, and the run or an `errno`.
type Request = (String, Duration);
type Reply = Result<Run, i32>;

pub struct Keeper {
    child: Child,
    replies: BufReader<ChildStdout>,
    timeout: Duration,
}

impl Keeper {
    pub fn start(program: &Program) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(FLAG).args(&program.words).process_group(0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or(ErrorKind::BrokenPipe)?);
        Ok(Self { child, replies, timeout: program.timeout })
    }

    /// `None` once `cancelled` holds. The run then goes on until the keeper is dropped.
    pub fn run(&mut self, input: String, cancelled: impl Fn() -> bool) -> io::Result<Option<Run>> {
        let request = serde_json::to_string::<Request>(&(input, self.timeout))? + "\n";
        self.child.stdin.as_ref().ok_or(ErrorKind::BrokenPipe)?.write_all(request.as_bytes())?;
        while !is_readable(self.replies.get_ref(), TICK) {
            if cancelled() {
                return Ok(None);
            }
        }
        let reply = (&mut self.replies).lines().next();
        let reply =
            reply.ok_or_else(|| io::Error::other("the process that ran it has ended"))??;
        serde_json::from_str::<Reply>(&reply)?.map(Some).map_err(io::Error::from_raw_os_error)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        // The keeper cannot end while a long reply waits to be read.
        let _ = io::copy(&mut self.replies, &mut io::sink());
        let _ = self.child.wait();
    }
}

/// The keeper's own side.
pub fn serve(words: Vec<OsString>) -> Result<(), Failure> {
    let failed = |error| Failure::Failed(format!("cannot watch over the program: {error}"));
    interrupt::catch()?;
    // If SIGCHLD were ignored, the system would throw exit statuses away.
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default()).map_err(failed)?;
    family::adopt_orphans();

    let mut program = Program { words, timeout: Duration::ZERO };
    for request in io::stdin().lines() {
        let request = request.and_then(|line| Ok(serde_json::from_str::<Request>(&line)?));
        let input;
        (input, program.timeout) = request.map_err(failed)?;
        let cancelled = || interrupt::requested() || is_readable(io::stdin(), Duration::ZERO);
        let Some(run) = program.run(file_of(&input)?, cancelled).transpose() else { break };
        let reply: Reply = run.map_err(|error| error.raw_os_error().unwrap_or(libc::EINVAL));
        output::print(format!("{}\n", serde_json::json!(reply)))?;
    }
    Ok(())
}

/// The judge passes a regular file, and right programs rely on that: they map it, or ask for its size.
pub fn file_of(input: &str) -> Result<File, Failure> {
    let file =
        tempfile::tempfile().and_then(|file| file.write_all_at(input.as_bytes(), 0).map(|()| file));
    file.map_err(|error| Failure::Failed(format!("cannot write a temporary file: {error}")))
}

/// Whether data, or the pipe's end, arrives within `wait`.
fn is_readable(pipe: impl AsFd, wait: Duration) -> bool {
    let mut polled = [PollFd::new(&pipe, PollFlags::IN)];
    poll(&mut polled, Timespec::try_from(wait).ok().as_ref()).is_ok_and(|ready| ready > 0)
}
