//! The supervisor: a second `marble-escape` process that runs the user's program on behalf of
//! `check`. Each of `check`'s threads starts its own. [`Supervisor`] is `check`'s handle to that
//! process, and [`serve`] is the process's main loop.
//!
//! ```text
//!   check ──board──▶ supervisor ──▶ the program ──▶ whatever the program starts
//!         ◀──result──
//! ```
//!
//! A separate process has three advantages:
//!
//! - The supervisor starts nothing but the program. So it can kill all its descendants after a run,
//!   and never hit an unrelated process or another run.
//! - The supervisor has its own process group, so Ctrl-Z does not suspend it, and it goes on
//!   watching the current run.
//! - However `check` ends, even by SIGKILL, the supervisor's standard input closes. The supervisor
//!   notices that, and cleans up.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::{Deserialize, Serialize};

use super::process::{POLL_INTERVAL, Program, Run};
use super::stack::{self, StackLimit};
use super::{descendants, shell};
use crate::failure::Failure;
use crate::{interrupt, output};

/// The hidden first argument that makes `marble-escape` act as a supervisor. The user's command
/// follows it.
pub const FLAG: &str = "--internal-supervisor";

/// A request for one run: the program's input, the time-out and the stack limit. It is sent as one
/// line of JSON.
type Request = (String, Duration, StackLimit);
/// The supervisor's reply to a request, also one line of JSON.
type Reply = Result<Run, RunError>;

/// Why a run could not take place, with a message for the user. The supervisor leaves the printing
/// to `check`, because all supervisors may meet the same error, and it should appear only once.
#[derive(Serialize, Deserialize)]
enum RunError {
    CannotWriteInput(String),
    CannotStart(String),
}

/// A handle to a supervisor process. Dropping the handle ends the process and any run in progress.
pub struct Supervisor {
    child: Child,
    replies: BufReader<ChildStdout>,
    timeout: Duration,
}

impl Supervisor {
    pub fn start(program: &Program) -> Result<Self, Failure> {
        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        // Group 0 stands for a new process group.
        command.arg(FLAG).args(&program.argv).process_group(0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(failed)?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { child, replies, timeout: program.timeout })
    }

    /// Has the supervisor run the program on `input`. Returns `None` as soon as `cancelled` is
    /// true. The cancelled run then goes on until this handle is dropped.
    pub fn run(
        &mut self,
        input: String,
        stack: StackLimit,
        cancelled: impl Fn() -> bool,
    ) -> Result<Option<Run>, Failure> {
        let request = (input, self.timeout, stack);
        self.exchange(&request, cancelled).map_err(failed)?.transpose().map_err(|why| match why {
            RunError::CannotWriteInput(message) => Failure::Failed(message),
            RunError::CannotStart(message) => Failure::Usage(message),
        })
    }

    /// Sends a request and waits for the reply. Returns `None` if `cancelled` becomes true first.
    fn exchange(
        &mut self,
        request: &Request,
        cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<Reply>> {
        let request = serde_json::to_string(request)? + "\n";
        self.child.stdin.as_ref().ok_or(ErrorKind::BrokenPipe)?.write_all(request.as_bytes())?;
        while !is_readable(self.replies.get_ref(), POLL_INTERVAL) {
            if cancelled() {
                return Ok(None);
            }
        }
        let reply = (&mut self.replies).lines().next();
        let reply =
            reply.ok_or_else(|| io::Error::other("the process that ran it has ended"))??;
        Ok(Some(serde_json::from_str(&reply)?))
    }
}

fn failed(error: io::Error) -> Failure {
    Failure::Failed(format!("cannot watch over the program: {error}"))
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        // Drain the pipe, because the supervisor cannot exit while it is blocked on writing a long
        // reply.
        let _ = io::copy(&mut self.replies, &mut io::sink());
        let _ = self.child.wait();
    }
}

/// The supervisor process's main loop: runs the command `argv` once for each request on standard
/// input, until that input closes.
pub fn serve(argv: Vec<OsString>) -> Result<(), Failure> {
    // A termination signal must only cancel the run, so that the program's processes are still
    // killed.
    interrupt::catch()?;
    // Install a handler for SIGCHLD, which sets a flag that nothing reads. A process can inherit
    // the setting that this signal is ignored, and the system would then discard the children's
    // exit statuses.
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default()).map_err(failed)?;
    descendants::adopt_orphans();
    // Turn core files off, because shrinking a board that crashes the program takes hundreds of
    // runs.
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });

    // Each request brings its own time-out.
    let mut program = Program { argv, timeout: Duration::ZERO };
    for request in io::stdin().lines() {
        let request = request.and_then(|line| Ok(serde_json::from_str::<Request>(&line)?));
        let (input, timeout, stack_limit) = request.map_err(failed)?;
        program.timeout = timeout;
        stack::set_for_children(stack_limit);
        let Some(reply) = run_once(&program, &input).transpose() else { break };
        output::print(format!("{}\n", serde_json::json!(reply)))?;
    }
    Ok(())
}

/// Runs the program on one input. Returns `None` if the run was cancelled, because `check` closed
/// the supervisor's standard input or because a termination signal arrived.
fn run_once(program: &Program, input: &str) -> Result<Option<Run>, RunError> {
    let name = program.argv.first().map_or(OsStr::new(""), OsString::as_os_str);
    let file = input_file(input).map_err(|error| {
        let folder = std::env::temp_dir();
        RunError::CannotWriteInput(format!(
            "cannot write a temporary file in {}: {error}",
            folder.display()
        ))
    })?;
    // `check` sends nothing during a run, so standard input is readable only if it was closed.
    let cancelled = || interrupt::requested() || is_readable(io::stdin(), Duration::ZERO);
    let run = program.run(file, cancelled);
    run.map_err(|error| RunError::CannotStart(shell::cannot_run(name, &error)))
}

/// Puts the input in a temporary file. A pipe would not do: the judge passes a regular file, and
/// some correct programs rely on that, by mapping it into memory or asking for its size.
fn input_file(input: &str) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    // Unlike `write_all`, this call leaves the file's offset at the start, where the program must
    // begin to read.
    file.write_all_at(input.as_bytes(), 0)?;
    Ok(file)
}

/// Whether data or end of file arrives on the pipe within `wait`.
fn is_readable(pipe: impl AsFd, wait: Duration) -> bool {
    let mut polled = [PollFd::new(&pipe, PollFlags::IN)];
    poll(&mut polled, Timespec::try_from(wait).ok().as_ref()).is_ok_and(|ready| ready > 0)
}
