// The package's functions. A *grid* is a board as bytes of `#.ORB`, row by row, its border included.
// A batch is grids of one size, back to back, or a text with any number of boards.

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
  /** The most tilts that a solution may take. Without it, or with `Infinity`, there is no limit. */
  limit?: number | null;
}

/** Tilts count from 1. On an unsolvable board the last three are `null`. */
export interface Review {
  /** 0 still playing, 1 won, -1 lost. */
  outcome: number;
  /** The tilts before the moves or the game ended. */
  played: number;
  /** The board's own answer. */
  fewest: number | null;
  /** The first tilt that starts no shortest solution from where it is played. */
  detour: number | null;
  /** The first tilt after which no win is left. A loss is this and a detour. */
  deadEnd: number | null;
}

/** New grids. After a win or a loss, a grid is as it was before the tilt. */
export interface Step extends Grid {
  /** For each board: 0 still playing, 1 won, -1 lost. */
  outcomes: Int8Array;
}

/** The back end in use: `"simd128"`. */
export function backend(): string {
  return wasm.backend();
}

/**
 * The first shortest solution in the order L, R, U, D, such as `"LD"`, or `null` if no win is within
 * the limit.
 *
 * @throws {BoardError} unless the text or grid is exactly one valid board.
 */
export function solve(board: Board, options: SolveOptions = {}): string | null {
  return single.solve(board, limit(options));
}

/** Plays moves such as `"LLD"` or `[0, 0, 3]` until they or the game end, and grades them. */
export function review(board: Board, moves: Directions): Review {
  const numbers = single.review(board, check.directions("moves", moves));
  return {
    outcome: numbers[0],
    played: numbers[1],
    fewest: numbers[2] || null,
    detour: numbers[3] || null,
    deadEnd: numbers[4] || null,
  };
}

/** The fewest tilts for each grid, or -1 if no win is within the limit. */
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
 * Four numbers for each grid: the fewest tilts in all when L, R, U or D comes first, or -1 if that
 * leaves no win. A tilt that moves nothing still counts.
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

/** Tilts each grid once, in its own direction: 0, 1, 2 or 3, or L, R, U or D. */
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
 * Four numbers for each grid: the row and the column on which its tilt leaves red, and then blue's.
 * They count from 0, the border included. A marble that fell ends on its hole.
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

/** The grid of the one board in a text. */
export function toGrid(text: string | Uint8Array): Grid {
  return single.toGrid(text);
}

/** Grids as one text, with a size line before each board. */
export function toText(...given: GridsAnd<[]>): string {
  const texts: string[] = [];
  return parseBatchArguments<[]>(given).batch.run(
    () => texts.push(chunk.text()),
    () => texts.join(""),
  );
}

function limit(options: SolveOptions = {}): number {
  return check.tiltLimit("limit", check.options(options, ["limit"]).limit, 0);
}

function batchAndDirections(given: GridsAnd<[Directions]>): {
  batch: Batch;
  directions: Uint8Array;
} {
  const { batch, next } = parseBatchArguments<[Directions]>(given, true);
  const directions = check.directions("directions", next);
  // A text that was read only up to a bad board has more boards than the batch.
  if (directions.length < batch.count || (directions.length > batch.count && !batch.badBoard)) {
    throw new RangeError(`directions must have length ${batch.count}, not ${directions.length}`);
  }
  return { batch, directions };
}
