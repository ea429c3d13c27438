// A batch goes through the module a share at a time, because its memory can grow but never shrink.

import { kindOf, size, wrong } from "./arguments.js";
import type { BoardError } from "./errors.js";
import { Share } from "./module.js";

/** The boards in a share. */
export const SHARE = 4096;

/** Grids of one size, back to back. */
export interface Grid {
  cells: Uint8Array;
  rows: number;
  columns: number;
}

/** Grids as one argument or as three, and then the `Rest`. */
export type GridsAnd<Rest extends unknown[]> =
  [grids: Grid, ...Rest] | [cells: Uint8Array, rows: number, columns: number, ...Rest];

export function isGrid(value: unknown): value is Grid {
  return typeof value === "object" && value !== null && "cells" in value;
}

/** The batch that a call's arguments start with, and the others. */
export function batchAnd<Rest extends unknown[]>(given: GridsAnd<Rest>): [Batch, ...Rest] {
  const [first, ...others] = given;
  const [cells, rows, columns, ...rest] = isGrid(first)
    ? [first.cells, first.rows, first.columns, ...others]
    : given;
  return [new Batch({ cells, rows, columns } as Grid), ...(rest as Rest)];
}

export class Batch {
  readonly count: number;
  readonly cellsOfOne: number;

  constructor(readonly grids: Grid) {
    const { cells, rows, columns } = grids;
    if (kindOf(cells) !== "Uint8Array") throw wrong("cells", "a Uint8Array", cells);
    this.cellsOfOne = size(rows, columns);
    this.count = cells.length / this.cellsOfOne;
    if (!Number.isInteger(this.count)) {
      throw new RangeError(`${cells.length} cells are no whole number of ${rows}x${columns} grids`);
    }
  }

  /** `work` gets each share and its first board's place. `results` gives those of `count` boards. */
  run<T>(work: (share: Share, first: number) => void, results: (count: number) => T): T {
    const { cells, rows, columns } = this.grids;
    for (let first = 0; first < this.count; first += SHARE) {
      const part = cells.subarray(first * this.cellsOfOne, (first + SHARE) * this.cellsOfOne);
      const share = new Share(part, rows, columns, first);
      try {
        work(share, first);
        const fault: BoardError | undefined = share.fault();
        if (fault) throw Object.assign(fault, { partial: results(fault.index ?? 0) });
      } finally {
        share.free();
      }
    }
    return results(this.count);
  }
}
