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

/// As the first argument, this makes the program a keeper. The user's command follows.
pub const FLAG: &str = "--internal-supervisor";

/// A request and its reply are each a line of JSON. The request has the input and the run's limits,
/// and the reply has the run, or why there is none.
type Request = (String, Duration, StackLimit);
type Reply = Result<Run, RunError>;

/// Each has its message. Only `check` prints one, as all keepers may meet the same fault.
#[derive(Serialize, Deserialize)]
enum RunError {
    CannotWriteInput(String),
    CannotStart(String),
}

pub struct Supervisor {
    child: Child,
    replies: BufReader<ChildStdout>,
    timeout: Duration,
}

impl Supervisor {
    pub fn start(program: &Program) -> Result<Self, Failure> {
        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        command.arg(FLAG).args(&program.argv).process_group(0);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(failed)?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { child, replies, timeout: program.timeout })
    }

    /// `None` once `cancelled` holds. The run then goes on until the keeper is dropped.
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
        // The keeper cannot end while a long reply waits to be read.
        let _ = io::copy(&mut self.replies, &mut io::sink());
        let _ = self.child.wait();
    }
}

/// The keeper's own side.
pub fn serve(argv: Vec<OsString>) -> Result<(), Failure> {
    interrupt::catch()?;
    // If SIGCHLD were ignored, the system would throw exit statuses away.
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default()).map_err(failed)?;
    descendants::adopt_orphans();
    // Shrinking a crash runs the program hundreds of times, and each run could leave a core file.
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });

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

/// `None` if `check` has lost interest.
fn run_once(program: &Program, input: &str) -> Result<Option<Run>, RunError> {
    let name = program.argv.first().map_or(OsStr::new(""), OsString::as_os_str);
    let file = input_file(input).map_err(|error| {
        let folder = std::env::temp_dir();
        RunError::CannotWriteInput(format!(
            "cannot write a temporary file in {}: {error}",
            folder.display()
        ))
    })?;
    let cancelled = || interrupt::requested() || is_readable(io::stdin(), Duration::ZERO);
    let run = program.run(file, cancelled);
    run.map_err(|error| RunError::CannotStart(shell::cannot_run(name, &error)))
}

/// The judge passes a regular file, and right programs rely on that: they map it, or ask for its size.
fn input_file(input: &str) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(input.as_bytes(), 0)?;
    Ok(file)
}

/// Whether data, or the pipe's end, arrives within `wait`.
fn is_readable(pipe: impl AsFd, wait: Duration) -> bool {
    let mut polled = [PollFd::new(&pipe, PollFlags::IN)];
    poll(&mut polled, Timespec::try_from(wait).ok().as_ref()).is_ok_and(|ready| ready > 0)
}
