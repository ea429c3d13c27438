//! The fewest tilts and the moves, for one board or a batch.

use std::cell::Cell;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::codes::*;
use super::pointers::{input, output, report};
use crate::backend::Cpu;
use crate::solver::sieve;
use crate::solver::source::{Grids, Texts};
use crate::{Board, Limit, ParseError, Size, Solver};

/// As a limit: any number of tilts.
pub const MARBLE_ESCAPE_NO_LIMIT: u32 = u32::MAX;
/// A buffer of this many bytes holds the moves of any board.
#[expect(dead_code, reason = "for the header")]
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
    guarded(|| {
        // SAFETY: the caller's promise.
        let text = unsafe { input(text.cast::<u8>(), len) }?;
        Ok(code(Solver::new().parse_and_solve(text, Limit::at_most(limit))))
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
    guarded(|| {
        if moves.is_null() {
            return Err(MARBLE_ESCAPE_ERROR_NULL);
        }
        // SAFETY: the caller's promise. The text is not used after this, so the two may overlap.
        let board = unsafe { input(text.cast::<u8>(), len) }
            .and_then(|text| Board::parse(text).map_err(error_code));
        let write = |position: usize, letter: char| {
            if position < capacity {
                // SAFETY: the position is within the `capacity` bytes that the caller promises.
                unsafe { moves.add(position).write(letter as c_char) };
            }
        };
        write(0, '\0');
        let solution =
            Solver::new().moves(&board?, Limit::at_most(limit)).ok_or(MARBLE_ESCAPE_NO_WIN)?;
        if solution.tilts() as usize >= capacity {
            return Err(MARBLE_ESCAPE_ERROR_SHORT_BUFFER);
        }
        let letters = solution.iter().map(|direction| direction.letter()).chain(['\0']);
        letters.enumerate().for_each(|(position, letter)| write(position, letter));
        Ok(solution.tilts().cast_signed())
    })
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
    unsafe { report(tilts, answer) };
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
    if count == 0 {
        return 0;
    }
    guarded(|| {
        // SAFETY: the caller's promise.
        let (texts, lens, results) =
            unsafe { (input(texts, count)?, input(lens, count)?, output(results, count)?) };
        // SAFETY: the caller's promise.
        let text = |place: usize| unsafe { input(texts[place].cast::<u8>(), lens[place]) };
        // A null text passes for an empty one at first.
        let any_failed = &Cell::new(false);
        let source =
            Texts(|place| text(place).inspect_err(|_| any_failed.set(true)).unwrap_or_default());
        sieve::solve(Cpu::chosen(), source, limit, results, result);
        if any_failed.get() {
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
    if count == 0 {
        return 0;
    }
    guarded(|| {
        let size = Size::new(rows, columns);
        let len = size.map_or(0, Size::cells).saturating_mul(count);
        // SAFETY: the caller's promise.
        let (cells, results) = unsafe { (input(cells, len)?, output(results, count)?) };
        match size {
            Ok(size) => sieve::solve(Cpu::chosen(), Grids { size, cells }, limit, results, result),
            Err(_) => results.fill(MaybeUninit::new(MARBLE_ESCAPE_ERROR_SIZE)),
        }
        Ok(0)
    })
}

#[inline(always)]
fn result(result: Result<Option<u32>, ParseError>) -> MaybeUninit<i32> {
    MaybeUninit::new(code(result))
}
