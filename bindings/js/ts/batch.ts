// Turns the arguments of a batch function into a `Batch`, whether they are grids or a text, and
// passes the batch through the WebAssembly module one chunk at a time.

import * as check from "./arguments.js";
import { CHUNK_CELLS, CHUNK_LEN, chunk, putCells } from "./chunk.js";
import type { BoardError } from "./errors.js";
import { read_grids } from "./module.js";

/**
 * One or more boards of the same size. `cells` holds their grids back to back. A grid is
 * `rows * columns` bytes of `#.ORB`, row by row, including the border.
 */
export interface Grid {
  cells: Uint8Array;
  rows: number;
  columns: number;
}

/**
 * The arguments of a batch function: the boards, followed by the arguments in `Rest`. The boards
 * are a `Grid`, a text, a text's bytes, or the three arguments `cells, rows, columns`.
 */
export type GridsAnd<Rest extends unknown[]> =
  | [grids: Grid | string | Uint8Array, ...Rest]
  | [cells: Uint8Array, rows: number, columns: number, ...Rest];

export function isGrid(value: unknown): value is Grid {
  return typeof value === "object" && value !== null && "cells" in value;
}

/**
 * Splits a call's arguments into the batch and `next`, the one argument that may follow the batch.
 * `isNextRequired` says that the function cannot be called without `next`.
 */
export function parseBatchArguments<Rest extends unknown[]>(
  given: GridsAnd<Rest>,
  isNextRequired = false,
): { batch: Batch; next: Rest[0] } {
  const first = given[0];
  if (isGrid(first)) return { batch: Batch.ofGrids(first), next: given[1] };
  // Bytes may be cells or a text. In `step(bytes, 3, 5, 0)` they are cells and 3 is their rows, but
  // in `step(bytes, 3)` they are a text, because 3 must be the required direction.
  const hasSize = typeof given[1] === "number" && (given.length > 2 || !isNextRequired);
  if (typeof first === "string" || (check.isBytes(first) && !hasSize)) {
    return { batch: Batch.ofText(check.text(first)), next: given[1] };
  }
  const grids = { cells: first, rows: given[1], columns: given[2] } as Grid;
  return { batch: Batch.ofGrids(grids), next: given[3] };
}

/**
 * Returns how many grids `cells` holds. Throws unless the size is valid and `cells` holds a whole
 * number of grids.
 */
export function checkedGridCount(cells: Uint8Array, rows: number, columns: number): number {
  if (!check.isBytes(cells)) throw check.argumentError("cells", "a Uint8Array", cells);
  const gridLen = check.gridLen(rows, columns);
  if (cells.length % gridLen !== 0) {
    throw new RangeError(`${cells.length} cells are no whole number of ${rows}x${columns} grids`);
  }
  return cells.length / gridLen;
}

/** The boards of one call, as grids. */
export class Batch {
  /** The number of grids. For a text, this counts only the boards before `badBoard`. */
  readonly count: number;

  private constructor(
    /** The grids, in parts of one size each. Only a text can give more than one part. */
    private readonly parts: Grid[],
    /** The error of the invalid board at which the parsing of a text stopped, if any. */
    readonly badBoard?: BoardError,
  ) {
    this.count = parts.reduce((sum, part) => sum + gridCount(part), 0);
  }

  static ofGrids({ cells, rows, columns }: Grid): Batch {
    checkedGridCount(cells, rows, columns);
    return new Batch([{ cells, rows, columns }]);
  }

  static ofText(text: string): Batch {
    const parts: Grid[] = [];
    const add = (view: Uint8Array, rows: number, columns: number): void => {
      // `view` is in the module's memory, and is valid only during this call, so it is copied.
      parts.push({ cells: view.slice(), rows, columns });
    };
    // `read_grids`, in `src/text.rs`, calls `add` for each part of up to `CHUNK_LEN` boards.
    const badBoard: BoardError | undefined = read_grids(text, CHUNK_LEN, { add });
    return new Batch(parts, badBoard);
  }

  /**
   * The size that all the boards have. Throws if their sizes differ, or if a text gave no board.
   */
  size(): { rows: number; columns: number } {
    // Only a text can give no part. Its first board is then invalid, or the error is `NoBoard`.
    if (this.parts.length === 0) throw this.badBoard;
    const { rows, columns } = this.parts[0];
    let index = 0;
    for (const part of this.parts) {
      if (part.rows !== rows || part.columns !== columns) {
        const sizes = `board 0 is ${rows}x${columns} and board ${index} is ${part.rows}x${part.columns}`;
        throw new RangeError(`grids need one size, but ${sizes}`);
      }
      index += gridCount(part);
    }
    return { rows, columns };
  }

  /**
   * Copies each chunk into the module, and calls `work` with the index of the chunk's first board
   * and the number of boards in the chunk.
   *
   * `results(count)` must return the results for the first `count` boards. If every board is valid,
   * `run` returns the results for all of them. Otherwise `run` throws the error of the first
   * invalid board, with the results before that board as the error's `partial`.
   */
  run<T>(work: (first: number, count: number) => void, results: (count: number) => T): T {
    let first = 0;
    for (const part of this.parts) {
      const { cells, rows, columns } = part;
      const [gridLen, total] = [rows * columns, gridCount(part)];
      const chunkLen = Math.min(CHUNK_LEN, Math.floor(CHUNK_CELLS / gridLen));
      for (let start = 0; start < total; start += chunkLen) {
        const count = Math.min(chunkLen, total - start);
        putCells(cells, start * gridLen, count * gridLen);
        chunk.start(rows, columns, count, first);
        work(first, count);
        if (chunk.has_error()) throw withPartial(chunk.error(), results);
        first += count;
      }
    }
    if (this.badBoard) throw withPartial(this.badBoard, results);
    return results(this.count);
  }
}

function withPartial(error: BoardError, results: (count: number) => unknown): BoardError {
  return Object.assign(error, { partial: results(error.index ?? 0) });
}

function gridCount({ cells, rows, columns }: Grid): number {
  return cells.length / (rows * columns);
}
