// Usage: node solve.mjs path/to/marble_escape.wasm
import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const { memory, marble_escape_min_tilts } = instance.exports;

// A page that JavaScript adds to the memory is its own: the module's allocator leaves it alone.
const PAGE = 65536;
const address = memory.grow(1) * PAGE;
const encoder = new TextEncoder();

function minTilts(board, limit = 10) {
  const { read, written } = encoder.encodeInto(board, new Uint8Array(memory.buffer, address, PAGE));
  if (read < board.length) throw new RangeError("the text is longer than a page");
  return marble_escape_min_tilts(address, written, limit);
}

console.log(minTilts("4 6\n######\n#.B.R#\n##O###\n######\n"));
