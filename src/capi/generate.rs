//! New boards, as grids.

use super::codes::*;
use super::pointers::{input, size_and_len, write_optional, zeroed_output};
use crate::{GenerateError, Generator, GeneratorOptions, Size};

/// A flag: only boards that have exactly one shortest solution.
pub const MARBLE_ESCAPE_ONLY_ONE_SOLUTION: u32 = 1;
/// A flag: only boards that no sequence of tilts wins, although floor leads from red to a hole. It goes
/// with any answer.
pub const MARBLE_ESCAPE_ONLY_UNSOLVABLE: u32 = 2;
/// A flag: `wall_percent` counts. Without it, each board draws its own share of walls.
pub const MARBLE_ESCAPE_USE_WALL_PERCENT: u32 = 4;

/// Which boards to generate. Start from all zeros, which asks for any board with one hole.
#[repr(C)]
pub struct MarbleEscapeOptions {
    /// The same options give the same boards on every machine, and as the program's `generate`.
    pub seed: u64,
    /// The fewest tilts that a board's answer may be. If this and the next are 0, any board will do.
    pub min_tilts: u32,
    /// The most, or 0 for no limit.
    pub max_tilts: u32,
    /// How many holes a board has; 0 counts as 1.
    pub holes: u32,
    /// The share of the inner cells that is wall, up to 100.
    pub wall_percent: u32,
    /// The most threads to work on; 0 counts as 1, the caller's. This changes no board.
    pub threads: u32,
    /// Any of the flags, joined with `|`.
    pub flags: u32,
}

/// Writes `count` distinct boards into `cells`, as grids. Unless it is null, `found` gets how many
/// were written.
///
/// Returns 0 or an error code. After `MARBLE_ESCAPE_ERROR_GAVE_UP`, which takes up to some seconds,
/// and after `MARBLE_ESCAPE_ERROR_MEMORY`, the boards that were found are there.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` writable bytes. `options` is null or
/// readable, and `found` is null or writable. No two of them overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marble_escape_generate(
    cells: *mut u8,
    rows: usize,
    columns: usize,
    count: usize,
    options: *const MarbleEscapeOptions,
    found: *mut usize,
) -> i32 {
    let mut written = 0;
    let code = catch_panic_in_batch(count, || {
        let (size, len) = size_and_len(rows, columns, count)?;
        // SAFETY: the caller's promise.
        let (options, cells) = unsafe { (input(options, 1)?, zeroed_output(cells, len)?) };
        let mut boards = generator(size, &options[0]).ok_or(MARBLE_ESCAPE_ERROR_ARGUMENT)?;
        let filled = boards.try_fill_grids(cells, || true);
        written = filled.as_ref().map_or_else(GenerateError::found, |()| count);
        match filled {
            Ok(()) => Ok(0),
            Err(error) if error.is_out_of_memory() => Err(MARBLE_ESCAPE_ERROR_MEMORY),
            Err(_) => Err(MARBLE_ESCAPE_ERROR_GAVE_UP),
        }
    });
    // SAFETY: the caller's promise.
    unsafe { write_optional(found, written) };
    code
}

/// `None` if the options make no sense.
fn generator(size: Size, options: &MarbleEscapeOptions) -> Option<Generator> {
    let &MarbleEscapeOptions { seed, min_tilts, max_tilts, wall_percent, flags, .. } = options;
    let known = MARBLE_ESCAPE_ONLY_ONE_SOLUTION
        | MARBLE_ESCAPE_ONLY_UNSOLVABLE
        | MARBLE_ESCAPE_USE_WALL_PERCENT;
    let most = if max_tilts == 0 { u32::MAX } else { max_tilts };
    let options = GeneratorOptions {
        size,
        seed,
        tilts: ((min_tilts, max_tilts) != (0, 0)).then_some(min_tilts..=most),
        one_solution: flags & MARBLE_ESCAPE_ONLY_ONE_SOLUTION != 0,
        unsolvable: flags & MARBLE_ESCAPE_ONLY_UNSOLVABLE != 0,
        wall_percent: (flags & MARBLE_ESCAPE_USE_WALL_PERCENT != 0).then_some(wall_percent),
        holes: options.holes.max(1) as usize,
        threads: options.threads as usize,
    };
    Generator::try_from(options).ok().filter(|_| flags & !known == 0)
}
