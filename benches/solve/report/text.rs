//! Formats the text that ends a run: the tables, and the notes that explain their machine, their
//! workloads and their method.

use marble_escape::internals::bench::{self, NAIVE, Timing};

use super::change::NOISE;
use super::{Report, Table};
use crate::group::LADDER;

pub fn of(report: &Report) -> String {
    let machine = &report.machine;
    let mut text = format!(
        "\nMeasured on {}, with {}. The default back end is {}.\n",
        machine.cpu, machine.compiler, machine.backend
    );
    for table in &report.tables {
        text += &format!("\n{}: {}\n{}", table.group, table.legend, table_text(report, table));
    }
    let timings: Vec<_> = report.tables.iter().flat_map(|table| table.timings.clone()).collect();
    text += "\n";
    for workload in &report.workloads {
        let uses_workload = |timing: &Timing| {
            report.workload_of(&timing.column).is_some_and(|it| it.name == workload.name)
        };
        if timings.iter().any(uses_workload) {
            text += &format!("{}: {}.\n", workload.name, workload.description);
        }
    }
    text + &bench::method_notes(&timings, NAIVE) + &notes_on_changes(report)
}

/// Formats one table. Each row of the ladder normally ends with the rung's idea. With a baseline,
/// each cell also shows its change, and the ideas are left out to make room.
fn table_text(report: &Report, table: &Table) -> String {
    let parts_of = |timing: &Timing| {
        let decimals = 1;
        let mut parts = timing.parts(decimals);
        if let Some(change) = report.baseline.as_ref().and_then(|it| it.change_of(table, timing)) {
            parts.extend([change.to_string(), change.mark().into()]);
        }
        parts
    };
    let has_ideas = table.group == LADDER && report.baseline.is_none();
    bench::text_table("time for one", &table.timings, parts_of, |row| {
        if has_ideas { bench::idea_of(row) } else { "" }
    })
}

fn notes_on_changes(report: &Report) -> String {
    let Some(baseline) = &report.baseline else { return String::new() };
    let mut notes = format!(
        "+N%: the change in time since the baseline `{}`. The machine's drift, which is the change \
         of {NAIVE}, is taken out.\nA change is marked with a word only if it is beyond the noise: \
         {:.0}%, or the two runs' spreads together.\n",
        baseline.name,
        100.0 * NOISE
    );
    let has_other_boards = |table: &Table| {
        table.timings.iter().any(|timing| {
            let now = report.workload_of(&timing.column).map(|it| &*it.description);
            baseline.workload_of(table, timing).is_some_and(|before| Some(before) != now)
        })
    };
    if report.tables.iter().any(has_other_boards) {
        notes += "Take care: the baseline was timed on other boards, or with another limit.\n";
    }
    notes
}
