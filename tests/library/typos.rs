//! Mistyped boards in many dresses, and intact ones among noise: none vanishes or becomes another.

use marble_escape::{Board, Reader, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::embedded::{DRESSES, Dress, dressed};
use crate::reading::read;
use crate::seeded;

type Rows = Vec<String>;

/// Stands for a remark whose length differs from row to row.
const REMARK: &str = "<remark>";

const TABLE: Dress = ["<tr>\n<td>", "</td>\n</tr>\n<tr>\n<td>", "</td>\n</tr>\n", "</td><td>"];

fn dresses() -> Vec<Dress<'static>> {
    [&DRESSES[..], &[TABLE, ["", "<remark>\n", "<remark>\n", ""]]].concat()
}

/// Any size in the dress becomes that of `intact`.
fn dress_up(rows: &[String], intact: &[String], [before, between, after, cells]: Dress) -> String {
    let before = before.replace("4 6", &format!("{} {}", intact.len(), intact[0].len()));
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    let mut text = dressed(&rows, [&before, between, after, cells]);
    for len in (0..9).cycle().step_by(4).take(rows.len()) {
        text = text.replacen(REMARK, &format!(" // {}", "x".repeat(len)), 1);
    }
    text
}

fn rows_of(board: &Board) -> Rows {
    board.to_string().lines().skip(1).map(String::from).collect()
}

/// Each board's rows, or `None` for an error.
fn found_in(text: &str) -> Vec<Option<Rows>> {
    Reader::new(text.as_bytes()).map(|found| found.ok().as_ref().map(rows_of)).collect()
}

/// Whether rows spell a board, found without the reader.
fn is_board(rows: &[String]) -> bool {
    let is_rectangle = rows.iter().all(|row| row.len() == rows[0].len());
    let size = Size::new(rows.len(), rows[0].len());
    is_rectangle && size.is_ok_and(|size| Board::from_grid(size, rows.concat().as_bytes()).is_ok())
}

fn is_walls(row: &str) -> bool {
    row.bytes().all(|cell| cell == b'#')
}

/// The rows with marbles and holes, up to the nearest rows of walls. Nothing beyond those can change
/// the game, and a typo may cut it off, or leave a board the walls of its neighbour.
fn chamber(rows: &[String]) -> &[String] {
    let has_piece = |row: &String| row.contains(['O', 'R', 'B']);
    let (first, last) =
        (rows.iter().position(has_piece).unwrap(), rows.iter().rposition(has_piece).unwrap());
    let top = rows[..first].iter().rposition(|row| is_walls(row)).unwrap();
    let bottom = last + rows[last..].iter().position(|row| is_walls(row)).unwrap();
    &rows[top..=bottom]
}

fn chambers(found: &[Option<Rows>]) -> Vec<Option<&[String]>> {
    found.iter().map(|rows| rows.as_deref().map(chamber)).collect()
}

/// Beside an error too, a board is answered as it is written.
fn are_as_written(found: &[Option<Rows>], written: &[String]) -> bool {
    let mut chambers = found.iter().flatten().map(|board| chamber(board));
    chambers.all(|chamber| written.windows(chamber.len()).any(|rows| rows == chamber))
}

/// One missing, extra or wrong character.
fn mistype(row: &mut String, kind: usize, at: usize, key: char) {
    match kind {
        0 => _ = row.remove(at),
        1 => row.insert(at.max(1), key),
        _ => row.replace_range(at..=at, &key.to_string()),
    }
}

#[test]
fn no_typo_makes_a_board_of_three_rows_vanish() {
    for (dress, middle) in dresses().into_iter().flat_map(|it| [(it, "#ROB#"), (it, "###R#OB###")])
    {
        let walls = "#".repeat(middle.len());
        let rows = [walls.clone(), middle.into(), walls];
        let (intact, row) =
            (dress_up(&rows, &rows, dress), dressed(&[middle], ["", "", "", dress[3]]));
        let typos = (0..3).flat_map(|kind| "x .=\n".chars().map(move |key| (kind, key)));
        for (at, (kind, key)) in (0..row.len()).flat_map(|at| typos.clone().map(move |it| (at, it)))
        {
            let mut mistyped = row.clone();
            mistype(&mut mistyped, kind, at, key);
            let text = [&*intact, &intact.replace(&row, &mistyped), &intact].concat();
            let found = found_in(&text);
            assert!(found.contains(&None) || found.len() == 3, "{text}");
        }
    }
}

#[test]
fn no_lost_or_added_cell_makes_a_board_of_three_rows_vanish() {
    for (dress, middle) in dresses().into_iter().flat_map(|it| [(it, "#ROB#"), (it, "###R#OB###")])
    {
        let walls = "#".repeat(middle.len());
        let rows = [walls.clone(), middle.into(), walls];
        let intact = dress_up(&rows, &rows, dress);
        for (kind, key) in [(0, '-'), (1, 'x'), (1, '.'), (1, ' '), (1, '#')] {
            for at in 0..middle.len() {
                let mut mistyped = rows.clone();
                mistype(&mut mistyped[1], kind, at, key);
                let text = [&*intact, &dress_up(&mistyped, &rows, dress), &intact].concat();
                let found = found_in(&text);
                assert!(found.contains(&None) || found.len() == 3, "{text}");
            }
        }
    }
}

