/* The C interface of marble-escape. MIT OR Apache-2.0.
 * Every function is thread-safe and remembers no board. */

#ifndef MARBLE_ESCAPE_H
#define MARBLE_ESCAPE_H

/* Generated from src/capi/ by cbindgen. */

#include <stddef.h>
#include <stdint.h>

/**
 * The board cannot be won within the limit. This is an answer, not an error. Every lower code is
 * an error.
 */
#define MARBLE_ESCAPE_NO_WIN -1

/**
 * A pointer is null.
 */
#define MARBLE_ESCAPE_ERROR_NULL -2

/**
 * The buffer is too short for the moves and their terminating NUL, or for the grid.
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
 * A character in a row is not a cell (`#.ORB`), or the text has the wrong encoding.
 */
#define MARBLE_ESCAPE_ERROR_CELL -8

/**
 * The border is not all wall.
 */
#define MARBLE_ESCAPE_ERROR_BORDER -9

/**
 * The board does not have exactly one red marble, exactly one blue marble and at least one hole.
 */
#define MARBLE_ESCAPE_ERROR_PIECES -10

/**
 * The library has a bug, such as a Rust panic, which was caught before it reached the caller.
 */
#define MARBLE_ESCAPE_ERROR_INTERNAL -11

/**
 * A count or a length is too large for any array.
 */
#define MARBLE_ESCAPE_ERROR_COUNT -12

/**
 * A direction is not from 0 to 3, or the generator's options are invalid.
 */
#define MARBLE_ESCAPE_ERROR_ARGUMENT -13

/**
 * The generator found fewer boards than were asked for. There may be no more such boards.
 */
#define MARBLE_ESCAPE_ERROR_GAVE_UP -14

/**
 * The generator ran out of memory. It remembers every board, so that it repeats none.
 */
#define MARBLE_ESCAPE_ERROR_MEMORY -15

/**
 * A flag for `MarbleEscapeOptions`: generate only boards that have exactly one shortest solution.
 */
#define MARBLE_ESCAPE_ONLY_ONE_SOLUTION 1

/**
 * A flag for `MarbleEscapeOptions`: generate only boards that no sequence of tilts wins, although
 * a path of floor cells leads from red to a hole. With this flag, `min_tilts` and `max_tilts` must
 * be 0, and `MARBLE_ESCAPE_ONLY_ONE_SOLUTION` must not be set.
 */
#define MARBLE_ESCAPE_ONLY_UNSOLVABLE 2

/**
 * A flag for `MarbleEscapeOptions`: use the field `wall_percent`. Without this flag, each board
 * gets a random percentage of walls.
 */
#define MARBLE_ESCAPE_USE_WALL_PERCENT 4

/**
 * A buffer of this many bytes holds the grid of any board.
 */
#define MARBLE_ESCAPE_MAX_CELLS 390

/**
 * A direction: towards the first column.
 */
#define MARBLE_ESCAPE_LEFT 0

/**
 * A direction: towards the last column.
 */
#define MARBLE_ESCAPE_RIGHT 1

/**
 * A direction: towards the first row.
 */
#define MARBLE_ESCAPE_UP 2

/**
 * A direction: towards the last row.
 */
#define MARBLE_ESCAPE_DOWN 3

/**
 * An outcome: both marbles are still on the board.
 */
#define MARBLE_ESCAPE_PLAYING 0

/**
 * An outcome: red fell and blue did not.
 */
#define MARBLE_ESCAPE_WON 1

/**
 * An outcome: blue fell, with or without red.
 */
#define MARBLE_ESCAPE_LOST -1

/**
 * Pass this as `limit` to allow any number of tilts.
 */
#define MARBLE_ESCAPE_NO_LIMIT UINT32_MAX

/**
 * A buffer of this many bytes holds the moves of any board.
 */
#define MARBLE_ESCAPE_MAX_MOVES 16384

/**
 * A verdict: the board can be won within the limit.
 */
#define MARBLE_ESCAPE_SOLVED 0

/**
 * A verdict: the board can be won, but not within the limit.
 */
