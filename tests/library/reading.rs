//! Input as people keep it, and input that must be refused.

use std::io::{self, Read};

use marble_escape::{Board, BoardError, ParseErrorKind as Kind, ReadError, Reader};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const CLEAN: &str = "4 6\n######\n#R..O#\n#.#.B#\n######\n";
const ROWS: &str = "######\n#R..O#\n#.#.B#\n######\n";

/// What a reader makes of the text: `ok` for the board above, or the error's place and kind.
pub fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |item| match item {
        Ok(board) => {
            if Board::to_string(&board) == CLEAN {
                "ok".into()
            } else {
                board.to_string()
            }
        }
        Err(ReadError::Parse(error)) => {
            format!("{}:{} {:?}", error.line(), error.column(), error.kind())
        }
        Err(error) => error.to_string(),
    };
    Reader::new(text.as_ref()).map(describe).collect()
}

#[test]
fn the_forms_combine() {
    let spellings: [fn(&str) -> String; 3] =
        [str::to_owned, str::to_lowercase, |text| text.replace('O', "0")];
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let plain =
        format!("2\n{CLEAN}answer: 1 🙂\n-----\n\n```\n{ROWS}```\n\n{}", CLEAN.replace('\n', " "));
    for mark in ["", "\t ", "//", "/// ", "# ", " * ", "> > ", "-- ", "; ", "> // ", " \u{a0}"] {
        for end in ["\n", "\r\n", "\r", " \t\n", "\u{a0}\r\n"] {
            for (spell, encode) in spellings
                .iter()
                .flat_map(|spell| encodings.iter().map(move |encode| (spell, encode)))
            {
                let text: String =
                    spell(&plain).lines().map(|line| format!("{mark}{line}{end}")).collect();
                assert_eq!(read(encode(&text)), ["ok"; 3], "{text:?}");
                assert_eq!(read(encode(text.trim_end())), ["ok"; 3], "{text:?}");
            }
        }
    }
}

#[test]
fn other_forms_that_are_read() {
    let spaced: String = ROWS.chars().flat_map(|cell| [cell, ' ']).collect();
    for text in [
        CLEAN.replace('\n', "\n\n"),
        spaced.clone(),
        format!("4 6\n{spaced}"),
        format!("1 {}", CLEAN.replace('\n', " ")),
        "4 6 ###### #R..O#\n#.#.B#\n######".into(),
        format!("##########\n\n#include <x>\n### Title\n{CLEAN}###############\n1 2 3\n"),
        format!("{}\nnote\n{ROWS}", "#".repeat(500)),
        format!("{}\u{1a}", CLEAN.trim_end()),
    ] {
        assert_eq!(read(&text), ["ok"], "{text}");
    }
    assert_eq!(read([b"\xb9\xdd\xb7\n", CLEAN.as_bytes(), b"\xff"].concat()), ["ok"]);
    assert_eq!(read(format!("{ROWS}{CLEAN}")), ["ok", "ok"]);
}

#[test]
fn a_bad_board_gives_one_located_error_and_reading_goes_on() {
    for (from, to, error) in [
        ("#R..O#", "#R.xO#", "3:4 UnknownCell('x')"),
        ("#R..O#", "#R.O#", "3:6 RowLength { expected: 6, found: 5 }"),
        ("#R..O#", "#R...O#", "3:7 RowLength { expected: 6, found: 7 }"),
        ("#R..O#", "  // #R..O.", "3:11 OpenBorder"),
        ("O#\n#.#.B#", "O# xxxxxx\nxxxxxx", "4:1 UnknownCell('x')"),
        ("6\n######", "6\n##.###", "2:3 OpenBorder"),
        ("B#\n######", "B#\n###..#", "5:1 OpenBottom"),
        ("#.#.B#", "#R#.B#", "4:2 SecondRed"),
        ("#.#.B#", "#b#.B#", "4:5 SecondBlue"),
        ("R", ".", "1:1 NoRed"),
        ("B", ".", "1:1 NoBlue"),
        ("O", ".", "1:1 Board(NoHole)"),
        ("4 6", "3 6", "4:1 OpenBottom"),
        ("4 6", "4 2", "1:1 Board(TooSmall)"),
        ("4 6", "4 67", "1:1 Board(TooLarge)"),
        ("4 6", "1000000000000000000 99999999999999999999999", "1:1 Board(TooLarge)"),
    ] {
        assert_eq!(read(CLEAN.replace(from, to) + CLEAN), [error, "ok"]);
    }
}

