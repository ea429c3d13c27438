// Usage: node solve.mjs path/to/marble_escape.wasm
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
const solve = /** @type {(text: number, len: number, limit: number) => number} */ (
  instance.exports.marble_escape_min_tilts
);

// A page that JavaScript adds to the memory is its own: the module's allocator leaves it alone.
const PAGE = 65536;
const NO_LIMIT = 2 ** 32 - 1;
const address = memory.grow(1) * PAGE;
const encoder = new TextEncoder();

/** @param {string} board */
function minTilts(board, limit = 10) {
  const { read, written } = encoder.encodeInto(board, new Uint8Array(memory.buffer, address, PAGE));
  if (read < board.length) throw new RangeError("the text is longer than a page");
  // As an integer of 32 bits, `Infinity` would be 0.
  return solve(address, written, Math.min(limit, NO_LIMIT));
}

console.log(minTilts("4 6\n######\n#.B.R#\n##O###\n######\n", Infinity));
