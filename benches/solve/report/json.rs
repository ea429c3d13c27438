//! Writes the results to `speed-ups.json`, and reads and writes baselines. A baseline is the
//! results of an earlier run, saved under a name in the same format. `docs/benchmarks.md` lists the
//! fields.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use marble_escape::internals::bench::{Estimate, NAIVE, Timing};
use serde_json::{Value, json};

use super::change::Change;
use super::{Report, Table};

/// The JSON fields that together identify a case. `group` is criterion's name for a table.
const NAME: [&str; 3] = ["group", "row", "column"];

/// Criterion's output folder. Unless `CRITERION_HOME` is set, it comes from this program's path:
/// `target/release/deps/solve` gives `target/criterion`.
pub fn folder() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    let target = program.ancestors().nth(3).unwrap_or(Path::new("target"));
    env::var_os("CRITERION_HOME").map_or_else(|| target.join("criterion"), PathBuf::from)
}

fn baseline_file(name: &str) -> PathBuf {
    folder().join("speed-ups").join(format!("{name}.json"))
}

/// The cases of a baseline.
pub struct SavedCases {
    pub name: String,
    cases: Vec<Value>,
}

impl SavedCases {
    pub fn load(name: &str) -> Result<Self, String> {
        let load = || -> io::Result<_> {
            let mut saved: Value = serde_json::from_slice(&fs::read(baseline_file(name))?)?;
            // A missing field becomes `null`, which is an error here.
            Ok(serde_json::from_value(saved.get_mut("cases").map(Value::take).into())?)
        };
        let cases = load().map_err(|error| {
            format!(
                "cannot read the baseline {name:?}: {error}. Save it with --save-baseline {name}"
            )
        })?;
        Ok(Self { name: name.into(), cases })
    }

    /// The change in a case's time since this baseline, or `None` if the baseline lacks the case.
    /// It is computed from the case's speed over `naive` in each run, which cancels a change in the
    /// machine's own speed. Only `naive` itself is compared by its time.
    pub(super) fn change_of(&self, table: &Table, timing: &Timing) -> Option<Change> {
        let saved = self.find(table, timing)?;
        if timing.row == NAIVE {
            return Some(Change::of_naive(saved["ns"].as_f64()?, timing.nanoseconds().median));
        }
        let (median, spread) =
            (saved["over_naive"].as_f64()?, saved["over_naive_spread"].as_f64()?);
        Some(Change::between(Estimate { median, spread }, table.speed_over_naive(timing)))
    }

    /// The description of the boards that the baseline's case was timed on.
    pub(super) fn workload_of(&self, table: &Table, timing: &Timing) -> Option<&str> {
        self.find(table, timing)?["workload"].as_str()
    }

    fn find(&self, table: &Table, timing: &Timing) -> Option<&Value> {
        let name = [table.group, &timing.row, &timing.column];
        self.cases.iter().find(|case| NAME.map(|field| &case[field]) == name)
    }
}

/// Writes `speed-ups.json`, and also the baseline if the run saves one.
pub fn save(report: &Report) -> io::Result<()> {
    let of_table =
        |table: &Table| Vec::from_iter(table.timings.iter().map(|it| case(report, table, it)));
    let mut cases: Vec<_> = report.tables.iter().flat_map(of_table).collect();
    write(&folder().join("speed-ups.json"), report, &cases)?;

    let Some(name) = &report.save_as else { return Ok(()) };
    // A filtered run replaces only the cases that it ran, and keeps the baseline's other cases. A
    // baseline that cannot be read is replaced whole, as the error message of `load` advises.
    let mut kept = SavedCases::load(name).map_or(Vec::new(), |saved| saved.cases);
    kept.retain(|old| !cases.iter().any(|new| NAME.iter().all(|field| old[field] == new[field])));
    cases.extend(kept);
    write(&baseline_file(name), report, &cases)
}

fn case(report: &Report, table: &Table, timing: &Timing) -> Value {
    let (time, over_naive) = (timing.nanoseconds(), table.speed_over_naive(timing));
    let change = report.baseline.as_ref().and_then(|saved| saved.change_of(table, timing));
    json!({
        "group": table.group,
        "row": timing.row,
        "column": timing.column,
        "workload": report.workload_of(&timing.column).map(|workload| &workload.description),
        "items": timing.items,
        "ns": time.median,
        "ns_spread": time.spread,
        "speed_up": timing.speed_up.map(|speed_up| speed_up.median),
        "speed_up_spread": timing.speed_up.map(|speed_up| speed_up.spread),
        "over_naive": over_naive.median,
        "over_naive_spread": over_naive.spread,
        "change": change.map(|change| change.in_time),
        "beyond_noise": change.map(|change| change.is_beyond_noise),
    })
}

fn write(path: &Path, report: &Report, cases: &[Value]) -> io::Result<()> {
    let all = json!({
        "cpu": report.machine.cpu,
        "backend": report.machine.backend,
        "compiler": report.machine.compiler,
        "baseline": report.baseline.as_ref().map(|saved| &saved.name),
        "cases": cases,
    });
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, format!("{all:#}\n"))
}
