//! Rule 3: a board is the longest series of rows in step that starts and ends with a row of walls,
//! and is not all walls.

use super::alignment::RowWithGap;

/// The board at the start of a series in step.
pub fn board_of(series: &[RowWithGap]) -> Option<&[RowWithGap]> {
    if !series.first()?.row.is_walls {
        return None;
    }
    let rows = match second_marble(series) {
        Some(second) => up_to_last_double_walls(&series[..second])?,
        None => up_to_last_walls(series)?,
    };
    rows.iter().any(|entry| !entry.row.is_walls).then_some(rows)
}

/// The first row with a marble whose colour a row above it has.
pub fn second_marble(series: &[RowWithGap]) -> Option<usize> {
    let mut has_red = false;
    let mut has_blue = false;
    for (at, RowWithGap { row, .. }) in series.iter().enumerate() {
        if has_red && row.has_red || has_blue && row.has_blue {
            return Some(at);
        }
        has_red |= row.has_red;
        has_blue |= row.has_blue;
    }
    None
}

/// `##### #ROB# ##### #...#` gives the first three.
fn up_to_last_walls(series: &[RowWithGap]) -> Option<&[RowWithGap]> {
    let bottom = series.iter().rposition(|entry| entry.row.is_walls)?;
    Some(&series[..=bottom])
}

/// The next board starts with walls of its own: `##### #ROB# ##### #####` gives the first three.
fn up_to_last_double_walls(series: &[RowWithGap]) -> Option<&[RowWithGap]> {
    let bottom =
        series.windows(2).rposition(|pair| pair[0].row.is_walls && pair[1].row.is_walls)?;
    Some(&series[..=bottom])
}
