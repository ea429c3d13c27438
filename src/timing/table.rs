//! Turns the stopwatch's times into a table of speed-ups. The [`stopwatch`] works in *rounds*. In
//! each round, every case runs for one *slice* of about 10 ms.
//!
//! Every figure is a median, with a spread from the interquartile range, because a few disturbed
//! rounds hardly move either. For example, take these seven speed-ups, in sorted order:
//!
//! ```text
//!   9.0   9.6   9.9   10.0   10.1   10.4   14.0
//!         lower       median        upper
//!         quartile                  quartile
//! ```
//!
//! The spread is (10.4 − 9.6) / 2 / 10.0, so the table shows `10.0x ±4%`.

use std::fmt;

use super::case::{BATCH, Case};
use super::stopwatch::{self, CLOCK, SLICE};
use super::text_table::text_table;

/// The number of rounds in a race.
pub(super) const ROUNDS: u32 = 15;

/// The name of the reference row. A speed-up compares a case with this row in the same column.
pub const NAIVE: &str = "naive";
/// The name of the reference row in a [`race_pair`](super::race_pair).
pub(super) const BEFORE: &str = "before";

/// The results of a [`race`](super::race). Its `Display` text is a table of times and speed-ups.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) cells: Vec<Timing>,
    /// The name of the row that the other rows are compared with.
    reference: &'static str,
    /// How many decimals a speed-up is printed with.
    decimals: usize,
}

/// The measurements of one case, which make one cell of a [`Table`].
#[derive(Clone, Debug)]
pub struct Timing {
    /// The name of what was timed.
    pub row: String,
    /// The name of the workload.
    pub column: String,
    /// How many distinct items the case has.
    pub items: usize,
    /// The speed-up over the reference row in the same column, or `None` if the column lacks that
    /// row.
    pub speed_up: Option<Estimate>,
    /// The nanoseconds per item in each round.
    rounds: Vec<f64>,
}

/// A summary of the values that one quantity, such as a time or a speed-up, had in all rounds.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The median of the rounds.
    pub median: f64,
    /// Half the interquartile range, as a fraction of the median.
    pub spread: f64,
}

impl Table {
    /// The speed-up of a row, such as `bitboard`, in a column, such as `random`. It is relative to
    /// `naive`, or to `before` in the table of a [`race_pair`](super::race_pair). Returns `None` if
    /// the table has no such cell.
    pub fn speed_up(&self, row: &str, column: &str) -> Option<f64> {
        Some(self.cell(row, column)?.speed_up?.median)
    }

    pub(crate) fn measure(cases: &[&Case], rounds: u32) -> Self {
        Self::of(cases, stopwatch::time_interleaved(cases, rounds), NAIVE)
    }

    pub(super) fn measure_pair(cases: &[&Case]) -> Self {
        Self { decimals: 2, ..Self::of(cases, stopwatch::time_interleaved(cases, ROUNDS), BEFORE) }
    }

    fn of(cases: &[&Case], times: Vec<Vec<f64>>, reference: &'static str) -> Self {
        let timing = |(case, rounds): (&&Case, _)| {
            let (row, column) = (case.row.clone(), case.column.clone());
            Timing { row, column, items: case.items, speed_up: None, rounds }
        };
        let cells = cases.iter().zip(times).map(timing).collect();
        let table = Self { cells, reference, decimals: 1 };
        let with_speed_up = |cell: &Timing| Timing {
            speed_up: table.cell(reference, &cell.column).map(|other| cell.speed_over(other)),
            ..cell.clone()
        };
        Self { cells: table.cells.iter().map(with_speed_up).collect(), ..table }
    }

    fn cell(&self, row: &str, column: &str) -> Option<&Timing> {
        self.cells.iter().find(|cell| cell.row == row && cell.column == column)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}",
            text_table("per board", &self.cells, |it| it.parts(self.decimals), |_| "")
        )?;
        writeln!(
            f,
            "Text in and answer out, with a limit of 10 tilts unless a column names another."
        )?;
        f.write_str(&method_notes(&self.cells, self.reference))
    }
}

