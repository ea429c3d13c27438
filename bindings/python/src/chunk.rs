//! The part of a batch that a thread works on. A fault's index counts from the start of its share.

use std::borrow::Cow;

use marble_escape::{Board, LengthMismatch, ParseError, Size};

use crate::errors::BadBoard;

/// The boards in a share. They fill many of the kernel's vectors, stay in the cache, and are done
/// before anyone misses the answer to a Ctrl-C.
pub const CHUNK_LEN: usize = 2048;

pub enum Chunk<'a> {
    Grids(Size, Cow<'a, [u8]>),
    Boards(&'a [Board]),
}

impl Chunk<'_> {
    /// Answers the share with one of the library's two batch calls, for grids and for boards.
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

    /// The boards before the first fault, and that fault.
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

    /// Validates nothing. The boards must have one size.
    pub fn copy_to(&self, target: &mut [u8]) {
        match self {
            Self::Grids(_, cells) => target.copy_from_slice(cells),
            Self::Boards(boards) => write_grids(boards, target),
        }
    }
}

/// The boards must have one size.
pub fn write_grids(boards: &[Board], cells: &mut [u8]) {
    for (index, grid) in boards.iter().map(Board::to_grid).enumerate() {
        cells[index * grid.len()..][..grid.len()].copy_from_slice(&grid);
    }
}

/// Writes the answers up to the first error.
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

type LengthCheck = Result<(), LengthMismatch>;

pub fn expect_same_len(check: LengthCheck) {
    check.expect("a chunk and its results are cut to the same length");
}
