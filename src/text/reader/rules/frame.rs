//! Rule 3: a board is the longest series of aligned rows that starts and ends with a row of walls,
//! and is not all walls.
//!
//! Boards may follow each other with nothing between them, and then all their rows are aligned. A
//! second marble of one colour shows that a second board has begun. If there is no place to split
//! the two, there is no board, and the rows become an error by rule 4 or 5.

use super::alignment::RowWithGap;

/// The rows of the board at the start of a series of aligned rows, if there is such a board.
pub fn board_of(series: &[RowWithGap]) -> Option<&[RowWithGap]> {
    if !series.first()?.row.is_walls {
        return None;
    }
    let rows = match repeated_marble(series) {
        Some(second) => up_to_last_double_walls(&series[..second])?,
        None => up_to_last_walls(series)?,
    };
    rows.iter().any(|entry| !entry.row.is_walls).then_some(rows)
}

/// The index of the first row that has a marble whose colour has already occurred in a row above
/// it.
pub fn repeated_marble(series: &[RowWithGap]) -> Option<usize> {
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

/// The rows up to the last row of walls. Of `##### #ROB# ##### #...#`, those are the first three.
fn up_to_last_walls(series: &[RowWithGap]) -> Option<&[RowWithGap]> {
    let bottom = series.iter().rposition(|entry| entry.row.is_walls)?;
    Some(&series[..=bottom])
}

/// The last two neighbouring rows of walls are this board's bottom and the next board's top. This
/// gives the rows up to that bottom. Of `##### #ROB# ##### #####`, those are the first three.
fn up_to_last_double_walls(series: &[RowWithGap]) -> Option<&[RowWithGap]> {
    let bottom =
        series.windows(2).rposition(|pair| pair[0].row.is_walls && pair[1].row.is_walls)?;
    Some(&series[..=bottom])
}
