//! A chunk is the part of a batch that one thread works on at a time. This module passes a chunk to
//! the library, whether the chunk holds grids or parsed boards.
//!
//! The index of a [`BadBoard`] from this module counts from the start of the chunk.

use std::borrow::Cow;

use marble_escape::{Board, LengthMismatch, ParseError, Size};

use crate::errors::BadBoard;

/// The number of boards in a full chunk. That is enough to fill many of the batch kernel's vectors,
/// but few enough to stay in the cache. Ctrl-C is only noticed between chunks, so a chunk must also
/// be quick to finish.
pub const CHUNK_LEN: usize = 2048;

/// Up to [`CHUNK_LEN`] consecutive boards of a batch.
pub enum Chunk<'a> {
    /// Grids of one size, back to back, which have not been validated yet.
    Grids(Size, Cow<'a, [u8]>),
    Boards(&'a [Board]),
}

impl Chunk<'_> {
    /// Solves the chunk with one of two batch methods of `Solver`: `for_grids` if the chunk holds
    /// grids, and `for_boards` otherwise. `results` has a slot for each board. Writes each answer
    /// there through `convert`, up to the first invalid grid.
    pub fn solve<A: Clone + Default, R>(
        &self,
        results: &mut [R],
        for_grids: impl FnOnce(Size, &[u8], &mut [Result<A, ParseError>]) -> LengthCheck,
        for_boards: impl FnOnce(&[Board], &mut [A]) -> LengthCheck,
        convert: impl Fn(A) -> R,
    ) -> Result<(), BadBoard> {
        match self {
            Self::Grids(size, cells) => {
                let mut answers = vec![Ok(A::default()); results.len()];
                expect_same_len(for_grids(*size, cells, &mut answers));
                write_answers(results, answers, convert)
            }
            Self::Boards(boards) => {
                let mut answers = vec![A::default(); results.len()];
                expect_same_len(for_boards(boards, &mut answers));
                write_answers(results, answers.into_iter().map(Ok), convert)
            }
        }
    }

    /// Returns the boards before the first invalid grid, and that grid's error, if there is one.
    pub fn boards(&self) -> (Cow<'_, [Board]>, Result<(), BadBoard>) {
        let (size, cells) = match self {
            Self::Grids(size, cells) => (*size, cells),
            Self::Boards(boards) => return (Cow::Borrowed(boards), Ok(())),
        };
        let mut boards = Vec::new();
        let mut grids = cells.chunks(size.rows() * size.columns()).enumerate();
        let validity = grids.try_for_each(|(index, grid)| {
            boards.push(Board::from_grid(size, grid).map_err(|error| BadBoard { index, error })?);
            Ok(())
        });
        (Cow::Owned(boards), validity)
    }

    /// Copies the chunk into `target` as grids, without validating them. The boards must all have
    /// the same size.
    pub fn copy_to(&self, target: &mut [u8]) {
        match self {
            Self::Grids(_, cells) => target.copy_from_slice(cells),
            Self::Boards(boards) => write_grids(boards, target),
        }
    }
}

/// Writes the boards into `cells` as grids, back to back. The boards must all have the same size.
pub fn write_grids(boards: &[Board], cells: &mut [u8]) {
    for (index, grid) in boards.iter().map(Board::to_grid).enumerate() {
        cells[index * grid.len()..][..grid.len()].copy_from_slice(&grid);
    }
}

/// Converts each answer and writes it to `results`. Stops at the first error, and returns that
/// error with its index.
pub fn write_answers<A, R>(
    results: &mut [R],
    answers: impl IntoIterator<Item = Result<A, ParseError>>,
    convert: impl Fn(A) -> R,
) -> Result<(), BadBoard> {
    for (index, (result, answer)) in results.iter_mut().zip(answers).enumerate() {
        *result = convert(answer.map_err(|error| BadBoard { index, error })?);
    }
    Ok(())
}

/// The return type of `Solver`'s batch methods, which fail only if their slices differ in length.
type LengthCheck = Result<(), LengthMismatch>;

pub fn expect_same_len(check: LengthCheck) {
    check.expect("a chunk and its results are cut to the same length");
}
