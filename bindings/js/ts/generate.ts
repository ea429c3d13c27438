import * as check from "./arguments.js";
import { MOST_GRIDS } from "./chunk.js";
import { GenerateError } from "./errors.js";
import { Boards } from "./module.js";

/** The generator remembers its boards, and the module's memory would not hold many more. */
const MOST_BOARDS = 10_000_000;

export interface GenerateOptions {
  /** From 0, the default, to 2⁶⁴ − 1. */
  seed?: number | bigint;
  /** The answer that each board must have, or the fewest and the most, which may be `Infinity`. */
  tilts?: number | readonly [number, number] | null;
  /** Only boards with one shortest solution. */
  unique?: boolean;
  /** Only boards that no sequence of tilts wins, although floor leads from red to a hole. */
  unsolvable?: boolean;
  /** The percentage of the inner cells that is wall. Without it, each board draws its own. */
  walls?: number | null;
  /** The default is 1. */
  holes?: number;
}

/**
 * The grids of `count` distinct boards: those that the program's `generate` prints for the same seed.
 *
 * @throws {GenerateError} after some seconds' work without a new board.
 */
export function generate(
  rows: number,
  columns: number,
  count: number,
  options: GenerateOptions = {},
): Uint8Array {
  const cellsOfOne = check.size(rows, columns);
  const cells = new Uint8Array(check.whole("count", count, 0, MOST_BOARDS) * cellsOfOne);
  const boards = generator(rows, columns, options);
  try {
    for (let first = 0; first < count; first += MOST_GRIDS) {
      const wanted = Math.min(MOST_GRIDS, count - first);
      const grids = boards.take(wanted);
      cells.set(grids, first * cellsOfOne);
      if (grids.length < wanted * cellsOfOne) {
        const found = first + grids.length / cellsOfOne;
        const message = `gave up after ${found} of ${count}: ${boards.why_stopped()}`;
        throw new GenerateError(message, cells.slice(0, found * cellsOfOne));
      }
    }
  } finally {
    boards.free();
  }
  return cells;
}

function generator(rows: number, columns: number, options: GenerateOptions): Boards {
  const {
    seed = 0,
    tilts = null,
    unique = false,
    unsolvable = false,
    walls = null,
    holes = 1,
  } = check.options(options, ["seed", "tilts", "unique", "unsolvable", "walls", "holes"]);
  // Only the types are checked here. The library says which values make sense.
  return new Boards(
    rows,
    columns,
    wideSeed(seed),
    Uint32Array.from(tilts === null ? [] : range(tilts)),
    check.flag("unique", unique),
    check.flag("unsolvable", unsolvable),
    walls === null ? null : check.whole("walls", walls, 0),
    check.whole("holes", holes, 0),
  );
}

function wideSeed(seed: unknown): bigint {
  if (typeof seed !== "bigint")
    return BigInt(check.whole("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  if (seed !== BigInt.asUintN(64, seed)) throw check.wrong("seed", "from 0 to 2 ** 64 - 1", seed);
  return seed;
}

function range(tilts: unknown): number[] {
  const ends = Array.isArray(tilts) ? tilts : [tilts, tilts];
  if (ends.length !== 2) throw new TypeError("tilts must be a number, or [fewest, most]");
  return [check.whole("tilts", ends[0], 0), check.atMost("the most tilts", ends[1], 0)];
}
