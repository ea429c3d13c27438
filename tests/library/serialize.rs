//! Boards and moves through serde.

use marble_escape::{Board, Limit, Moves, Solver};
use serde_json::{from_value, json, to_value};

use crate::of_every_size;

#[test]
fn boards_and_moves_are_their_text() {
    for board in of_every_size(1) {
        let moves = Solver::new().moves(&board, Limit::NONE);
        let stored = to_value((board, &moves)).unwrap();
        assert_eq!(stored, json!([board.to_string(), moves.as_ref().map(Moves::to_string)]));
        assert_eq!(from_value::<(Board, _)>(stored).unwrap(), (board, moves));
    }
    let long = "LURD".repeat(50);
    assert_eq!(from_value::<Moves>(json!(long)).unwrap().to_string(), long);
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let board = from_value::<Board>(json!("3 5\n#####\n#RXB#\n#####")).unwrap_err();
    assert!(board.to_string().starts_with("line 3, column 3: 'X'"), "{board}");
    for (letters, cause) in [("", "at least one"), ("LR", "changes axis"), ("LX", "'X'")] {
        assert!(from_value::<Moves>(json!(letters)).unwrap_err().to_string().contains(cause));
    }
}