#[test]
fn rows_must_match_the_size_line() {
    assert_eq!(read("4 6\n######\n"), ["1:1 MissingRows { expected: 4, found: 1 }"]);
    assert_eq!(
        read(format!("9 6\n{ROWS}{CLEAN}{CLEAN}")),
        ["1:1 MissingRows { expected: 9, found: 4 }", "ok", "ok"]
    );
    assert_eq!(read(format!("{CLEAN}######\n{CLEAN}")), ["ok", "ok"]);
    assert_eq!(read(format!("{CLEAN}#....#\n######\n\n{ROWS}")), ["ok", "6:1 ExtraRows", "ok"]);
    assert_eq!(read(format!("{CLEAN}####\n#..#\n")), ["ok", "7:1 NoBottom"]);
    assert_eq!(read(format!("4 6\nnote\n{ROWS}")), ["2:1 UnknownCell('n')"]);
    assert_eq!(read(format!("// 5 6\nnote\n{ROWS}// 5 6\n")), ["ok"]);
}

#[test]
fn a_broken_board_without_a_size_is_never_a_note() {
    assert_eq!(
        read(format!("{}\n{ROWS}", ROWS.replacen("###", "#?#", 1))),
        ["1:2 UnknownCell('?')", "ok"]
    );
    assert_eq!(read(ROWS.replace("#.#.B#", "oops")), ["2:1 NoBottom"]);
    assert_eq!(read(ROWS.replace("#.#.B#", "oh no!")), ["3:2 UnknownCell('h')"]);
    assert_eq!(read("######\n#R.OB#\n"), ["2:1 NoBottom"]);
    let size_is_as_long = CLEAN.replace("4 6", "4    6");
    assert_eq!(read(format!("######\n#R.OB#\n{size_is_as_long}")), ["2:1 NoBottom", "ok"]);
}

#[test]
fn a_byte_order_mark_is_no_column() {
    let text = "\u{feff}##?###\n#R.OB#\n######";
    assert_eq!(read(text), ["1:3 UnknownCell('?')"]);
    assert_eq!(text.parse::<Board>().unwrap_err().excerpt(), ("##", "?###"));
}

#[test]
fn each_of_many_size_lines_gets_its_error() {
    let expected =
        (1..=2000).map(|line| format!("{line}:1 MissingRows {{ expected: 3, found: 0 }}"));
    assert_eq!(read("3 5\n".repeat(2000)), Vec::from_iter(expected));
}

#[test]
fn input_with_no_board_is_refused() {
    assert_eq!(read(""), ["1:1 NoBoard"]);
    assert_eq!(read("x"), ["1:1 NoBoard"]);
    assert_eq!(read("notes\n42\n#####\n"), ["3:1 NoBoard"]);
}

#[test]
fn parse_wants_exactly_one_board() {
    assert_eq!(Board::parse(format!("{CLEAN}\nanswer: 1\n")), Board::parse(CLEAN));
    let error = Board::parse(CLEAN.repeat(2)).unwrap_err();
    assert_eq!((error.kind(), error.line()), (Kind::SecondBoard, 6));
}

#[test]
fn an_excerpt_is_short_and_safe_to_print() {
    let error = Board::parse(CLEAN.replace("R.", "R\u{1b}\u{202e}")).unwrap_err();
    assert_eq!(error.excerpt(), ("#R", "\u{fffd}\u{fffd}.O#"));
    assert!(error.to_string().contains(r"'\u{1b}'"));

    let error =
        Board::parse(format!("3 3\n{}#x#{}", " ".repeat(999), ".".repeat(999))).unwrap_err();
    assert_eq!(
        (error.column(), error.excerpt().0.chars().count(), error.excerpt().1.chars().count()),
        (1001, 41, 41)
    );
}

/// A source that never ends.
struct Endless<I>(I);

