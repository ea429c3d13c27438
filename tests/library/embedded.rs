//! Boards inside code and data: read where that is safe, refused where not, and never skipped.

use marble_escape::{Board, Reader};

use crate::reading::read;

/// The rows of the board that [`read`] calls `ok`.
const ROWS: [&str; 4] = ["######", "#R..O#", "#.#.B#", "######"];

/// What stands before the first row, between two rows, after the last, and between two cells.
pub type Dress<'a> = [&'a str; 4];

pub fn dressed(rows: &[&str], [before, between, after, between_cells]: Dress) -> String {
    let row = |row: &&str| Vec::from_iter(row.chars().map(String::from)).join(between_cells);
    format!("{before}{}{after}", Vec::from_iter(rows.iter().map(row)).join(between))
}

pub const DRESSES: [Dress; 29] = [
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
    ["<tr><td>", "</td></tr>\n<tr><td>", "</td></tr>\n</table>\n", "</td><td>"],
    ["", "\r\n", "\r\n\r\n", ";"],
    ["", "\n", "\n", " "],
    ["", "\n", "\n", ""],
    ["", "\n\n", "\n\n", ""],
    ["", "\n// a note\n", "\n\n", ""],
    [">>> rows = ['", "',\n...         '", "']\n", ""],
    ["In [7]: text = '''\n   ...: ", "\n   ...: ", "\n   ...: '''\n", ""],
];

