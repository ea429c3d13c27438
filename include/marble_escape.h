/* The C interface of marble-escape. MIT OR Apache-2.0.
 * Every function is thread-safe and remembers no board. */

#ifndef MARBLE_ESCAPE_H
#define MARBLE_ESCAPE_H

/* Generated from src/capi/ by cbindgen. */

#include <stddef.h>
#include <stdint.h>

/**
 * No win is within the limit. This is an answer; the codes below it are errors.
 */
#define MARBLE_ESCAPE_NO_WIN -1

/**
 * A pointer is null.
 */
#define MARBLE_ESCAPE_ERROR_NULL -2

/**
 * The buffer is too short for the moves and their NUL, or for the grid.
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

/**
 * A count or a length is too large for any array.
 */
#define MARBLE_ESCAPE_ERROR_COUNT -12

/**
 * A direction or an option has no meaning.
 */
#define MARBLE_ESCAPE_ERROR_ARGUMENT -13

/**
 * The generator found fewer boards than were asked for. There may be no more.
 */
#define MARBLE_ESCAPE_ERROR_GAVE_UP -14

/**
 * The generator has no memory left in which to remember its boards.
 */
#define MARBLE_ESCAPE_ERROR_MEMORY -15

/**
 * A flag: only boards that have exactly one shortest solution.
 */
#define MARBLE_ESCAPE_ONLY_ONE_SOLUTION 1

/**
 * A flag: only boards that no sequence of tilts wins, although floor leads from red to a hole. It goes
 * with any answer.
 */
#define MARBLE_ESCAPE_ONLY_UNSOLVABLE 2

/**
 * A flag: `wall_percent` counts. Without it, each board draws its own share of walls.
 */
#define MARBLE_ESCAPE_USE_WALL_PERCENT 4

/**
 * A buffer of this many bytes holds the grid of any board.
 */
#define MARBLE_ESCAPE_MAX_CELLS 390

/**
 * A direction.
 */
#define MARBLE_ESCAPE_LEFT 0

/**
 * A direction.
 */
#define MARBLE_ESCAPE_RIGHT 1

/**
 * A direction.
 */
#define MARBLE_ESCAPE_UP 2

/**
 * A direction.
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
 * As a limit: any number of tilts.
 */
#define MARBLE_ESCAPE_NO_LIMIT UINT32_MAX

/**
 * A buffer of this many bytes holds the moves of any board.
 */
#define MARBLE_ESCAPE_MAX_MOVES 16384

/**
 * A verdict: a win is within the limit.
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
 * What is wrong with a text, in more detail than its error code. More kinds may come.
 *
 */
enum MarbleEscapeFault
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  MARBLE_ESCAPE_FAULT_NONE,
  MARBLE_ESCAPE_FAULT_NO_BOARD,
  MARBLE_ESCAPE_FAULT_SECOND_BOARD,
  MARBLE_ESCAPE_FAULT_LINE_TOO_LONG,
  MARBLE_ESCAPE_FAULT_TOO_SMALL,
  MARBLE_ESCAPE_FAULT_TOO_LARGE,
  MARBLE_ESCAPE_FAULT_MISSING_ROWS,
  MARBLE_ESCAPE_FAULT_EXTRA_ROWS,
  MARBLE_ESCAPE_FAULT_ROW_LENGTH,
  MARBLE_ESCAPE_FAULT_UNEVEN_ROWS,
  MARBLE_ESCAPE_FAULT_JOINED_ROWS,
  MARBLE_ESCAPE_FAULT_UNKNOWN_CELL,
  MARBLE_ESCAPE_FAULT_OPEN_BORDER,
  MARBLE_ESCAPE_FAULT_NO_RED,
  MARBLE_ESCAPE_FAULT_NO_BLUE,
  MARBLE_ESCAPE_FAULT_NO_HOLE,
  MARBLE_ESCAPE_FAULT_SECOND_RED,
  MARBLE_ESCAPE_FAULT_SECOND_BLUE,
  MARBLE_ESCAPE_FAULT_OTHER,
  MARBLE_ESCAPE_FAULT_STRAY,
  MARBLE_ESCAPE_FAULT_CELL_PER_LINE,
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
 * Which boards to generate. Start from all zeros, which asks for any board with one hole.
 */
typedef struct MarbleEscapeOptions {
  /**
   * The same options give the same boards on every machine, and as the program's `generate`.
   */
  uint64_t seed;
  /**
   * The fewest tilts that a board's answer may be. If this and the next are 0, any board will do.
   */
  uint32_t min_tilts;
  /**
   * The most, or 0 for no limit.
   */
  uint32_t max_tilts;
  /**
   * How many holes a board has; 0 counts as 1.
   */
  uint32_t holes;
  /**
   * The share of the inner cells that is wall, up to 100.
   */
  uint32_t wall_percent;
  /**
   * The most threads to work on; 0 counts as 1, the caller's. This changes no board.
   */
  uint32_t threads;
  /**
   * Any of the flags, joined with `|`.
   */
  uint32_t flags;
} MarbleEscapeOptions;

/**
 * What `marble_escape_parse` found out. Fields that do not apply are 0 or empty.
 */
