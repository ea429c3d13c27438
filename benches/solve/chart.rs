//! A bar chart of the rungs' speed-ups, for the first page of criterion's report.
//!
//! Criterion's own comparison is a violin plot, which does not suit the ladder. The rungs' times
//! are a hundredfold apart, and each time varies by only about a percent, so the violins of the
//! fastest rungs are thinner than a pixel.

use std::{fs, io};

use marble_escape::internals::bench::{self, Timing};

use crate::report::json;

/// The width of the longest bar.
const MOST_PIXELS: f64 = 420.0;

/// Inserts the chart under the heading of the `index.html` that criterion has just written.
pub fn add_to_index(ladder: &[Timing]) -> io::Result<()> {
    let path = json::folder().join("report/index.html");
    let index = fs::read_to_string(&path)?;
    fs::write(&path, index.replacen("</h2>", &format!("</h2>\n{}", chart(ladder)), 1))?;
    println!("The report is {}", path.display());
    Ok(())
}

fn chart(ladder: &[Timing]) -> String {
    let speed_up = |timing: &Timing| timing.speed_up.map_or(0.0, |it| it.median);
    let fastest = ladder.iter().map(speed_up).fold(1.0, f64::max);
    let mut columns = Vec::from_iter(ladder.iter().map(|timing| &timing.column));
    // Each column once, in order of first appearance. `dedup` alone would not do, because the
    // timings of brute force come after all the others.
    columns.sort_by_key(|column| ladder.iter().position(|timing| timing.column == **column));
    columns.dedup();

    let mut html = String::new();
    for column in columns {
        html += &format!("<h3>Speed over naive on {column}</h3>\n");
        for timing in ladder.iter().filter(|timing| timing.column == *column) {
            let (row, idea) = (&timing.row, bench::idea_of(&timing.row));
            let pixels = MOST_PIXELS * speed_up(timing) / fastest;
            // The parts are the time, and then the speed-up.
            let decimals = 1;
            let parts = timing.parts(decimals);
            html += &format!(
                "<div style='display: flex; gap: 8px; margin: 3px 0'>\
                 <span style='width: 360px'><b>{row}</b>: {idea}</span>\
                 <span style='width: {pixels:.0}px; background: #1f78b4'></span>\
                 {}, {}</div>\n",
                parts[1], parts[0]
            );
        }
    }
    html + "<h3>Criterion's pages</h3>\n"
}
