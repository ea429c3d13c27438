//! The queue of boards and errors that the reader has found.

use std::collections::VecDeque;

use crate::board::Board;
use crate::text::error::ParseError;

/// Boards and errors, in the order of the input.
pub type Found = VecDeque<Result<Board, ParseError>>;

#[derive(Default)]
pub(super) struct Results {
    /// The results that the caller has not taken yet.
    found: Found,
    /// Whether the input has given any result, taken or not. Input that gives none is an error.
    has_had_any: bool,
}

impl Results {
    #[inline(always)]
    pub fn push(&mut self, result: Result<Board, ParseError>) {
        self.found.push_back(result);
        self.has_had_any = true;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Result<Board, ParseError>> {
        self.found.pop_front()
    }

    pub fn take_all(&mut self) -> Found {
        std::mem::take(&mut self.found)
    }

    /// Drops the waiting results, and makes room for `expected` new ones.
    pub fn clear_and_reserve(&mut self, expected: usize) {
        self.found = Found::with_capacity(expected);
    }

    /// How many results are waiting.
    pub fn len(&self) -> usize {
        self.found.len()
    }

    /// Whether any waiting result is an error.
    pub fn has_error(&self) -> bool {
        self.found.iter().any(Result::is_err)
    }

    pub fn has_had_any(&self) -> bool {
        self.has_had_any
    }

    /// Records that another thread has found boards in this input, which never enter this queue.
    pub fn mark_boards_found_elsewhere(&mut self) {
        self.has_had_any = true;
    }
}
