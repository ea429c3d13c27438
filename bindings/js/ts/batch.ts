// A batch in any form that a call takes, and the loop that passes it through the module in chunks.

import * as check from "./arguments.js";
import { chunk, MOST_CELLS, MOST_GRIDS, putCells } from "./chunk.js";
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
export function batchAnd<Rest extends unknown[]>(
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
export function countGrids(cells: Uint8Array, rows: number, columns: number): number {
  if (!check.isBytes(cells)) throw check.wrong("cells", "a Uint8Array", cells);
  const cellsOfOne = check.size(rows, columns);
  if (cells.length % cellsOfOne !== 0) {
    throw new RangeError(`${cells.length} cells are no whole number of ${rows}x${columns} grids`);
  }
  return cells.length / cellsOfOne;
}

export class Batch {
  readonly count: number;

  private constructor(
    /** Each has one size. Only a text has more than one. */
    private readonly parts: Grid[],
    /** The bad board at which the reading of a text stopped. */
    readonly fault?: BoardError,
  ) {
    this.count = parts.reduce((sum, part) => sum + countOf(part), 0);
  }

  static ofGrids({ cells, rows, columns }: Grid): Batch {
    countGrids(cells, rows, columns);
    return new Batch([{ cells, rows, columns }]);
  }

  static ofText(text: string): Batch {
    const parts: Grid[] = [];
    const add = (view: Uint8Array, rows: number, columns: number): void => {
      parts.push({ cells: view.slice(), rows, columns });
    };
    const fault: BoardError | undefined = read_grids(text, MOST_GRIDS, { add });
    return new Batch(parts, fault);
  }

  /** The size that all boards share. */
  size(): { rows: number; columns: number } {
    if (this.parts.length === 0) throw this.fault;
    const { rows, columns } = this.parts[0];
    let index = 0;
    for (const part of this.parts) {
      if (part.rows !== rows || part.columns !== columns) {
        const sizes = `board 0 is ${rows}x${columns} and board ${index} is ${part.rows}x${part.columns}`;
        throw new RangeError(`grids need one size, but ${sizes}`);
      }
      index += countOf(part);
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
      const [cellsOfOne, all] = [rows * columns, countOf(part)];
      const most = Math.min(MOST_GRIDS, Math.floor(MOST_CELLS / cellsOfOne));
      for (let start = 0; start < all; start += most) {
        const count = Math.min(most, all - start);
        putCells(cells, start * cellsOfOne, count * cellsOfOne);
        chunk.start(rows, columns, count, first);
        work(first, count);
        if (chunk.has_error()) throw withPartial(chunk.error(), results);
        first += count;
      }
    }
    if (this.fault) throw withPartial(this.fault, results);
    return results(this.count);
  }
}

function withPartial(error: BoardError, results: (count: number) => unknown): BoardError {
  return Object.assign(error, { partial: results(error.index ?? 0) });
}

function countOf({ cells, rows, columns }: Grid): number {
  return cells.length / (rows * columns);
}
