/* The C interface of marble-escape. MIT OR Apache-2.0.
 * Every function is thread-safe and remembers no board. */

#ifndef MARBLE_ESCAPE_H
#define MARBLE_ESCAPE_H

/* Generated from src/capi.rs by cbindgen. */

#include <stddef.h>
#include <stdint.h>

/**
 * As a limit: any number of tilts.
 */
#define MARBLE_ESCAPE_NO_LIMIT 4294967295

/**
 * A buffer of this many bytes holds the moves of any board.
 */
#define MARBLE_ESCAPE_MAX_MOVES 16384

/**
 * No win is within the limit. This is an answer; the codes below it are errors.
 */
#define MARBLE_ESCAPE_NO_WIN -1

/**
 * A pointer is null.
 */
#define MARBLE_ESCAPE_ERROR_NULL -2

/**
 * The buffer is too short for the moves and their NUL.
 */
#define MARBLE_ESCAPE_ERROR_SHORT_BUFFER -3

/**
 * The text holds no board.
 */
#define MARBLE_ESCAPE_ERROR_NO_BOARD -4

/**
 * The text holds more than one board.
 */
#define MARBLE_ESCAPE_ERROR_SECOND_BOARD -5

/**
 * The board is too small or too large, or a line is too long.
 */
#define MARBLE_ESCAPE_ERROR_SIZE -6

/**
 * The rows do not match the size line or each other.
 */
#define MARBLE_ESCAPE_ERROR_SHAPE -7

/**
 * A character in a row is no cell.
 */
#define MARBLE_ESCAPE_ERROR_CELL -8

/**
 * The border is not all wall.
 */
#define MARBLE_ESCAPE_ERROR_BORDER -9

/**
 * The board does not have one red marble, one blue marble and a hole.
 */
#define MARBLE_ESCAPE_ERROR_PIECES -10

/**
 * A fault in the library was caught at the boundary.
 */
#define MARBLE_ESCAPE_ERROR_INTERNAL -11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the fewest tilts that win, `MARBLE_ESCAPE_NO_WIN`, or an error code.
 *
 * The text holds exactly one board, in any form that the program reads. It need not end in NUL.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes.
 */
int32_t marble_escape_min_tilts(const char *text, size_t len, uint32_t limit);

/**
 * Like `marble_escape_min_tilts`, and writes the first shortest solution into `moves`: the
 * letters L, R, U and D, and a NUL. Unless the result is positive, a buffer that has room for it
 * gets the empty string.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes. `moves` is null or points to `capacity`
 * writable bytes.
 */
int32_t marble_escape_moves(const char *text,
                            size_t len,
                            uint32_t limit,
                            char *moves,
                            size_t capacity);

/**
 * Sets `results[i]` to `marble_escape_min_tilts(texts[i], lens[i], limit)` for each of `count`
 * boards, on the calling thread. A bad board gets its error code and stops nothing.
 *
 * Returns 0, or `MARBLE_ESCAPE_ERROR_NULL` if `count` is not 0 and an array is null.
 *
 * # Safety
 *
 * Each array is null or has `count` elements, and `results` overlaps nothing else. Each text is
 * null or points to as many readable bytes as its length says.
 */
int32_t marble_escape_min_tilts_batch(const char *const *texts,
                                      const size_t *lens,
                                      size_t count,
                                      uint32_t limit,
                                      int32_t *results);

/**
 * Like `marble_escape_min_tilts_batch`, for `count` grids that lie back to back. A grid is
 * `rows * columns` bytes of `#.ORB`, row by row, with its border and without line ends. If no
 * board can have that size, every result is `MARBLE_ESCAPE_ERROR_SIZE`.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable bytes. `results` is null or has
 * `count` elements, and overlaps nothing else.
 */
int32_t marble_escape_min_tilts_grids(const uint8_t *cells,
                                      size_t rows,
                                      size_t columns,
                                      size_t count,
                                      uint32_t limit,
                                      int32_t *results);

/**
 * Describes any result in English. The string is static: do not free it.
 */
const char *marble_escape_error_text(int32_t code);

/**
 * The library's version, such as "0.1.0". The string is static: do not free it.
 */
const char *marble_escape_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MARBLE_ESCAPE_H */
