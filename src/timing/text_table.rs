//! Lays out timings as text, with a row for each solver and a column for each workload.

use super::table::Timing;

/// Formats timings as a header line and then one line for each row. `title` heads the rows' names.
///
/// `parts_of` gives the parts of a cell, such as the time and the speed-up, and each part is
/// aligned within its column. `remark` gets a row's name, and returns text for the end of that
/// row's line.
pub fn text_table(
    title: &str,
    timings: &[Timing],
    parts_of: impl Fn(&Timing) -> Vec<String>,
    remark: impl Fn(&str) -> &'static str,
) -> String {
    let rows = distinct(timings.iter().map(|timing| &*timing.row));
    let names = rows.iter().map(|row| row.escape_debug().to_string());
    let mut lines: Vec<_> = [title.to_owned()].into_iter().chain(names).collect();
    let name_width = widest(&lines);
    lines.iter_mut().for_each(|line| *line = format!("{line:name_width$}"));

    for column in distinct(timings.iter().map(|timing| &*timing.column)) {
        let find = |row: &&str| timings.iter().find(|it| it.row == *row && it.column == column);
        let parts = rows.iter().map(|row| find(row).map_or(Vec::new(), &parts_of));
        let mut cells = aligned(&parts.collect::<Vec<_>>());
        cells.insert(0, column.to_owned());
        let width = widest(&cells);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &format!("   {cell:>width$}");
        }
    }
    for (line, row) in lines[1..].iter_mut().zip(rows) {
        *line += &format!("   {}", remark(row));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Joins the parts of each cell of a column. Each part is padded to the width of the widest part
/// that has the same index in any cell.
fn aligned(cells: &[Vec<String>]) -> Vec<String> {
    let most_parts = cells.iter().map(Vec::len).max().unwrap_or(0);
    let join = |parts: &Vec<String>| {
        let padded = (0..most_parts).map(|position| {
            let width = widest(cells.iter().filter_map(|cell| cell.get(position)));
            format!("{:>width$}", parts.get(position).map_or("", String::as_str))
        });
        padded.collect::<Vec<_>>().join(" ")
    };
    cells.iter().map(join).collect()
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}

/// The names without duplicates, in the order in which they first appear.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    distinct
}