impl<I: Iterator<Item = u8>> Read for Endless<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn endless_input_is_refused() {
    for (start, forever, kind) in [
        ("", "#", Kind::LineTooLong),
        ("4 6\n", " ", Kind::LineTooLong),
        ("###\n", "#.#\n", Kind::Board(BoardError::TooLarge)),
        (CLEAN, "#....#\n", Kind::ExtraRows),
    ] {
        let error = Reader::new(Endless(start.bytes().chain(forever.bytes().cycle())))
            .find_map(Result::err);
        assert!(
            matches!(error, Some(ReadError::Parse(error)) if error.kind() == kind),
            "{forever:?}"
        );
    }
}

#[test]
fn a_line_may_have_sixteen_mebibytes() {
    let note = "x".repeat(16 << 20);
    assert_eq!(read(format!("{note}\n{CLEAN}")), ["ok"]);
    assert_eq!(
        read(format!("{note}x\n{CLEAN}0 0\n###")),
        ["1:1 LineTooLong", "ok", "7:1 Board(TooSmall)"]
    );
}

#[test]
fn a_note_may_be_longer_than_a_board() {
    for piece in ["# ", "> ", "1 ", "#x", "#,#,.,x,", "1,", "\t"] {
        let note = piece.repeat((1 << 20) / piece.len() + 1);
        assert_eq!(read(format!("{note}\n{CLEAN}")), ["ok"]);
    }
}

#[test]
fn no_number_of_headings_or_dividing_lines_disturbs_a_board() {
    for (note, count) in ["### Title\ntext\n", "########\ntext\n"]
        .iter()
        .flat_map(|note| (100..200).map(move |count| (note, count)))
    {
        assert_eq!(read(note.repeat(count) + ROWS), ["ok"], "{count} of {note}");
    }
}

/// Stands for input that has not come yet.
struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("unplugged"))
    }
}

#[test]
fn a_result_is_given_as_soon_as_no_later_line_can_change_it() {
    let read = |text: &str| Vec::from_iter(Reader::new(text.as_bytes().chain(Failing)));
    let in_json = format!("{{\"board\":{CLEAN:?}}}\n");
    for text in [CLEAN, &CLEAN.replace('\n', "\r"), &(ROWS.to_lowercase() + "\n"), &in_json] {
        assert!(matches!(read(text)[..], [Ok(_), Err(ReadError::Io(_))]), "{text}");
    }
    let too_large = "#".repeat(70) + &format!("\n#{}#", ".".repeat(68)).repeat(2) + "\n";
    assert!(matches!(read(&too_large)[..], [Err(ReadError::Parse(_)), Err(ReadError::Io(_))]));
    assert!(matches!(read(ROWS)[..], [Err(ReadError::Io(_))]));
}

#[test]
fn a_board_that_is_refused_before_its_end_costs_one_error() {
    let (walls, floor) = ("#".repeat(70), format!("#{}#\n", ".".repeat(68)).repeat(3));
    for end in [&*walls, ""] {
        let text = format!("{walls}\n{floor}{end}\n\n{ROWS}\n#R#");
        assert_eq!(read(text), ["1:1 Board(TooLarge)", "ok", "12:1 Stray"]);
    }
}

#[test]
fn a_source_is_not_read_past_its_end() {
    /// Like a terminal, which waits for more after a Ctrl-D.
    struct EndsOnce(bool);
    impl Read for EndsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            assert!(!std::mem::replace(&mut self.0, true));
            Ok(0)
        }
    }
    for text in ["", "x", CLEAN] {
        assert_eq!(Reader::new(text.as_bytes().chain(EndsOnce(false))).count(), 1);
    }
}

#[test]
fn places_stay_right_in_a_long_stream_that_never_rests() {
    // Each of these waits for the next line, as a list may wrap.
    let line = format!("{:?}\n", Vec::from_iter(ROWS.lines()));
    let found = read(line.repeat(5000) + &line.replace('R', "?") + &line.repeat(5000));
    assert_eq!(found[5000], "5001:14 UnknownCell('?')");
    assert_eq!(found.iter().filter(|it| *it == "ok").count(), 10_000);
}

#[test]
fn a_board_with_its_gaps_may_have_one_mebibyte() {
    let spread = |lines| CLEAN.replace("O#\n", &format!("O#{}", "\n".repeat(lines)));
    assert_eq!(read(spread((1 << 20) - 100)), ["ok"]);
    assert_eq!(read(spread((1 << 20) + 100))[0], "1:1 MissingRows { expected: 4, found: 2 }");
}
