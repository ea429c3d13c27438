//! The C functions for playing games one tilt at a time, on batches of grids: the next grid, the
//! cells where the marbles end, and the move values that give a hint.

#![expect(dead_code, reason = "constants for the header")]

use super::codes::*;
use super::pointers::{input, input_output, output, size_and_len};
use crate::backend::Cpu;
use crate::solver::source::Grids;
use crate::solver::values::value_all;
use crate::{Board, Direction, Solver, Status};

/// A direction: towards the first column.
pub const MARBLE_ESCAPE_LEFT: u8 = 0;
/// A direction: towards the last column.
pub const MARBLE_ESCAPE_RIGHT: u8 = 1;
/// A direction: towards the first row.
pub const MARBLE_ESCAPE_UP: u8 = 2;
/// A direction: towards the last row.
pub const MARBLE_ESCAPE_DOWN: u8 = 3;
/// An outcome: both marbles are still on the board.
pub const MARBLE_ESCAPE_PLAYING: i32 = 0;
/// An outcome: red fell and blue did not.
pub const MARBLE_ESCAPE_WON: i32 = 1;
/// An outcome: blue fell, with or without red.
pub const MARBLE_ESCAPE_LOST: i32 = -1;

/// How many grids [`marble_escape_step`] handles at a time. Their directions and outcomes are
/// converted between C's numbers and Rust's types in arrays on the stack.
const STEP_CHUNK_LEN: usize = 64;

/// Tilts each of `count` grids once, in place. Grid `i` is tilted in `directions[i]`, and
/// `outcomes[i]` receives `MARBLE_ESCAPE_PLAYING`, `MARBLE_ESCAPE_WON` or `MARBLE_ESCAPE_LOST`.
/// After a win or a loss, the grid stays as it was before the tilt. An invalid grid gets its error
/// code as its outcome, and the other grids are still tilted.
///
/// Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable and writable bytes. `directions`
/// and `outcomes` are each null or have `count` elements. No two of the three overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_step(
    cells: *mut u8,
    rows: usize,
    columns: usize,
    count: usize,
    directions: *const u8,
    outcomes: *mut i32,
) -> i32 {
    catch_panic_in_batch(count, || {
        let (size, len) = size_and_len(rows, columns, count)?;
        // SAFETY: the caller upholds `# Safety` above.
        let (cells, numbers, outcomes) = unsafe {
            (input_output(cells, len)?, input(directions, count)?, output(outcomes, count)?)
        };
        check_directions(numbers)?;
        let mut directions = [Direction::Left; STEP_CHUNK_LEN];
        let mut results = [const { Ok(Status::Playing) }; STEP_CHUNK_LEN];
        let chunks = numbers.chunks(STEP_CHUNK_LEN).zip(outcomes.chunks_mut(STEP_CHUNK_LEN));
        for (cells, (numbers, outcomes)) in
            cells.chunks_mut(STEP_CHUNK_LEN * size.cells()).zip(chunks)
        {
            let (directions, results) =
                (&mut directions[..numbers.len()], &mut results[..numbers.len()]);
            for (direction, &number) in directions.iter_mut().zip(numbers) {
                *direction = Direction::ALL[usize::from(number)];
            }
            let stepped = Solver::new().step_grids(size, cells, directions, results);
            // `step_grids` fails only if its slices disagree in length, which would be a bug here.
            stepped.map_err(|_| MARBLE_ESCAPE_ERROR_INTERNAL)?;
            for (outcome, result) in outcomes.iter_mut().zip(results) {
                outcome.write(result.clone().map_or_else(error_code, |status| status as i32));
            }
        }
        Ok(0)
    })
}

/// Finds the cells where the marbles end if grid `i` is tilted in `directions[i]`, for each of
/// `count` grids. `ends` receives four numbers for each grid: red's row and column, then blue's row
/// and column, counted from 0 and including the border. A marble that fell ends on its hole, so a
/// game can also draw the tilt that wins or loses. An invalid grid gets its error code four times,
/// and the other grids still get their results.
///
/// Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable bytes. `directions` is null or
/// has `count` elements. `ends` is null or has `4 * count` elements, and overlaps nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_end_cells(
    cells: *const u8,
    rows: usize,
    columns: usize,
    count: usize,
    directions: *const u8,
    ends: *mut i32,
) -> i32 {
    catch_panic_in_batch(count, || {
        let (size, len) = size_and_len(rows, columns, count)?;
        // SAFETY: the caller upholds `# Safety` above.
        let (cells, numbers, ends) = unsafe {
            (input(cells, len)?, input(directions, count)?, output(ends.cast::<[i32; 4]>(), count)?)
        };
        check_directions(numbers)?;
        for ((grid, &number), ends) in cells.chunks(size.cells()).zip(numbers).zip(ends) {
            let direction = Direction::ALL[usize::from(number)];
            ends.write(match Board::from_grid(size, grid) {
                Ok(board) => board.tilt_inlined(direction).end_cells().map(i32::from),
                Err(error) => [error_code(error); 4],
            });
        }
        Ok(0)
    })
}

fn check_directions(numbers: &[u8]) -> Result<(), i32> {
    let are_known = numbers.iter().all(|&number| number <= MARBLE_ESCAPE_DOWN);
    if are_known { Ok(()) } else { Err(MARBLE_ESCAPE_ERROR_ARGUMENT) }
}

/// Writes four move values into `values` for each of `count` grids, in the order left, right, up,
/// down. A direction's move value is the fewest tilts that win if that direction is played first,
/// including that first tilt, or `MARBLE_ESCAPE_NO_WIN`. The best move is the direction with the
/// lowest positive value. An invalid grid gets its error code four times, and the other grids still
/// get their results.
///
/// Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` readable bytes. `values` is null or has
/// `4 * count` elements, and overlaps nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_move_values(
    cells: *const u8,
    rows: usize,
    columns: usize,
    count: usize,
    values: *mut i32,
) -> i32 {
    catch_panic_in_batch(count, || {
        let (size, len) = size_and_len(rows, columns, count)?;
        // SAFETY: the caller upholds `# Safety` above.
        let (cells, values) =
            unsafe { (input(cells, len)?, output(values.cast::<[i32; 4]>(), count)?) };
        // `value_all` calls the closure once for each grid, in any order, with its move values.
        value_all(Cpu::chosen(), Grids { size, cells }, count, |index, found| {
            values[index].write(match found {
                Ok(found) => Direction::ALL.map(|first| answer_code(Ok(found.after(first)))),
                Err(error) => [error_code(error); 4],
            });
        });
        Ok(0)
    })
}
