//! Solves a list of boards for `solve`, and formats the answers as the judge's lines or as JSON. It
//! also formats the line that stands in for an invalid board under `--keep-going`.

use std::io::Write;

use marble_escape::{Board, Limit, Moves, ParseError, ParseErrorKind};

use crate::options::Format;
use crate::problem::{Problem, letters, shortest_moves};

/// The options of `solve` that decide what an answer looks like. The judge has four variants of the
/// puzzle, which differ in their limit and in what they print, and `problem` is one of those.
/// `limit` is the value of `--limit`, or else the problem's own limit.
#[derive(Clone, Copy)]
pub struct AnswerWriter {
    pub problem: Problem,
    pub limit: Limit,
    pub format: Format,
}

impl AnswerWriter {
    /// Solves the boards as one batch, and appends their answers to `text`. For JSON the search
    /// ignores the limit, to tell a board that is over the limit from an unsolvable one.
    pub fn write_answers(self, boards: &[Board], text: &mut Vec<u8>) {
        match self.format {
            Format::Judge => self.problem.write_answers(boards, self.limit, text),
            Format::Json => shortest_moves(boards, Limit::NONE)
                .iter()
                .for_each(|moves| self.write_json(moves, text)),
        }
    }

    /// Appends the line that stands in for an invalid board's answer. An input with no board at all
    /// gets no line, because no answer is missing.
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

    /// Appends one answer as a JSON object. The text is formatted directly, because a JSON library
    /// would take longer than the search, and none of these values needs escaping.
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