#define MARBLE_ESCAPE_OVER_LIMIT 1

/**
 * A verdict: no sequence of tilts wins.
 */
#define MARBLE_ESCAPE_UNSOLVABLE 2

/**
 * What is wrong with a text, in more detail than the error code gives. Later releases may add
 * values.
 *
 */
enum MarbleEscapeFault
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  /**
   * The text has no error.
   */
  MARBLE_ESCAPE_FAULT_NONE,
  /**
   * The text holds nothing that looks like a board.
   */
  MARBLE_ESCAPE_FAULT_NO_BOARD,
  /**
   * The text holds more than one board.
   */
  MARBLE_ESCAPE_FAULT_SECOND_BOARD,
  /**
   * A line is longer than 16 MiB.
   */
  MARBLE_ESCAPE_FAULT_LINE_TOO_LONG,
  /**
   * The board has fewer than 3 rows or 3 columns.
   */
  MARBLE_ESCAPE_FAULT_TOO_SMALL,
  /**
   * The board has more than 128 cells inside its border.
   */
  MARBLE_ESCAPE_FAULT_TOO_LARGE,
  /**
   * Fewer rows follow a size line than the size line announces.
   */
  MARBLE_ESCAPE_FAULT_MISSING_ROWS,
  /**
   * More rows follow a size line than the size line announces.
   */
  MARBLE_ESCAPE_FAULT_EXTRA_ROWS,
  /**
   * A row is longer or shorter than the board is wide.
   */
  MARBLE_ESCAPE_FAULT_ROW_LENGTH,
  /**
   * The text between the rows is inconsistent or may hide a row, or rows stand side by side.
   */
  MARBLE_ESCAPE_FAULT_UNEVEN_ROWS,
  /**
   * Nothing separates the board's rows from each other.
   */
  MARBLE_ESCAPE_FAULT_JOINED_ROWS,
  /**
   * A character in a row is not a cell.
   */
  MARBLE_ESCAPE_FAULT_UNKNOWN_CELL,
  /**
   * The border is not all wall, or the bottom row of walls is missing.
   */
  MARBLE_ESCAPE_FAULT_OPEN_BORDER,
  /**
   * The board has no red marble.
   */
  MARBLE_ESCAPE_FAULT_NO_RED,
  /**
   * The board has no blue marble.
   */
  MARBLE_ESCAPE_FAULT_NO_BLUE,
  /**
   * The board has no hole.
   */
  MARBLE_ESCAPE_FAULT_NO_HOLE,
  /**
   * The board has more than one red marble.
   */
  MARBLE_ESCAPE_FAULT_SECOND_RED,
  /**
   * The board has more than one blue marble.
   */
  MARBLE_ESCAPE_FAULT_SECOND_BLUE,
  /**
   * An error that has no value of its own here. The message describes the error.
   */
  MARBLE_ESCAPE_FAULT_OTHER,
  /**
   * A row, or a part of a row, belongs to no board.
   */
  MARBLE_ESCAPE_FAULT_STRAY,
  /**
   * Each cell of a row is on a line of its own.
   */
  MARBLE_ESCAPE_FAULT_CELL_PER_LINE,
  /**
   * The text has walls in UTF-16 without a byte order mark, or in UTF-8 after UTF-16.
   */
  MARBLE_ESCAPE_FAULT_ENCODING,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum MarbleEscapeFault MarbleEscapeFault;
#else
typedef int32_t MarbleEscapeFault;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/**
 * The options of `marble_escape_generate`. Start with every field 0, which asks for any board with
 * one hole.
 */
