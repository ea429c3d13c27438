//! The C functions that solve one board or a batch, for the fewest tilts or for the moves.

use std::cell::Cell;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::codes::*;
use super::pointers::{input, output, size_and_len, write_optional};
use crate::backend::Cpu;
use crate::solver::route;
use crate::solver::source::{Grids, Texts};
use crate::{Board, Limit, Moves, ParseError, Size, Solver};

/// Pass this as `limit` to allow any number of tilts.
pub const MARBLE_ESCAPE_NO_LIMIT: u32 = u32::MAX;
/// A buffer of this many bytes holds the moves of any board.
// A shortest solution repeats no state, and a board has fewer than 128 × 128 states.
pub const MARBLE_ESCAPE_MAX_MOVES: usize = 16384;

/// A verdict: the board can be won within the limit.
pub const MARBLE_ESCAPE_SOLVED: i32 = 0;
/// A verdict: the board can be won, but not within the limit.
pub const MARBLE_ESCAPE_OVER_LIMIT: i32 = 1;
/// A verdict: no sequence of tilts wins.
pub const MARBLE_ESCAPE_UNSOLVABLE: i32 = 2;

/// Returns the fewest tilts that win a board, `MARBLE_ESCAPE_NO_WIN` if the board cannot be won
/// within `limit` tilts, or an error code.
///
/// The text must hold exactly one board, in any form that the `marble-escape` program reads. The
/// text need not end in NUL.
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
        // SAFETY: the caller upholds `# Safety` above.
        let text = unsafe { input(text.cast::<u8>(), len) }?;
        Ok(answer_code(Solver::new().parse_and_solve(text, Limit::at_most(limit))))
    })
}

/// Like `marble_escape_min_tilts`, but also writes a shortest solution into `moves`, as the letters
/// L, R, U and D followed by a NUL. If there are several shortest solutions, this is the first in
/// the order L, R, U, D.
///
/// Returns `MARBLE_ESCAPE_ERROR_SHORT_BUFFER` if the letters and the NUL need more than `capacity`
/// bytes. Whenever the result is negative, `moves` receives the empty string, unless `moves` is
/// null or `capacity` is 0.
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
        // SAFETY: the caller upholds `# Safety` above. The text is not used after this statement,
        // so `moves` may overlap the text.
        let board = unsafe { input(text.cast::<u8>(), len) }
            .and_then(|text| Board::parse(text).map_err(error_code));
        // An error does not return early, because `moves` must still receive the empty string.
        let found = board.map(|board| Solver::new().moves(&board, Limit::at_most(limit)));
        // No solution needs more than `MARBLE_ESCAPE_MAX_MOVES` bytes, so no more are borrowed.
        // SAFETY: the caller upholds `# Safety` above, and the slice is no longer than `capacity`.
        Ok(write_moves(found, unsafe { output(moves, capacity.min(MARBLE_ESCAPE_MAX_MOVES)) }?))
    })
}

/// Writes a solution into `buffer` as a C string, and returns its number of tilts. If there is no
/// solution or it does not fit, writes the empty string, and returns the code that says why.
fn write_moves(found: Result<Option<Moves>, i32>, buffer: &mut [MaybeUninit<c_char>]) -> i32 {
    let (code, moves) = match found {
        // The `<` leaves room for the NUL.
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

/// Distinguishes a board that needs more than `limit` tilts from an unsolvable board, by searching
/// past the limit. Returns `MARBLE_ESCAPE_SOLVED`, `MARBLE_ESCAPE_OVER_LIMIT`,
/// `MARBLE_ESCAPE_UNSOLVABLE` or an error code. If `tilts` is not null, it receives the result of
/// `marble_escape_min_tilts` with no limit.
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
    // SAFETY: the caller upholds `# Safety` above.
    let answer = unsafe { marble_escape_min_tilts(text, len, MARBLE_ESCAPE_NO_LIMIT) };
    // SAFETY: the caller upholds `# Safety` above.
    unsafe { write_optional(tilts, answer) };
    match answer {
        MARBLE_ESCAPE_NO_WIN => MARBLE_ESCAPE_UNSOLVABLE,
        ..0 => answer,
        _ if answer.cast_unsigned() > limit => MARBLE_ESCAPE_OVER_LIMIT,
        _ => MARBLE_ESCAPE_SOLVED,
    }
}

/// Sets `results[i]` to `marble_escape_min_tilts(texts[i], lens[i], limit)` for each of `count`
/// boards, on the calling thread. An invalid board gets its error code, and the other boards are
/// still solved.
///
/// Returns 0 on success, `MARBLE_ESCAPE_ERROR_NULL` if `count` is not 0 and an array is null, or
/// `MARBLE_ESCAPE_ERROR_COUNT` if `count` is too large for any array.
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
        // SAFETY: the caller upholds `# Safety` above.
        let (texts, lens, results) =
            unsafe { (input(texts, count)?, input(lens, count)?, output(results, count)?) };
        // The solver fetches the texts through this closure, which fills `slots` with the texts
        // from index `first` on. A null pointer becomes an empty text, whose result would be
        // `MARBLE_ESCAPE_ERROR_NO_BOARD`, so those results are corrected afterwards.
        let has_bad_text = Cell::new(false);
        let source = Texts(&|first, slots| {
            for (slot, (text, &len)) in
                slots.iter_mut().zip(texts[first..].iter().zip(&lens[first..]))
            {
                // SAFETY: the caller upholds `# Safety` above.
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
        // With an invalid size, no cell is read. A product that saturates is rejected by `input`.
        let len = size.map_or(0, Size::cells).saturating_mul(count);
        // SAFETY: the caller upholds `# Safety` above.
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

/// Like `marble_escape_moves`, for each of `count` grids. The result of grid `i` goes to
/// `results[i]`, and its letters go to the `capacity` bytes at `moves + i * capacity`. A grid that
/// is invalid, or whose moves do not fit, gets its error code, and the other grids are still
/// solved.
///
/// Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable bytes. `moves` is null or points
/// to `count * capacity` writable bytes. `results` is null or has `count` elements. No two of the
/// three overlap.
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
    /// How many grids are solved at a time: enough to fill the batch kernel's vectors.
    const CHUNK_LEN: usize = 1024;
    catch_panic_in_batch(count, || {
        // A product that saturates is rejected by `output`.
        let ((size, len), moves_len) =
            (size_and_len(rows, columns, count)?, capacity.saturating_mul(count));
        // SAFETY: the caller upholds `# Safety` above.
        let (cells, moves, results) =
            unsafe { (input(cells, len)?, output(moves, moves_len)?, output(results, count)?) };
        for (first, cells) in (0..).step_by(CHUNK_LEN).zip(cells.chunks(CHUNK_LEN * size.cells())) {
            let mut found = vec![Ok(None); cells.len() / size.cells()];
            let solved = Solver::new().moves_grids(size, cells, Limit::at_most(limit), &mut found);
            // `moves_grids` fails only if its slices disagree in length, which would be a bug here.
            solved.map_err(|_| MARBLE_ESCAPE_ERROR_INTERNAL)?;
            for (index, found) in (first..).zip(found) {
                let buffer = &mut moves[index * capacity..][..capacity];
                results[index].write(write_moves(found.map_err(error_code), buffer));
            }
        }
        Ok(0)
    })
}

/// [`answer_code`] as an element of C's array of results, which may be uninitialised.
#[inline(always)]
fn result_slot(result: Result<Option<u32>, ParseError>) -> MaybeUninit<i32> {
    MaybeUninit::new(answer_code(result))
}
