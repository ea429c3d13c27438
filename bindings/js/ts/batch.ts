// A batch in any form that a call takes, and the loop that passes it through the module in chunks.

import * as check from "./arguments.js";
import { CHUNK_CELLS, CHUNK_LEN, chunk, putCells } from "./chunk.js";
import type { BoardError } from "./errors.js";
import { read_grids } from "./module.js";

/** Grids of one size, back to back. */
export interface Grid {
  cells: Uint8Array;
  rows: number;
  columns: number;
}

/** Grids as one argument or as three, or a text or its bytes, and then the `Rest`. */
export type GridsAnd<Rest extends unknown[]> =
  | [grids: Grid | string | Uint8Array, ...Rest]
  | [cells: Uint8Array, rows: number, columns: number, ...Rest];

export function isGrid(value: unknown): value is Grid {
  return typeof value === "object" && value !== null && "cells" in value;
}

/** The batch that a call's arguments start with, and the one argument that may follow the batch. */
export function parseBatchArguments<Rest extends unknown[]>(
  given: GridsAnd<Rest>,
  isNextRequired = false,
): { batch: Batch; next: Rest[0] } {
  const first = given[0];
  if (isGrid(first)) return { batch: Batch.ofGrids(first), next: given[1] };
  // A number after bytes is their rows, unless it must be the next argument, such as a direction.
  const hasSize = typeof given[1] === "number" && (given.length > 2 || !isNextRequired);
  if (typeof first === "string" || (check.isBytes(first) && !hasSize)) {
    return { batch: Batch.ofText(check.text(first)), next: given[1] };
  }
  const grids = { cells: first, rows: given[1], columns: given[2] } as Grid;
  return { batch: Batch.ofGrids(grids), next: given[3] };
}

/** How many grids the cells hold. Throws unless that is a whole number of grids of a valid size. */
export function checkedGridCount(cells: Uint8Array, rows: number, columns: number): number {
  if (!check.isBytes(cells)) throw check.argumentError("cells", "a Uint8Array", cells);
  const gridLen = check.gridLen(rows, columns);
  if (cells.length % gridLen !== 0) {
    throw new RangeError(`${cells.length} cells are no whole number of ${rows}x${columns} grids`);
  }
  return cells.length / gridLen;
}

export class Batch {
  readonly count: number;

  private constructor(
    /** Each has one size. Only a text has more than one. */
    private readonly parts: Grid[],
    /** The bad board at which the reading of a text stopped. */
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
      parts.push({ cells: view.slice(), rows, columns });
    };
    const badBoard: BoardError | undefined = read_grids(text, CHUNK_LEN, { add });
    return new Batch(parts, badBoard);
  }

  /** The size that all boards share. */
  size(): { rows: number; columns: number } {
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
   * Loads each chunk into the module, and calls `work` with the index of the chunk's first board and
   * with its number of boards. `results` gives the results of the first `count` boards: of all, or
   * of those before a bad board, for its error.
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
