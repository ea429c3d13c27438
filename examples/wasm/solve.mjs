// Solves a board by calling the C interface, compiled to bare WebAssembly with no glue code.
//
// Usage: node solve.mjs path/to/marble_escape.wasm
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
const solve = /** @type {(text: number, len: number, limit: number) => number} */ (
  instance.exports.marble_escape_min_tilts
);

// The board's text needs a buffer in the module's memory. JavaScript adds one page for it, because
// the module's allocator never uses a page that it did not add itself.
const PAGE = 65536;
const NO_LIMIT = 2 ** 32 - 1;
const address = memory.grow(1) * PAGE;
const encoder = new TextEncoder();

/** @param {string} board */
function minTilts(board, limit = 10) {
  const { read, written } = encoder.encodeInto(board, new Uint8Array(memory.buffer, address, PAGE));
  if (read < board.length) throw new RangeError("the text is longer than a page");
  // The limit is capped, because `Infinity` would become 0 as a 32-bit integer.
  return solve(address, written, Math.min(limit, NO_LIMIT));
}

console.log(minTilts("4 6\n######\n#.B.R#\n##O###\n######\n", Infinity));
