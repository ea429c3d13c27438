//! The boards of the files on the command line, one file after the other.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use marble_escape::{Board, ReadError, Reader};

use crate::failure::Failure;
use crate::terminal;

/// A shorter file is done before a progress bar could be read.
const LONG_FILE_BYTES: u64 = 16 << 20;

#[derive(clap::Args, Default)]
pub struct Files {
    /// Files of boards; standard input for none or -
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl Files {
    pub fn boards(&self) -> Boards {
        let paths = if self.paths.is_empty() { vec!["-".into()] } else { self.paths.clone() };
        Boards { paths: paths.into_iter(), source: None }
    }
}

pub struct Boards {
    paths: std::vec::IntoIter<PathBuf>,
    source: Option<Source>,
}

struct Source {
    name: String,
    reader: Reader<Box<dyn Read + Send>>,
    bar: Option<ProgressBar>,
}

impl Boards {
    /// Whether the next item comes without waiting for input.
    pub fn is_ready(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.reader.ready() > 0)
    }

    /// Reports a failure without tearing the progress bar.
    pub fn report(&self, failure: &Failure) {
        match self.source.as_ref().and_then(|source| source.bar.as_ref()) {
            Some(bar) => bar.suspend(|| failure.report()),
            None => failure.report(),
        }
    }
}

impl Iterator for Boards {
    type Item = Result<Board, Failure>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(Source { name, reader, .. }) = &mut self.source {
                match reader.next() {
                    Some(Ok(board)) => return Some(Ok(board)),
                    Some(Err(ReadError::Parse(error))) => {
                        return Some(Err(Failure::Refused { source: name.clone(), error }));
                    }
                    Some(Err(error)) => return Some(Err(cannot_read(name, error))),
                    None => self.source = None,
                }
            }
            match Source::open(&self.paths.next()?) {
                Ok(source) => self.source = Some(source),
                Err(failure) => return Some(Err(failure)),
            }
        }
    }
}

impl Source {
    fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                terminal::note(
                    "Type or paste a board; Ctrl-D ends the input. For the commands, see --help.",
                );
            }
            return Ok(Self::new("<stdin>".into(), io::stdin(), Path::new("/dev/stdin")));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| cannot_read(&name, error))?;
        Ok(Self::new(name, file, path))
    }

    fn new(name: String, bytes: impl Read + Send + 'static, path: &Path) -> Self {
        // Answers that scroll by on the same terminal show the progress themselves.
        let wants_bar = io::stderr().is_terminal() && !io::stdout().is_terminal();
        let len = wants_bar.then(|| fs::metadata(path).ok()).flatten().map(|file| file.len());
        let bar = len.filter(|&len| len >= LONG_FILE_BYTES).map(terminal::progress_bar);
        let bytes: Box<dyn Read + Send> = match &bar {
            Some(bar) => {
                Box::new(bar.clone().with_message(terminal::printable(&name)).wrap_read(bytes))
            }
            None => Box::new(bytes),
        };
        Self { name, reader: Reader::new(bytes), bar }
    }
}

fn cannot_read(name: &str, error: impl std::fmt::Display) -> Failure {
    Failure::Failed(format!("cannot read {name}: {error}"))
}