/// Text without a wall, with more than its share of what could pass for a board's.
fn noise(most: usize) -> impl Strategy<Value = String> {
    let likely = ["\"", "'", ",", " ", "\\n", "\t", "[", "]", "|", "// ", ".", "0", "r", "7 ", "é"];
    let any = proptest::char::range('$', '~').prop_map(String::from);
    let piece = prop_oneof![select(Vec::from(likely.map(String::from))), any];
    vec(piece, 0..=most).prop_map(|pieces| pieces.concat())
}

/// Noise without cells and digits, which no rule has a reason to refuse.
fn harmless(noise: &str) -> String {
    noise.replace(|sign: char| ".ORBorb".contains(sign) || sign.is_ascii_digit(), "")
}

/// By the first rule, `##### Title` is no row.
fn is_heading(line: &str) -> bool {
    let after = line.trim_start_matches('#');
    let is_title = after.trim_start().starts_with(|it: char| it.is_alphanumeric() || it == '_');
    (3..=6).contains(&(line.len() - after.len())) && after.starts_with([' ', '\t']) && is_title
}

proptest! {
    #![proptest_config(crate::fuzzing::config(20_000))]

    #[test]
    fn a_typo_gives_an_error_or_the_board_that_it_spells_and_leaves_the_neighbours_alone(
        seed: u64,
        sides in select(&[3..=5, 3..=12][..]),
        dress in select(dresses()),
        are_apart: bool,
        (kind, row, column) in (0..3usize, any::<Index>(), any::<Index>()),
        key in select(&['#', '.', 'O', 'R', 'x', ' ', '3', '=', '_', '\n'][..]),
    ) {
        // Where boards touch, two rows of walls mark the end of one, so they may have none inside.
        let is_plain = |rows: &Rows| are_apart || !rows[1..rows.len() - 1].iter().any(|row| is_walls(row));
        let boards = seeded(seed, sides, 1).map(|board| rows_of(&board)).filter(is_plain);
        let boards = Vec::from_iter(boards.take(3));
        let with_middle = |middle: &Rows| {
            let all = [&boards[0], middle, &boards[2]].into_iter().zip(&boards);
            let texts = Vec::from_iter(all.map(|(rows, intact)| dress_up(rows, intact, dress)));
            texts.join(if are_apart { "\n\n\n" } else { "" })
        };
        let mut expected = Vec::from_iter(boards.iter().cloned().map(Some));
        prop_assert_eq!(&found_in(&with_middle(&boards[1])), &expected, "{}", with_middle(&boards[1]));

        // A line end that comes as a cell, with its separator, splits the row: that is two slips.
        let kind = if dress[3].is_empty() || key != '\n' { kind } else { 2 };
        let mut rows = boards[1].clone();
        mistype(row.get_mut(&mut rows), kind, column.index(boards[1][0].len()), key);
        let text = with_middle(&rows);
        let found = found_in(&text);
        if is_board(&rows) {
            expected[1] = Some(rows.clone());
        }
        if are_apart && is_board(&rows) {
            prop_assert_eq!(&found, &expected, "{}", text);
        } else if !found.contains(&None) {
            prop_assert_eq!(chambers(&found), chambers(&expected), "{}", text);
        } else if are_apart {
            prop_assert_eq!([found.first(), found.last()], [expected.first(), expected.last()], "{}", text);
        }
        prop_assert!(are_as_written(&found, &[&boards[0][..], &rows, &boards[2]].concat()), "{}", text);
    }

    #[test]
    fn a_board_among_noise_is_read_as_it_is_or_refused_for_a_reason(
        seed: u64,
        noises in [noise(6), noise(6), noise(4), noise(4)],
        (line_end, mark) in select(&[("", ""), ("\n", ""), ("\n\n", ""), ("\r\n", "# "), ("\n", "#")][..]),
        separator in prop_oneof![2 => Just(String::new()), 1 => noise(3)],
        is_harmless: bool,
        is_sized: bool,
    ) {
        let board = seeded(seed, 3..=10, 2).next().unwrap();
        let rows = rows_of(&board);
        let [before, after, prefix, suffix] = noises.map(|it| if is_harmless { harmless(&it) } else { it });
        // By the first rule, a separator has none of these.
        let separator = if is_harmless { harmless(&separator) } else { separator.replace(['.', 'O', 'R', 'B'], "") };
        let between = format!("{suffix}{line_end}{mark}{prefix}");
        let size = if is_sized { format!("4 6{between}") } else { String::new() };
        let start = format!("{before}{mark}{prefix}{size}");
        let text = dress_up(&rows, &rows, [&start, &between, &(suffix + &after), &separator]);

        let blanks = |text: &str| text.replace('\t', " ");
        let are_rows_joined = blanks(&between) == blanks(&separator) || between.is_empty();
        let is_mark_a_wall = blanks(&format!("{mark}{prefix}")) == blanks(&format!("#{separator}"));
        let written = Vec::from_iter(rows.iter().map(|row| format!("{}{row}", "#".repeat(is_mark_a_wall.into()))));
        let found = found_in(&text);
        if is_harmless && !are_rows_joined && !is_mark_a_wall && !text.lines().any(is_heading) {
            prop_assert_eq!(found, [Some(rows)], "{}", text);
        } else {
            prop_assert!(are_as_written(&found, &written), "{}", text);
            prop_assert!(found.contains(&None) || chambers(&found) == [Some(chamber(&written))], "{}", text);
            prop_assert!(!read(&text)[0].contains("NoBoard"), "{}", text);
        }
    }
}
