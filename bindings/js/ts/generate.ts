// The public function `generate`. It checks the options, and fetches the boards from the
// WebAssembly module one chunk at a time. `src/generate.rs` is the Rust side.

import * as check from "./arguments.js";
import { CHUNK_LEN } from "./chunk.js";
import { GenerateError } from "./errors.js";
import { GridGenerator } from "./module.js";

/**
 * The most boards in one call. The generator remembers every board so that it repeats none, and the
 * module's memory would not hold many more.
 */
const MAX_BOARDS = 10_000_000;

export interface GenerateOptions {
  /** The random seed, from 0 to 2⁶⁴ − 1. The default is 0. */
  seed?: number | bigint;
  /**
   * The length that each board's shortest solution must have, or a range `[fewest, most]` that
   * includes both ends. `most` may be `Infinity`.
   */
  tilts?: number | readonly [number, number] | null;
  /** Generate only boards that have exactly one shortest solution. */
  unique?: boolean;
  /**
   * Generate only boards that no sequence of tilts wins, although a path of floor cells leads from
   * red to a hole.
   */
  unsolvable?: boolean;
  /**
   * The percentage of the inner cells that are walls. By default, each board gets a random
   * percentage of its own.
   */
  walls?: number | null;
  /** The number of holes in each board. The default is 1. */
  holes?: number;
}

/**
 * Generates `count` distinct boards, and returns their grids back to back. They are the boards that
 * the command `marble-escape generate` prints for the same seed and options.
 *
 * @throws {GenerateError} if some seconds of work find no new board.
 */
export function generate(
  rows: number,
  columns: number,
  count: number,
  options: GenerateOptions = {},
): Uint8Array {
  const gridLen = check.gridLen(rows, columns);
  const cells = new Uint8Array(check.integer("count", count, 0, MAX_BOARDS) * gridLen);
  const generator = createGenerator(rows, columns, options);
  try {
    for (let first = 0; first < count; first += CHUNK_LEN) {
      const wanted = Math.min(CHUNK_LEN, count - first);
      const grids = generator.take(wanted);
      cells.set(grids, first * gridLen);
      if (grids.length < wanted * gridLen) {
        const found = first + grids.length / gridLen;
        const message = `gave up after ${found} of ${count}: ${generator.stop_reason()}`;
        throw new GenerateError(message, cells.slice(0, found * gridLen));
      }
    }
  } finally {
    // The generator lives in the module's memory. This releases that memory now, without waiting
    // for the garbage collector.
    generator.free();
  }
  return cells;
}

function createGenerator(rows: number, columns: number, options: GenerateOptions): GridGenerator {
  const {
    seed = 0,
    tilts = null,
    unique = false,
    unsolvable = false,
    walls = null,
    holes = 1,
  } = check.options(options, ["seed", "tilts", "unique", "unsolvable", "walls", "holes"]);
  // Only the types are checked here. The Rust library checks that the values make sense together.
  return new GridGenerator(
    rows,
    columns,
    seedAsBigInt(seed),
    // An empty array accepts any board.
    Uint32Array.from(tilts === null ? [] : tiltRange(tilts)),
    check.flag("unique", unique),
    check.flag("unsolvable", unsolvable),
    walls === null ? null : check.integer("walls", walls, 0),
    check.integer("holes", holes, 0),
  );
}

function seedAsBigInt(seed: unknown): bigint {
  if (typeof seed !== "bigint")
    return BigInt(check.integer("seed", seed, 0, Number.MAX_SAFE_INTEGER));
  if (seed !== BigInt.asUintN(64, seed))
    throw check.argumentError("seed", "from 0 to 2 ** 64 - 1", seed);
  return seed;
}

/** Converts the option `tilts` to `[fewest, most]`. */
function tiltRange(tilts: unknown): number[] {
  const ends = Array.isArray(tilts) ? tilts : [tilts, tilts];
  if (ends.length !== 2) throw new TypeError("tilts must be a number, or [fewest, most]");
  return [check.integer("tilts", ends[0], 0), check.tiltLimit("the most tilts", ends[1], 0)];
}