/// The notes under a table. They say how the figures were measured, and which figures are rough
/// because a slow case got fewer boards or fewer rounds.
pub fn method_notes(cells: &[Timing], reference: &str) -> String {
    let rounds = cells.iter().map(|cell| cell.rounds.len()).max().unwrap_or(0);
    let mut notes = format!(
        "x: times as fast as {reference}, the median of {rounds} paired ratios. ±: half their \
         interquartile range.\n\
         The solvers take turns on one thread, in slices of {SLICE:?} of {CLOCK}.\n"
    );
    if cells.iter().any(|cell| cell.row.starts_with(BATCH)) {
        notes += &format!("A {BATCH} row gets many boards in one call.\n");
    }
    for cell in cells {
        let in_reference = |other: &&Timing| other.row == reference && other.column == cell.column;
        let all_items = cells.iter().find(in_reference).map_or(0, |other| other.items);
        let (row, items) = (cell.row.escape_debug(), cell.items);
        let note = if items < all_items {
            format!("{row} is slow, so it got a sample of {items} boards.\n")
        } else if cell.rounds.len() < rounds {
            format!("{row} is slow, so it got fewer rounds.\n")
        } else {
            continue;
        };
        if !notes.contains(&note) {
            notes += &note;
        }
    }
    notes
}

impl Timing {
    /// The nanoseconds for one item.
    pub fn nanoseconds(&self) -> Estimate {
        Estimate::of(self.rounds.clone())
    }

    /// How many times as fast this case was as `other`, which must come from the same measurement.
    /// The ratios are taken within each round, so a change in the machine's speed cancels out. A
    /// slow case runs only in the first rounds, and only the rounds that both cases ran are used.
    pub fn speed_over(&self, other: &Self) -> Estimate {
        Estimate::of(
            other.rounds.iter().zip(&self.rounds).map(|(other, own)| other / own).collect(),
        )
    }

    /// The time, the speed-up and the speed-up's spread, formatted for a table. A case without a
    /// speed-up has only the time.
    pub fn parts(&self, decimals: usize) -> Vec<String> {
        let time = match self.nanoseconds().median {
            time @ ..100.0 => format!("{time:.1} ns"),
            time @ ..1e5 => format!("{time:.0} ns"),
            time => format!("{:.2} ms", time / 1e6),
        };
        let Some(Estimate { median, spread }) = self.speed_up else { return vec![time] };
        // A very slow case gets four decimals, so that its speed-up does not print as 0.0.
        let speed_up = format!("{median:.*}x", if median < 0.1 { 4 } else { decimals });
        let has_spread = self.rounds.len() > 1;
        let spread = if has_spread { format!("±{:.0}%", 100.0 * spread) } else { String::new() };
        vec![time, speed_up, spread]
    }
}

impl Estimate {
    fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let (quarter, median) = (values.len() / 4, values[values.len() / 2]);
        let interquartile_range = values[values.len() - 1 - quarter] - values[quarter];
        Self { median, spread: interquartile_range / 2.0 / median }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(slow: [f64; 15], fast: [f64; 15]) -> Table {
        let case = |row, items| Case::new([row, "random"], items, |_| (), |_, ()| true);
        Table::of(
            &[&case("naive", 100), &case("fast\u{7}", 40)],
            vec![slow.into(), fast.into()],
            NAIVE,
        )
    }

    #[test]
    fn neither_a_slow_phase_nor_a_lucky_slice_moves_the_ratio() {
        // The machine halves its speed in the middle of round 7, and one slice is far too quick.
        let slow = std::array::from_fn(|round| if round <= 7 { 1200.0 } else { 2400.0 });
        let mut fast = std::array::from_fn(|round| if round < 7 { 100.0 } else { 200.0 });
        fast[0] = 25.0;
        assert_eq!(table(slow, fast).speed_up("fast\u{7}", "random"), Some(12.0));
    }

    #[test]
    fn a_table_shows_the_spread_the_estimator_and_any_sample() {
        let slow = std::array::from_fn(|round| 930.0 + 10.0 * round as f64);
        let text = table(slow, [100.0; 15]).to_string();
        let row: Vec<_> = text.lines().nth(2).unwrap().split_whitespace().collect();
        assert_eq!(row, [r"fast\u{7}", "100", "ns", "10.0x", "±4%"]);
        assert!(text.contains("the median of 15 paired ratios"));
        assert!(text.ends_with("fast\\u{7} is slow, so it got a sample of 40 boards.\n"));
    }
}
