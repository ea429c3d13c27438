//! The fewest tilts and the moves, for one board or a batch.

use std::cell::Cell;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::codes::*;
use super::pointers::{input, output, size_and_len, write_optional};
use crate::backend::Cpu;
use crate::solver::route;
use crate::solver::source::{Grids, Texts};
use crate::{Board, Limit, Moves, ParseError, Size, Solver};

/// As a limit: any number of tilts.
pub const MARBLE_ESCAPE_NO_LIMIT: u32 = u32::MAX;
/// A buffer of this many bytes holds the moves of any board.
pub const MARBLE_ESCAPE_MAX_MOVES: usize = 16384;

/// A verdict: a win is within the limit.
pub const MARBLE_ESCAPE_SOLVED: i32 = 0;
/// A verdict: the board can be won, but not within the limit.
pub const MARBLE_ESCAPE_OVER_LIMIT: i32 = 1;
/// A verdict: no sequence of tilts wins.
pub const MARBLE_ESCAPE_UNSOLVABLE: i32 = 2;

/// Returns the fewest tilts that win, `MARBLE_ESCAPE_NO_WIN`, or an error code.
///
/// The text holds exactly one board, in any form that the program reads. It need not end in NUL.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_min_tilts(
    text: *const c_char,
    len: usize,
    limit: u32,
) -> i32 {
    catch_panic(|| {
        // SAFETY: the caller's promise.
        let text = unsafe { input(text.cast::<u8>(), len) }?;
        Ok(answer_code(Solver::new().parse_and_solve(text, Limit::at_most(limit))))
    })
}

/// Like `marble_escape_min_tilts`, and writes the first shortest solution into `moves`: the
/// letters L, R, U and D, and a NUL. Unless the result is positive, a buffer that has room for it
/// gets the empty string.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes. `moves` is null or points to `capacity`
/// writable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_moves(
    text: *const c_char,
    len: usize,
    limit: u32,
    moves: *mut c_char,
    capacity: usize,
) -> i32 {
    catch_panic(|| {
        // SAFETY: the caller's promise. The text is not used after this, so the two may overlap.
        let board = unsafe { input(text.cast::<u8>(), len) }
            .and_then(|text| Board::parse(text).map_err(error_code));
        let found = board.map(|board| Solver::new().moves(&board, Limit::at_most(limit)));
        // SAFETY: the caller's promise. No more is taken than any solution needs.
        Ok(write_moves(found, unsafe { output(moves, capacity.min(MARBLE_ESCAPE_MAX_MOVES)) }?))
    })
}

/// Returns the number of tilts, or the code that says why `buffer` got the empty string.
fn write_moves(found: Result<Option<Moves>, i32>, buffer: &mut [MaybeUninit<c_char>]) -> i32 {
    let (code, moves) = match found {
        Ok(Some(moves)) if (moves.tilts() as usize) < buffer.len() => {
            (moves.tilts().cast_signed(), Some(moves))
        }
        Ok(Some(_)) => (MARBLE_ESCAPE_ERROR_SHORT_BUFFER, None),
        Ok(None) => (MARBLE_ESCAPE_NO_WIN, None),
        Err(code) => (code, None),
    };
    let letters = moves.iter().flatten().map(|direction| direction.letter()).chain(['\0']);
    buffer.iter_mut().zip(letters).for_each(|(byte, letter)| _ = byte.write(letter as c_char));
    code
}

/// Tells a board that is over the limit from one that is unsolvable, with a search past the limit.
/// Returns `MARBLE_ESCAPE_SOLVED`, `MARBLE_ESCAPE_OVER_LIMIT`, `MARBLE_ESCAPE_UNSOLVABLE` or an
/// error code. Unless it is null, `tilts` gets the result of `marble_escape_min_tilts` with no limit.
///
/// # Safety
///
/// `text` is null or points to `len` readable bytes. `tilts` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_verdict(
    text: *const c_char,
    len: usize,
    limit: u32,
    tilts: *mut i32,
) -> i32 {
    // SAFETY: the caller's promise.
    let answer = unsafe { marble_escape_min_tilts(text, len, MARBLE_ESCAPE_NO_LIMIT) };
    // SAFETY: the caller's promise.
    unsafe { write_optional(tilts, answer) };
    match answer {
        MARBLE_ESCAPE_NO_WIN => MARBLE_ESCAPE_UNSOLVABLE,
        ..0 => answer,
        _ if answer.cast_unsigned() > limit => MARBLE_ESCAPE_OVER_LIMIT,
        _ => MARBLE_ESCAPE_SOLVED,
    }
}