typedef struct MarbleEscapeOptions {
  /**
   * The random seed. The same seed and options give the same boards on every machine, and the
   * same boards as the command `marble-escape generate`.
   */
  uint64_t seed;
  /**
   * The lower bound on the length of a board's shortest solution. If `min_tilts` and `max_tilts`
   * are both 0, any board is accepted, even an unsolvable one.
   */
  uint32_t min_tilts;
  /**
   * The upper bound on the length of a board's shortest solution, or 0 for no upper bound.
   */
  uint32_t max_tilts;
  /**
   * How many holes a board has; 0 counts as 1.
   */
  uint32_t holes;
  /**
   * The percentage of the inner cells that are walls, from 0 to 100. This field is ignored
   * without the flag `MARBLE_ESCAPE_USE_WALL_PERCENT`.
   */
  uint32_t wall_percent;
  /**
   * The most threads to use. 0 counts as 1, which is the calling thread. The boards do not
   * depend on the number of threads.
   */
  uint32_t threads;
  /**
   * Any of `MARBLE_ESCAPE_ONLY_ONE_SOLUTION`, `MARBLE_ESCAPE_ONLY_UNSOLVABLE` and
   * `MARBLE_ESCAPE_USE_WALL_PERCENT`, joined with `|`.
   */
  uint32_t flags;
} MarbleEscapeOptions;

/**
 * The details that `marble_escape_parse` reports. Fields that do not apply are 0 or empty.
 */
typedef struct MarbleEscapeParsed {
  /**
   * The number of rows, including the border.
   */
  size_t rows;
  /**
   * The number of columns, including the border.
   */
  size_t columns;
  /**
   * The line of the error in the text, counted from 1.
   */
  size_t line;
  /**
   * The column of the error, counted in characters from 1.
   */
  size_t column;
  /**
   * The kind of error.
   */
  MarbleEscapeFault fault;
  /**
   * The error in English, without its line and column. The message is printable UTF-8, and ends
   * in NUL.
   */
  char message[164];
} MarbleEscapeParsed;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Returns the library's version, such as "0.2.0". The string is static: do not free it.
 */
const char *marble_escape_version(void);

/**
 * Returns an English description of an error code or of `MARBLE_ESCAPE_NO_WIN`. Any result from 0
 * up gives "no error". The string is static: do not free it.
 */
const char *marble_escape_error_text(int32_t code);

/**
 * Generates `count` distinct boards, and writes them into `cells` as grids, back to back. If
 * `found` is not null, it receives the number of boards that were written.
 *
 * Returns 0 or an error code. The generator may search for some seconds before it returns
 * `MARBLE_ESCAPE_ERROR_GAVE_UP`. After that error, and after `MARBLE_ESCAPE_ERROR_MEMORY`, `cells`
 * holds the boards that were found.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` writable bytes. `options` is null or
 * readable, and `found` is null or writable. No two of the three overlap.
 */
int32_t marble_escape_generate(uint8_t *cells,
                               size_t rows,
                               size_t columns,
                               size_t count,
                               const struct MarbleEscapeOptions *options,
                               size_t *found);

/**
 * Parses a text that holds exactly one board, in any form that the `marble-escape` program reads,
 * and writes the board into `cells` as a grid. `parsed` receives the board's size, or else what is
 * wrong with the text and where.
 *
 * Returns 0 or an error code. If the grid needs more than `capacity` bytes, the code is
 * `MARBLE_ESCAPE_ERROR_SHORT_BUFFER`, and `parsed` still receives the board's size.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes. `cells` is null or points to `capacity`
 * writable bytes. `parsed` is null or writable.
 */
int32_t marble_escape_parse(const char *text,
                            size_t len,
                            uint8_t *cells,
                            size_t capacity,
                            struct MarbleEscapeParsed *parsed);

/**
 * Tilts each of `count` grids once, in place. Grid `i` is tilted in `directions[i]`, and
 * `outcomes[i]` receives `MARBLE_ESCAPE_PLAYING`, `MARBLE_ESCAPE_WON` or `MARBLE_ESCAPE_LOST`.
 * After a win or a loss, the grid stays as it was before the tilt. An invalid grid gets its error
 * code as its outcome, and the other grids are still tilted.
 *
 * Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable and writable bytes. `directions`
 * and `outcomes` are each null or have `count` elements. No two of the three overlap.
 */
int32_t marble_escape_step(uint8_t *cells,
                           size_t rows,
                           size_t columns,
                           size_t count,
                           const uint8_t *directions,
                           int32_t *outcomes);

