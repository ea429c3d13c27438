//! The C function that generates boards as grids, and its options.

use super::codes::*;
use super::pointers::{input, size_and_len, write_optional, zeroed_output};
use crate::{GenerateError, Generator, GeneratorOptions, Size};

/// A flag for `MarbleEscapeOptions`: generate only boards that have exactly one shortest solution.
pub const MARBLE_ESCAPE_ONLY_ONE_SOLUTION: u32 = 1;
/// A flag for `MarbleEscapeOptions`: generate only boards that no sequence of tilts wins, although
/// a path of floor cells leads from red to a hole. With this flag, `min_tilts` and `max_tilts` must
/// be 0, and `MARBLE_ESCAPE_ONLY_ONE_SOLUTION` must not be set.
pub const MARBLE_ESCAPE_ONLY_UNSOLVABLE: u32 = 2;
/// A flag for `MarbleEscapeOptions`: use the field `wall_percent`. Without this flag, each board
/// gets a random percentage of walls.
pub const MARBLE_ESCAPE_USE_WALL_PERCENT: u32 = 4;

/// The options of `marble_escape_generate`. Start with every field 0, which asks for any board with
/// one hole.
#[repr(C)]
pub struct MarbleEscapeOptions {
    /// The random seed. The same seed and options give the same boards on every machine, and the
    /// same boards as the command `marble-escape generate`.
    pub seed: u64,
    /// The lower bound on the length of a board's shortest solution. If `min_tilts` and `max_tilts`
    /// are both 0, any board is accepted, even an unsolvable one.
    pub min_tilts: u32,
    /// The upper bound on the length of a board's shortest solution, or 0 for no upper bound.
    pub max_tilts: u32,
    /// How many holes a board has; 0 counts as 1.
    pub holes: u32,
    /// The percentage of the inner cells that are walls, from 0 to 100. This field is ignored
    /// without the flag `MARBLE_ESCAPE_USE_WALL_PERCENT`.
    pub wall_percent: u32,
    /// The most threads to use. 0 counts as 1, which is the calling thread. The boards do not
    /// depend on the number of threads.
    pub threads: u32,
    /// Any of `MARBLE_ESCAPE_ONLY_ONE_SOLUTION`, `MARBLE_ESCAPE_ONLY_UNSOLVABLE` and
    /// `MARBLE_ESCAPE_USE_WALL_PERCENT`, joined with `|`.
    pub flags: u32,
}

/// Generates `count` distinct boards, and writes them into `cells` as grids, back to back. If
/// `found` is not null, it receives the number of boards that were written.
///
/// Returns 0 or an error code. The generator may search for some seconds before it returns
/// `MARBLE_ESCAPE_ERROR_GAVE_UP`. After that error, and after `MARBLE_ESCAPE_ERROR_MEMORY`, `cells`
/// holds the boards that were found.
///
/// # Safety
///
/// `cells` is null or points to `count * rows * columns` writable bytes. `options` is null or
/// readable, and `found` is null or writable. No two of the three overlap.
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
        // The one `options` struct is borrowed as an array of length 1.
        // SAFETY: the caller upholds `# Safety` above.
        let (options, cells) = unsafe { (input(options, 1)?, zeroed_output(cells, len)?) };
        let mut boards = generator(size, &options[0]).ok_or(MARBLE_ESCAPE_ERROR_ARGUMENT)?;
        let keep_going = || true;
        let filled = boards.try_fill_grids(cells, keep_going);
        written = filled.as_ref().map_or_else(GenerateError::found, |()| count);
        match filled {
            Ok(()) => Ok(0),
            Err(error) if error.is_out_of_memory() => Err(MARBLE_ESCAPE_ERROR_MEMORY),
            Err(_) => Err(MARBLE_ESCAPE_ERROR_GAVE_UP),
        }
    });
    // SAFETY: the caller upholds `# Safety` above.
    unsafe { write_optional(found, written) };
    code
}

/// Builds the generator. Returns `None` if the library rejects the options, or if an unknown flag
/// is set.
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