/// Sets `results[i]` to `marble_escape_min_tilts(texts[i], lens[i], limit)` for each of `count`
/// boards, on the calling thread. A bad board gets its error code and stops nothing.
///
/// Returns 0, `MARBLE_ESCAPE_ERROR_NULL` if `count` is not 0 and an array is null, or
/// `MARBLE_ESCAPE_ERROR_COUNT` if no array can be that long.
///
/// # Safety
///
/// Each array is null or has `count` elements, and `results` overlaps nothing else. Each text is
/// null or points to as many readable bytes as its length says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_min_tilts_batch(
    texts: *const *const c_char,
    lens: *const usize,
    count: usize,
    limit: u32,
    results: *mut i32,
) -> i32 {
    catch_panic_in_batch(count, || {
        // SAFETY: the caller's promise.
        let (texts, lens, results) =
            unsafe { (input(texts, count)?, input(lens, count)?, output(results, count)?) };
        // A null text passes for an empty one at first.
        let has_bad_text = Cell::new(false);
        let source = Texts(&|first, slots| {
            for (slot, (text, &len)) in
                slots.iter_mut().zip(texts[first..].iter().zip(&lens[first..]))
            {
                // SAFETY: the caller's promise.
                let text = unsafe { input(text.cast::<u8>(), len) };
                *slot = text.inspect_err(|_| has_bad_text.set(true)).unwrap_or_default();
            }
        });
        route::solve(Cpu::chosen(), source, limit, results, result_slot);
        if has_bad_text.get() {
            for (_, result) in texts.iter().zip(results).filter(|(text, _)| text.is_null()) {
                result.write(MARBLE_ESCAPE_ERROR_NULL);
            }
        }
        Ok(0)
    })
}

/// Like `marble_escape_min_tilts_batch`, for `count` grids that lie back to back. A grid is
/// `rows * columns` bytes of `#.ORB`, row by row, with its border and without line ends. If no
/// board can have that size, every result is `MARBLE_ESCAPE_ERROR_SIZE`.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable bytes. `results` is null or has
/// `count` elements, and overlaps nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_min_tilts_grids(
    cells: *const u8,
    rows: usize,
    columns: usize,
    count: usize,
    limit: u32,
    results: *mut i32,
) -> i32 {
    catch_panic_in_batch(count, || {
        let size = Size::new(rows, columns);
        let len = size.map_or(0, Size::cells).saturating_mul(count);
        // SAFETY: the caller's promise.
        let (cells, results) = unsafe { (input(cells, len)?, output(results, count)?) };
        match size {
            Ok(size) => {
                route::solve(Cpu::chosen(), Grids { size, cells }, limit, results, result_slot)
            }
            Err(_) => results.fill(MaybeUninit::new(MARBLE_ESCAPE_ERROR_SIZE)),
        }
        Ok(0)
    })
}

/// Like `marble_escape_moves` for each of `count` grids. Grid `i` gets its result in `results[i]`,
/// and its letters at `moves + i * capacity`. A bad grid, or one whose moves do not fit, gets its
/// error code and stops nothing.
///
/// Returns 0, or an error code if the arguments are wrong. Nothing is written then.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable bytes, and `moves` to
/// `count * capacity` writable ones. `results` is null or has `count` elements. No two overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_moves_grids(
    cells: *const u8,
    rows: usize,
    columns: usize,
    count: usize,
    limit: u32,
    moves: *mut c_char,
    capacity: usize,
    results: *mut i32,
) -> i32 {
    /// Enough to fill the kernel's vectors.
    const CHUNK_LEN: usize = 1024;
    catch_panic_in_batch(count, || {
        let ((size, len), moves_len) =
            (size_and_len(rows, columns, count)?, capacity.saturating_mul(count));
        // SAFETY: the caller's promise.
        let (cells, moves, results) =
            unsafe { (input(cells, len)?, output(moves, moves_len)?, output(results, count)?) };
        for (first, cells) in (0..).step_by(CHUNK_LEN).zip(cells.chunks(CHUNK_LEN * size.cells())) {
            let mut found = vec![Ok(None); cells.len() / size.cells()];
            let solved = Solver::new().moves_grids(size, cells, Limit::at_most(limit), &mut found);
            solved.map_err(|_| MARBLE_ESCAPE_ERROR_INTERNAL)?;
            for (index, found) in (first..).zip(found) {
                let buffer = &mut moves[index * capacity..][..capacity];
                results[index].write(write_moves(found.map_err(error_code), buffer));
            }
        }
        Ok(0)
    })
}

#[inline(always)]
fn result_slot(result: Result<Option<u32>, ParseError>) -> MaybeUninit<i32> {
    MaybeUninit::new(answer_code(result))
}
