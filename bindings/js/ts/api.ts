// The package's public functions. Each checks its arguments and calls the WebAssembly module.
//
// A *grid* is a board as bytes of `#.ORB`, row by row, including its border. A *batch* is grids of
// one size, back to back, or a text with any number of boards.
//
// The batch functions pass two callbacks to `batch.run`. The first is called for each chunk, once
// the chunk's grids are in the module. It calls a method of `chunk`, the module's buffers, and
// copies the results out. The second returns the results for the first `count` boards, which is
// fewer than all the boards if one is invalid.

import type { Directions } from "./arguments.js";
import * as check from "./arguments.js";
import { type Batch, type Grid, type GridsAnd, parseBatchArguments } from "./batch.js";
import { chunk, putDirections, subarrayOrWhole, takeCells, takeNumbers } from "./chunk.js";
import * as wasm from "./module.js";
import type { Board } from "./single.js";
import * as single from "./single.js";

export type { Directions } from "./arguments.js";
export type { Grid } from "./batch.js";
export { BoardError, GenerateError } from "./errors.js";
export { type GenerateOptions, generate } from "./generate.js";
export type { Board } from "./single.js";

export interface SolveOptions {
  /** The most tilts that a solution may take. Omit it, or pass `Infinity`, for no limit. */
  limit?: number | null;
}

/**
 * The result of `review`. Tilts are numbered from 1. On an unsolvable board, `fewest`, `detour` and
 * `deadEnd` are all `null`.
 */
export interface Review {
  /** How the game stands after the moves: 0 still playing, 1 won, -1 lost. */
  outcome: number;
  /** How many tilts were played before the moves ran out or the game ended. */
  played: number;
  /** The fewest tilts that win the starting board. */
  fewest: number | null;
  /**
   * The first tilt that does not begin a shortest solution of the board on which it is played, or
   * `null` if there is no such tilt.
   */
  detour: number | null;
  /**
   * The first tilt after which the game cannot be won, or `null` if there is no such tilt. A losing
   * tilt counts as both a dead end and a detour.
   */
  deadEnd: number | null;
}

/** The result of `step`: new grids. After a win or a loss, a grid is as it was before the tilt. */
export interface Step extends Grid {
  /** For each board: 0 still playing, 1 won, -1 lost. */
  outcomes: Int8Array;
}

/** Returns the name of the instruction set that the solver uses: `"simd128"`. */
export function backend(): string {
  return wasm.backend();
}

/**
 * Returns a shortest solution, such as `"LD"`, or `null` if the board cannot be won within the
 * limit. If there are several shortest solutions, the result is the first in the order L, R, U, D.
 *
 * @throws {BoardError} unless the text or grid is exactly one valid board.
 */
export function solve(board: Board, options: SolveOptions = {}): string | null {
  return single.solve(board, limit(options));
}

/**
 * Plays moves such as `"LLD"` or `[0, 0, 3]` until the moves run out or the game ends, and reports
 * where the player first went wrong.
 */
export function review(board: Board, moves: Directions): Review {
  const numbers = single.review(board, check.directions("moves", moves));
  return {
    outcome: numbers[0],
    played: numbers[1],
    // The module writes 0 for "none".
    fewest: numbers[2] || null,
    detour: numbers[3] || null,
    deadEnd: numbers[4] || null,
  };
}

/** Returns the fewest tilts that win each board, or -1 for a board with no win within the limit. */
export function minTiltsBatch(...given: GridsAnd<[options?: SolveOptions]>): Int32Array {
  const { batch, next } = parseBatchArguments<[SolveOptions?]>(given);
  const maxTilts = limit(next);
  const tilts = new Int32Array(batch.count);
  return batch.run(
    (first, count) => {
      chunk.min_tilts(maxTilts);
      takeNumbers(tilts, first, count);
    },
    (count) => subarrayOrWhole(tilts, 0, count),
  );
}

/**
 * Returns four numbers for each board, for the directions L, R, U and D: the fewest tilts that win
 * if that direction is played first. The number includes the first tilt, even if that tilt moves
 * nothing. It is -1 if no win is possible after that tilt.
 */
export function moveValues(...given: GridsAnd<[]>): Int32Array {
  const { batch } = parseBatchArguments<[]>(given);
  const values = new Int32Array(4 * batch.count);
  return batch.run(
    (first, count) => {
      chunk.move_values();
      takeNumbers(values, 4 * first, 4 * count);
    },
    (count) => subarrayOrWhole(values, 0, 4 * count),
  );
}

/**
 * Tilts each board once, and returns the new grids and the outcomes. `directions` has one direction
 * for each board: L, R, U or D, or 0 to 3 in that order. All the boards must have the same size.
 */
export function step(...given: GridsAnd<[directions: Directions]>): Step {
  const { batch, directions } = batchAndDirections(given);
  const { rows, columns } = batch.size();
  const gridLen = rows * columns;
  const tilted = new Uint8Array(batch.count * gridLen);
  const outcomes = new Int8Array(batch.count);
  return batch.run(
    (first, count) => {
      putDirections(directions, first, count);
      chunk.step();
      takeNumbers(outcomes, first, count);
      takeCells(tilted, first * gridLen, count * gridLen);
    },
    (count) => ({
      cells: subarrayOrWhole(tilted, 0, count * gridLen),
      rows,
      columns,
      outcomes: subarrayOrWhole(outcomes, 0, count),
    }),
  );
}

/**
 * Returns the cells where the marbles of each board end after one tilt. `directions` has one
 * direction for each board, as in `step`.
 *
 * Each board gets four numbers: red's row and column, then blue's row and column, counted from 0
 * and including the border. A marble that fell ends on its hole.
 */
export function endCells(...given: GridsAnd<[directions: Directions]>): Int32Array {
  const { batch, directions } = batchAndDirections(given);
  const ends = new Int32Array(4 * batch.count);
  return batch.run(
    (first, count) => {
      putDirections(directions, first, count);
      chunk.end_cells();
      takeNumbers(ends, 4 * first, 4 * count);
    },
    (count) => subarrayOrWhole(ends, 0, 4 * count),
  );
}

/** Parses a text that holds exactly one board, and returns the board's grid and size. */
export function toGrid(text: string | Uint8Array): Grid {
  return single.toGrid(text);
}

/** Converts a batch to one text, with a size line before each board. */
export function toText(...given: GridsAnd<[]>): string {
  const texts: string[] = [];
  return parseBatchArguments<[]>(given).batch.run(
    () => texts.push(chunk.text()),
    () => texts.join(""),
  );
}

/** Checks the options, and returns their limit, which may be from 0 up. No limit is `MAX_U32`. */
function limit(options: SolveOptions = {}): number {
  return check.tiltLimit("limit", check.options(options, ["limit"]).limit, 0);
}

/** Parses the arguments of `step` or `endCells`, and checks that each board has one direction. */
function batchAndDirections(given: GridsAnd<[Directions]>): {
  batch: Batch;
  directions: Uint8Array;
} {
  // `true` says that the argument after the batch is required.
  const { batch, next } = parseBatchArguments<[Directions]>(given, true);
  const directions = check.directions("directions", next);
  // If parsing stopped at an invalid board, the text has more boards than the batch, so extra
  // directions are not an error.
  if (directions.length < batch.count || (directions.length > batch.count && !batch.badBoard)) {
    throw new RangeError(`directions must have length ${batch.count}, not ${directions.length}`);
  }
  return { batch, directions };
}
