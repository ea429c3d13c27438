//! Boards inside code and data: read where that is safe, refused where not, and never skipped.

use marble_escape::internals::probes;
use marble_escape::{Board, Limit, ReadError, Reader, Size, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::reading::read;
use crate::seeded;

/// The rows of the board that [`read`] calls `ok`.
const ROWS: [&str; 4] = ["######", "#R..O#", "#.#.B#", "######"];

/// What stands before the first row, between two rows, after the last, and between two cells.
type Dress<'a> = [&'a str; 4];

fn dressed(rows: &[&str], [before, between, after, between_cells]: Dress) -> String {
    let row = |row: &&str| Vec::from_iter(row.chars().map(String::from)).join(between_cells);
    format!("{before}{}{after}", Vec::from_iter(rows.iter().map(row)).join(between))
}

const DRESSES: [Dress; 25] = [
    ["# ", " (a remark)\n# ", "\n\n", ""],
    ["let rows = vec![\n    \"", "\",\n    \"", "\",\n];\n", ""],
    ["    r#\"", "\"#,\n    r#\"", "\"#,\n\n", ""],
    ["[[b'", "', b'", "']],", ""],
    ["local level = '4 6\\n' ..\n  '", "\\n' ..\n  '", "\\n'\n", ""],
    ["grid.Add(\"", "\");\ngrid.Add(\"", "\");\nRun(grid);\n", ""],
    ["const level = `4 6\n", "\n", "`;\n", ""],
    ["{\"text\":\"4 6\\r\\n", "\\r\\n", "\",\"id\":70}\n", ""],
    ["{\"twice\":\"", "\\\\n", "\"}", ""],
    ["?board=4+6%0A", "%0A", "&", ""],
    ["<p>", "<br>", "</p>\n", ""],
    ["<pre>", "&#10;", "</pre>", ""],
    ["case 9: ", "/", " => 1\n", ""],
    ["echo ", "n", "\n", ""],
    ["% 4 6 (rows, columns)\n% ", "\n% ", "\n", ""],
    ["REM ", "   ; see above\nREM ", "\n\n", ""],
    ["+", "\n+", "\n@@\n", ""],
    ["", "\n\n", "\n\n\n", ""],
    ["{{'", "'},\n {'", "'}};\n", "', '"],
    ["[[\"", "\"],[\"", "\"]]\n", "\",\""],
    ["[[Tile::from('", "')],\n[Tile::from('", "')]]\n", "'), Tile::from('"],
    ["<tr>\n<td>", "</td>\n</tr>\n<tr>\n<td>", "</td>\n</tr>\n</table>\n", "</td><td>"],
    ["", "\r\n", "\r\n\r\n", ";"],
    ["# ", "\n# ", "\n\n", " "],
    ["# 4 6\n# ", "\n# ", "\n", " "],
];

#[test]
fn boards_are_read_in_any_dress_and_one_after_another() {
    for dress in DRESSES {
        let text = dressed(&ROWS, dress);
        assert_eq!(read(&text), ["ok"], "{text}");
        assert_eq!(read(text.repeat(3)), ["ok"; 3], "{text}");
        assert_eq!(text.parse::<Board>(), Board::parse(ROWS.join("\n")), "{text}");
    }
}

#[test]
fn a_typo_is_shown_in_the_users_own_text_and_costs_one_answer() {
    for dress in DRESSES {
        let text = dressed(&["######", "#R.!O#", "#.#.B#", "######"], dress);
        let (line, column) = text
            .lines()
            .zip(1..)
            .find_map(|(text, line)| {
                Some((line, text.find('!').filter(|_| text.contains('R'))? + 1))
            })
            .unwrap();
        let expected = [format!("{line}:{column} UnknownCell('!')"), "ok".into()];
        assert_eq!(read(text.clone() + &dressed(&ROWS, dress)), expected, "{text}");
    }
}

#[test]
fn a_row_that_is_mistyped_beyond_recognition_does_not_drop_out() {
    for [before, between, after, between_cells] in DRESSES {
        let before = before.replace("4 6", "5 6").replace("4+6", "5+6");
        for lost in ["x?x?x?", "##", "#.", "#____#"] {
            let rows = ["######", "#R..O#", lost, "#.#.B#", "######"];
            let text = dressed(&rows, [&before, between, after, between_cells]);
            let found: Vec<_> = Reader::new(text.as_bytes()).collect();
            assert!(found.iter().all(Result::is_err), "{text}\n{found:?}");
            assert!(!read(&text)[0].contains("NoBoard"), "{text}");
        }
    }
}