#[test]
fn boards_are_read_in_any_dress_and_one_after_another() {
    let table = ["<tr>\n<td>", "</td>\n</tr>\n<tr>\n<td>", "</td>\n</tr>\n", "</td><td>"];
    for dress in DRESSES.into_iter().chain([table]) {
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
        assert_eq!(read(format!("{text}\n\n\n{}", dressed(&ROWS, dress))), expected, "{text}");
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
        ("##### #R..# #. #O.B# #####", "1:15 RowLength { expected: 5, found: 2 }"),
        ("'#####', '#R..#', '##',\n'#O.B#', '#####'", "1:22 RowLength { expected: 5, found: 2 }"),
        ("#####,#___#,#ROB#,#___#,#####", "1:8 UnknownCell('_')"),
        ("'#####',\n'#ROB#.',\n'#...#',\n'#####'", "2:7 RowLength { expected: 5, found: 6 }"),
        ("#,#,#,#,#\n#,R,O,B,#,#\n#,#,#,#,#", "2:11 RowLength { expected: 5, found: 6 }"),
        ("####  ####\n#RB#  #..#\n#O.#  #O.#\n####  ####", "2:7 SideBySide"),
        ("#####\n#R.O# was #...#\n#.B.#\n#####", "2:11 SideBySide"),
        ("#####\n#R.O# #row 1\n#.B.#\n#####", "2:7 UnevenRows"),
        ("#####\n#R.O#\n// #...#\n#.B.#\n#####", "3:4 UnevenRows"),
        (" #####\n #R.O#\n-#...#\n+#..##\n #.B.#\n #####", "3:2 UnevenRows"),
        ("####\n#R.O#\n#.B.#\n#####", "1:5 RowLength { expected: 5, found: 4 }"),
        ("#R#\n#O#\n#B#\n###\n### Output", "1:1 Stray"),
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
        ("#R  O#\n#   B#", "7:3 UnknownCell(' ')"),
        ("#**R**..O#\n#...**B**#", "7:5 UnknownCell('*')"),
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
fn what_is_left_of_a_board_is_never_skipped() {
    let board = ROWS.join("\n");
    for (text, error) in [
        ("log: ######\nlog: #R..O#\nlog: #.#.B#", "8:6 NoBottom"),
        ("['######', '#R..O#']", "6:13 NoBottom"),
        ("['#' * 6, '#R..O#', '#.#.B#', '#' * 6]", "6:12 Stray"),
        ("the row #.R..# is odd", "6:9 Stray"),
        ("a tilt makes #..R.B# into #RB...#", "6:14 Stray"),
        ("#r  b#", "6:1 Stray"),
        ("######\n#RxOB#\n######", "7:3 UnknownCell('x')"),
        ("########\n####BOR.\n########", "7:8 OpenBorder"),
        ("#########\n###BxR###\n#########", "7:5 UnknownCell('x')"),
        ("######\n#R.\nOB#\n######", "7:4 RowLength { expected: 6, found: 3 }"),
        ("[\n  '#',\n  '#',\n  '#',\n]", "9:4 CellPerLine"),
        ("3 5 ##### ##### #####", "6:1 NoRed"),
        ("3 7 ##'##### ###OBx# #######", "6:7 UnknownCell('\\'')"),
    ] {
        assert_eq!(read(format!("{board}\n\n{text}\n\n{board}")), ["ok", error, "ok"], "{text}");
    }
}

#[test]
fn a_mistyped_board_is_refused_where_its_neighbours_take_its_walls() {
    let (board, mistyped) = (ROWS.join("\n"), "######\n#RxOB#\n######");
    for (parts, error) in [
        ([&*board, mistyped], "6:3 UnknownCell('x')"),
        ([mistyped, &board], "2:3 UnknownCell('x')"),
    ] {
        assert!(read(parts.join("\n")).contains(&error.into()), "{parts:?}");
    }
    // Intact boards with such walls may have a tag between them.
    let text = format!("{board}\n######\n#BOJ 13460, the second\n######\n{board}");
    assert_eq!(Reader::new(text.as_bytes()).map(|it| it.is_ok()).collect::<Vec<_>>(), [true; 2]);
}

#[test]
fn a_damaged_row_passes_for_no_gap_and_no_remark() {
    for text in [
        "#####\n#...\n#ROB#\n#...\n#####",
        "'#####', '#...', '#ROB#', '#...', '#####'",
        "#####\n|...|\n#ROB#\n|...|\n#####",
        "#####\n#R.B# #.O.\n#..O#\n#####",
        "#####\n#ROB#.\n#####",
        "#,#,#,#,#\n#,R,O,B,# #,.\n#,#,#,#,#",
    ] {
        let found = Vec::from_iter(Reader::new(text.as_bytes()).map(|board| board.is_ok()));
        assert_eq!(found, [false], "{text}");
    }
}

#[test]
fn a_near_row_is_refused_however_far_the_last_row_is() {
    let board = ROWS.join("\n");
    for (text, error) in [
        ("#.ORB", "6 RowLength { expected: 6, found: 5 }"),
        ("R.OB#", "6 RowLength { expected: 6, found: 5 }"),
        ("#R=OB#", "3 UnknownCell('=')"),
        ("#RéOB#", "3 UnknownCell('é')"),
        ("#R.OB.", "6 OpenBorder"),
    ] {
        for lines in [1, 100_000] {
            let found = read(format!("{board}\n{}{text}\n", "# a note\n".repeat(lines)));
            assert_eq!(found, ["ok".into(), format!("{}:{error}", 5 + lines)], "{text}");
        }
    }
}

#[test]
fn text_that_lacks_a_boards_three_pieces_is_no_near_row() {
    let board = ROWS.join("\n");
    let notes = ["#.OR", "#.ORBit", "#.O.x#", "#Robots", "#b0b0b", "'#bbbb'", "by #Borr", "#R..x#"];
    for note in notes {
        assert_eq!(read(format!("{board}\n\n{note}\n")), ["ok"], "{note}");
    }
}

#[test]
fn only_a_near_row_is_called_a_mistyped_row() {
    let message = |text: &str| {
        Board::parse_all(&format!("{}\n\n{text}", ROWS.join("\n"))).find_map(Result::err).unwrap()
    };
    assert_eq!(
        message("#R=OB#").to_string(),
        "line 6, column 3: '=' is not a cell (# . O R B); this text looks like a mistyped row"
    );
    assert!(message("#####\nby #Rob").reason().ends_with("this text looks like a mistyped row"));
    assert_eq!(message("3 5\n#####\n#R=B#\n#####").reason(), "'=' is not a cell (# . O R B)");
}

#[test]
fn a_word_in_a_remark_holds_no_cell() {
    let with_remark = |remark: &str| {
        read(dressed(&ROWS, ["", "\n", "\n", " "]).replace("O #", &format!("O #  {remark}")))
    };
    for remark in ["# red is here", "# over to the blue # one", "# Röte"] {
        assert_eq!(with_remark(remark), ["ok"], "{remark}");
    }
    for remark in ["# R", "# or", "#red"] {
        assert_ne!(with_remark(remark), ["ok"], "{remark}");
    }
}

#[test]
fn dots_between_rows_hide_a_row_once_they_are_as_long_as_its_inside() {
    assert_eq!(read(dressed(&ROWS, ["../../a.in:", "\n../../a.in:", "\n", ""])), ["ok"]);
    for separator in ["", ","] {
        let with_dots = |count| {
            let between = format!("\n<{}>\n", vec!["."; count].join(separator));
            read(dressed(&ROWS, ["", &between, "\n", separator]))
        };
        assert_eq!(with_dots(3), ["ok"]);
        assert_ne!(with_dots(4), ["ok"]);
    }
}

#[test]
fn a_board_that_has_no_row_but_walls_does_not_vanish() {
    let board = ROWS.join("\n");
    let floor = dressed(&["#######", "#R___O#", "#_B___#", "#######"], ["", "\n", "", " "]);
    let table = dressed(&ROWS, ["<td>", "</td>\n</tr><tr>\n<td>", "</td>", "</td>\n<td>"]);
    for (text, error) in [(floor, "7:5 UnknownCell('_')"), (table, "8:5 CellPerLine")] {
        assert_eq!(read(format!("{board}\n\n{text}\n\n{board}")), ["ok", error, "ok"], "{text}");
    }
    assert_eq!(read(format!("{board}\n\n# R _ O B # _ _")).len(), 2);
}

#[test]
fn zero_is_only_a_boards_one_hole() {
    assert_eq!(read(ROWS.join("\n").replace('O', "0")), ["ok"]);
    assert_eq!(read(ROWS.join("\n").replace('.', "0")), ["2:3 UnknownCell('0')"]);
    assert_eq!(read("#####\n#R0B#\n#.0.#\n#####"), ["2:3 UnknownCell('0')"]);
}

#[test]
fn comment_marks_are_not_taken_for_the_start_of_a_row() {
    // From the mark on, `# #.B#` is as wide as the board and ends in a wall.
    let rows = ["######", "#.B#.#", "#R..O#", "######"];
    let text = dressed(&rows, ["# ", " <\n# ", "", ""]);
    assert_eq!(Board::parse(text), Board::parse(rows.join("\n")));
}

#[test]
fn a_comment_mark_before_spaced_cells_is_a_column_of_walls() {
    let text = dressed(&ROWS, ["# ", "\n# ", "\n", " "]);
    assert_eq!(Board::parse(&text), Board::parse(dressed(&ROWS, ["#", "\n#", "", ""])));
    assert_eq!(read(format!("# 4 6\n{text}")), ["2:13 RowLength { expected: 6, found: 7 }"]);
}

#[test]
fn a_size_among_other_text_is_held_to() {
    let text = |size| dressed(&ROWS, [size, "\\n", "'", ""]);
    assert_eq!(read(text("'5 6\\n")), ["1:2 MissingRows { expected: 5, found: 4 }"]);
    assert_eq!(read(text("'3 6\\n")), ["1:23 OpenBottom"]);
    assert_eq!(read(text("'4 7\\n")), ["ok"], "numbers that name another width are a note");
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
    assert_eq!(read(dressed(&ROWS, ["[", ", ", "]", ", "])), ["1:2 Stray"]);
}

#[test]
fn what_only_mentions_cells_is_a_note() {
    let notes = [
        "#100\n#200\n#007",
        "#######\n# Rex #\n#######",
        "############\n#Game 1 of2#\n############",
        "##########\n###Test###\n##########",
        "# # # # #\n# Notes #\n# # # # #",
        "########\n########",
        "match c { '#' => wall(), '.' | 'O' | 'R' | 'B' => open(), _ => panic!(\"no cell\") }",
        "if cell in ('#', 'O'):  # it stops\n    print('#####')",
        "color: #B00; border: #000 #0b0 #000;",
        "### Notes\nSee [the board](#board).\n### Board",
        "###############\n# R: the red  #\n# B: the blue #\n###############",
        "/*\n * 15120 132\n */",
        "// 12 7\n// are its memory and time",
        "#############\n# BOJ 13460 #\n#############",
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
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(unit));
        let marked = utf16(&format!("\u{feff}{text}"));
        for mixed in [[text.as_bytes(), &utf16(&text)], [&marked, text.as_bytes()]] {
            let found = read(mixed.concat());
            assert!(
                matches!(&found[..], [ok, it] if ok == "ok" && it.ends_with("Encoding")),
                "{found:?}"
            );
        }
    }
}

#[test]
fn a_long_line_of_json_is_read_whole() {
    let one = dressed(&ROWS, ["[\"", "\",\"", "\"],", ""]);
    let count = (2 << 20) / one.len();
    assert_eq!(read(one.repeat(count)), vec!["ok"; count]);
}
