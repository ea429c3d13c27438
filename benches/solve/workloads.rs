//! Chooses the boards for the ladder: the three seeded workloads, or the user's own file if an
//! environment variable names one.

use std::env;
use std::fs::File;
use std::path::Path;

use marble_escape::internals::bench::{Workload, with_limit};
use marble_escape::{Board, Limit, Reader};

const OWN_BOARDS: &str = "MARBLE_ESCAPE_BENCH_BOARDS";
const OWN_LIMIT: &str = "MARBLE_ESCAPE_BENCH_LIMIT";
/// With fewer boards than this, the branch predictor can memorise them, so the report has a
/// warning.
const ENOUGH_BOARDS: usize = 1000;

pub struct MainWorkloads {
    pub workloads: Vec<Workload>,
    pub limit: Limit,
}

impl MainWorkloads {
    pub fn from_environment() -> Result<Self, String> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        match (variable(OWN_BOARDS), variable(OWN_LIMIT)) {
            (Some(path), limit) => {
                let limit =
                    limit.map_or(Ok(Limit::JUDGE), |it| parse_limit(&it.to_string_lossy()))?;
                Ok(Self { workloads: vec![own(read_boards(path.as_ref())?, limit)], limit })
            }
            (None, Some(_)) => Err(format!("{OWN_LIMIT} is for your own boards: set {OWN_BOARDS}")),
            (None, None) => {
                let workloads = vec![Workload::random(), Workload::deep(), Workload::wide()];
                Ok(Self { workloads, limit: Limit::JUDGE })
            }
        }
    }
}

pub fn read_boards(path: &Path) -> Result<Vec<Board>, String> {
    let failure = |error: &dyn std::fmt::Display| format!("cannot read {path:?}: {error}");
    let file = File::open(path).map_err(|error| failure(&error))?;
    Reader::new(file).collect::<Result<_, _>>().map_err(|error| failure(&error))
}

fn parse_limit(text: &str) -> Result<Limit, String> {
    match (text, text.parse()) {
        ("none", _) => Ok(Limit::NONE),
        (_, Ok(tilts)) => Ok(Limit::at_most(tilts)),
        _ => Err(format!("{OWN_LIMIT} must be a number of tilts or `none`, not {text:?}")),
    }
}

/// The workload of the user's boards. Its description says how many boards have no win within the
/// limit.
fn own(boards: Vec<Board>, limit: Limit) -> Workload {
    let (in_file, mut own) = (boards.len(), Workload::own(boards));
    let timed = own.boards.len();
    let without_win = |limit| (0..timed).filter(|&i| own.answer(i, limit).is_none()).count();
    let mut lines = vec![format!(
        "{timed} of the {in_file} boards in your file; {}, {} of them have no win",
        with_limit(limit),
        without_win(limit)
    )];
    let cut_short = without_win(limit) - without_win(Limit::NONE);
    if cut_short > 0 {
        lines.push(format!(
            "{cut_short} need more tilts: {OWN_LIMIT}=none times their whole search"
        ));
    }
    if timed < ENOUGH_BOARDS {
        lines.push("the CPU learns so few boards by heart, which flatters the lower rungs".into());
    }
    own.description = lines.join(";\n    ");
    own
}