#[test]
fn no_row_drops_out_of_a_board_and_none_joins_it() {
    for (text, error) in [
        ("##### #R..# #. #O.B# #####", "1:13 UnevenRows"),
        ("'#####', '#R..#', '##',\n'#O.B#', '#####'", "1:20 UnevenRows"),
        ("#####,#___#,#ROB#,#___#,#####", "1:7 UnevenRows"),
        ("'#####',\n'#ROB#.',\n'#...#',\n'#####'", "3:2 UnevenRows"),
        ("#,#,#,#,#\n#,R,O,B,#,.\n#,#,#,#,#", "2:11 RowLength { expected: 5, found: 6 }"),
        ("####  ####\n#RB#  #..#\n#O.#  #O.#\n####  ####", "2:7 SideBySide"),
        ("#####\n#R.O# was #...#\n#.B.#\n#####", "2:11 SideBySide"),
        ("#R#\n#O#\n#B#\n###\n### Output", "1:2 OpenBorder"),
        ("3 5\n# # # # #\n# # R O B #\n# # # # #", "3:11 RowLength { expected: 5, found: 6 }"),
    ] {
        assert_eq!(read(text), [error], "{text}");
    }
}

#[test]
fn a_board_that_is_spelled_otherwise_is_refused_in_its_place() {
    let board = ROWS.join("\n");
    for (inside, error) in [
        ("#R__O#\n#_#_B#", "7:3 UnknownCell('_')"),
        ("#R  O#\n#   B#", "7:1 UnevenRows"),
        ("#**R**..O#\n#...**B**#", "7:11 RowLength { expected: 6, found: 4 }"),
        ("#R..O\n#.#.B#", "7:6 RowLength { expected: 6, found: 5 }"),
    ] {
        let text = format!("{board}\n\n######\n{inside}\n######\n\n{board}");
        assert_eq!(read(&text), ["ok", error, "ok"], "{text}");
    }
}

#[test]
fn a_wrong_key_after_an_escaped_line_end_hides_no_board() {
    let (board, mistyped) = (ROWS.join("\n"), r"b = '######\nxRB###\n#..#O#\n####.#\n######'");
    let found = read(format!("{board}\n\n{mistyped}\n\n{board}"));
    assert!(matches!(&found[..], [_, error, _] if error.starts_with("6:")), "{found:?}");
}

#[test]
fn notes_as_wide_as_a_board_do_not_join_it() {
    let (bare, quoted) = (ROWS.join("\n"), dressed(&ROWS, ["'", "',\n'", "'", ""]));
    assert_eq!(read(format!("######\n{quoted}")), ["ok"]);
    assert_eq!(read(format!("{bare}\nthe row #.R..# is odd\n{bare}")), ["ok"; 2]);
    let spaced = dressed(&ROWS, ["", "\n", "", " "]).replacen('\n', "  ## a remark\n", 1);
    assert_eq!(read(spaced), ["ok"]);
}

#[test]
fn comment_marks_are_not_taken_for_the_start_of_a_row() {
    // From the mark on, `# #.B#` is as wide as the board and ends in a wall.
    let rows = ["######", "#.B#.#", "#R..O#", "######"];
    let text = dressed(&rows, ["# ", " <\n# ", "", ""]);
    assert_eq!(Board::parse(text), Board::parse(rows.join("\n")));
    assert_eq!(read(dressed(&ROWS, ["# # ", "\n# # ", "", ""])), ["ok"]);
}

#[test]
fn a_size_among_other_text_is_held_to() {
    let text = |size| dressed(&ROWS, [size, "\\n", "'", ""]);
    assert_eq!(read(text("'5 6\\n")), ["1:2 MissingRows { expected: 5, found: 4 }"]);
    assert_eq!(read(text("'4 7\\n")), ["1:13 RowLength { expected: 7, found: 6 }"]);
    assert_eq!(read(text("on 25 12, I typed '")), ["ok"]);
}

#[test]
fn a_width_past_any_integer_does_not_overflow_the_search_for_rows() {
    assert_eq!(read("3 99999999999999999999999\nx = '#.#'\n"), ["1:1 Board(TooLarge)"]);
}

#[test]
fn cells_with_nothing_between_the_rows_are_refused() {
    for between in ["", "."] {
        assert_eq!(read(dressed(&ROWS, ["x = '", between, "'", ""])), ["1:6 JoinedRows"]);
    }
    assert_eq!(read(dressed(&ROWS, ["[", ", ", "]", ", "])), ["1:2 JoinedRows"]);
    let flat = ROWS.concat();
    let errors = ["1:1 JoinedRows", "1:26 JoinedRows", "2:1 JoinedRows"];
    assert_eq!(read(format!("{flat} {flat}\n{flat}")), errors);
}

