//! Opens the input files that the command line names, one after the other.
//!
//! [`Files::boards`] parses the files into boards. [`Files::sources`] gives their bytes instead,
//! for `solve`, which parses on several threads.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use marble_escape::{Board, ParseError, ReadError, Reader};

use crate::failure::Failure;
use crate::terminal;

/// The smallest file that gets a progress bar. A shorter file is finished before anyone could read
/// the bar.
const LONG_FILE_BYTES: u64 = 16 << 20;

#[derive(clap::Args, Default)]
pub struct Files {
    /// Files of boards; standard input for none or -
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl Files {
    /// A single file, for `check --boards`. That command is compiled only on Unix.
    #[cfg(unix)]
    pub fn only(path: &Path) -> Self {
        Self { paths: vec![path.into()] }
    }

    /// The bytes of each file, or of standard input if no file was named. A file is opened only
    /// when the iterator reaches it.
    pub fn sources(&self) -> impl Iterator<Item = Result<Source, Failure>> {
        let standard_input = self.paths.is_empty().then_some(Path::new("-"));
        self.paths.iter().map(PathBuf::as_path).chain(standard_input).map(open)
    }

    /// The boards of all the files in order, with an error in the place of each invalid board or
    /// unreadable file.
    pub fn boards(&self) -> impl Iterator<Item = Result<Board, Failure>> {
        self.sources().flat_map(|source| {
            // Exactly one of the two is `Some`. Chaining both gives one iterator type, whether the
            // file could be opened or not.
            let (source, failure) =
                source.map_or_else(|failure| (None, Some(failure)), |source| (Some(source), None));
            let boards = source.into_iter().flat_map(|(reporter, bytes)| {
                Reader::new(bytes).map(move |found| match found {
                    Ok(board) => Ok(board),
                    Err(ReadError::Parse(error)) => Err(reporter.invalid_input(error)),
                    Err(error) => Err(reporter.cannot_read(error)),
                })
            });
            boards.chain(failure.map(Err))
        })
    }
}

/// An open input, and the reporter for its errors and progress.
pub type Source = (InputReporter, Box<dyn Read + Send>);

fn open(path: &Path) -> Result<Source, Failure> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter end" } else { "Ctrl-D ends" };
            terminal::print_stderr(format!(
                "Type or paste a board; {end} the input. For the commands, see --help."
            ));
        }
        // The path only serves to find the length, in case standard input is redirected from a
        // file.
        return Ok(with_progress("<stdin>".into(), io::stdin(), Path::new("/dev/stdin")));
    }
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok(with_progress(name, file, path)),
        Err(error) => Err(InputReporter { name, bar: None }.cannot_read(error)),
    }
}

/// Makes a [`Source`], with a progress bar if the file at `path` is long and the bar would be seen.
fn with_progress(name: String, bytes: impl Read + Send + 'static, path: &Path) -> Source {
    // If the answers scroll by on the terminal, they already show the progress.
    let wants_bar = io::stderr().is_terminal() && !io::stdout().is_terminal();
    let len = wants_bar.then(|| fs::metadata(path).ok()).flatten().map(|file| file.len());
    let bar = len.filter(|&len| len >= LONG_FILE_BYTES).map(terminal::progress_bar);
    let bytes: Box<dyn Read + Send> = match &bar {
        Some(bar) => {
            Box::new(bar.clone().with_message(terminal::escape_unprintable(&name)).wrap_read(bytes))
        }
        None => Box::new(bytes),
    };
    (InputReporter { name, bar }, bytes)
}

/// What the user sees of one input: its name in error messages, and its progress bar.
pub struct InputReporter {
    name: String,
    bar: Option<ProgressBar>,
}

impl InputReporter {
    pub fn invalid_input(&self, error: ParseError) -> Failure {
        Failure::InvalidInput { source: self.name.clone(), error }
    }

    pub fn cannot_read(&self, error: impl std::fmt::Display) -> Failure {
        Failure::Failed(format!("cannot read {}: {error}", self.name))
    }

    /// Prints a failure. The progress bar is hidden meanwhile, so that the two do not mix on one
    /// line.
    pub fn report(&self, failure: &Failure) {
        match &self.bar {
            Some(bar) => bar.suspend(|| failure.report()),
            None => failure.report(),
        }
    }

    /// Removes the progress bar. Waiting for the bar to be dropped is not enough, because other
    /// threads may still hold the input when the program ends.
    pub fn end_progress(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
