//! What `solve` prints for a list of boards, and in the place of a bad one.

use std::io::Write;

use marble_escape::{Board, Limit, Moves, ParseError, ParseErrorKind};

use crate::options::Format;
use crate::problem::{Problem, all_moves, letters};

#[derive(Clone, Copy)]
pub struct AnswerWriter {
    pub problem: Problem,
    pub limit: Limit,
    pub format: Format,
}

impl AnswerWriter {
    pub fn write_answers(self, boards: &[Board], text: &mut Vec<u8>) {
        match self.format {
            Format::Judge => self.problem.write_answers(boards, self.limit, text),
            Format::Json => {
                all_moves(boards, Limit::NONE).iter().for_each(|moves| self.write_json(moves, text))
            }
        }
    }

    /// Input with no board has no place for an answer.
    pub fn write_error(self, error: &ParseError, text: &mut Vec<u8>) {
        match self.format {
            _ if error.kind() == ParseErrorKind::NoBoard => {}
            Format::Judge => text.extend(b"error\n"),
            Format::Json => {
                let object = serde_json::json!({
                    "status": "error",
                    "tilts": null,
                    "moves": null,
                    "message": error.reason(),
                    "line": error.line(),
                    "column": error.column(),
                });
                text.extend(format!("{object}\n").bytes());
            }
        }
    }

    /// Without a JSON library, which would take longer than the search. Nothing here needs escaping.
    fn write_json(self, moves: &Option<Moves>, text: &mut Vec<u8>) {
        let Some(moves) = moves else {
            return text.extend(b"{\"status\":\"unsolvable\",\"tilts\":null,\"moves\":null}\n");
        };
        let status = if self.limit.allows(moves.tilts()) { "solved" } else { "over-limit" };
        write!(text, r#"{{"status":"{status}","tilts":{},"moves":""#, moves.tilts())
            .expect("a Vec takes any write");
        text.extend(letters(moves));
        text.extend(b"\"}\n");
    }
}