#[test]
fn what_only_mentions_cells_is_a_note() {
    let notes = [
        "#100\n#200\n#007",
        "#######\n# Bob #\n#######",
        "############\n#Room 1 of2#\n############",
        "##########\n###Test###\n##########",
        "# # # # #\n# Notes #\n# # # # #",
        "########\n########",
        "match c { '#' => wall(), '.' | 'O' | 'R' | 'B' => open(), _ => panic!(\"#.ORB\") }",
        "assert!(row == \"#..#\" || row == \"#.##\");\nprintln!(\"#####\");",
        "color: #B00; border: #000 #0b0 #000;",
        "### Notes\nSee [the board](#board).\n### Board",
        "###############\n# R: the red  #\n# B: the blue #\n###############",
        "/*\n * 15120 132\n */",
        "// 12 7\n// are its memory and time",
        "a tilt makes #..R.B# into #RB...#",
        "a corner like ##### #O..# ##### traps nothing",
    ];
    for note in notes {
        let board = ROWS.join("\n");
        assert_eq!(
            read(format!("{note}\n{board}\n\n{note}\n4 6\n{board}\n\n{note}")),
            ["ok"; 2],
            "{note}"
        );
    }
}

#[test]
fn rows_with_an_unknown_floor_do_not_drop_out_when_they_are_every_second_one() {
    let rows = ["#####", "#___#", "#BOR#", "#___#", "#####"];
    for dress in [["REM ", " ; see above\nREM ", "", ""], ["{'", "'},\n{'", "'}", "', '"]] {
        let text = dressed(&rows, dress);
        let found = Vec::from_iter(Reader::new(text.as_bytes()).map(|board| board.is_ok()));
        assert_eq!(found, [false], "{text}");
    }
}

#[test]
fn other_widths_and_encodings_of_the_cells_are_read() {
    let text = format!("4 6\r\n{}\r\n", ROWS.join("\r\n"));
    let wide = |cell: char| {
        if "#.ORB".contains(cell) { char::from_u32(cell as u32 + 0xfee0).unwrap() } else { cell }
    };
    assert_eq!(read(String::from_iter(text.chars().map(wide))), ["ok"]);
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let appended = format!("{}\r\n3 3\r\nx", &text[5..]);
        let bytes = text.bytes().chain(*b"\n").chain(appended.encode_utf16().flat_map(unit));
        assert_eq!(read(Vec::from_iter(bytes)), ["ok", "ok", "13:1 UnknownCell('x')"]);
    }
}

#[test]
fn a_long_line_of_json_is_read_whole() {
    let one = dressed(&ROWS, ["[\"", "\",\"", "\"],", ""]);
    let count = (1 << 20) / one.len();
    assert_eq!(read(one.repeat(count)), vec!["ok"; count]);
}

/// Any printable text, with more than its share of what could be taken for a part of a board.
fn noise(most: usize) -> impl Strategy<Value = String> {
    let likely = &[
        "\"", "'", ",", " ", "\\n", "\t", "[", "]", "|", "// ", "# ", "#", ".", "0", "r", "7 ",
    ][..];
    let piece = prop_oneof![
        select(likely).prop_map(String::from),
        proptest::char::range(' ', '~').prop_map(String::from),
        Just("é".into())
    ];
    vec(piece, 0..=most).prop_map(|pieces| pieces.concat())
}

/// One slip of the hand, in a row and at a column of it.
fn edit(rows: &mut [String], kind: usize, row: Index, column: Index, key: char) {
    let row = &mut rows[row.index(rows.len())];
    let at = column.index(row.len());
    match kind {
        0 => _ = row.remove(at),
        1 => row.insert(at.max(1), key),
        2 => row.replace_range(at..=at, &key.to_string()),
        3 => row.truncate(at.max(2)),
        _ => rows.iter_mut().for_each(|row| *row = row.replace('.', ["_", " "][at % 2])),
    }
}

