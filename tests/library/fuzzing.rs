//! Seeded property tests of the two parsers.

use std::io::{self, Read};

use marble_escape::{Board, Limit, Reader, internals};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{of_every_size, seeded, solvers};

fn clean_text() -> impl Strategy<Value = Vec<u8>> {
    (any::<u64>(), select(&[3..=10, 10..=10, 3..=20][..]), any::<bool>()).prop_map(
        |(seed, sides, crlf)| {
            let text = seeded(seed, sides, 2).next().unwrap().to_string();
            if crlf { text.replace('\n', "\r\n") } else { text }.into_bytes()
        },
    )
}

/// A clean board with a few bytes replaced, added or taken out.
fn damaged_text() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(&b"#.ORBrb0 \n\r1"[..]), any::<u8>()];
    (clean_text(), vec((any::<Index>(), 0..2usize, vec(byte, 0..2)), 0..3)).prop_map(
        |(mut text, edits)| {
            for (place, removed, added) in edits {
                let place = place.index(text.len());
                text.splice(place..place + removed, added);
            }
            text
        },
    )
}

/// Boards among notes, marks and noise, in UTF-8 or UTF-16.
fn document() -> impl Strategy<Value = Vec<u8>> {
    let fragments =
        &["\n", "\r", "\r\n", " ", "// ", "# ", "#####", "3 5", "7", "#ROB#", "é🙂", "note\n"][..];
    let piece = prop_oneof![
        clean_text(),
        damaged_text(),
        select(fragments).prop_map(Vec::from),
        vec(any::<u8>(), 0..8)
    ];
    (vec(piece, 0..10), 0..6).prop_map(|(pieces, encoding)| {
        let marked = format!("\u{feff}{}", String::from_utf8_lossy(&pieces.concat()));
        match encoding {
            0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => pieces.concat(),
        }
    })
}

/// Gives its text in pieces of the given lengths, over and over.
struct InPieces<'a, L>(&'a [u8], L);

impl<L: Iterator<Item = usize>> Read for InPieces<'_, L> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..self.1.next().unwrap()])
    }
}

fn items(reader: Reader<impl Read>) -> Vec<String> {
    reader.map(|item| format!("{item:?}")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(13460),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arbitrary_bytes_give_a_board_or_an_error(bytes in vec(any::<u8>(), 0..300)) {
        prop_assert!(Reader::new(&bytes[..]).count() >= 1);
        for solver in solvers() {
            prop_assert_eq!(solver.parse_and_solve(&bytes, Limit::NONE).err(), Board::parse(&bytes).err());
        }
    }

    #[test]
    fn the_fast_parser_and_the_forgiving_reader_agree(text in prop_oneof![damaged_text(), document()]) {
        for solver in solvers() {
            prop_assert_eq!(internals::parse(solver, &text), internals::parse_forgiving(&text));
        }
        prop_assert_eq!(items(Reader::new(&text[..])), items(internals::forgiving_reader(&text[..])));
    }

    #[test]
    fn where_a_read_ends_changes_nothing(text in document(), lengths in vec(prop_oneof![1..4usize, 1..200usize], 1..5)) {
        let in_pieces = InPieces(&text, lengths.into_iter().cycle());
        prop_assert_eq!(items(Reader::new(in_pieces)), items(Reader::new(&text[..])));
    }
}

#[test]
fn the_fast_parser_takes_every_clean_board() {
    for board in of_every_size(1) {
        let text = board.to_string();
        for (solver, text) in solvers().flat_map(|solver| {
            [text.clone(), text.replace('\n', "\r\n")].map(|text| (solver, text))
        }) {
            assert_eq!(internals::parse_clean(solver, text.as_bytes()), Some(board));
            assert_eq!(internals::parse_clean(solver, text.trim_end().as_bytes()), Some(board));
        }
    }
}

#[test]
fn the_fast_parser_looks_at_every_byte() {
    let boards = seeded(2, 3..=13, 1)
        .take(12)
        .chain(seeded(2, 10..=10, 1).take(1))
        .map(|board| board.to_string());
    for text in boards.flat_map(|text| [text.replace('\n', "\r\n"), text]) {
        for (place, byte) in
            (0..text.len()).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
        {
            let mut text = text.clone().into_bytes();
            text[place] = byte;
            for board in solvers().filter_map(|solver| internals::parse_clean(solver, &text)) {
                assert_eq!(Ok(board), internals::parse_forgiving(&text));
            }
        }
    }
}