/**
 * Finds the cells where the marbles end if grid `i` is tilted in `directions[i]`, for each of
 * `count` grids. `ends` receives four numbers for each grid: red's row and column, then blue's row
 * and column, counted from 0 and including the border. A marble that fell ends on its hole, so a
 * game can also draw the tilt that wins or loses. An invalid grid gets its error code four times,
 * and the other grids still get their results.
 *
 * Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable bytes. `directions` is null or
 * has `count` elements. `ends` is null or has `4 * count` elements, and overlaps nothing else.
 */
int32_t marble_escape_end_cells(const uint8_t *cells,
                                size_t rows,
                                size_t columns,
                                size_t count,
                                const uint8_t *directions,
                                int32_t *ends);

/**
 * Writes four move values into `values` for each of `count` grids, in the order left, right, up,
 * down. A direction's move value is the fewest tilts that win if that direction is played first,
 * including that first tilt, or `MARBLE_ESCAPE_NO_WIN`. The best move is the direction with the
 * lowest positive value. An invalid grid gets its error code four times, and the other grids still
 * get their results.
 *
 * Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable bytes. `values` is null or has
 * `4 * count` elements, and overlaps nothing else.
 */
int32_t marble_escape_move_values(const uint8_t *cells,
                                  size_t rows,
                                  size_t columns,
                                  size_t count,
                                  int32_t *values);

/**
 * Returns the fewest tilts that win a board, `MARBLE_ESCAPE_NO_WIN` if the board cannot be won
 * within `limit` tilts, or an error code.
 *
 * The text must hold exactly one board, in any form that the `marble-escape` program reads. The
 * text need not end in NUL.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes.
 */
int32_t marble_escape_min_tilts(const char *text, size_t len, uint32_t limit);

/**
 * Like `marble_escape_min_tilts`, but also writes a shortest solution into `moves`, as the letters
 * L, R, U and D followed by a NUL. If there are several shortest solutions, this is the first in
 * the order L, R, U, D.
 *
 * Returns `MARBLE_ESCAPE_ERROR_SHORT_BUFFER` if the letters and the NUL need more than `capacity`
 * bytes. Whenever the result is negative, `moves` receives the empty string, unless `moves` is
 * null or `capacity` is 0.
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
 * Distinguishes a board that needs more than `limit` tilts from an unsolvable board, by searching
 * past the limit. Returns `MARBLE_ESCAPE_SOLVED`, `MARBLE_ESCAPE_OVER_LIMIT`,
 * `MARBLE_ESCAPE_UNSOLVABLE` or an error code. If `tilts` is not null, it receives the result of
 * `marble_escape_min_tilts` with no limit.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes. `tilts` is null or writable.
 */
int32_t marble_escape_verdict(const char *text, size_t len, uint32_t limit, int32_t *tilts);

/**
 * Sets `results[i]` to `marble_escape_min_tilts(texts[i], lens[i], limit)` for each of `count`
 * boards, on the calling thread. An invalid board gets its error code, and the other boards are
 * still solved.
 *
 * Returns 0 on success, `MARBLE_ESCAPE_ERROR_NULL` if `count` is not 0 and an array is null, or
 * `MARBLE_ESCAPE_ERROR_COUNT` if `count` is too large for any array.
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
 * Like `marble_escape_moves`, for each of `count` grids. The result of grid `i` goes to
 * `results[i]`, and its letters go to the `capacity` bytes at `moves + i * capacity`. A grid that
 * is invalid, or whose moves do not fit, gets its error code, and the other grids are still
 * solved.
 *
 * Returns 0, or an error code if the arguments are invalid, in which case nothing is written.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable bytes. `moves` is null or points
 * to `count * capacity` writable bytes. `results` is null or has `count` elements. No two of the
 * three overlap.
 */
int32_t marble_escape_moves_grids(const uint8_t *cells,
                                  size_t rows,
                                  size_t columns,
                                  size_t count,
                                  uint32_t limit,
                                  char *moves,
                                  size_t capacity,
                                  int32_t *results);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MARBLE_ESCAPE_H */