/// The board that rows are, by the rules alone and without the forgiving reader.
fn as_written(rows: &[String]) -> Option<Board> {
    let size = Size::new(rows.len(), rows[0].len()).ok()?;
    let is_rectangle = rows.iter().all(|row| row.len() == size.columns());
    probes::grid_quickly(Solver::new(), size, rows.concat().as_bytes()).filter(|_| is_rectangle)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        max_global_rejects: 40_000,
        rng_seed: RngSeed::Fixed(13460),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_one_edit_the_result_is_the_edited_boards_answer_or_an_error(
        seed: u64,
        [before, between, after, between_cells] in select(&DRESSES[..]),
        (kind, row, column) in (0..5usize, any::<Index>(), any::<Index>()),
        key in select(&['#', '.', 'O', 'R', 'x', ' ', '3'][..]),
    ) {
        let boards: Vec<_> = seeded(seed, 3..=12, 1).take(3).collect();
        let dress = |board: &Board, rows: &[String]| {
            let size = board.layout().size();
            let before = before.replace("4 6", &format!("{} {}", size.rows(), size.columns()));
            let rows = Vec::from_iter(rows.iter().map(String::as_str));
            dressed(&rows, [&before, between, after, between_cells])
        };
        let rows_of = |board: &Board| Vec::from_iter(board.to_string().lines().skip(1).map(String::from));
        let [first, intact, last] = [0, 1, 2].map(|at| dress(&boards[at], &rows_of(&boards[at])));
        let answer = |board: &Board| Solver::new().moves(board, Limit::NONE);
        let answers = |middle: &str| {
            let text = format!("{first}\n\n\n{middle}\n\n\n{last}");
            Vec::from_iter(Reader::new(text.as_bytes()).map(|found| found.ok().as_ref().map(answer)))
        };
        let mut expected = Vec::from_iter(boards.iter().map(answer).map(Some));
        prop_assert_eq!(&answers(&intact), &expected, "{}", intact);

        let mut rows = rows_of(&boards[1]);
        edit(&mut rows, kind, row, column, key);
        let (text, edited) = (dress(&boards[1], &rows), as_written(&rows));
        // With fewer pieces it may be a banner. After a `#` mark, an open border is a wider board.
        prop_assume!("RBO".chars().filter(|&piece| rows.concat().contains(piece)).count() >= 2);
        prop_assume!(between_cells != " " || rows.iter().all(|row| row.starts_with('#')));
        let mut found = answers(&text);
        found.dedup_by(|one, other| one.is_none() && other.is_none());
        // A slip past a whole row of walls may lie outside the frame, which then keeps its answer.
        let is_walls = |row: &&String| row.chars().all(|cell| cell == '#');
        let is_sealed = rows_of(&boards[1]).iter().filter(is_walls).count() > 2;
        prop_assume!(!is_sealed || edited.is_some() || !found.iter().flatten().eq(expected.iter().flatten()));
        expected[1] = edited.as_ref().map(answer);
        prop_assert_eq!(found, expected, "{}", text);
    }

    #[test]
    fn a_board_among_any_noise_gives_its_answer_or_an_error(
        seed: u64,
        (before, after) in (noise(6), noise(6)),
        (prefix, suffix) in (noise(4), noise(4)),
        line_end in select(&["", "\n", "\r\n", "\n\n"][..]),
        between_cells in prop_oneof![2 => Just(String::new()), 1 => noise(3)],
        is_sized: bool,
    ) {
        // Cells that join the board's own would leave it no frame, or make it another board.
        let is_cell = |character: char| "#.ORBorb0".contains(character);
        prop_assume!(!between_cells.contains(is_cell));
        let board = seeded(seed, 3..=12, 2).next().unwrap();
        let text = board.to_string();
        let (size, rows) = text.split_once('\n').unwrap();
        let between = format!("{suffix}{line_end}{prefix}");
        let size = if is_sized { format!("{size}{between}") } else { String::new() };
        let dress = [&format!("{before}{prefix}{size}"), &between, &format!("{suffix}{after}"), &between_cells];
        let joins_a_row = |text: &str| {
            let runs: Vec<_> = text.split(|character| !is_cell(character)).collect();
            runs[0].contains('#') || runs[runs.len() - 1].contains('#')
        };
        prop_assume!(!dress.iter().any(|text| joins_a_row(text)));
        prop_assume!(between_cells.is_empty() || !between.chars().all(is_cell));
        // Two walls can be a row of their own, such as `#0#`.
        prop_assume!(dress.iter().all(|text| text.matches('#').count() <= 1));
        let text = dressed(&Vec::from_iter(rows.lines()), dress.map(|text| &**text));

        let answer = |board: &Board| Solver::new().moves(board, Limit::NONE);
        let found: Vec<_> = Reader::new(text.as_bytes()).collect();
        let boards: Vec<_> = found.iter().flatten().map(answer).collect();
        prop_assert!(boards.is_empty() || boards == [answer(&board)], "{}", text);
        let is_skipped = matches!(&found[0], Err(ReadError::Parse(error)) if error.kind() == marble_escape::ParseErrorKind::NoBoard);
        prop_assert!(!is_skipped, "{}", text);
    }
}
