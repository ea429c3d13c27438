// A batch goes through the module a share at a time, because its memory can grow but never shrink.

import { kindOf, size, wrong } from "./arguments.js";
import type { BoardError } from "./errors.js";
import { Share } from "./module.js";

/** The boards in a share. */
export const SHARE = 4096;

export class Batch {
  readonly count: number;
  readonly cellsOfOne: number;

  constructor(
    private readonly cells: Uint8Array,
    private readonly rows: number,
    private readonly columns: number,
  ) {
    if (kindOf(cells) !== "Uint8Array") throw wrong("cells", "a Uint8Array", cells);
    this.cellsOfOne = size(rows, columns);
    this.count = cells.length / this.cellsOfOne;
    if (!Number.isInteger(this.count)) {
      throw new RangeError(`${cells.length} cells are no whole number of ${rows}x${columns} grids`);
    }
  }

  /** `work` gets each share and its first board's place. `results` gives those of `count` boards. */
  run<T>(work: (share: Share, first: number) => void, results: (count: number) => T): T {
    for (let first = 0; first < this.count; first += SHARE) {
      const cells = this.cells.subarray(first * this.cellsOfOne, (first + SHARE) * this.cellsOfOne);
      const share = new Share(cells, this.rows, this.columns, first);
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