typedef struct MarbleEscapeParsed {
  /**
   * The board's rows, the border included.
   */
  size_t rows;
  /**
   * The board's columns, the border included.
   */
  size_t columns;
  /**
   * The fault's line, from 1.
   */
  size_t line;
  /**
   * The fault's column in characters, from 1.
   */
  size_t column;
  /**
   * The fault's kind.
   */
  MarbleEscapeFault fault;
  /**
   * The fault in English, without its place: printable UTF-8, with a NUL at its end.
   */
  char message[164];
} MarbleEscapeParsed;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's version, such as "0.2.0". The string is static: do not free it.
 */
const char *marble_escape_version(void);

/**
 * Describes any result in English. The string is static: do not free it.
 */
const char *marble_escape_error_text(int32_t code);

/**
 * Writes `count` distinct boards into `cells`, as grids. Unless it is null, `found` gets how many
 * were written.
 *
 * Returns 0 or an error code. After `MARBLE_ESCAPE_ERROR_GAVE_UP`, which takes up to some seconds,
 * and after `MARBLE_ESCAPE_ERROR_MEMORY`, the boards that were found are there.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` writable bytes. `options` is null or
 * readable, and `found` is null or writable. No two of them overlap.
 */
int32_t marble_escape_generate(uint8_t *cells,
                               size_t rows,
                               size_t columns,
                               size_t count,
                               const struct MarbleEscapeOptions *options,
                               size_t *found);

/**
 * Reads a text that holds exactly one board, in any form that the program reads, and writes the
 * board into `cells` as a grid. `parsed` gets its size, or else what is wrong and where.
 *
 * Returns 0 or an error code. With `MARBLE_ESCAPE_ERROR_SHORT_BUFFER`, `parsed` has the size.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes, and `cells` to `capacity` writable ones.
 * `parsed` is null or writable.
 */
int32_t marble_escape_parse(const char *text,
                            size_t len,
                            uint8_t *cells,
                            size_t capacity,
                            struct MarbleEscapeParsed *parsed);

/**
 * Tilts each of `count` grids in its own direction, in place, and writes each outcome. After a win
 * or a loss, a grid stays as it was before that tilt. A bad grid gets its error code as its outcome,
 * and stops nothing.
 *
 * Returns 0, or an error code if the arguments are wrong. Nothing is written then.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` bytes. `directions` and `outcomes` are null
 * or have `count` elements. No two of them overlap.
 */
int32_t marble_escape_step(uint8_t *cells,
                           size_t rows,
                           size_t columns,
                           size_t count,
                           const uint8_t *directions,
                           int32_t *outcomes);

/**
 * Writes where a tilt takes the marbles, for each of `count` grids in its own direction: four
 * numbers, the row and the column on which red ends, and then blue's. They count from 0, the border
 * included. A marble that fell ends on its hole, so a game can draw its last tilt too. A bad grid
 * gets its error code four times, and stops nothing.
 *
 * Returns 0, or an error code if the arguments are wrong. Nothing is written then.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable bytes. `directions` is null or has
 * `count` elements. `ends` is null or has `4 * count` elements, and overlaps nothing else.
 */
int32_t marble_escape_end_cells(const uint8_t *cells,
                                size_t rows,
                                size_t columns,
                                size_t count,
                                const uint8_t *directions,
                                int32_t *ends);

/**
 * Writes four move values for each of `count` grids, in the order of the directions: the fewest
 * tilts in all when that one comes first, or `MARBLE_ESCAPE_NO_WIN`. The lowest positive one is the
 * hint. A bad grid gets its error code four times, and stops nothing.
 *
 * Returns 0, or an error code if the arguments are wrong. Nothing is written then.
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
 * Tells a board that is over the limit from one that is unsolvable, with a search past the limit.
 * Returns `MARBLE_ESCAPE_SOLVED`, `MARBLE_ESCAPE_OVER_LIMIT`, `MARBLE_ESCAPE_UNSOLVABLE` or an
 * error code. Unless it is null, `tilts` gets the result of `marble_escape_min_tilts` with no limit.
 *
 * # Safety
 *
 * `text` is null or points to `len` readable bytes. `tilts` is null or writable.
 */
int32_t marble_escape_verdict(const char *text,
                              size_t len,
                              uint32_t limit,
                              int32_t *tilts);

/**
 * Sets `results[i]` to `marble_escape_min_tilts(texts[i], lens[i], limit)` for each of `count`
 * boards, on the calling thread. A bad board gets its error code and stops nothing.
 *
 * Returns 0, `MARBLE_ESCAPE_ERROR_NULL` if `count` is not 0 and an array is null, or
 * `MARBLE_ESCAPE_ERROR_COUNT` if no array can be that long.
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
 * Like `marble_escape_moves` for each of `count` grids. Grid `i` gets its result in `results[i]`,
 * and its letters at `moves + i * capacity`. A bad grid, or one whose moves do not fit, gets its
 * error code and stops nothing.
 *
 * Returns 0, or an error code if the arguments are wrong. Nothing is written then.
 *
 * # Safety
 *
 * `cells` is null or points to `count * rows * columns` readable bytes, and `moves` to
 * `count * capacity` writable ones. `results` is null or has `count` elements. No two overlap.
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
